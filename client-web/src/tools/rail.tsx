import { Stamp } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../kit/icon-button";
import { showPanel } from "../kit/sheet";
import { brush } from "../state/state";
import { chooseTool, isBarred } from "./actions";
import { tools } from "./tool-list";

export function ToolRail(): JSX.Element {
  return (
    <nav class="rail" aria-label="Tools">
      {tools.map(({ name, key, label, icon }) => (
        <IconButton
          key={name}
          icon={icon}
          label={label}
          shortcut={key}
          pressed={brush.tool.value === name}
          disabled={isBarred(name)}
          onClick={() => chooseTool(name)}
        />
      ))}
      <IconButton
        icon={Stamp}
        label="Stamps"
        pressed={brush.tool.value === "paste"}
        disabled={isBarred("paste")}
        onClick={() => showPanel("stamps")}
      />
    </nav>
  );
}
