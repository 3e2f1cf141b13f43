// Tells the player what was replaced in a save of The Powder Toy.

import type { JSX } from "preact";
import { labelOf } from "../base/text";
import { Sheet } from "../kit/sheet";
import { conversion } from "./import";

export function StandIns(): JSX.Element {
  const { replaced = [], dropped = [] } = conversion.value ?? {};
  return (
    <Sheet title="Opened, with stand-ins" class="narrow">
      <p class="quiet" hidden={replaced.length === 0}>
        Sandlot lacks these elements of The Powder Toy, so what was built of them may not work as it
        did.
      </p>
      <table class="figures">
        {replaced.map(({ element, by, cells }) => (
          <tr key={element + by}>
            <th>{element}</th>
            <td>{by === "empty" ? "Left out" : labelOf(by)}</td>
            <td>{cells.toLocaleString()}</td>
          </tr>
        ))}
      </table>
      {dropped.length > 0 && <p class="quiet">Not kept: {dropped.join("; ")}.</p>}
    </Sheet>
  );
}
