/** A creature's whole sheet. A blank field falls back on what the rules assume. */
import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Edition, Sheet } from "../../protocol";
import {
  Adder,
  DistanceField,
  Live,
  NumberField,
  Pills,
  ProseField,
  SelectField,
  TextField,
  Tick,
} from "../forms/fields";
import { without } from "../forms/lists";
import { Modal } from "../forms/notice";
import { Button, Form, Section, Tool } from "../forms/parts";
import { ABILITIES, CREATURE_TYPES, GAITS, keysOf, SKILLS, type Words } from "../forms/words";
import { AttacksEditor } from "./attacks";
import { Likeness } from "./likeness";
import { useSupplies } from "./supplies";

interface PageProps {
  sheet: Sheet;
  set(change: Partial<Sheet>): void;
}

const TOTAL = { min: -50, max: 50 };
const HORSE: Sheet = {
  name: "Horse",
  speed: 60,
  type: "beast",
  abilities: { str: 16, dex: 13, con: 12 },
};

export const gaitsOf = ({ speeds = {} }: Sheet) =>
  Object.fromEntries(
    keysOf(GAITS)
      .filter((gait) => gait === "walk" || speeds[gait] !== undefined)
      .map((gait) => [gait, GAITS[gait]]),
  ) as typeof GAITS;

function Basics({ sheet, set }: PageProps) {
  const { abilities, saves, speeds } = sheet;
  return (
    <>
      <div class="fields">
        <TextField
          label="Name"
          class="grow"
          required
          value={sheet.name}
          onChange={(name) => set({ name })}
        />
        <SelectField
          label="Type"
          value={sheet.type ?? "humanoid"}
          options={CREATURE_TYPES}
          onChange={(type) => set({ type })}
        />
        <NumberField label="AC" max={60} value={sheet.ac} onChange={(ac) => set({ ac })} />
        <NumberField label="Hit points" value={sheet.hp} onChange={(hp) => set({ hp })} />
        <NumberField label="Maximum" value={sheet.max_hp} onChange={(max_hp) => set({ max_hp })} />
      </div>
      <div class="fields">
        <DistanceField
          label="Speed"
          fallback={30}
          value={sheet.speed}
          onChange={(speed) => set({ speed })}
        />
        {keysOf(GAITS)
          .slice(1)
          .map((gait) => (
            <DistanceField
              key={gait}
              label={GAITS[gait]}
              value={speeds?.[gait]}
              onChange={(feet) =>
                set({
                  speeds: { ...speeds, [gait]: feet },
                  gait: feet === undefined && sheet.gait === gait ? "walk" : sheet.gait,
                })
              }
            />
          ))}
        <SelectField
          label="In use"
          value={sheet.gait ?? "walk"}
          options={gaitsOf(sheet)}
          onChange={(gait) => set({ gait })}
        />
      </div>
      <div class="abilities">
        {keysOf(ABILITIES).map((ability) => (
          <div key={ability} class="ability">
            <NumberField
              label={ABILITIES[ability]}
              placeholder="10"
              max={50}
              value={abilities?.[ability]}
              onChange={(score) => set({ abilities: { ...abilities, [ability]: score } })}
            />
            <NumberField
              label={`${ABILITIES[ability].slice(0, 3)} save`}
              {...TOTAL}
              value={saves?.[ability]}
              onChange={(total) => set({ saves: { ...saves, [ability]: total } })}
            />
          </div>
        ))}
      </div>
      <small class="entry-hint">A blank save uses the ability's modifier.</small>
    </>
  );
}

function Skills({ sheet, set }: PageProps) {
  const { skills } = sheet;
  return (
    <>
      <small class="entry-hint">
        Type the totals on the sheet. A blank skill uses its ability's modifier.
      </small>
      <div class="skills">
        {keysOf(SKILLS).map((skill) => (
          <NumberField
            key={skill}
            label={SKILLS[skill]}
            {...TOTAL}
            value={skills?.[skill]}
            onChange={(total) => set({ skills: { ...skills, [skill]: total } })}
          />
        ))}
        <NumberField
          label="Passive Perception"
          max={60}
          value={sheet.passive_perception}
          onChange={(passive_perception) => set({ passive_perception })}
        />
      </div>
    </>
  );
}

function Running({ sheet, set }: PageProps) {
  return (
    <>
      <Section title="As a bonus action">
        <div class="buttons">
          <Tick
            label="Dash"
            value={sheet.bonus_dash}
            onChange={(bonus_dash) => set({ bonus_dash })}
          />
          <Tick
            label="Disengage"
            value={sheet.bonus_disengage}
            onChange={(bonus_disengage) => set({ bonus_disengage })}
          />
          <Tick
            label="Hide"
            value={sheet.bonus_hide}
            onChange={(bonus_hide) => set({ bonus_hide })}
          />
        </div>
      </Section>
      <Section title="At the start">
        <div class="fields">
          <NumberField
            label="Exhaustion"
            placeholder="0"
            max={6}
            value={sheet.exhaustion}
            onChange={(exhaustion) => set({ exhaustion })}
          />
          <NumberField
            label="Initiative"
            step="any"
            min={-1000}
            max={1000}
            value={sheet.initiative}
            onChange={(initiative) => set({ initiative })}
          />
          <DistanceField
            label="Head start"
            fallback={0}
            min={-100_000}
            value={sheet.head_start}
            onChange={(head_start) => set({ head_start })}
          />
          <NumberField
            label="Endurance, in turns"
            placeholder="5"
            min={1}
            max={10_000}
            value={sheet.endurance}
            onChange={(endurance) => set({ endurance })}
          />
        </div>
        <Tick
          label="Tireless"
          hint="Never rolls for exhaustion."
          value={sheet.tireless}
          onChange={(tireless) => set({ tireless })}
        />
        <Tick
          label="Starts hidden"
          hint="Only you see it, until you reveal it."
          value={sheet.hidden}
          onChange={(hidden) => set({ hidden })}
        />
      </Section>
    </>
  );
}

