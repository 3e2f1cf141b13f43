// A dialog over the page, and a hook that fetches a dialog's data from the server.

import { signal } from "@preact/signals";
import type { ServerInfo } from "generated/answers";
import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { apiJson, reasonOf } from "../net/api";
import { type Panel, ui } from "../state/state";
import { IconButton } from "./icon-button";
import { X } from "./icons";
import { raiseShield, Shield, shieldPress } from "./presses";

export function showPanel(panel: Panel | null): void {
  ui.panel.value = panel;
}

interface Props {
  title: string;
  class?: string;
  /** A word or two beside the title. */
  note?: string;
  children: ComponentChildren;
}

/** What must stay in sight and in reach, and so moves into a sheet while one is open. */
export const Urgent = createContext<ComponentChildren>(null);
export const sheetsOpen = signal(0);

export function Sheet({ title, note, children, ...rest }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const urgent = useContext(Urgent);
  useLayoutEffect(() => {
    const { current } = dialog;
    const opener = document.activeElement;
    current?.showModal();
    sheetsOpen.value++;
    // Space would press a button that has the focus, so only the keyboard gets its place back.
    const byKeyboard = !raiseShield() && opener instanceof HTMLElement;
    return () => {
      sheetsOpen.value--;
      setTimeout(() => {
        if (ui.panel.peek() !== null) return;
        if (byKeyboard) opener.focus();
        else if (opener instanceof HTMLButtonElement) opener.blur();
      });
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={() => showPanel(null)}
      onPointerDown={(event) => {
        if (event.target !== dialog.current) return;
        shieldPress(event);
        showPanel(null);
      }}
      {...rest}
    >
      <div class="sheet once">
        <div class="heading">
          <h2>{title}</h2>
          {note && <small>{note}</small>}
          <IconButton icon={X} label="Close" onClick={() => showPanel(null)} />
        </div>
        {children}
      </div>
      <div class="urgent">{urgent}</div>
      <Shield />
    </dialog>
  );
}

interface ApiState<T> {
  value?: T;
  error?: string;
  /** A number that changes with each answer, for getting past a cache. */
  round: number;
  /** Makes a request whose answer is the new value. If it fails, the route is asked again. */
  run(request: () => Promise<T>): Promise<void>;
}

/** The answer of a route, asked again every `refreshMs` if that is given. A null path asks nothing. */
export function useApi<T>(path: string | null, refreshMs?: number): ApiState<T> {
  const [state, setState] = useState<{ value?: T; error?: string; round: number }>({ round: 0 });
  const [failure, setFailure] = useState<string>();
  const requests = useRef(0);
  const running = useRef(0);
  /** Shows a request's answer, unless a later request has been made meanwhile. */
  const follow = async (request: () => Promise<T>): Promise<void> => {
    const number = ++requests.current;
    const value = await request();
    if (number === requests.current) setState({ value, round: Date.now() });
  };
  const ask = (): Promise<void> =>
    follow(() => apiJson<T>(path ?? "")).catch((error) =>
      setState((last) => ({ ...last, error: reasonOf(error) })),
    );
  const run = (request: () => Promise<T>): Promise<void> => {
    setFailure(undefined);
    running.current++;
    return follow(request)
      .catch((error) => {
        setFailure(reasonOf(error));
        void ask();
      })
      .finally(() => running.current--);
  };
  useEffect(() => {
    if (path === null) return;
    void ask();
    // An answer from before a change must not come after it.
    const timer = refreshMs && setInterval(() => running.current === 0 && ask(), refreshMs);
    return () => clearInterval(timer);
  }, [path, refreshMs]);
  return { ...state, error: failure ?? state.error, run };
}

/** Says when unvisited rooms are deleted, if the host has them expire. */
export function Expiry(): JSX.Element | null {
  const days = useApi<ServerInfo>("server").value?.expire_days;
  return days ? (
    <span class="quiet">
      This server deletes a room that nobody has visited for {days === 1 ? "a day" : `${days} days`}
      .
    </span>
  ) : null;
}

export function Problem({ text }: { text?: string }): JSX.Element | null {
  return text ? (
    <p class="problem" role="alert">
      That did not work: {text}.
    </p>
  ) : null;
}
