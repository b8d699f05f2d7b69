import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  detail?: string;
  /** An avatar or an icon. */
  face?: ComponentChildren;
  class?: string;
  held?: boolean;
  /** Given for a button that opens a form. */
  expanded?: boolean;
  onPick?(): void;
}

/** A button that says what it would do, or with no `onPick`, why it cannot. */
export function Choice({ label, detail, face, class: kind = "", held, expanded, onPick }: Props) {
  return (
    <button
      type="button"
      class={`choice ${kind} ${onPick ? "" : "choice-barred"}`}
      // Not `disabled`, which would drop the focus and hide the reason from the keyboard.
      aria-disabled={held || !onPick}
      aria-expanded={expanded}
      // The second half of a double tap would land on the next prompt, unread.
      onClick={(event) => event.detail !== 2 && !held && onPick?.()}
    >
      {face}
      <span class="choice-words">
        <span class="choice-label">{label}</span> {detail && <small>{detail}</small>}
      </span>
    </button>
  );
}
