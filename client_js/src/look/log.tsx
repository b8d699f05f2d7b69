import { useLayoutEffect, useRef } from "preact/hooks";
import type { Entry } from "../protocol";
import { GmOnly } from "./badges";

/** How close to the end, in pixels, still counts as reading the newest line. */
const NEAR_THE_END = 40;

function linesOf(entries: readonly Entry[]) {
  const undos = entries.filter(({ type }) => type === "undo");
  let nth = 0;
  return entries.map((entry, index) => {
    const { seq, type } = entry;
    nth = entries[index - 1]?.seq === seq ? nth + 1 : 0;
    const undone =
      type !== "undo" && undos.some((undo) => (undo.since ?? undo.seq) <= seq && seq < undo.seq);
    return { entry, undone, key: `${seq}.${nth}` };
  });
}

/** The story so far, newest last. It follows new lines unless its reader has scrolled back. */
export function Log({ entries, class: kind = "" }: { entries: readonly Entry[]; class?: string }) {
  const box = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const follow = () => following.current && element.scrollTo(0, element.scrollHeight);
    const observer = new ResizeObserver(follow);
    observer.observe(element);
    follow();
    return () => observer.disconnect();
  }, [entries]);
  return (
    <div
      ref={box}
      class={`log ${kind}`}
      role="log"
      aria-label="Log"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
      }}
    >
      {linesOf(entries).map(({ entry, undone, key }) => (
        <p key={key} class={`log-line log-${entry.type}`}>
          {undone ? <del>{entry.text}</del> : entry.text} {entry.secret && <GmOnly />}
        </p>
      ))}
    </div>
  );
}
