// The tools of the rail, in its order. input/tools.ts has what they do.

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
  ThermometerSun,
  Waves,
  Wind,
} from "lucide-preact";

const list = [
  { name: "brush", key: "b", label: "Brush", icon: Brush },
  {
    name: "erase",
    key: "e",
    label: "Eraser",
    icon: Eraser,
    about: "Rubs out anything. So does the right button.",
  },
  { name: "line", key: "l", label: "Line", icon: Slash },
  { name: "rectangle", key: "r", label: "Rectangle", icon: RectangleHorizontal },
  { name: "ellipse", key: "o", label: "Ellipse", icon: Circle },
  { name: "fill", key: "f", label: "Fill", icon: PaintBucket },
  {
    name: "replace",
    key: "x",
    label: "Replace",
    icon: Blend,
    about: "Turns what is there into your material, and leaves the air.",
  },
  {
    name: "heat",
    key: "h",
    label: "Heat",
    icon: ThermometerSun,
    about: "Hold it on something to melt, boil or light it.",
  },
  {
    name: "cool",
    key: "c",
    label: "Cool",
    icon: Snowflake,
    about: "Hold it on something to set or freeze it.",
  },
  {
    name: "stir",
    key: "j",
    label: "Stir",
    icon: Waves,
    about: "Drag through liquid or grains to stir them, or flick to throw them.",
  },
  {
    name: "wind",
    key: ",",
    label: "Wind",
    icon: Wind,
    about: "Drag to blow smoke, flames and light things along.",
  },
  {
    name: "hand",
    key: ";",
    label: "Hand",
    icon: Grab,
    about: "Drag or throw a loose piece. Or set a solid loose, pin it, or give it a motor.",
  },
  {
    name: "sign",
    key: "'",
    label: "Sign",
    icon: Signpost,
    about: "Press to put up words, a thermometer, a gauge or a clock. Drag one to move it.",
  },
  {
    name: "pick",
    key: "k",
    label: "Pick",
    icon: Pipette,
    about: "Takes up the material that you point at.",
  },
  {
    name: "select",
    key: "s",
    label: "Select",
    icon: SquareDashed,
    about: "Drag around something to copy it or keep it as a stamp.",
  },
  { name: "ping", key: "g", label: "Ping", icon: MapPin, about: "Shows everyone a spot." },
  {
    name: "pan",
    key: "m",
    label: "Move the view",
    icon: Move,
    about: "So do two fingers, or the middle button.",
  },
] as const;

/** `paste` is in hand while there is a clip to lay, and has no button. */
export type ToolName = (typeof list)[number]["name"] | "paste";

interface ListedTool {
  name: ToolName;
  key: string;
  label: string;
  icon: LucideIcon;
  /** Shown under the palette. For a tool with none, the material is described there. */
  about?: string;
}

export const tools: readonly ListedTool[] = list;
