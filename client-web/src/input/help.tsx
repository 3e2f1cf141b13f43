import type { JSX } from "preact";
import { Sheet } from "../kit/sheet";
import { railTools } from "../tools/list";
import { shortcuts } from "./keys";

export function Help(): JSX.Element {
  const rows = [
    ...railTools.map(({ key, label }) => ({ keys: [key], does: label })),
    { keys: ["Right button"], does: "Erase" },
    { keys: ["Alt+click"], does: "Pick" },
    { keys: ["Shift"], does: "Square, circle or straight line" },
    { keys: ["Wheel"], does: "Zoom at the pointer" },
    { keys: ["Arrows"], does: "Move the view" },
    { keys: ["Ctrl+v"], does: "Paste a clip or a picture" },
    ...shortcuts,
  ];
  return (
    <Sheet title="Shortcuts">
      <dl class="shortcuts">
        {rows.map(({ keys, does }) => (
          <div key={keys[0]}>
            <dt>{does}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key.replace(/\b\w$/, (letter) => letter.toUpperCase())}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Sheet>
  );
}
