/** The first page, once its key has been accepted. */
import { useSignal } from "@preact/signals";
import type { HostApi } from "../gm/api";
import { OpenSheet } from "../gm/editors/sheet";
import { Supplied, type Supplies } from "../gm/editors/supplies";
import { SelectField, UnitsInUse } from "../gm/forms/fields";
import { attempt } from "../gm/forms/notice";
import { castOf } from "../gm/forms/words";
import { SetupForm } from "../gm/setup/form";
import { type Launch, playsItself } from "../gm/setup/launch";
import { TableImport } from "../imports";
import type { Catalog, MadeTable, Scenario, TableSummary } from "../protocol";
import { planned } from "./hero";
import { ReadyChases, Tables, tableName } from "./lists";
import {
  apiOf,
  type Belongings,
  belongingsOf,
  consoleLink,
  launchAt,
  NO_BELONGINGS,
} from "./tables";

export interface Offer {
  api: HostApi;
  catalog: Catalog;
  /** The latest first, and what that one brings. */
  tables: readonly TableSummary[];
  belongings: Belongings;
}

const NEW: string = "a new table";

export function Lobby({ api, catalog, tables, belongings }: Offer) {
  const venue = useSignal<{ table?: MadeTable; belongings: Belongings }>({
    table: tables[0],
    belongings,
  });
  const adapted = useSignal<{ scenario?: Scenario; count: number }>({ count: 0 });
  const busy = useSignal(false);
  const {
    table,
    belongings: { party, decks, scenarios, units },
  } = venue.value;
  const known = tables.find(({ id }) => id === table?.id);

  const move = (id: string) =>
    attempt(async () => {
      const picked = tables.find((other) => other.id === id);
      venue.value = {
        table: picked,
        belongings: picked ? await belongingsOf(picked) : NO_BELONGINGS,
      };
    });
  // A new table is made only when something first needs one.
  const settle = async () => {
    const made = venue.peek().table ?? (await api.makeTable());
    venue.value = { ...venue.peek(), table: made };
    return made;
  };
  const begin = async (plan: Launch) => launchAt(await settle(), plan);
  const play = async (scenario: Scenario) => {
    if (busy.value) return;
    busy.value = true;
    await attempt(() => begin({ scenario, start: playsItself(scenario) }));
    busy.value = false;
  };

  const supplies: Supplies = {
    catalog,
    party,
    decks: Object.values(decks),
    read: api.read,
    odds: api.odds,
    searchBestiary: api.searchBestiary,
    upload: async (image) => apiOf(await settle()).upload(image),
    imageUrl: (image) => (table ? apiOf(table).imageUrl(image) : ""),
  };
  const saved = Object.values(scenarios).map((scenario) => ({ scenario, blurb: castOf(scenario) }));
  return (
    <div class="lobby">
      <section class="panel stack" aria-labelledby="setup">
        <div class="lobby-head">
          <h2 id="setup" dir="auto">
            {adapted.value.scenario?.title || "Set up a chase"}
          </h2>
          {tables.length > 0 && (
            <SelectField
              label="Table"
              class="entry-inline"
              value={known?.id ?? NEW}
              onChange={move}
              options={{
                ...Object.fromEntries(tables.map((one) => [one.id, tableName(one)])),
                [NEW]: "A new table",
              }}
            />
          )}
        </div>
        <Supplied.Provider value={supplies}>
          <UnitsInUse.Provider value={units}>
            <SetupForm
              key={adapted.value.count}
              initial={adapted.value.scenario}
              memory={planned}
              onLaunch={begin}
            />
            <OpenSheet />
          </UnitsInUse.Provider>
        </Supplied.Provider>
        {known?.chase.status === "running" && (
          <small dir="auto">
            The chase under way at that table goes on its shelf, where you can resume it.
          </small>
        )}
      </section>
      <div class="stack lobby-lists">
        {tables.length > 0 && <Tables tables={tables} />}
        <ReadyChases
          chases={[...saved, ...Object.values(catalog.chases)]}
          imageUrl={supplies.imageUrl}
          onPlay={play}
          onAdapt={(scenario) => {
            adapted.value = { scenario, count: adapted.value.count + 1 };
            planned.value = scenario;
            scrollTo(0, 0);
          }}
        />
        <TableImport
          onFile={async (file) => location.assign(consoleLink(await api.importTable(file)))}
        />
      </div>
    </div>
  );
}
