/** Where a lane's tokens stand, so that none hides another. All in pixels but `ahead`. */
import type { Side } from "../../protocol";
import { isRunning, type Pack, type Runner } from "../cast";
import { clamp } from "../size";

/** The ruler always reaches this far, to show all three bands. */
const LEAST_REACH = 160;
/** The ruler is even for about this many feet and then closes up, as a road does to the eye. */
const EVEN_FEET = 45;
const SMALLEST_TOKEN = 18;
/** The share of a lane's width that its two crowds may take from the ruler. */
const CROWD_SHARE = 0.62;
const SHRINK = 0.92;

interface Room {
  width: number;
  height: number;
  em: number;
  /** The size of a token that has all the space that it wants. */
  largest: number;
}

interface Cell {
  token: number;
  named: boolean;
  width: number;
  height: number;
  rows: number;
  /** How many of a side are drawn. The rest are counted. */
  most: number;
}

export interface Formation {
  cell: Cell;
  /** `x` is a token's middle, and `y` its foot above the ruler. */
  places: { runner: Runner; x: number; y: number }[];
  /** Those for whom there was no room. */
  more: Record<Side, number>;
  reach: number;
  xOf(ahead: number): number;
}

const crowdWidth = (count: number, { rows, width, most }: Cell) =>
  Math.ceil(Math.min(count, most) / rows) * width;

/** The largest tokens that fit, with their names for as long as those can be read. */
function cellFor(counts: number[], { width, height, em, largest }: Room): Cell {
  const cellOf = (token: number, named: boolean): Cell => {
    const tall = named ? token * 1.22 + em * 1.5 : token * 1.14;
    const wide = named ? Math.max(token * 1.4, em * 4.6) : token * 1.14;
    return {
      token,
      named,
      width: wide,
      height: tall,
      rows: Math.floor(height / tall),
      most: Infinity,
    };
  };
  const fits = (cell: Cell, share: number) =>
    cell.rows > 0 &&
    counts.reduce((sum, count) => sum + crowdWidth(count, cell), 0) <= width * share;
  for (const named of [true, false]) {
    for (let token = largest; token >= (named ? em * 2 : SMALLEST_TOKEN); token *= SHRINK) {
      const cell = cellOf(token, named);
      // One rank reads best, so a second is formed only when the first grows long.
      for (let rows = 1; rows <= cell.rows; rows++) {
        if (fits({ ...cell, rows }, rows < cell.rows ? CROWD_SHARE * 0.8 : CROWD_SHARE))
          return { ...cell, rows };
      }
    }
  }
  const cell = cellOf(SMALLEST_TOKEN, false);
  const rows = Math.max(1, cell.rows);
  const seats = Math.floor((width * CROWD_SHARE) / cell.width) * rows;
  return { ...cell, rows, most: Math.max(1, Math.floor(seats / 2), seats - Math.min(...counts)) };
}

export function formUp({ runners, group }: Pack, room: Room): Formation {
  const of = (side: Side) => runners.filter(({ creature }) => creature.side === side);
  const [pursuers, quarry] = [of("pursuers"), of("quarry")];
  const cell = cellFor([pursuers.length, quarry.length], room);
  const running = runners.filter(isRunning).map(({ ahead }) => ahead);
  const rear = Math.min(0, ...running);
  const reach = Math.max(LEAST_REACH, group.gap, ...running);
  const margin = room.em * 0.6;
  const left = Math.max(room.width * 0.12, crowdWidth(pursuers.length, cell) + margin);
  const right = room.width - crowdWidth(quarry.length, cell) - margin;
  const warp = (feet: number) => Math.asinh(feet / EVEN_FEET);
  const xOf = (ahead: number) =>
    left + ((right - left) * (warp(ahead) - warp(rear))) / (warp(reach) - warp(rear));

  const ranks: number[][] = Array.from({ length: cell.rows }, () => []);
  const drawn = new Set([...pursuers.slice(0, cell.most), ...quarry.slice(0, cell.most)]);
  const places = runners
    .filter((runner) => drawn.has(runner))
    .map((runner) => {
      // Each side's crowd spreads away from the other, so that the gap between them stays clear.
      const away = runner.creature.side === "quarry" ? 1 : -1;
      const gone = runner.creature.status === "escaped" && quarry.some(isRunning);
      const wanted = xOf(gone ? reach : clamp(rear, runner.ahead, reach)) + (away * cell.width) / 2;
      const spots = ranks.map((rank, row) => {
        const beside = rank.flatMap((x) => [x + away * cell.width, x - away * cell.width]);
        const cost = (x: number) => Math.abs(x - wanted) * ((x - wanted) * away < 0 ? 50 : 1) + row;
        const free = [wanted, ...beside].filter(
          (x) =>
            x > cell.width / 2 - 1 &&
            x < room.width - cell.width / 2 + 1 &&
            rank.every((other) => Math.abs(other - x) > cell.width - 1),
        );
        const x = free.sort((one, other) => cost(one) - cost(other))[0];
        return { rank, row, x: x ?? wanted, cost: x === undefined ? Infinity : cost(x) };
      });
      const { rank, row, x } = spots.reduce((best, spot) => (spot.cost < best.cost ? spot : best));
      rank.push(x);
      return { runner, x, y: row * cell.height + (cell.named ? room.em * 1.5 : 0) };
    });
  const more = {
    pursuers: Math.max(0, pursuers.length - cell.most),
    quarry: Math.max(0, quarry.length - cell.most),
  };
  // In a fixed order, since an element that is moved in the page loses its transition.
  places.sort((one, other) => (one.runner.id < other.runner.id ? -1 : 1));
  return { cell, places, more, reach, xOf };
}
