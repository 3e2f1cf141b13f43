// A dialog over the page, and a hook for what one needs from the server.

import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { apiJson, reasonOf } from "../net/api";
import { type Panel, ui } from "../state";
import { IconButton } from "./icon-button";

export function showPanel(panel: Panel | null): void {
  ui.panel.value = panel;
}

interface Props {
  title: string;
  class?: string;
  children: ComponentChildren;
}

export function Sheet({ title, children, ...rest }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const { current } = dialog;
    const opener = document.activeElement;
    current?.showModal();
    return () =>
      opener instanceof HTMLElement && setTimeout(() => ui.panel.peek() ?? opener.focus());
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={() => showPanel(null)}
      onPointerDown={(event) => event.target === dialog.current && showPanel(null)}
      {...rest}
    >
      <div class="sheet">
        <div class="heading">
          <h2>{title}</h2>
          <IconButton icon={X} label="Close" onClick={() => showPanel(null)} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

/** The answer of a route, asked again every `refreshMs` if that is given. */
export function useApi<T>(
  path: string,
  refreshMs?: number,
): { value?: T; error?: string; round: number } {
  const [state, setState] = useState<{ value?: T; error?: string; round: number }>({ round: 0 });
  useEffect(() => {
    const ask = (): Promise<void> =>
      apiJson<T>(path).then(
        (value) => setState({ value, round: Date.now() }),
        (error) => setState((last) => ({ ...last, error: reasonOf(error) })),
      );
    void ask();
    const timer = refreshMs && setInterval(ask, refreshMs);
    return () => clearInterval(timer);
  }, [path, refreshMs]);
  return state;
}

export function Problem({ text }: { text?: string }): JSX.Element | null {
  return text ? (
    <p class="problem" role="alert">
      That did not work: {text}.
    </p>
  ) : null;
}
