import type { Connection } from "../../connection";
import type { Ack, Intent, Scenario, Sheet } from "../../protocol";

export interface Launch {
  scenario: Scenario;
  start: boolean;
  /** The players' sheets, when they are to become the table's saved party. */
  party?: Sheet[];
}

/** Sends an intent, and throws the server's own words if it is refused. */
export async function insist(table: Connection, intent: Intent): Promise<Ack> {
  const answer = await table.send(intent);
  if (answer.type === "refused") throw new Error(answer.message);
  return answer;
}

export async function launch(table: Connection, { scenario, start, party }: Launch) {
  await insist(table, { type: "new_chase", scenario, start });
  if (party) await insist(table, { type: "save_party", party });
}
