export { type Connection, type ConnectOptions, connect } from "./connection";
export type { ConnectionState } from "./line";
export { type Link, linkOf } from "./link";
export { type Pending, RefusedError, randomId } from "./outbox";
