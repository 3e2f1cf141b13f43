// Takes the tool in hand through a press, its moves and its release. It knows no tool by name:
// each declares what it does. input/pointer.ts decides which pointers reach it.

import { effect, untracked } from "@preact/signals";
import { emptyMaterialId, type Point } from "generated/types";
import type { Core } from "../core/core";
import { materialNamed, materials } from "../core/materials";
import { rulesHave } from "../core/rules";
import {
  brush,
  brushMaterial,
  noteDrawing,
  room,
  type ToolName,
  toast,
  ui,
  visit,
} from "../state/state";
import type { Camera } from "../view/camera";
import type { Cursors } from "../view/cursors";
import type { Preview } from "../view/preview";
import type { SignsOverlay } from "../view/signs";
import { rememberChoices } from "./choosing";
import { tools } from "./list";
import { chooseMaterial } from "./materials";
import { Presser } from "./presser";
import { Previewer } from "./previewer";
import type { Gesture, Tool, ToolContext } from "./tool";

/** Where the tools show what they are about to do. */
interface Overlays {
  frame: HTMLElement;
  camera: Camera;
  cursors: Cursors;
  preview: Preview;
  signs: SignsOverlay;
}

interface Press {
  tool: ToolName;
  gesture: Gesture;
  from: Point;
  /** True while it could still be the first finger of a pinch. Until then the room is not told. */
  tentative: boolean;
  /** Where it has been on a published work, which has no room to draw in yet. */
  path: Point[];
  released: boolean;
  /** The name of the material that it began with, if its tool uses one. */
  material?: string;
  withItsChoices(run: () => void): void;
}

const worksHere = ({ needs }: Tool): boolean => needs === null || rulesHave(needs.feature);

export class ToolController {
  readonly context: ToolContext;
  private held: Press | null = null;
  /** The presses made on a published work, while it was becoming the player's room. */
  private early: Press[] = [];
  private at: Point | null = null;
  private readonly presser: Presser;
  private readonly previewer: Previewer;

  /** `onPoint` is told the cell under the pointer whenever that or the brush changes. */
  constructor(
    core: Pick<Core, "world" | "editor" | "hand" | "clip" | "presence">,
    private readonly overlays: Overlays,
    private readonly onPoint: (cell: Point | null) => void,
  ) {
    this.context = { ...core, camera: overlays.camera, signs: overlays.signs, chooseMaterial };
    this.presser = new Presser(core);
    this.previewer = new Previewer(core, overlays.preview);
    // Reading each signal makes an effect run again when it changes.
    effect(() => {
      void [brush.clipImage, room.permissions, materials].map((s) => s.value);
      brush.clipFault.value = core.clip.fault();
    });
    effect(() => {
      // So that a copy need not wait. If this fails, the copy tries again.
      if (brush.tool.value === "select") core.clip.prepare().catch(() => {});
    });
    effect(() => {
      void [...Object.values(brush), brushMaterial].map((s) => s.value);
      untracked(() => this.moveTo(this.at));
    });
    effect(() => {
      void [room.canDraw, room.permissions].map((s) => s.value);
      untracked(() => this.preview());
    });
  }

  /** Presses the button or toggle at a cell, if there is one and the tool does so. Returns whether it did. */
  pressButton(at: Point, tool: ToolName): boolean {
    return tools[tool].pressesButtons?.() === true && !ui.inPast.value && this.presser.press(at);
  }

  /** A tentative press shows at once, but is sent to the room only at confirm() or release(). */
  press(at: Point, tool = brush.tool.value, tentative = false): void {
    const gesture = tools[tool].press(this.context, at);
    this.held = {
      tool,
      gesture,
      from: at,
      tentative: true,
      path: [],
      released: false,
      material: tools[tool].usesMaterial ? brushMaterial.value?.name : undefined,
      withItsChoices: rememberChoices(),
    };
    this.overlays.camera.awaitAction(false);
    if (tentative) this.context.editor.beginDraft();
    else this.confirm();
    this.moveTo(at);
  }

