/** Where everything on a map belongs once it has come to rest. */
import type { Map as ChaseMap } from "../../protocol";
import { isRunning, type Pack, type Runner } from "../cast";
import type { Field } from "../fit";
import { type Course, courseOf, type Point } from "../route";
import { clamp } from "../size";
import { type Box, type Camera, frameOn, project } from "./camera";
import { huddle } from "./huddle";

/** The camera never shows less of the map than this across, nor blows it up further. */
const CLOSEST_FEET = 170;
const MOST_MAGNIFIED = 3;
const MOST_NAMED = 10;
const SMALLEST_TOKEN = 22;
/** The share of the clear space that crowds may take before the camera stops making way. */
const CROWD_SHARE = 0.72;

export interface Leg {
  pack: Pack;
  course: Course;
  /** Feet along the course of the nearest pursuer. */
  front: number;
}

export interface Plot {
  legs: Leg[];
  marks: { runner: Runner; course: Course; feet: number; nudge: Point }[];
  camera: Camera;
  token: number;
  named: boolean;
}

/** `steered` is the camera of someone who has taken it over. */
export function plot(map: ChaseMap, packs: readonly Pack[], field: Field, steered?: Camera): Plot {
  const courses = (map.routes ?? []).map((route) => courseOf(route, map.pixels_per_foot));
  const legs = packs.flatMap((pack) => {
    const course = courses[pack.group.route ?? 0] ?? courses[0];
    const foremost =
      pack.front + Math.max(pack.group.gap, ...pack.runners.map(({ ahead }) => ahead));
    return course ? { pack, course, front: pack.front - course.overrun(foremost) } : [];
  });
  const marks = legs.flatMap(({ pack, course, front }) =>
    pack.runners.map((runner) => {
      // One who dropped out stays where it fell, even while the others mark time at the end.
      const fell = runner.creature.status === "out" && front < pack.front;
      const feet = fell ? Math.min(runner.creature.position, front) : front + runner.ahead;
      const foe = front + (runner.creature.side === "quarry" ? 0 : pack.group.gap);
      return { runner, course, feet, foe };
    }),
  );

  const { em, left, right } = field;
  const top = field.layout === "full" ? field.top * 0.85 : field.top;
  const clear = { left, top, width: field.width - left - right, height: field.height - top };
  const across = Math.sqrt(marks.length);
  const token = clamp(
    SMALLEST_TOKEN,
    Math.min(clear.height, clear.width / 2) / across / 2,
    em * 3.2,
  );
  const spacious: Point = [Math.max(token * 1.4, em * 5), token * 1.3 + em * 1.9];
  const named = marks.length <= MOST_NAMED && spacious[1] * across < clear.height * 1.15;
  const cell: Point = named ? spacious : [token * 1.16, token * 1.16];
  const nudged = (camera: Camera) =>
    huddle(
      marks.map(({ runner, course, feet, foe }) => {
        const [own, other] = [course.at(feet), course.at(foe)];
        const sign = runner.creature.side === "quarry" ? 1 : -1;
        return {
          at: project(camera, [own.x, own.y]),
          away: [own.heading[0] * sign, own.heading[1] * sign],
          foe: project(camera, [other.x, other.y]),
        };
      }),
      cell,
    );

  const live = legs.filter(({ pack }) => !pack.group.over);
  const sights = (live.length > 0 ? live : legs).flatMap(({ pack, course, front }) => {
    const aheads = pack.runners.filter(isRunning).map(({ ahead }) => ahead);
    return course.between(
      front + Math.min(0, ...aheads),
      front + Math.max(pack.group.gap, ...aheads),
    );
  });
  const closest = Math.min(MOST_MAGNIFIED, field.width / (CLOSEST_FEET * map.pixels_per_foot));
  const aim = (box: Box) => frameOn(sights, box, closest, map, field);
  // A first try shows how far the crowds spread each way, and so what margins they need.
  const spread = nudged(aim(clear));
  const inset = (axis: 0 | 1, start: number, room: number) => {
    const reach = (sign: number) =>
      Math.max(0, ...spread.map((nudge) => nudge[axis] * sign)) + cell[axis] * 0.6;
    const squeeze = Math.min(1, (room * CROWD_SHARE) / (reach(-1) + reach(1)));
    return [start + reach(-1) * squeeze, room - (reach(-1) + reach(1)) * squeeze] as const;
  };
  const [[x, width], [y, height]] = [inset(0, left, clear.width), inset(1, top, clear.height)];
  const camera = steered ?? aim({ left: x, top: y, width, height });
  const nudges = nudged(camera);
  const placed = marks.map((mark, index) => ({
    ...mark,
    nudge: nudges[index] ?? ([0, 0] as const),
  }));
  return { legs, marks: placed, camera, token, named };
}
