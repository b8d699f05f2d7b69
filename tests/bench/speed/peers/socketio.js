/** Socket.IO with Hotfoot's own commit script and the same sizes, and no game. */
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import Redis from "ioredis";
import { Server } from "socket.io";

const { port, redis: url, lua, sizes } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const redis = new Redis(url, { enableAutoPipelining: true });
redis.defineCommand("commit", { numberOfKeys: 7, lua });

const KEYS = ["head", "documents", "leases", "log:", "log:chase", "receipts", "old-receipts"];
const ROLES = ["gm", "player", "spectator"];
const text = Object.fromEntries(Object.entries(sizes).map(([name, n]) => [name, "x".repeat(n)]));
const heads = new Map();

const io = new Server(port, { transports: ["websocket"], serveClient: false });
io.on("connection", (socket) => {
  const { table, role } = socket.handshake.auth;
  socket.join(`${table}:${role}`);
  socket.on("intent", async (frame, ack) => {
    const parent = heads.get(table) ?? { id: "", seq: 0 };
    const head = { id: randomUUID(), seq: parent.seq + 1 };
    const outcome = await redis.commit(
      ...KEYS.map((key) => `peer:{${table}}:${key}`),
      ...[table, "peer", parent.id, head.id, head.seq, "chase", text.commit, ""],
      ...[frame.id, text.receipt, 4096, 2 ** 30, ""],
    );
    if (outcome !== "done") throw new Error(outcome);
    heads.set(table, head);
    for (const role of ROLES) io.to(`${table}:${role}`).emit("delta", text[role]);
    ack({ id: frame.id, seq: head.seq });
  });
});
