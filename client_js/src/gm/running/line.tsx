import { useDesk } from "../desk";
import { plural } from "../forms/words";

/** Says so, where the GM is looking, when the table is not answering. */
export function LineTrouble() {
  const { state, trouble, pending } = useDesk().table;
  if (state.value === "live" && !trouble.value) return null;
  const waiting = pending.value.length;
  return (
    <p class="line-trouble" role="alert">
      {trouble.value || "Hotfoot's server is not answering."} Trying again.{" "}
      {waiting > 0 && `${plural(waiting, "move")} will be sent when it is back.`}
    </p>
  );
}
