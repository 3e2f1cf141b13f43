import { Stamp } from "lucide-preact";
import type { JSX } from "preact";
import { chooseTool, isBarred } from "../actions";
import { brush } from "../state";
import { tools } from "../tool-list";
import { IconButton } from "./icon-button";
import { showPanel } from "./sheet";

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
