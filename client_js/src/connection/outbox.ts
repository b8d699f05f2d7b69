/** Intents that have no answer yet. They go one at a time, so a retry never changes their order. */
import { computed, signal } from "@preact/signals";
import type { Ack, Intent, IntentFrame, RefusalCode, Refused } from "../protocol";
import { backoff } from "./backoff";

// The server closes the socket on a much longer one, which would then be resent for ever.
const LONGEST_FRAME = 2 ** 20;

export class RefusedError extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

export interface Pending {
  id: string;
  intent: Intent;
}

interface Letter extends Pending {
  resolve(ack: Ack): void;
  reject(error: RefusedError): void;
}

/** Unlike `crypto.randomUUID`, this exists on a plain-http address. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");

export class Outbox {
  private readonly letters = signal<readonly Letter[]>([]);
  readonly pending = computed<readonly Pending[]>(() =>
    this.letters.value.map(({ id, intent }) => ({ id, intent })),
  );
  /** Why the server has asked for the first to be sent again. */
  readonly delay = signal("");
  private flowing = false;
  private ended: RefusedError | null = null;
  private retries = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly post: (frame: IntentFrame) => void) {}

  send(intent: Intent, id = randomId()): Promise<Ack> {
    return new Promise((resolve, reject) => {
      if (this.ended) throw this.ended;
      if (new TextEncoder().encode(JSON.stringify(intent)).length > LONGEST_FRAME) {
        throw new RefusedError("malformed", "That is too much to send: the limit is 1 MB.");
      }
      this.letters.value = [...this.letters.peek(), { id, intent, resolve, reject }];
      if (this.letters.peek().length === 1) this.postFirst();
    });
  }

  answer(answer: Ack | Refused) {
    const [first, ...rest] = this.letters.peek();
    // A frame that could not be read at all is refused with no id.
    if (!first || (answer.id ?? first.id) !== first.id) return;
    if (answer.type === "refused" && ["rate_limited", "unavailable"].includes(answer.code)) {
      this.delay.value = answer.message;
      this.timer = setTimeout(() => this.postFirst(), backoff(this.retries++));
      return;
    }
    this.retries = 0;
    this.delay.value = "";
    this.letters.value = rest;
    if (answer.type === "ack") first.resolve(answer);
    else first.reject(new RefusedError(answer.code, answer.message));
    this.postFirst();
  }

  resume() {
    if (this.flowing) return;
    this.flowing = true;
    this.postFirst();
  }

  hold() {
    this.flowing = false;
    clearTimeout(this.timer);
  }

  end(error: RefusedError) {
    this.ended ??= error;
    for (const letter of this.letters.peek()) letter.reject(error);
    this.letters.value = [];
    this.delay.value = "";
  }

  private postFirst() {
    const [first] = this.letters.peek();
    if (first && this.flowing) this.post({ type: "intent", id: first.id, intent: first.intent });
  }
}
