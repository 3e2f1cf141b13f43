// The book of discoveries: what the player has made happen, and hints of what is left.

import type { Discovery } from "generated/answers";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { discovered, unseenDiscoveries } from "../base/discoveries";
import { labelOf } from "../base/text";
import { materialNamed } from "../core/materials";
import { Problem, Sheet, showPanel, useApi } from "../kit/sheet";
import { thisRoom } from "../net/api";
import { room } from "../state/state";
import { chooseMaterial } from "../tools/materials";

const hintsShown = 4;
const inWords = (text: string): string => text.replace(/(?<=\p{L})-/gu, " ");

/** Half of the recipe. */
function hintOf({ key, with: other, conditions }: Discovery): string {
  if (!key.includes("+")) return `changes with ${other}`;
  const partner = materialNamed(other);
  const kind = partner ? `${partner.phase} that begins with “${labelOf(other)[0]}”` : other;
  return `reacts with ${partner ? "a " : ""}${kind}${conditions && `, ${conditions}`}`;
}

function Hints({ left }: { left: Discovery[] }): JSX.Element {
  const [first, setFirst] = useState(() => Math.floor(Math.random() * 1000));
  const open = left.flatMap((discovery) => {
    const material = materialNamed(discovery.material);
    const isOffered =
      material?.in_palette && !room.permissions.value.barred.includes(material.name);
    return isOffered ? [{ discovery, material }] : [];
  });
  // They are taken from all over the list, whose neighbours are much alike.
  const stride = Math.max(Math.floor(open.length / hintsShown), 1);
  const shown = open.filter((_, at) => (at + first) % stride === 0).slice(0, hintsShown);
  return (
    <>
      {shown.length > 0 && <h3>Still to find</h3>}
      <ul>
        {shown.map(({ discovery, material }) => (
          <li key={discovery.key}>
            <button
              type="button"
              onClick={() => {
                chooseMaterial(material);
                showPanel(null);
              }}
            >
              {labelOf(material.name)}
            </button>{" "}
            {hintOf(discovery)}
          </li>
        ))}
      </ul>
      {open.length > hintsShown && (
        <button type="button" class="plain" onClick={() => setFirst(first + 1)}>
          Other hints
        </button>
      )}
    </>
  );
}

export function Book(): JSX.Element {
  const { value: all, error } = useApi<Discovery[]>(`${thisRoom}/discoveries`);
  const unseen = unseenDiscoveries.value;
  useEffect(() => {
    unseenDiscoveries.value = 0;
  }, [unseen]);
  const keys = discovered();
  const found = keys.flatMap((key) => all?.find((each) => each.key === key) ?? []).reverse();
  return (
    <Sheet
      title="Discoveries"
      note={all && `${found.length} of ${all.length}`}
      class="narrow material-card"
    >
      {all && found.length === 0 && (
        <p class="quiet">Mix things, heat them and cool them. What happens is noted here.</p>
      )}
      {all && <Hints left={all.filter(({ key }) => !keys.includes(key))} />}
      {found.length > 0 && <h3>Found, the latest first</h3>}
      <ul>
        {found.map(({ key, material, with: other, result, conditions }) => (
          <li key={key}>
            <b>{labelOf(material)}</b> with {inWords(other)}
            {conditions && `, ${conditions}`}: {inWords(result)}
          </li>
        ))}
      </ul>
      <Problem text={error} />
    </Sheet>
  );
}
