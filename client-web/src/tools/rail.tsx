import type { JSX } from "preact";
import { IconButton } from "../kit/icon-button";
import { showPanel } from "../kit/sheet";
import { brush } from "../state/state";
import { chooseTool, isBarred } from "./choosing";
import { railTools, tools } from "./list";

export function ToolRail(): JSX.Element {
  return (
    <nav class="rail" aria-label="Tools">
      {railTools.map(({ name, key, label, icon }) => (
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
        icon={tools.paste.icon}
        label="Stamps"
        pressed={brush.tool.value === "paste"}
        disabled={isBarred("paste")}
        onClick={() => showPanel("stamps")}
      />
    </nav>
  );
}
