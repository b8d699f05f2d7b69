/** Nudges tokens that share a spot on the map, so that none hides another. In screen pixels. */
import type { Point } from "../route";

export interface Wish {
  at: Point;
  /** The way to spread: along the route, away from the other side. */
  away: Point;
  /** Where the nearest of the other side wishes to be. Each makes half the room that they need. */
  foe: Point;
}

const REACH = 9;

/** Steps away and aside on a honeycomb, the least disturbing first. */
const STEPS = Array.from({ length: (2 * REACH + 1) ** 2 }, (_, index): Point => {
  const row = (index % (2 * REACH + 1)) - REACH;
  const column = Math.floor(index / (2 * REACH + 1)) - REACH;
  return [column + Math.abs(row % 2) / 2, row * 0.87];
}).sort((one, other) => cost(one) - cost(other));

function cost([away, aside]: Point): number {
  return Math.hypot(away < 0 ? away * 4 : away * 0.65, aside);
}

/** How far each is from where it wished to be. The first to ask for a spot gets it. */
export function huddle(wishes: readonly Wish[], cell: Point): Point[] {
  const taken: Point[] = [];
  const apart = ([a, b]: Point, x: number, y: number) =>
    Math.hypot((a - x) / cell[0], (b - y) / cell[1]);
  const isFree = (x: number, y: number) => taken.every((other) => apart(other, x, y) > 0.99);
  return wishes.map(({ at: [x, y], away: [across, down], foe }) => {
    const back = Math.max(0, 1.04 - apart(foe, x, y)) / 2;
    const nudgeOf = ([away, aside]: Point): Point => [
      ((away + back) * across - aside * down) * cell[0],
      ((away + back) * down + aside * across) * cell[1],
    ];
    const step = STEPS.find((one) => isFree(x + nudgeOf(one)[0], y + nudgeOf(one)[1]));
    const nudge = nudgeOf(step ?? [0, 0]);
    taken.push([x + nudge[0], y + nudge[1]]);
    return nudge;
  });
}
