// Small controls that several sheets use.

import { Check, Copy } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { IconButton } from "./icon-button";

/** As a `ref`, it gives an element the focus when that appears. */
export const takeFocus = (element: HTMLElement | null): void => element?.focus();

export function CopyField({ label, text }: { label: string; text: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const copy = async (): Promise<void> => {
    field.current?.select();
    // A page on plain http has no navigator.clipboard, so the older command is tried first.
    if (!document.execCommand("copy")) await navigator.clipboard.writeText(text);
    setCopied(text);
  };
  return (
    <div class="row">
      <input ref={field} aria-label={label} readOnly value={text} />
      <IconButton
        icon={copied === text ? Check : Copy}
        label={copied === text ? "Copied" : "Copy"}
        class="primary"
        worded
        onClick={copy}
      />
    </div>
  );
}

export function Checkbox({
  label,
  on,
  set,
}: {
  label: string;
  on: boolean;
  set: (on: boolean) => unknown;
}): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={on} onChange={(event) => set(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface ChoiceProps<T> {
  label: string;
  choices: Record<T & string, string>;
  value: T;
  set: (value: T) => unknown;
}

export function Choice<T extends string>({
  label,
  choices,
  value,
  set,
}: ChoiceProps<T>): JSX.Element {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => set(event.currentTarget.value as T)}>
        {Object.entries<string>(choices).map(([name, text]) => (
          <option key={name} value={name}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A button for what cannot be taken back: the first press asks, and the second does it. */
export function ConfirmButton({
  label,
  ask,
  run,
  children,
}: {
  label: string;
  ask: string;
  run: () => unknown;
  /** Shown in place of the label. */
  children?: ComponentChildren;
}): JSX.Element {
  const [asked, setAsked] = useState(false);
  const press = ({ currentTarget }: JSX.TargetedEvent<HTMLButtonElement>): void => {
    // Safari gives a pressed button no focus, and it is losing the focus that drops the question.
    currentTarget.focus();
    setAsked(!asked);
    if (asked) run();
  };
  return (
    <button
      type="button"
      class={asked ? "danger asked" : "danger"}
      aria-label={asked ? ask : label}
      onClick={press}
      onMouseDown={(event) => asked && event.preventDefault()}
      onBlur={() => setAsked(false)}
    >
      {asked ? ask : (children ?? label)}
    </button>
  );
}
