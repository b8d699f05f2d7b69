/** What the console's main buttons do, so that its keys do the very same. */
import { useEffect, useRef } from "preact/hooks";
import { type Desk, open } from "../desk";
import { obviousStep, playingOut, promptsInHand, roundKey, routinePrompts, type Step } from "./obvious";

export function undo({ gm, send }: Desk) {
  playingOut.value = null;
  void send({ type: "undo", of: gm.undo?.of });
}

export function togglePause({ view, send }: Desk) {
  void send({ type: "pause", paused: !view.paused });
}

let inFlight = false;

/** One step at a time, or a second press would answer the same prompt again. */
async function take({ send }: Desk, step: Step | undefined): Promise<void> {
  if (!step || inFlight) return;
  inFlight = true;
  await Promise.all(step.intents.map(send));
  inFlight = false;
}

export function goOn(desk: Desk) {
  const { view } = desk;
  if (view.status === "running") void take(desk, obviousStep(promptsInHand(view)));
  else if (view.order.length === 0) open({ name: "new" });
  else if (view.status === "setup") void take(desk, { label: "Start", intents: [{ type: "start" }] });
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
  useEffect(() => {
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
