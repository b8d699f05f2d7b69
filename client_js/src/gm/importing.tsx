/** What the console does with a file that is dropped on it. */
import { randomId } from "../connection";
import { DropZone, type Use, type Uses } from "../imports";
import type { Deck, Scenario, Sheet, Side } from "../protocol";
import { open, useDesk } from "./desk";
import { tell } from "./forms/notice";
import { plural } from "./forms/words";

export function Importing() {
  const { table, api, gm, shelve } = useDesk();
  const join = (side: Side): Use<Sheet[]> => ({
    label: `Add to the ${side}`,
    apply: (sheets) => table.send({ type: "add", side, sheets }),
  });
  // A character who has levelled up takes the place of the old sheet, and keeps its likeness.
  const saveParty = async (sheets: Sheet[]) => {
    const fresh = new Map(sheets.map((sheet) => [sheet.name, sheet]));
    const party = new Map(gm.party.map((sheet) => [sheet.name, sheet]));
    for (const [name, sheet] of fresh) {
      const { portrait, icon } = party.get(name) ?? {};
      party.set(name, { portrait, icon, ...sheet, control: "player" });
    }
    await table.send({ type: "save_party", party: [...party.values()] });
    tell(`The party now has ${plural(party.size, "character")}.`);
  };
  const keep = async (kind: "decks" | "scenarios", item: Deck | Scenario) => {
    await api.keep(kind, randomId(), item);
    if (await shelve(async () => {})) tell("Saved in the library.");
  };
  const drawFrom = async (events: Deck) => {
    await table.send({ type: "adjust", events });
    await keep("decks", events);
    tell(`This chase now draws from ${events.name}, which is also in the library.`);
  };
  const uses: Uses = {
    creatures: [join("pursuers"), join("quarry"), { label: "Save in the party", apply: saveParty }],
    deck: [
      { label: "Use in this chase", apply: drawFrom },
      { label: "Keep in the library", apply: (deck) => keep("decks", deck) },
    ],
    map: [
      {
        label: "Use in this chase",
        apply: (map) => table.send({ type: "adjust", map }).then(() => open({ name: "map" })),
      },
    ],
    scenario: [
      { label: "Set it up", apply: (scenario) => open({ name: "new", scenario }) },
      { label: "Keep in the library", apply: (scenario) => keep("scenarios", scenario) },
    ],
  };
  return <DropZone uses={uses} />;
}
