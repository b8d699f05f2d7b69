/** Runs `work` one at a time. Calls made meanwhile become one more run, on the newest state. */
export function serial(work: () => Promise<unknown>): () => void {
  let running = false;
  let due = false;
  async function drain() {
    // Not in the caller's turn, lest an effect subscribe to all that the work reads.
    await undefined;
    try {
      while (due) {
        due = false;
        await work();
      }
    } finally {
      running = false;
    }
  }
  return () => {
    due = true;
    if (running) return;
    running = true;
    void drain();
  };
}
