import { useLayoutEffect, useRef } from "preact/hooks";
import type { Entry } from "../protocol";
import { GmOnly } from "./badges";

/** How close to the end, in pixels, still counts as reading the newest line. */
const NEAR_THE_END = 8;

/** "75 → 60 ft" is not broken across lines. */
const unbroken = (text: string) =>
  text
    .split(/((?:[\d.]+ → )?[\d.]+ (?:ft|m|hp)\b)/)
    .map((part, index) => (index % 2 ? <span key={index}>{part}</span> : part));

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
  const scrolledTo = useRef(0);
  const follow = () => following.current && box.current?.scrollTo(0, box.current.scrollHeight);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => void follow(), [entries.at(-1)]);
  return (
    <div
      ref={box}
      class={`log ${kind}`}
      role="log"
      aria-label="Log"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        // Only a reader scrolls up. A box that has just shrunk is not at its end either.
        if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) following.current = true;
        else if (scrollTop < scrolledTo.current) following.current = false;
        scrolledTo.current = scrollTop;
      }}
    >
      {linesOf(entries).map(({ entry, undone, key }) => (
        <p key={key} class={`log-line log-${entry.type}`}>
          {undone ? <del>{unbroken(entry.text)}</del> : unbroken(entry.text)}{" "}
          {entry.secret && <GmOnly />}
        </p>
      ))}
    </div>
  );
}
