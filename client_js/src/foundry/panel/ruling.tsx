/** A short ruling on a stunt: a check, and the ground at stake. The console has every effect. */
import { useState } from "preact/hooks";
import type { Asked } from "../../gm/running/obvious";
import { measure } from "../../look";
import type { Effect, Skill, Trial, Units } from "../../protocol";
import type { Session } from "../session";
import { SKILLS } from "../sheet";
import { asFeet } from "../units";
import { NumberField, submitted } from "./parts";

export function Ruling({
  session,
  prompt,
  units,
}: {
  session: Session;
  prompt: Asked;
  units: Units;
}) {
  const { text } = session.host;
  const [check, setCheck] = useState<Skill>("athletics");
  const [numbers, setNumbers] = useState({
    dc: 15,
    gain: measure(10, units),
    loss: measure(5, units),
  });
  const ground = (length: number): Effect[] =>
    length ? [{ type: "ground", feet: asFeet(length, units) }] : [];
  const rule = (trial: Trial) => session.send({ type: "rule", prompt: prompt.id, trial });
  const { dc, gain, loss } = numbers;
  return (
    <form
      class="prompt"
      onSubmit={submitted(() => rule({ check, dc, success: ground(gain), failure: ground(-loss) }))}
    >
      <h3 dir="auto">{prompt.text}</h3>
      {prompt.detail && <p dir="auto">{prompt.detail}</p>}
      <div class="fields">
        <label class="field">
          <span>{text("ruling.check")}</span>
          <select
            value={check}
            onChange={({ currentTarget }) => setCheck(currentTarget.value as Skill)}
          >
            {Object.values(SKILLS).map((skill) => (
              <option key={skill} value={skill}>
                {text(`skill.${skill}`)}
              </option>
            ))}
          </select>
        </label>
        {(["dc", "gain", "loss"] as const).map((key) => (
          <NumberField
            key={key}
            label={text(`ruling.${key}`, { units })}
            value={numbers[key]}
            range={[0, key === "dc" ? 60 : 1000]}
            step={key === "dc" ? 1 : "any"}
            onChange={(value) => setNumbers({ ...numbers, [key]: value })}
          />
        ))}
      </div>
      <div class="tools">
        <button type="submit" class="primary">
          {text("ruling.roll")}
        </button>
        <button type="button" onClick={() => rule({})}>
          {text("ruling.nothing")}
        </button>
      </div>
    </form>
  );
}
