// All that the tables say of the material in hand.

import { Star } from "lucide-preact";
import type { JSX } from "preact";
import { labelOf } from "../base/text";
import { entryOf, materialNamed } from "../core/materials";
import type { World } from "../core/world";
import { IconButton } from "../kit/icon-button";
import { Sheet } from "../kit/sheet";
import { brushMaterial, room } from "../state/state";
import { chooseMaterial, favourites, toggleFavourite } from "../tools/materials";

/** Names of other materials, each of which leads to its own card. */
function Links({ title, names }: { title: string; names: string[] }): JSX.Element | null {
  const linked = names.flatMap((name) => materialNamed(name) ?? []);
  return linked.length === 0 ? null : (
    <>
      <h3>{title}</h3>
      <div class="links">
        {linked.map((material) => (
          <button
            key={material.name}
            type="button"
            disabled={room.permissions.value.barred.includes(material.name)}
            onClick={() => chooseMaterial(material)}
          >
            {labelOf(material.name)}
          </button>
        ))}
      </div>
    </>
  );
}

export function MaterialCard({ world }: { world: World }): JSX.Element | null {
  const material = brushMaterial.value;
  const card = material && world.cardOf(material);
  if (!material || !card) return null;
  const { name, in_palette } = entryOf(material);
  return (
    <Sheet title={labelOf(material.name)} note={card.summary} class="narrow material-card">
      <p>{material.description}</p>
      {card.changes.length > 0 && <h3>What becomes of it</h3>}
      <ul>
        {card.changes.map((change) => (
          <li key={change}>
            {change.replace(/^./, (first) => first.toUpperCase()).replace(/(?<=\p{L})-/gu, " ")}
          </li>
        ))}
      </ul>
      <Links title="Reacts with" names={material.reacts_with} />
      <Links title="Made from" names={card.made_from} />
      {in_palette && (
        <IconButton
          icon={Star}
          label="Favourite"
          worded
          pressed={favourites.value.includes(name)}
          onClick={() => toggleFavourite(name)}
        />
      )}
    </Sheet>
  );
}
