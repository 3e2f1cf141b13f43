import {
  Blend,
  Brush,
  Circle,
  Eraser,
  Grab,
  type LucideIcon,
  MapPin,
  Move,
  PaintBucket,
  Pipette,
  RectangleHorizontal,
  Signpost,
  Slash,
  Snowflake,
  SquareDashed,
  Stamp,
  ThermometerSun,
  Waves,
  Wind,
} from "lucide-preact";
import type { JSX } from "preact";
import { chooseTool, isBarred } from "../actions";
import { toolKeys } from "../input/keys";
import { brush, type ToolName } from "../state";
import { IconButton } from "./icon-button";
import { showPanel } from "./sheet";

/** `about` is shown under the palette. For a tool with none, the material is described there. */
export const tools: { name: ToolName; label: string; icon: LucideIcon; about?: string }[] = [
  { name: "brush", label: "Brush", icon: Brush },
  {
    name: "erase",
    label: "Eraser",
    icon: Eraser,
    about: "Rubs out anything. So does the right button.",
  },
  { name: "line", label: "Line", icon: Slash },
  { name: "rectangle", label: "Rectangle", icon: RectangleHorizontal },
  { name: "ellipse", label: "Ellipse", icon: Circle },
  { name: "fill", label: "Fill", icon: PaintBucket },
  {
    name: "replace",
    label: "Replace",
    icon: Blend,
    about: "Turns what is there into your material, and leaves the air.",
  },
  {
    name: "heat",
    label: "Heat",
    icon: ThermometerSun,
    about: "Hold it on something to melt, boil or light it.",
  },
  {
    name: "cool",
    label: "Cool",
    icon: Snowflake,
    about: "Hold it on something to set or freeze it.",
  },
  {
    name: "stir",
    label: "Stir",
    icon: Waves,
    about: "Drag through liquid or grains to stir them, or flick to throw them.",
  },
  {
    name: "wind",
    label: "Wind",
    icon: Wind,
    about: "Drag to blow smoke, flames and light things along.",
  },
  {
    name: "hand",
    label: "Hand",
    icon: Grab,
    about: "Drag or throw a loose piece. Or set a solid loose, pin it, or give it a motor.",
  },
  {
    name: "sign",
    label: "Sign",
    icon: Signpost,
    about: "Press to put up words, a thermometer, a gauge or a clock. Drag one to move it.",
  },
  { name: "pick", label: "Pick", icon: Pipette, about: "Takes up the material that you point at." },
  {
    name: "select",
    label: "Select",
    icon: SquareDashed,
    about: "Drag around something to copy it or keep it as a stamp.",
  },
  { name: "ping", label: "Ping", icon: MapPin, about: "Shows everyone a spot." },
  {
    name: "pan",
    label: "Move the view",
    icon: Move,
    about: "So do two fingers, or the middle button.",
  },
];

export function ToolRail(): JSX.Element {
  return (
    <nav class="rail" aria-label="Tools">
      {tools.map(({ name, label, icon }) => (
        <IconButton
          key={name}
          icon={icon}
          label={label}
          shortcut={toolKeys[name]}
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
