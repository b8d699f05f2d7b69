/** What the set-up form does with a file that is dropped on it. */
import { DropZone, type Use, type Uses } from "../../imports";
import type { Scenario, Sheet, Side } from "../../protocol";
import { tell } from "../forms/notice";
import { named } from "./roster";

interface Props {
  draft: Scenario;
  set(change: Partial<Scenario>): void;
  onScenario(scenario: Scenario): void;
}

export function Importing({ draft, set, onScenario }: Props) {
  const join = (side: Side): Use<Sheet[]> => ({
    label: `Add to the ${side}`,
    apply: (sheets) => set({ [side]: [...named(draft[side]), ...sheets] }),
  });
  const use = (change: Partial<Scenario>, news: string) => {
    set(change);
    tell(news);
  };
  const label = "Use in this chase";
  const uses: Uses = {
    creatures: [join("pursuers"), join("quarry")],
    deck: [{ label, apply: (events) => use({ events }, `It will draw from ${events.name}.`) }],
    map: [
      { label, apply: (map) => use({ map }, "Click out its route under Map, on the console.") },
    ],
    scenario: [{ label: "Set it up", apply: onScenario }],
  };
  return <DropZone uses={uses} />;
}
