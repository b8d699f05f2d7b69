/** What the console's main buttons do, so that its keys do the very same. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Intent } from "../../protocol";
import { type Desk, open } from "../desk";
import { obviousStep, playingOut, promptsInHand, roundKey, routinePrompts } from "./obvious";

export function undo({ gm, send }: Desk) {
  playingOut.value = null;
  void send({ type: "undo", of: gm.undo?.of });
}

export function togglePause({ view, send }: Desk) {
  void send({ type: "pause", paused: !view.paused });
}

const inFlight = new Set<string>();

/** Leaves out whatever is already on its way, or a second press would be refused as stale. */
export function sendOnce({ send }: Desk, intents: readonly Intent[]) {
  for (const intent of intents) {
    const key = "prompt" in intent ? intent.prompt : intent.type;
    if (inFlight.has(key)) continue;
    inFlight.add(key);
    void send(intent).then(() => inFlight.delete(key));
  }
}

export function goOn(desk: Desk) {
  const { view } = desk;
  if (view.status === "setup") {
    if (view.order.length === 0) open({ name: "new" });
    else sendOnce(desk, [{ type: "start" }]);
    return;
  }
  // An option that has been opened, to pick its targets, comes before the obvious one.
  const confirm = document.querySelector<HTMLElement>(".next .particulars .primary");
  if (confirm) return confirm.click();
  // A ruling has no obvious answer, so it is made only once the GM has touched it.
  const ruling = document.activeElement?.closest<HTMLFormElement>("form.ruling");
  if (ruling) return ruling.requestSubmit();
  const step = obviousStep(promptsInHand(view));
  // Through the tray's own form, so that dice already typed into it count.
  if (step?.intents[0]?.type === "roll")
    document.querySelector<HTMLFormElement>("form.tray")?.requestSubmit();
  else sendOnce(desk, step?.intents ?? []);
}

export function togglePlayingOut({ view }: Desk) {
  playingOut.value = playingOut.value === roundKey(view) ? null : roundKey(view);
}

/** While a round is being played out, answers each routine prompt as it opens. */
export function usePlayingOut({ view, send }: Desk) {
  const answered = useRef<string>();
  const round = playingOut.value;
  const [prompt] = routinePrompts(view);
  const current = roundKey(view);
  useLayoutEffect(() => {
    if (round !== current) playingOut.value = null;
    else if (prompt && !view.paused && answered.current !== prompt.id) {
      answered.current = prompt.id;
      const [intent] = obviousStep([prompt])?.intents ?? [];
      if (intent) {
        void send(intent).then((done) => {
          if (!done) playingOut.value = null;
        });
      }
    }
  });
}
