// The palette, and the brush's size and shape.

import { type MaterialInfo, maxBrushRadius } from "generated/types";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { cssColour } from "../base/profile";
import { labelOf } from "../base/text";
import { entries, entryOf } from "../core/materials";
import { IconButton } from "../kit/icon-button";
import { Search, Square } from "../kit/icons";
import { Scroller } from "../kit/scroller";
import { brush, brushMaterial, room, toggle, ui } from "../state/state";
import { chooseTool, isBarred, setRadius } from "../tools/choosing";
import { chooseMaterial, recentShelf } from "../tools/materials";
import { Description, describe, swatchPresses } from "./description";
import { type FoundTool, search } from "./search";

/** An entry of a shelf stands for its whole family, and any other member only for itself. */
function Swatch({ material }: { material: MaterialInfo }): JSX.Element {
  const [dark, light] = [material.first_colour, material.last_colour].map(cssColour);
  const inHand = brushMaterial.value;
  const chosen = inHand !== undefined && [inHand, entryOf(inHand)].includes(material);
  const button = useRef<HTMLButtonElement>(null);
  // The pick tool or a search can choose a swatch that is scrolled out of sight.
  useEffect(() => {
    if (chosen) button.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen]);
  return (
    <button
      ref={button}
      type="button"
      class={`swatch ${material.name === "fire" ? "liquid" : material.phase} ${material.category}`}
      aria-pressed={chosen}
      disabled={room.permissions.value.barred.includes(material.name)}
      title={describe(material)}
      style={{ "--dark": dark, "--light": light }}
      onClick={() => {
        // A family keeps the member that was chosen.
        chooseMaterial(chosen ? inHand : material);
        swatchPresses.value++;
      }}
      onContextMenu={(event) => {
        event.preventDefault();
        chooseMaterial(material);
        ui.panel.value = "material";
      }}
    >
      {labelOf((entryOf(material) === material && material.family) || material.name)}
    </button>
  );
}

function takeUp({ tool, choose }: FoundTool): void {
  chooseTool(tool);
  choose?.();
}

function ToolSwatch({ found, onTaken }: { found: FoundTool; onTaken(): void }): JSX.Element {
  return (
    <button
      type="button"
      class="found-tool"
      aria-label={`${found.label} tool`}
      disabled={isBarred(found.tool)}
      onClick={() => {
        takeUp(found);
        onTaken();
      }}
    >
      <found.icon size={20} aria-hidden="true" />
      {found.label}
    </button>
  );
}

function BrushShape(): JSX.Element {
  const radius = brush.radius.value;
  return (
    <div class="size">
      <input
        type="range"
        aria-label="Brush size"
        title="Brush size ([ and ])"
        min={0}
        max={maxBrushRadius}
        value={radius}
        onInput={(event) => setRadius(event.currentTarget.valueAsNumber)}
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

/** `children` are the options of the tool in hand, where the dock has them. */
export function Dock({ children }: { children: ComponentChildren }): JSX.Element {
  const [chosenCategory, setCategory] = useState("recent");
  const [query, setQuery] = useState("");
  const offered = entries.value;
  const categories = ["recent", ...new Set(offered.map((m) => m.category))];
  // A change of rules may take the chosen category away.
  const category = categories.includes(chosenCategory) ? chosenCategory : "recent";
  const shown =
    query !== ""
      ? search(query)
      : category !== "recent"
        ? offered.filter((m) => m.category === category)
        : recentShelf();

  const finishSearch = (event: JSX.TargetedKeyboardEvent<HTMLInputElement>): void => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    const { barred } = room.permissions.value;
    const first = shown.find((it) =>
      "tool" in it ? !isBarred(it.tool) : !barred.includes(it.name),
    );
    if (event.key === "Enter" && query !== "" && first)
      "tool" in first ? takeUp(first) : chooseMaterial(first);
    setQuery("");
    event.currentTarget.blur();
  };
  return (
    <footer>
      <Scroller name="categories">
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
      </Scroller>
      <label class="search">
        <Search size={16} aria-hidden="true" />
        <input
          type="search"
          aria-label="Find a material or tool"
          placeholder="Find"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyDown={finishSearch}
        />
      </label>
      <BrushShape />
      <Scroller name="swatches" key={query || category}>
        {shown.map((it) =>
          "tool" in it ? (
            <ToolSwatch key={it.label} found={it} onTaken={() => setQuery("")} />
          ) : (
            <Swatch key={it.name} material={it} />
          ),
        )}
        {shown.length === 0 && <p>No material or tool is like that.</p>}
      </Scroller>
      {children}
      <Description />
    </footer>
  );
}
