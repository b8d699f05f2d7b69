/** Suggests creatures of the bestiary under a name field: "spy", "3 guards". */
import type { ComponentChildren, JSX } from "preact";
import { useContext, useEffect, useId, useRef, useState } from "preact/hooks";
import { useSupplies } from "../gm/editors/supplies";
import { UnitsInUse } from "../gm/forms/fields";
import type { Edition, Match, Sheet } from "../protocol";
import { speedsOf, traitsOf } from "./figures";

const SHORTEST = 2;

interface Props {
  /** The row that is being named. */
  sheet: Sheet;
  edition: Edition;
  onPick(sheets: Sheet[]): void;
  /** Draws the field, with these attributes on its input. */
  children(attributes: object): ComponentChildren;
}

/** The row keeps who plays it, and a speed that was typed in before its name. */
function placed({ sheets }: Match, row: Sheet): Sheet[] {
  const control = row.control === "player" ? "gm" : row.control;
  const own = row.abilities ? {} : JSON.parse(JSON.stringify(row));
  return sheets.map((sheet) => ({ ...sheet, ...own, name: sheet.name, control }));
}

/** A whole name is taken unasked, unless the row has figures already or may be a player's Wolf. */
function isMeant(match: Match | undefined, row: Sheet): match is Match {
  if (!match?.exact || row.abilities) return false;
  return row.control !== "player" || match.sheets.length > 1;
}

export function BestiarySearch({ sheet, edition, onPick, children }: Props) {
  const { searchBestiary } = useSupplies();
  const units = useContext(UnitsInUse);
  const list = useId();
  const [typed, setTyped] = useState("");
  const [found, setFound] = useState<{ to: string; matches: readonly Match[] }>();
  const [moved, setMoved] = useState<number>();
  const [focused, setFocused] = useState(false);
  const latest = useRef({ sheet, onPick, focused });
  latest.current = { sheet, onPick, focused };

  /** The form of an Enter that came before the answer did. */
  const hurried = useRef<HTMLFormElement | null>(null);

  const dismiss = () => {
    setTyped("");
    setFound(undefined);
  };
  const pick = (match: Match) => {
    dismiss();
    latest.current.onPick(placed(match, latest.current.sheet));
  };
  useEffect(() => {
    if (typed.trim().length < SHORTEST) return setFound(undefined);
    let wanted = true;
    const show = (matches: readonly Match[]) => {
      if (!wanted) return;
      const { focused, sheet } = latest.current;
      const form = hurried.current;
      hurried.current = null;
      if (focused && !form) setFound({ to: typed, matches });
      else if (sheet.name === typed && isMeant(matches[0], sheet)) pick(matches[0]);
      else if (form) {
        dismiss();
        form.requestSubmit(form.querySelector<HTMLElement>("[type=submit]"));
      }
    };
    // Without suggestions a name can still be typed, so a failure needs no telling.
    searchBestiary(typed, edition).then(show, () => show([]));
    return () => {
      wanted = false;
    };
  }, [typed, edition]);

  const matches = (focused && found?.matches) || [];
  const current = found?.to === typed;
  const active = moved ?? (current && isMeant(matches[0], sheet) ? 0 : undefined);
  const chosen = active === undefined ? undefined : matches[active];

  const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLElement>) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const asking = !current && typed.trim().length >= SHORTEST && sheet.control !== "player";
    if (event.isComposing) return;
    if (event.key === "Enter" && asking && !chosen) {
      // Or a quick "spy" and Enter would start the chase with a spy who has no figures.
      hurried.current = event.currentTarget.closest("form");
      return event.preventDefault();
    }
    if (matches.length === 0) return;
    if (step) setMoved(((active ?? (step > 0 ? -1 : 0)) + step + matches.length) % matches.length);
    else if (event.key === "Escape") dismiss();
    else if (event.key === "Enter" && chosen) pick(chosen);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const onFocusOut = () => {
    setFocused(false);
    if (chosen) pick(chosen);
    else if (current) dismiss();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these are the events of the input inside.
    <div
      class="bestiary grow"
      onKeyDown={onKeyDown}
      onFocusOut={onFocusOut}
      onInput={({ target }) => {
        setTyped((target as HTMLInputElement).value);
        setMoved(undefined);
        setFocused(true);
        hurried.current = null;
      }}
    >
      {children({
        role: "combobox",
        "aria-autocomplete": "list",
        "aria-expanded": matches.length > 0,
        "aria-controls": list,
        "aria-activedescendant": chosen && `${list}-${active}`,
      })}
      <div
        id={list}
        class="bestiary-list"
        role="listbox"
        aria-label="Bestiary"
        hidden={matches.length === 0}
      >
        {matches.map((match, index) => (
          <div
            key={match.name}
            id={`${list}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => {
              // The field keeps the focus.
              event.preventDefault();
              pick(match);
            }}
          >
            <b>{match.sheets.length > 1 ? `${match.sheets.length} × ${match.name}` : match.name}</b>
            {match.edition !== edition && <span class="import-trait">{match.edition}</span>}
            <small>
              {match.sheets[0] &&
                [speedsOf(match.sheets[0], units), ...traitsOf(match.sheets[0]).slice(0, 1)].join(
                  " · ",
                )}
            </small>
          </div>
        ))}
      </div>
    </div>
  );
}
