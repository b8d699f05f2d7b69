/** The chase on a real map: tokens run along their routes, and the camera follows. */
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Map as ChaseMap } from "../../protocol";
import { Tally } from "../figures";
import { useGlide } from "../motion";
import { fitted } from "../names";
import { MOVE_MS } from "../script";
import type { FieldProps } from "../stage";
import { standing, Token } from "../token";
import { type Camera, outline, project, transformOf } from "./camera";
import { plot } from "./plot";

const RUN_MS = MOVE_MS * 1.6;
/** In ems. */
const NAME_ROOM = 4.8;

export interface ChartProps extends FieldProps {
  map: ChaseMap;
  steered?: Camera;
  /** Drawn over the map, and told where the camera is. */
  controls?(camera: Camera): ComponentChildren;
}

export function Chart({ view, packs, field, imageUrl, map, steered, controls }: ChartProps) {
  const { legs, marks, token, named, ...aim } = useMemo(
    () => plot(map, packs, field, steered),
    [map, packs, field, steered],
  );
  const room = field.em * NAME_ROOM;
  // Made once a move, not once a frame: Preact skips what it has already drawn.
  const tokens = useMemo(() => {
    const names = marks.map(({ runner }) => runner.creature.name);
    return marks.map(({ runner }) => (
      <Token
        key={runner.id}
        runner={runner}
        name={named && fitted(runner.creature.name, names, room, field.em)}
        imageUrl={imageUrl}
      />
    ));
  }, [marks, named, imageUrl]);
  const camera = useGlide({ ...aim.camera }, steered ? 0 : RUN_MS);
  const now = useGlide(
    Object.fromEntries([
      ...legs.flatMap(({ pack, front }) => [
        [`from ${pack.id}`, front],
        [`to ${pack.id}`, front + pack.group.gap],
      ]),
      ...marks.flatMap(({ runner: { id }, feet, nudge }) => [
        [id, feet],
        [`x ${id}`, nudge[0]],
        [`y ${id}`, nudge[1]],
      ]),
    ]) as Record<string, number>,
    RUN_MS,
  );
  const value = (key: string) => now[key] ?? 0;
  return (
    <div class="ov-chart" style={{ "--avatar": `${token}px`, "--cell": `${room}px` }}>
      <img
        class="ov-map"
        src={imageUrl(map.image)}
        alt=""
        draggable={false}
        style={{ width: map.width, height: map.height, transform: transformOf(camera) }}
      />
      <svg class="ov-routes" aria-hidden="true">
        {[...new Set(legs.map(({ course }) => course))].map((course, index) => (
          <polyline
            key={index}
            class="ov-route"
            points={outline(camera, course.between(0, course.length))}
          />
        ))}
        {legs.map(({ pack: { id }, course }) => {
          const points = outline(camera, course.between(value(`from ${id}`), value(`to ${id}`)));
          return (
            <g key={id}>
              <polyline class="ov-stretch-edge" points={points} />
              <polyline class="ov-stretch" points={points} />
            </g>
          );
        })}
      </svg>
      {marks.map(({ runner: { id }, course }, index) => {
        const spot = course.at(value(id));
        const [x, y] = project(camera, [spot.x, spot.y]);
        const [across, down] = [x + value(`x ${id}`), y + value(`y ${id}`)];
        return (
          <div key={id} class="ov-place" style={standing(across, down)}>
            {tokens[index]}
          </div>
        );
      })}
      {packs.length > 1 && (
        <div class="ov-tallies">
          {packs.map((pack) => (
            <Tally key={pack.id} pack={pack} units={view.units} />
          ))}
        </div>
      )}
      {controls?.(camera)}
    </div>
  );
}
