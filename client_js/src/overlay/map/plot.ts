/** Where everything on a map belongs once it has come to rest. */
import type { Map as ChaseMap } from "../../protocol";
import { isRunning, type Pack, type Runner } from "../cast";
import type { Field } from "../fit";
import { type Course, courseOf, type Point } from "../route";
import { clamp } from "../size";
import { type Camera, frameOn, project } from "./camera";
import { huddle } from "./huddle";

/** The camera never shows less of the map than this across, nor blows it up further. */
const CLOSEST_FEET = 130;
const MOST_MAGNIFIED = 3;
const MOST_NAMED = 14;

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
      return { runner, course, feet };
    }),
  );

  const named = marks.length <= MOST_NAMED;
  const token = field.em * clamp(1.7, 8.5 / Math.sqrt(marks.length), 3.2);
  const cell: Point = named
    ? [Math.max(token * 1.5, field.em * 5), token * 1.3 + field.em * 1.7]
    : [token * 1.15, token * 1.15];
  const nudged = (camera: Camera) =>
    huddle(
      marks.map(({ runner, course, feet }) => {
        const { x, y, heading } = course.at(feet);
        const sign = runner.creature.side === "quarry" ? 1 : -1;
        return { at: project(camera, [x, y]), away: [heading[0] * sign, heading[1] * sign] };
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
  const aim = (crowd: number) => {
    const left = Math.min(field.width * 0.35, cell[0] * 0.7 + crowd);
    const edge = Math.min((field.height - field.top * 0.7) * 0.4, cell[1] * 0.7 + crowd);
    const top = field.top * 0.7 + edge;
    const box = { left, top, width: field.width - 2 * left, height: field.height - top - edge };
    return frameOn(sights, box, closest, map, field);
  };
  // A first try shows how far the crowds spread, and so what margin they need.
  const camera = steered ?? aim(Math.max(0, ...nudged(aim(0)).flat().map(Math.abs)));
  const nudges = nudged(camera);
  const placed = marks.map((mark, index) => ({
    ...mark,
    nudge: nudges[index] ?? ([0, 0] as const),
  }));
  return { legs, marks: placed, camera, token, named };
}
