/** Setting up a chase, on the first page and in the console. */
import { type Signal, useSignal } from "@preact/signals";
import { useContext, useEffect, useRef } from "preact/hooks";
import { openImport } from "../../imports";
import { distance } from "../../look";
import type { Edition, RulesName, Scenario, Sheet, Side } from "../../protocol";
import { useSupplies } from "../editors/supplies";
import {
  DiceField,
  DistanceField,
  Pills,
  ProseField,
  TextField,
  Tick,
  UnitsInUse,
} from "../forms/fields";
import { attempt, warn } from "../forms/notice";
import { Button, Form, Tool } from "../forms/parts";
import { keysOf, RULES, SIDES, TERRAINS, type Words } from "../forms/words";
import { Importing } from "./importing";
import { type Launch, terrainOf } from "./launch";
import {
  AutopilotTactics,
  Circumstances,
  DeckField,
  shippedDeck,
  switchesFor,
  TableSwitches,
} from "./options";
import { named, RosterEditor } from "./roster";

const GAPS = { short: 30, medium: 90, long: 150 };

const ABOUT: Words<RulesName> = {
  gap: "Two groups and one distance. Each round, one runner leads each side.",
  footrace: "Combat movement, turn by turn, with opportunity attacks and stamina.",
  classic: "Turn by turn, with each creature's own Dashes and a chance of events.",
};

interface PartProps {
  draft: Scenario;
  set(change: Partial<Scenario>): void;
}

const isPlayer = (sheet: Sheet) => sheet.control === "player";
const playersOf = ({ quarry, pursuers }: Scenario) =>
  named([...quarry, ...pursuers]).filter(isPlayer);
const editionOf = ({ edition = "2024" }: Scenario) => String(edition) as Edition;

function SideEditor({ side, draft, set }: PartProps & { side: Side }) {
  const { party } = useSupplies();
  const present = playersOf(draft).map(({ name }) => name);
  const missing = party.filter(({ name }) => !present.includes(name));
  const other = side === "quarry" ? draft.pursuers : draft.quarry;
  const others = named(draft[side]).filter((sheet) => !isPlayer(sheet));
  const forPlayers = side === "pursuers" && !other.some(isPlayer);
  return (
    <fieldset class={`setup-side side-${side}`}>
      <legend>
        {SIDES[side]} <small>{side === "quarry" ? "who runs" : "who gives chase"}</small>
      </legend>
      <RosterEditor
        noun={side === "quarry" ? "Quarry" : "Pursuer"}
        placeholder={
          forPlayers ? "A character…" : side === "quarry" ? "A thief, a spy…" : "A guard, a dragon…"
        }
        control={forPlayers ? "player" : "gm"}
        autofocus={side === "quarry"}
        edition={editionOf(draft)}
        sheets={draft[side]}
        onChange={(sheets) => set({ [side]: sheets })}
      />
      {missing.length > 0 && !other.some(isPlayer) && (
        <Button tone="quiet" icon="users" onClick={() => set({ [side]: [...others, ...party] })}>
          Use the saved party
        </Button>
      )}
    </fieldset>
  );
}

function Course({ draft, set }: PartProps) {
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

function MoreOptions({ draft, set }: PartProps) {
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

/** The draft as a scenario, or nothing if a side is still empty. */
function finished(draft: Scenario): Scenario | undefined {
  const quarry = named(draft.quarry);
  const pursuers = named(draft.pursuers);
  const [first] = quarry;
  if (!first || pursuers.length === 0) {
    warn(
      first ? "Name at least one pursuer: who gives chase?" : "Name at least one quarry: who runs?",
    );
    return undefined;
  }
  // Everyone sees the title, so it must not name a hidden quarry.
  const pursuit = first.hidden ? "The chase" : `After ${first.name}`;
  const title = draft.title?.trim() || (quarry.some(isPlayer) ? "The getaway" : pursuit);
  return { ...draft, title, quarry, pursuers };
}

interface Props {
  initial?: Scenario;
  /** Who gives chase at a table that has saved no party. */
  regulars?: readonly Sheet[];
  /** Follows the draft, and holds it while the form is closed. */
  memory: Signal<Scenario | undefined>;
  onLaunch(launch: Launch): Promise<unknown>;
  onSave?(scenario: Scenario): void;
}

export function SetupForm({ initial, regulars, memory, onLaunch, onSave }: Props) {
  const { party } = useSupplies();
  const state = useSignal<Scenario>(
    initial ??
      memory.peek() ?? { quarry: [], pursuers: party.length > 0 ? party : (regulars ?? []) },
  );
  const remember = useSignal(party.length === 0 && !initial);
  const busy = useSignal(false);
  const draft = state.value;
  const set = (change: Partial<Scenario>) => {
    state.value = { ...state.peek(), ...change };
    memory.value = state.value;
  };
  const players = playersOf(draft);

  // The first page can turn to another table, whose party then takes the place of this one's.
  const seated = useRef(party);
  useEffect(() => {
    if (initial || JSON.stringify(seated.current) === JSON.stringify(party)) return;
    const leaving = seated.current.map(({ name }) => name);
    const staying = (side: Side) =>
      named(draft[side]).filter(({ name }) => !leaving.includes(name));
    set({ quarry: staying("quarry"), pursuers: [...staying("pursuers"), ...party] });
    remember.value = party.length === 0;
    seated.current = party;
  }, [party]);

  const submit = async ({ submitter }: SubmitEvent) => {
    const scenario = finished(state.peek());
    if (!scenario || busy.value) return;
    const verb = submitter?.getAttribute("value");
    if (verb === "save") return onSave?.(scenario);
    busy.value = true;
    const saved = remember.value && players.length > 0 ? players : undefined;
    await attempt(() => onLaunch({ scenario, start: verb === "start", party: saved }));
    busy.value = false;
  };

  const open = (scenario: Scenario) => {
    state.value = scenario;
    memory.value = scenario;
    remember.value = false;
  };

  return (
    <>
      <Form class="setup" onSubmit={submit}>
        <div class="setup-sides">
          <SideEditor side="quarry" draft={draft} set={set} />
          <Tool
            icon="swap"
            label="Swap sides"
            onClick={() => set({ quarry: draft.pursuers, pursuers: draft.quarry })}
          />
          <SideEditor side="pursuers" draft={draft} set={set} />
        </div>
        {players.length > 0 && JSON.stringify(players) !== JSON.stringify(party) && (
          <Tick
            label="Save these players as the table's party"
            value={remember.value}
            onChange={(ticked) => {
              remember.value = ticked;
            }}
          />
        )}
        <Course draft={draft} set={set} />
        <MoreOptions draft={draft} set={set} />
        <div class="buttons foot lead-first">
          <button type="submit" class="primary" value="start" disabled={busy.value}>
            Start the chase
          </button>
          <button type="submit" value="wait" disabled={busy.value}>
            Invite players first
          </button>
          <span class="grow" />
          {onSave && (
            <button type="submit" class="quiet" value="save">
              Save for later
            </button>
          )}
          <Button tone="quiet" icon="upload" onClick={openImport}>
            Import
          </Button>
        </div>
      </Form>
      <Importing draft={draft} set={set} onScenario={open} />
    </>
  );
}
