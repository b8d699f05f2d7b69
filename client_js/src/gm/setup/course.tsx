/** Everything about a new chase but who is in it. */
import { useContext } from "preact/hooks";
import { distance } from "../../look";
import type { Edition, RulesName, Scenario } from "../../protocol";
import { useSupplies } from "../editors/supplies";
import {
  DiceField,
  DistanceField,
  Pills,
  ProseField,
  TextField,
  UnitsInUse,
} from "../forms/fields";
import { keysOf, RULES, TERRAINS, type Words } from "../forms/words";
import { terrainOf } from "./launch";
import {
  AutopilotTactics,
  Circumstances,
  DeckField,
  shippedDeck,
  switchesFor,
  TableSwitches,
} from "./options";

const GAPS = { short: 30, medium: 90, long: 150 };

const ABOUT: Words<RulesName> = {
  gap: "Two groups and one distance. Each round, one runner leads each side.",
  footrace: "Combat movement, turn by turn, with opportunity attacks and stamina.",
  classic: "Turn by turn, with each creature's own Dashes and a chance of events.",
};

export interface PartProps {
  draft: Scenario;
  set(change: Partial<Scenario>): void;
}

export const editionOf = ({ edition = "2024" }: Scenario) => String(edition) as Edition;

export function Course({ draft, set }: PartProps) {
  const { catalog } = useSupplies();
  const units = useContext(UnitsInUse);
  const { gap = 30, events = "city" } = draft;
  const feet = typeof gap === "string" ? GAPS[gap] : gap;
  const shipped = typeof events === "string" && shippedDeck(catalog, events);
  const gaps = {
    short: `Short · ${distance(GAPS.short, units)}`,
    medium: `Medium · ${distance(GAPS.medium, units)}`,
    long: `Long · ${distance(GAPS.long, units)}`,
  };
  return (
    <>
      <div class="fields">
        <Pills
          label="Starting gap"
          value={keysOf(GAPS).find((name) => GAPS[name] === feet)}
          options={gaps}
          onChange={(name) => set({ gap: name })}
        />
        <DistanceField
          label="Exact gap"
          bare
          required
          min={1}
          value={feet}
          onChange={(exact) => set({ gap: exact })}
        />
      </div>
      <Pills
        label="Terrain"
        value={terrainOf(draft)}
        options={TERRAINS}
        onChange={(terrain) => set({ terrain, events: shipped ? terrain : events })}
      />
    </>
  );
}

export function MoreOptions({ draft, set }: PartProps) {
  const { rules = "gap", rounds } = draft;
  return (
    <details class="more">
      <summary>
        More options{" "}
        <small>
          {RULES[rules]} rules, {editionOf(draft)} edition
        </small>
      </summary>
      <div class="stack">
        <div class="fields">
          <Pills
            label="Ruleset"
            hint={ABOUT[rules]}
            value={rules}
            options={RULES}
            onChange={(picked) =>
              set({ rules: picked, shelter: picked === "gap" ? undefined : draft.shelter })
            }
          />
          <Pills
            label="Edition"
            hint="Decides how exhaustion and spells work."
            value={editionOf(draft)}
            options={{ 2024: "2024", 2014: "2014" } as Words<Edition>}
            onChange={(edition) => set({ edition })}
          />
        </div>
        <div class="fields">
          <TextField
            label="Title"
            class="grow"
            maxLength={200}
            value={draft.title}
            onChange={(title) => set({ title })}
          />
          {rules !== "footrace" && (
            <DeckField value={draft.events ?? "city"} onChange={(events) => set({ events })} />
          )}
        </div>
        <div class="fields">
          <DiceField
            label="Round limit"
            placeholder={rules === "gap" ? "3d6" : "none"}
            pattern="none|[\d\sdD+\-]+"
            title="A number, dice such as 3d6, or none"
            value={String(rounds ?? "")}
            onChange={(text) => set({ rounds: text.trim() || undefined })}
          />
          <DistanceField
            label="Lost beyond"
            min={1}
            fallback={rules === "gap" ? 150 : 600}
            value={draft.long_range}
            onChange={(long_range) => set({ long_range })}
          />
          {rules !== "gap" && (
            <DistanceField
              label="Shelter after"
              min={1}
              value={draft.shelter}
              onChange={(shelter) => set({ shelter })}
            />
          )}
          {rules === "gap" && <AutopilotTactics value={draft} set={set} />}
        </div>
        <Circumstances value={draft} set={set} />
        <TableSwitches value={draft} set={set} names={switchesFor(rules)} />
        <ProseField
          label="Notes, for your eyes only"
          value={draft.notes}
          onChange={(notes) => set({ notes })}
        />
      </div>
    </details>
  );
}
