// The palette, and the brush's size and shape.

import { Search, Square } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { chooseMaterial, recentMaterials, setRadius, toggle } from "../actions";
import { eraserId, labelOf, type Material } from "../core/materials";
import type { Game } from "../game";
import { cssColour } from "../profile";
import { brush, room } from "../state";
import { IconButton } from "./icon-button";
import { tools } from "./tool-rail";

const maxPartnersNamed = 6;

function describe({ description, reactsWith }: Material): string {
  const named = reactsWith.slice(0, maxPartnersNamed).map((name) => name.replaceAll("-", " "));
  const more = reactsWith.length > named.length ? " and more" : "";
  return named.length === 0
    ? description
    : `${description} Reacts with ${named.join(", ")}${more}.`;
}

/** Those whose name starts so, then those that have it in their name, then in their description. */
function search(materials: Material[], query: string): Material[] {
  const wanted = query.trim().toLowerCase().replaceAll("-", " ");
  const texts = (m: Material): string => `${labelOf(m.name)} ${m.description}`.toLowerCase();
  return materials
    .filter((m) => texts(m).includes(wanted))
    .sort(
      (a, b) =>
        texts(a).indexOf(wanted) - texts(b).indexOf(wanted) || a.name.length - b.name.length,
    );
}

function Swatch({ material }: { material: Material }): JSX.Element {
  const [dark, light] = material.colours.map(cssColour);
  const chosen = brush.material.value === material.id;
  const button = useRef<HTMLButtonElement>(null);
  // It may have been chosen with the pick tool or a key, from a part of the shelf that is out of sight.
  useEffect(() => {
    if (chosen) button.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen]);
  return (
    <button
      ref={button}
      type="button"
      class={`swatch ${material.name === "fire" ? "liquid" : material.phase} ${material.category}`}
      aria-pressed={chosen}
      disabled={room.standing.value.barred.includes(material.id)}
      title={describe(material)}
      style={{ "--dark": dark, "--light": light }}
      onClick={() => chooseMaterial(material)}
    >
      {labelOf(material.name)}
    </button>
  );
}

function BrushShape({ game }: { game: Game }): JSX.Element {
  const radius = brush.radius.value;
  return (
    <div class="size">
      <input
        type="range"
        aria-label="Brush size"
        title="Brush size ([ and ])"
        min={0}
        max={game.core.wasm.max_radius()}
        value={radius}
        onInput={(event) => setRadius(game, event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden="true">{radius}</span>
      <IconButton
        icon={Square}
        label="Square brush"
        shortcut="q"
        pressed={brush.square.value}
        onClick={() => toggle(brush.square)}
      />
    </div>
  );
}

function About({ game }: { game: Game }): JSX.Element {
  const tool = tools.find(({ name }) => name === brush.tool.value);
  const material = game.materials.find((m) => m.id === brush.material.value);
  const barred = room.standing.value.barred.includes(brush.material.value);
  const [name, text] =
    tool === undefined
      ? ["Paste", "Press where it should go."]
      : tool.about
        ? [tool.label, tool.about]
        : [
            labelOf(material?.name ?? ""),
            material && (barred ? "The owner does not allow it in this room." : describe(material)),
          ];
  return (
    <p class="about">
      <b>{name}</b> {text}
    </p>
  );
}

export function Dock({ game }: { game: Game }): JSX.Element {
  const [category, setCategory] = useState("recent");
  const [query, setQuery] = useState("");
  const palette = game.materials.filter((m) => m.inPalette && m.id !== eraserId);
  const categories = ["recent", ...new Set(palette.map((m) => m.category))];
  const shown =
    query !== ""
      ? search(palette, query)
      : category !== "recent"
        ? palette.filter((m) => m.category === category)
        : recentMaterials.value.flatMap((name) => palette.filter((m) => m.name === name));

  const finishSearch = (event: JSX.TargetedKeyboardEvent<HTMLInputElement>): void => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    if (event.key === "Enter" && query !== "" && shown[0]) chooseMaterial(shown[0]);
    setQuery("");
    event.currentTarget.blur();
  };
  return (
    <footer>
      <div class="categories">
        {categories.map((name) => (
          <button
            key={name}
            type="button"
            aria-label={`${labelOf(name)} shelf`}
            aria-pressed={query === "" && name === category}
            onClick={() => {
              setCategory(name);
              setQuery("");
            }}
          >
            {labelOf(name)}
          </button>
        ))}
      </div>
      <label class="search">
        <Search size={16} aria-hidden="true" />
        <input
          type="search"
          aria-label="Find a material"
          placeholder="Find"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyDown={finishSearch}
        />
      </label>
      <BrushShape game={game} />
      <div class="swatches" key={category}>
        {shown.map((material) => (
          <Swatch key={material.id} material={material} />
        ))}
        {shown.length === 0 && <p>No material is like that.</p>}
      </div>
      <About game={game} />
    </footer>
  );
}
