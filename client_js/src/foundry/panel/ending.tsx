/** How it ended, and the offer to carry that back into Foundry. */
import { useState } from "preact/hooks";
import { Icon } from "../../look";
import type { View } from "../../protocol";
import { handBack, offered, type Step } from "../handback";
import type { Session } from "../session";
import { submitted } from "./parts";

export function Ending({ session, view, onNew }: { session: Session; view: View; onNew(): void }) {
  const { host } = session;
  const { text } = host;
  const [declined, setDeclined] = useState<Step[]>([]);
  const [state, setState] = useState<"open" | "busy" | "done">("open");
  const steps = offered(host, view);
  const chosen = steps.filter((step) => !declined.includes(step));
  const toggle = (step: Step) =>
    setDeclined(
      declined.includes(step) ? declined.filter((one) => one !== step) : [...declined, step],
    );
  const apply = async () => {
    setState("busy");
    setState((await session.attempt(handBack(host, view, chosen))) ? "done" : "open");
  };
  const undo = view.gm?.undo;
  return (
    <form onSubmit={submitted(apply)}>
      <h2 class="turn" dir="auto">
        {view.ending?.headline}
      </h2>
      {steps.map((step) => (
        <label key={step} class="check">
          <input type="checkbox" checked={chosen.includes(step)} onChange={() => toggle(step)} />
          {text(`ending.${step}`)}
        </label>
      ))}
      {steps.length > 0 && (
        <button
          type="submit"
          class={state === "done" ? "" : "primary"}
          disabled={state === "busy" || chosen.length === 0}
        >
          {text("ending.apply")}
        </button>
      )}
      {state === "done" && (
        <p class="done" role="status">
          <Icon name="check" /> {text("ending.done")}
        </p>
      )}
      <ul class="fates">
        {view.ending?.fates.map(({ creature, text }) => (
          <li key={creature} class={`side-${view.creatures[creature]?.side}`}>
            <b dir="auto">{view.creatures[creature]?.name}</b> {text}
          </li>
        ))}
      </ul>
      <div class="tools">
        <button
          type="button"
          disabled={!undo}
          onClick={() => session.send({ type: "undo", of: undo?.of })}
        >
          <Icon name="undo" />
          {text("desk.undo")}
        </button>
        <button type="button" onClick={onNew}>
          <Icon name="plus" />
          {text("ending.again")}
        </button>
      </div>
    </form>
  );
}
