import type { Prompt, View, You } from "../protocol";

/** Whether this seat may answer. */
export const isFor = (prompt: Prompt, you: You) =>
  prompt.by === "player" && prompt.creatures.some((id) => you.creatures.includes(id));

/** Whether the table looks to this seat: anyone may pick the lead, but those who can lead should. */
export function isTurnOf(prompt: Prompt, you: You, view: View): boolean {
  if (!isFor(prompt, you)) return false;
  if (prompt.kind !== "lead") return true;
  const seated = prompt.options.filter(({ creature = "" }) => view.creatures[creature]?.claimed);
  return (
    seated.length === 0 || seated.some(({ creature = "" }) => you.creatures.includes(creature))
  );
}
