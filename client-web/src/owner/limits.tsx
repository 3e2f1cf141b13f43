// The tools that an owner bars, and the areas that they protect or give to someone.

import type { Person, RoomStatus, Settings } from "generated/answers";
import { Tool } from "generated/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { labelOf, nameOf } from "../base/text";
import { Choice } from "../kit/fields";
import { Problem, Sheet, showPanel, useApi } from "../kit/sheet";
import { apiJson, attempt, thisRoom } from "../net/api";
import { brush, room } from "../state/state";

const putAreas = (areas: Settings["areas"]): Promise<Settings> =>
  apiJson(`${thisRoom}/areas`, "PUT", areas);

interface Props {
  settings: Settings;
  change(fields: Partial<Settings>): unknown;
  run(request: () => Promise<Settings>): unknown;
}

export function Limits({
  settings: { barred_tools: barred, areas },
  change,
  run,
}: Props): JSX.Element {
  const flip = (tool: Tool): unknown =>
    change({
      barred_tools: barred.includes(tool)
        ? barred.filter((other) => other !== tool)
        : [...barred, tool],
    });
  return (
    <>
      <p class="quiet">The tools that others may use. Owners may use them all.</p>
      <div class="chips allowed">
        {(Object.keys(Tool) as Tool[]).map((tool) => (
          <button
            key={tool}
            type="button"
            aria-pressed={!barred.includes(tool)}
            onClick={() => flip(tool)}
          >
            {labelOf(tool)}
          </button>
        ))}
      </div>
      <p class="quiet">
        To protect an area, or give it to someone, drag around it with Select and press Protect.
      </p>
      <ul class="records">
        {areas.map((area, i) => (
          <li key={JSON.stringify(area)}>
            <span>
              <bdi>{room.restrictions.value.areas[i]?.holder || "Protected"}</bdi>:{" "}
              {area.right - area.left}×{area.bottom - area.top} at {area.left}, {area.top}
            </span>
            <button
              type="button"
              class="plain"
              onClick={() => run(() => putAreas(areas.filter((other) => other !== area)))}
            >
              Free it
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

/** Makes an area of the selection. */
export function AreaSheet(): JSX.Element {
  const people = useApi<Person[]>(`${thisRoom}/people`);
  const [holder, setHolder] = useState("");
  const guests = (people.value ?? [])
    .filter(({ owner }) => !owner)
    .map((person) => [person.id, nameOf(person)]);
  const keep = async (): Promise<void> => {
    const cells = brush.selection.value;
    if (cells === null) return;
    const [{ areas }, { width, height }] = await Promise.all([
      apiJson<Settings>(`${thisRoom}/settings`),
      apiJson<RoomStatus>(thisRoom),
    ]);
    const [left, top] = [Math.max(cells.left, 0), Math.max(cells.top, 0)];
    const [right, bottom] = [Math.min(cells.right, width), Math.min(cells.bottom, height)];
    await putAreas([...areas, { left, top, right, bottom, holder }]);
    brush.selection.value = null;
    showPanel(null);
  };
  return (
    <Sheet title="Protect this area" class="narrow">
      <Choice
        label="Who may draw in it, besides owners"
        choices={{
          "": "Nobody",
          ...Object.fromEntries(guests),
          everyone: "Everyone: an opening in another area",
        }}
        value={holder}
        set={setHolder}
      />
      <p class="quiet">It keeps tools out. What is poured or lit outside it can still get in.</p>
      <button type="button" class="primary" onClick={() => attempt(keep)}>
        {holder === "" ? "Protect it" : "Give it"}
      </button>
      <Problem text={people.error} />
    </Sheet>
  );
}
