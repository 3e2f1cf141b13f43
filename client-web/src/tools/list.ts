// Every tool, by name, in the order of the rail. tool.ts says what each declares.

import { emptyMaterialId } from "generated/types";
import {
  Blend,
  Brush,
  Circle,
  Eraser,
  MapPin,
  Move,
  PersonStanding,
  Pipette,
  RectangleHorizontal,
  Slash,
  Snowflake,
  ThermometerSun,
  Waves,
  Wind,
} from "../kit/icons";
import { brushMaterial, hero, onMark, type ToolName } from "../state/state";
import { hand } from "./hand";
import { paste } from "./paste";
import { pushing } from "./pushes";
import { select } from "./select";
import { fill, shapeTool } from "./shapes";
import { sign } from "./sign";
import { strokeTool } from "./strokes";
import { boxBetween, type Tool } from "./tool";

export const tools: Record<ToolName, Tool> = {
  brush: strokeTool({
    label: "Brush",
    icon: Brush,
    key: "b",
    otherNames: "pen, pencil, paint, draw",
    usesMaterial: true,
    // With a wire or a gate on the brush, the player is building beside a button, not using it.
    pressesButtons: () =>
      brushMaterial.value?.category !== "circuits" || brushMaterial.value.pressing !== "none",
  }),
  erase: strokeTool({
    label: "Eraser",
    icon: Eraser,
    key: "e",
    otherNames: "rubber, delete, remove",
    about: "Rubs out anything. So does the right button.",
    brush: () => ({ materialId: emptyMaterialId }),
  }),
  line: shapeTool("line", { label: "Line", icon: Slash, key: "l" }),
  rectangle: shapeTool("box", {
    label: "Rectangle",
    icon: RectangleHorizontal,
    key: "r",
    otherNames: "box, square, crate",
  }),
  ellipse: shapeTool("ellipse", {
    label: "Ellipse",
    icon: Circle,
    key: "o",
    otherNames: "circle, oval, ball, wheel",
  }),
  fill,
  replace: strokeTool({
    label: "Replace",
    icon: Blend,
    key: "x",
    otherNames: "swap",
    about: "Turns what is there into your material, and leaves the air.",
    usesMaterial: true,
    brush: () => ({ action: "replace" }),
  }),
  heat: strokeTool({
    label: "Heat",
    icon: ThermometerSun,
    key: "h",
    otherNames: "warm, melt, boil",
    about: "Hold it on something to melt, boil or light it.",
    brush: () => ({ action: "heat" }),
  }),
  cool: strokeTool({
    label: "Cool",
    icon: Snowflake,
    key: "c",
    otherNames: "freeze, cold",
    about: "Hold it on something to set or freeze it.",
    brush: () => ({ action: "cool" }),
  }),
  stir: {
    label: "Stir",
    icon: Waves,
    key: "j",
    otherNames: "mix, spoon",
    about: "Drag through liquid or grains to stir them, or flick to throw them.",
    needs: { feature: "momentum", what: "Stirring" },
    showsRing: true,
    press: ({ editor }) => pushing((from, to) => editor.stir(from, to)),
  },
  wind: {
    label: "Wind",
    icon: Wind,
    key: ",",
    otherNames: "blow, air",
    about: "Drag to blow smoke, flames and light things along.",
    needs: { feature: "air", what: "Wind" },
    showsRing: true,
    press: ({ editor }) => pushing((from, to) => editor.blow(from, to)),
  },
  hand,
  sign,
  pick: {
    label: "Pick",
    icon: Pipette,
    key: "k",
    otherNames: "eyedropper, pipette, sample",
    about: "Takes up the material that you point at.",
    needs: null,
    press: ({ world, chooseMaterial }) => ({
      release(at) {
        const material = world.materialAt(at);
        if (material) chooseMaterial(material);
      },
    }),
  },
  select,
  ping: {
    label: "Ping",
    icon: MapPin,
    key: "g",
    otherNames: "point, marker",
    about: "Shows everyone a spot.",
    needs: null,
    press: ({ presence }) => ({ release: (at) => presence.mark(at) }),
  },
  pan: {
    label: "Move the view",
    icon: Move,
    key: "m",
    otherNames: "pan, scroll",
    about: "So do two fingers, or the middle button.",
    needs: null,
    pressesButtons: () => true,
    // input/pointer.ts moves the camera, in pixels.
    press: () => ({}),
  },
  paste,
  character: {
    label: "Character",
    icon: PersonStanding,
    key: null,
    otherNames: "jump in, stickman, player, walk",
    about: "Press where your character should be.",
    needs: { feature: "characters", what: "A character" },
    press: () => ({
      release(at) {
        hero.asked.value = at;
      },
    }),
  },
  mark: {
    label: "Mark the course",
    icon: MapPin,
    key: null,
    about: "Press for a start, a checkpoint or a flag. Drag for an area.",
    needs: null,
    press: (_, from) => ({ release: (to) => onMark.value?.(from, to) }),
    preview: (_, { from, at }) => (from && at ? { selection: boxBetween(from, at) } : {}),
  },
};

export const toolNames = Object.keys(tools) as ToolName[];

/** Those that have a key and a button. */
export const railTools = toolNames.flatMap((name) => {
  const { key, label, icon } = tools[name];
  return key === null ? [] : [{ name, key, label, icon }];
});