function Spells({ sheet, set, edition }: PageProps & { edition: Edition }) {
  const { spells = [] } = sheet;
  const book = useSupplies().catalog.spells[edition] ?? [];
  const names = spells.map((spell) => (typeof spell === "string" ? spell : spell.name));
  const same = (one: string, other: string) => one.toLowerCase() === other.toLowerCase();
  const unlearnt = book.filter((spell) => !names.some((name) => same(name, spell.name)));
  return (
    <>
      <div class="fields">
        <NumberField
          label="Spell save DC"
          max={60}
          value={sheet.spell_dc}
          onChange={(spell_dc) => set({ spell_dc })}
        />
        <NumberField
          label="Spell attack"
          {...TOTAL}
          value={sheet.spell_attack}
          onChange={(spell_attack) => set({ spell_attack })}
        />
        <Adder
          label="Add a spell"
          options={Object.fromEntries(unlearnt.map(({ name }) => [name, name]))}
          onPick={(name) => set({ spells: [...spells, name] })}
        />
      </div>
      <ul class="rows">
        {names.map((name, index) => (
          <li key={name}>
            <span class="row-text">
              <b dir="auto">{name}</b>
              <small>{book.find((spell) => same(spell.name, name))?.text}</small>
            </span>
            <Tool
              icon="x"
              label={`Remove ${name}`}
              onClick={() => set({ spells: without(spells, index) })}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

function Mount({ sheet: { mount }, set }: PageProps) {
  if (!mount) {
    return (
      <div class="buttons">
        <Button icon="plus" onClick={() => set({ mount: HORSE })}>
          Add a mount
        </Button>
        <small class="entry-hint">
          It gives the speed, makes the running rolls and takes the exhaustion.
        </small>
      </div>
    );
  }
  const setMount = (change: Partial<Sheet>) => set({ mount: { ...mount, ...change } });
  return (
    <>
      <Basics sheet={mount} set={setMount} />
      <div class="fields">
        <NumberField
          label="Athletics"
          {...TOTAL}
          value={mount.skills?.athletics}
          onChange={(athletics) => setMount({ skills: { ...mount.skills, athletics } })}
        />
        <NumberField
          label="Endurance, in turns"
          placeholder="5"
          min={1}
          max={10_000}
          value={mount.endurance}
          onChange={(endurance) => setMount({ endurance })}
        />
        <Tick
          label="Tireless"
          value={mount.tireless}
          onChange={(tireless) => setMount({ tireless })}
        />
        <Button tone="quiet" icon="trash" onClick={() => set({ mount: undefined })}>
          Remove the mount
        </Button>
      </div>
    </>
  );
}

const PAGES = {
  basics: "Basics",
  skills: "Skills",
  running: "Running",
  attacks: "Attacks",
  spells: "Spells",
  mount: "Mount",
  token: "Token and notes",
} satisfies Words<string>;

interface Props {
  sheet: Sheet;
  edition: Edition;
  onSave(sheet: Sheet): void;
  onClose(): void;
}

export function SheetDialog({ sheet: original, edition, onSave, onClose }: Props) {
  const draft = useSignal(original);
  const [page, setPage] = useState<keyof typeof PAGES>("basics");
  const sheet = draft.value;
  const set = (change: Partial<Sheet>) => {
    draft.value = { ...draft.peek(), ...change };
  };
  const props = { sheet, set };
  const pages = {
    basics: <Basics {...props} />,
    skills: <Skills {...props} />,
    running: <Running {...props} />,
    attacks: <AttacksEditor attacks={sheet.attacks} onChange={(attacks) => set({ attacks })} />,
    spells: <Spells {...props} edition={edition} />,
    mount: <Mount {...props} />,
    token: (
      <>
        <Likeness {...props} />
        <ProseField
          label="Notes, for your eyes only"
          value={sheet.notes}
          onChange={(notes) => set({ notes })}
        />
      </>
    ),
  };
  return (
    <Modal title={`${original.name || "New creature"}: sheet`} size="wide" onClose={onClose}>
      <Live.Provider value={false}>
        <Form onSubmit={() => onSave(draft.peek())}>
          <Pills
            label="Part of the sheet"
            bare
            class="tabs"
            value={page}
            options={PAGES}
            onChange={setPage}
          />
          {keysOf(PAGES).map((key) => (
            // Every page stays in the form, so that a fault on any of them is found and shown.
            <div
              key={key}
              class="stack sheet-page"
              hidden={key !== page}
              onInvalidCapture={(event) => {
                event.currentTarget.hidden = false;
                setPage(key);
              }}
            >
              {pages[key]}
            </div>
          ))}
          <div class="buttons foot">
            <Button tone="quiet" onClick={onClose}>
              Cancel
            </Button>
            <button type="submit" class="primary">
              Save the sheet
            </button>
          </div>
        </Form>
      </Live.Provider>
    </Modal>
  );
}
