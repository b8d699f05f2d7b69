import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "../../look";

interface ToolProps {
  icon: IconName;
  label: string;
  onClick(): void;
  disabled?: boolean;
}

/** A button that is only an icon. */
export function Tool({ icon, label, ...rest }: ToolProps) {
  return (
    <button type="button" class="tool" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

export const pill = (on: boolean) => (on ? "pill pill-on" : "pill");

interface ButtonProps extends Omit<ToolProps, "icon" | "label"> {
  icon?: IconName;
  tone?: "primary" | "quiet" | "danger";
  title?: string;
  "aria-label"?: string;
  children: ComponentChildren;
}

export function Button({ icon, tone, children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={tone} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="part">
      <h3 class="part-title">{title}</h3>
      {children}
    </section>
  );
}

interface FormProps {
  class?: string;
  onSubmit(event: SubmitEvent): void;
  children: ComponentChildren;
}

export function Form({ onSubmit, class: kind = "", children }: FormProps) {
  return (
    <form
      class={`stack ${kind}`}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(event);
      }}
      // A field that is folded away cannot show what is wrong with it.
      onInvalidCapture={(event) =>
        (event.target as Element).closest("details")?.setAttribute("open", "")
      }
    >
      {children}
    </form>
  );
}

interface FileProps {
  accept: string;
  onFile(file: File): void;
  children: ComponentChildren;
}

export function FileButton({ accept, onFile, children }: FileProps) {
  const take = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>) => {
    const file = input.files?.[0];
    if (file) onFile(file);
    // So that the same file, once mended, can be picked again.
    input.value = "";
  };
  return (
    <label class="button quiet file-button">
      <Icon name="upload" />
      {children}
      <input type="file" class="sr-only" accept={accept} onChange={take} />
    </label>
  );
}
