import { Avatar, Emblem, Icon } from "../look";
import type { Runner } from "./cast";

const FATES = { running: "", caught: "Caught", escaped: "Escaped", out: "Out" };

function described({ creature, leads, mount, carrier }: Runner): string {
  const { name, side, status, down, exhaustion, hidden, effects = [] } = creature;
  return [
    name,
    side === "quarry" ? "quarry" : "pursuer",
    leads && "leads",
    FATES[status].toLowerCase(),
    down && "down",
    hidden && "hidden from the players",
    mount && `riding ${mount.name}`,
    carrier && `carried by ${carrier.name}`,
    exhaustion > 0 && `exhaustion ${exhaustion}`,
    mount?.exhaustion && `mount's exhaustion ${mount.exhaustion}`,
    ...effects.map((effect) => effect.name),
  ]
    .filter(Boolean)
    .join(", ");
}

interface Props {
  runner: Runner;
  /** There is room for words under it. */
  named: boolean;
  imageUrl(id: string): string;
}

/** A creature with all that is true of it. It takes its size from `--avatar`. */
export function Token({ runner, named, imageUrl }: Props) {
  const { creature, leads, mount, carrier } = runner;
  const { name, side, status, down, hidden, effects = [] } = creature;
  const exhaustion = Math.max(creature.exhaustion, mount?.exhaustion ?? 0);
  const state = FATES[status] || (carrier && "Carried") || (down && "Down");
  const [effect] = effects;
  const remark =
    state || (effect && effect.name + (effects.length > 1 ? ` +${effects.length - 1}` : ""));
  const label = described(runner);
  const marks = `${leads ? "ov-leads" : ""} ${down || carrier ? "ov-down" : ""}`;
  return (
    <div
      class={`ov-token side-${side} ov-${status} ${marks}`}
      role="img"
      aria-label={label}
      title={label}
    >
      <Avatar creature={creature} imageUrl={imageUrl} />
      {leads && (
        <span class="ov-crown">
          <Emblem name="crown" />
        </span>
      )}
      {mount && (
        <span class="ov-mount">
          <Avatar creature={{ ...mount, icon: mount.icon ?? "horse" }} imageUrl={imageUrl} />
        </span>
      )}
      {exhaustion > 0 && <span class="ov-mark ov-tired">{exhaustion}</span>}
      {effect && (
        <span class="ov-mark ov-affected">
          <Icon name="sparkle" />
        </span>
      )}
      {hidden && (
        <span class="ov-mark ov-hidden">
          <Icon name="hidden" />
        </span>
      )}
      {named && (
        <span class="ov-label">
          <span dir="auto">{name}</span>
          {remark && <em dir="auto">{remark}</em>}
        </span>
      )}
    </div>
  );
}
