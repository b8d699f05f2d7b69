/** Colyseus in memory, with the same sizes, and no game or commit. */
import { readFileSync } from "node:fs";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

const { port, sizes } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const delta = "x".repeat(sizes.player);

class Table extends Room {
  onCreate() {
    this.setPatchRate(null);
    this.setSeatReservationTime(60);
    this.onMessage("intent", (client, frame) => {
      this.broadcast("delta", delta);
      client.send("ack", { id: frame.id });
    });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("table", Table).filterBy(["table"]);
await server.listen(port, "127.0.0.1", 8192);
