import { useState } from "preact/hooks";

/** One remembered text. A browser that forbids storage just forgets. */
export class Memory {
  constructor(
    private readonly area: "localStorage" | "sessionStorage",
    private readonly key: string,
  ) {}

  read(): string {
    try {
      return globalThis[this.area].getItem(`hotfoot/${this.key}`) ?? "";
    } catch {
      return "";
    }
  }

  write(text: string) {
    try {
      if (text) globalThis[this.area].setItem(`hotfoot/${this.key}`, text);
      else globalThis[this.area].removeItem(`hotfoot/${this.key}`);
    } catch {
      // Play goes on without it.
    }
  }
}

/** What is being typed. It outlasts a refresh, and its prompt being closed and asked again. */
export function useDraft(key: string): [string, (text: string) => void] {
  const memory = new Memory("sessionStorage", `draft/${key}`);
  const [typed, setTyped] = useState<{ key: string; text: string }>();
  return [
    typed?.key === key ? typed.text : memory.read(),
    (text) => {
      memory.write(text);
      setTyped({ key, text });
    },
  ];
}
