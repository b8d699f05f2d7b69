/** How the overlay shares out whatever box it is given. Its CSS is in ems, and this sets the em. */
import { clamp, type Size } from "./size";

export type Layout = "full" | "strip" | "mini";

/** The part of the overlay that the track or the map is drawn in. */
export interface Field extends Size {
  layout: Layout;
  em: number;
  /** Pixels at the top that the dice, the gap and the card float over. */
  top: number;
}

/** In ems: the narrowest box with room for dice and a card, and what the field must leave free. */
const LAYOUTS = {
  full: { across: 60, down: 31, narrowest: 42, wings: 0, foot: 3.4, top: 10.5 },
  strip: { across: 76, down: 9, narrowest: 60, wings: 32, foot: 1.9, top: 3.6 },
  mini: { across: 30, down: 11.5, narrowest: 0, wings: 0, foot: 1.8, top: 2.9 },
};

export function fit(layout: Layout, { width, height }: Size): Field {
  const { across, down, narrowest, wings, foot, top } = LAYOUTS[layout];
  const em = clamp(
    layout === "full" ? 13.5 : 12,
    Math.min(width / across, height / down),
    layout === "mini" ? 20 : 80,
  );
  if (width < narrowest * em) return fit("mini", { width, height });
  const room = height - foot * em;
  return {
    layout,
    em,
    width: width - wings * em,
    height: room,
    top: Math.min(top * em, room * 0.42),
  };
}