  confirm(): void {
    const { held, tool } = this;
    if (!held?.tentative) return;
    held.tentative = false;
    this.context.editor.endDraft("send");
    if (visit.kind.peek() === "work") {
      this.early.push(held);
      visit.touched.value = true;
    }
    if (tool.draws) noteDrawing();
    if (tool.needs && !worksHere(tool))
      toast(
        `${tool.needs.what} needs the newest physics, which the room’s owner can choose in the menu.`,
      );
  }

  /** `at` is null when the pointer has left. `square` keeps a shape square, round or straight. */
  moveTo(at: Point | null, square = false): void {
    const { held, tool, overlays } = this;
    // A stroke whose material has left the room must not go on with another.
    if (held?.material && !materialNamed(held.material)) {
      this.cancel();
      return;
    }
    this.at = at && held && square && tool.constrain ? tool.constrain(held.from, at) : at;
    this.setBrush();
    if (held && this.at && visit.kind.peek() !== null) held.path.push(this.at);
    else if (held && this.at && worksHere(tool)) held.gesture.move?.(this.at);
    this.context.editor.hover(this.at);
    this.onPoint(this.at);
    overlays.cursors.showOwn(tool.showsRing ? this.at : null);
    overlays.frame.dataset.tool = this.toolName;
    this.preview();
  }

  release(): void {
    const { held, at, tool } = this;
    this.confirm();
    if (held) held.released = true;
    if (held && at && this.context.world.ready && visit.kind.peek() === null && worksHere(tool)) {
      this.setBrush();
      held.gesture.release?.(at);
    }
    this.cancel();
  }

  /** Ends the press, without drawing the shape that it may have begun. */
  cancel(): void {
    this.presser.release();
    if (this.held === null) return;
    if (this.held.tentative) this.context.editor.endDraft("discard");
    this.held.gesture.end?.();
    this.held = null;
    this.context.editor.lift();
    this.moveTo(this.at);
  }

  /** Ends a press that turned out to be half of a pinch, and undoes what the room has had of it. */
  takeBack(): void {
    this.early = this.early.filter((press) => press !== this.held);
    // This comes first, since the room cancels only a step that has not been ended.
    if (this.held?.gesture.undoable && !this.held.tentative) this.context.editor.cancelStep();
    this.cancel();
  }

  /** Does what the player did to a published work, now that it has become their room. */
  repeatEarlyPresses(): void {
    const { held, at } = this;
    const { editor } = this.context;
    // A press that is still down waits for those that came before it.
    if (held?.tentative) editor.endDraft("discard");
    this.held = null;
    for (const early of this.early.splice(0)) {
      if (early !== held) early.withItsChoices(() => this.repeat(early));
    }
    this.held = held;
    if (held?.tentative) editor.beginDraft();
    for (const point of held?.path.splice(0) ?? []) this.moveTo(point);
    this.moveTo(at);
  }

  /** Keeps the preview of a shape true while the world moves under a still pointer. */
  worldChanged(): void {
    this.previewer.worldChanged(() => this.preview());
  }

  private repeat({ tool, from, path, released }: Press): void {
    if (!this.pressButton(from, tool)) this.press(from, tool);
    for (const point of path) this.moveTo(point);
    if (released) this.release();
    else this.cancel();
  }

  private get toolName(): ToolName {
    return this.held?.tool ?? brush.tool.value;
  }

  private get tool(): Tool {
    return tools[this.toolName];
  }

  private setBrush(): void {
    this.context.editor.setBrush({
      materialId: brushMaterial.value?.id ?? emptyMaterialId,
      radius: brush.radius.value,
      action: "paint",
      square: brush.square.value,
      ...this.tool.brush?.(this.context, this.at),
    });
  }

  private preview(): void {
    const aim = { from: this.held?.from ?? null, at: this.at };
    const began = performance.now();
    const preview = this.tool.preview?.(this.context, aim) ?? {};
    // A tool's brush may depend on the cell under the pointer, which may have changed.
    if (preview.shape) this.setBrush();
    this.previewer.show(preview, this.held !== null, began);
  }
}
