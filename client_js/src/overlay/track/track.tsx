/** The chase without a map: a lane for each group, dressed for the terrain. */
import type { Pack } from "../cast";
import { Tally } from "../figures";
import { Scenery } from "../scenery/scenery";
import type { Size } from "../size";
import type { FieldProps } from "../stage";
import { Token } from "../token";
import { formUp } from "./formation";
import { Ruler } from "./ruler";

/** In ems. */
const LARGEST_TOKEN = { full: 4.4, strip: 2.9, mini: 2.9 };
const RULER = 1.7;
const TALLY = 7.5;
const THINNEST_LANE = 2.6;
/** Below this a lane drops its words. */
const THIN_LANE = 4.6;

interface LaneProps extends FieldProps {
  pack: Pack;
  box: Size;
  /** Pixels at its top that are kept clear of tokens. */
  sky: number;
  nth: number;
}

function Lane({ view, packs, pack, field: { em, layout }, box, sky, nth, imageUrl }: LaneProps) {
  const split = packs.length > 1;
  const thin = box.height - sky < THIN_LANE * em;
  const ruler = (thin && split ? 0.5 : RULER) * em;
  const inset = split ? Math.min(TALLY * em, box.width * 0.24) : 0;
  const room = { width: box.width - inset, height: box.height - sky - ruler, em };
  const formation = formUp(pack, { ...room, largest: LARGEST_TOKEN[layout] * em });
  const { cell, places, more } = formation;
  return (
    <div class={thin && split ? "ov-lane ov-thin" : "ov-lane"} style={{ ...box }}>
      <Scenery
        terrain={view.terrain}
        feet={pack.front + pack.group.gap / 2 + nth * 170}
        em={em}
        {...box}
      />
      <div
        class="ov-run"
        style={{
          left: inset,
          "--ruler": `${ruler}px`,
          "--avatar": `${cell.token}px`,
          "--cell": `${cell.width}px`,
        }}
      >
        <Ruler view={view} pack={pack} formation={formation} em={em} />
        {places.map(({ runner, x, y }) => (
          <div
            key={runner.id}
            class="ov-place"
            style={{ transform: `translate(${x}px, ${-y - cell.token / 2}px)` }}
          >
            <Token runner={runner} named={cell.named} imageUrl={imageUrl} />
          </div>
        ))}
        {Object.entries(more).map(
          ([side, count]) =>
            count > 0 && (
              <span key={side} class={`ov-more side-${side}`}>
                +{count}
              </span>
            ),
        )}
      </div>
      {split && (
        <div class="ov-margin" style={{ width: inset, height: box.height - sky }}>
          <Tally pack={pack} units={view.units} />
        </div>
      )}
    </div>
  );
}

export function Track(props: FieldProps) {
  const { packs, field } = props;
  const { em, layout } = field;
  const split = packs.length > 1;
  const sky = !split ? field.top : layout === "full" ? field.top * 0.8 : 0;
  const fitting = Math.max(1, Math.floor((field.height - sky) / (THINNEST_LANE * em)));
  const columns = Math.ceil(packs.length / fitting);
  const height = (field.height - sky) / Math.ceil(packs.length / columns);
  return (
    <div class="ov-lanes">
      {packs.map((pack, nth) => {
        const above = nth < columns ? sky : 0;
        const box = { width: Math.floor(field.width / columns), height: height + above };
        return <Lane key={pack.id} {...props} pack={pack} box={box} sky={above} nth={nth} />;
      })}
    </div>
  );
}
