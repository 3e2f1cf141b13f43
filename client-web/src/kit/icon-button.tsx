import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { toggle } from "../state/state";

interface Props {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** Whether the label is shown beside the icon. */
  worded?: boolean;
  class?: string;
  children?: ComponentChildren;
  onClick: () => unknown;
}

export function IconButton({
  icon: Icon,
  label,
  shortcut,
  pressed,
  worded,
  children,
  ...rest
}: Props): JSX.Element {
  const title =
    shortcut === undefined
      ? label
      : `${label} (${shortcut.length === 1 ? shortcut.toUpperCase() : shortcut})`;
  return (
    <button
      type="button"
      aria-label={label}
      aria-pressed={pressed}
      title={worded ? undefined : title}
      {...rest}
    >
      <Icon size={19} aria-hidden="true" />
      {worded && <span>{label}</span>}
      {children}
    </button>
  );
}

/** A worded button that turns a flag on and off. */
export function Toggle({
  on,
  ...look
}: {
  icon: LucideIcon;
  label: string;
  on: Signal<boolean>;
}): JSX.Element {
  return <IconButton {...look} worded pressed={on.value} onClick={() => toggle(on)} />;
}
