import { Icon } from "./icon";

/** Marks what the players cannot see. */
export function GmOnly({ label = "GM only" }: { label?: string }) {
  return (
    <span class="gm-only" title="Only the GM can see this">
      <Icon name="hidden" />
      {label}
    </span>
  );
}

const LINE_WORDS: Record<string, string> = {
  connecting: "Connecting…",
  open: "Live",
  reconnecting: "Reconnecting…",
};

export function ConnectionBadge({ state }: { state: string }) {
  const calm = state === "open" || state === "connecting";
  return (
    <span class={calm ? "connection" : "connection connection-trouble"} role="status">
      {LINE_WORDS[state] ?? "Disconnected"}
    </span>
  );
}
