// What the material or tool in hand does: a line of the dock, or on a small screen a caption that
// shows in the sky for a few seconds after each choice.

import { signal } from "@preact/signals";
import type { MaterialInfo } from "generated/types";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { smallScreen } from "../base/screens";
import { labelOf } from "../base/text";
import { brush, brushMaterial, room, ui } from "../state/state";
import { tools } from "../tools/list";

const maxPartnersNamed = 6;
const captionMs = 6000;

/** Counts the presses of swatches, so that pressing the chosen one describes it again. */
export const swatchPresses = signal(0);

export function describe({ description, reacts_with }: MaterialInfo): string {
  const named = reacts_with.slice(0, maxPartnersNamed).map((name) => name.replaceAll("-", " "));
  const more = reacts_with.length > named.length ? " and more" : "";
  return named.length === 0
    ? description
    : `${description} Reacts with ${named.join(", ")}${more}.`;
}

/** The name of the tool in hand and a line about it, or the material's if the tool has none. */
function whatIsInHand(): [name: string, text: string] {
  const tool = tools[brush.tool.value];
  const material = brushMaterial.value;
  if (tool.about || material === undefined) return [tool.label, tool.about ?? ""];
  const barred = room.permissions.value.barred.includes(material.name);
  return [
    labelOf(material.family || material.name),
    barred ? "The owner does not allow it in this room." : describe(material),
  ];
}

/** A material's name leads to its card. */
function Title({ name }: { name: string }): JSX.Element {
  const open = (): void => {
    ui.panel.value = "material";
  };
  return name === labelOf(brushMaterial.value?.family || (brushMaterial.value?.name ?? "")) ? (
    <button type="button" aria-label="About this material" title="More about it" onClick={open}>
      {name}
    </button>
  ) : (
    <b>{name}</b>
  );
}

export function Description(): JSX.Element | null {
  const [name, text] = whatIsInHand();
  return smallScreen.value ? null : (
    <p class="about">
      <Title name={name} /> {text}
    </p>
  );
}

/** `frame` holds the world. A press on it puts the caption away. */
export function Caption({ frame }: { frame: HTMLElement }): JSX.Element | null {
  const [name, text] = whatIsInHand();
  const [shown, setShown] = useState(false);
  const choices = useRef(0);
  useEffect(() => {
    if (choices.current++ === 0) return;
    const hide = (): void => setShown(false);
    const timer = setTimeout(hide, captionMs);
    setShown(true);
    frame.addEventListener("pointerdown", hide);
    return () => {
      clearTimeout(timer);
      frame.removeEventListener("pointerdown", hide);
    };
  }, [frame, name, text, swatchPresses.value]);
  return smallScreen.value && shown ? (
    <p class="about caption">
      <Title name={name} /> {text}
    </p>
  ) : null;
}
