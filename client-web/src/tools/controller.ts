// What each tool does with a pointer, in cells. pointer.ts decides which pointers reach it.

import { effect, untracked } from "@preact/signals";
import { type Action, emptyMaterialId, type Point } from "generated/types";
import { labelOf } from "../base/text";
import type { Core } from "../core/core";
import type { Shape } from "../core/editor";
import { isEmpty, materials, rulesAreOutdated } from "../core/materials";
import { brush, brushMaterial, offersLoose, room, toast, ui, visit } from "../state/state";
import type { Camera } from "../view/camera";
import type { Cursors } from "../view/cursors";
import type { Preview } from "../view/preview";
import type { SignsOverlay } from "../view/signs";
import { chooseMaterial } from "./actions";
import { boxBetween, clipCorner, figures, shapeOf, squared } from "./placing";
import { Presser } from "./presser";
import { Previewer } from "./previewer";
import { useSignTool } from "./sign-tool";
import { Stirrer } from "./stirrer";
import type { ToolName } from "./tool-list";

/** The tools that act on every cell that they are dragged over. */
const strokes: Partial<Record<ToolName, Action>> = {
  brush: "paint",
  erase: "paint",
  replace: "replace",
  heat: "heat",
  cool: "cool",
};

/** The tools that pass the pointer's speed on, and what each is called when it cannot. */
const pushes: Partial<Record<ToolName, string>> = { stir: "Stirring", wind: "Wind" };
const needingNewestRules = { ...pushes, hand: "The hand", sign: "A sign" } as Partial<
  Record<ToolName, string>
>;

/** For how long a press that is made again pours. */
const tapMs = 120;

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
  from: Point;
  /** Whether it may yet turn out not to have been meant. Until then the room is not told. */
  tentative: boolean;
  /** Whether it has begun a stroke. */
  stroked: boolean;
  /** Where it last put the hand, if it is grabbing. */
  hand?: Point;
  /** Where it has been while there was no room to draw in. */
  path: Point[];
}

export class ToolController {
  private held: Press | null = null;
  /** The press that asked for a room of the player's own, on a published work. */
  private early: Press | null = null;
  private at: Point | null = null;
  private readonly presser: Presser;
  private readonly previewer: Previewer;
  private readonly stirrer = new Stirrer((from, to) =>
    this.tool === "wind" ? this.core.editor.blow(from, to) : this.core.editor.stir(from, to),
  );

  /** `onPoint` is told the cell under the pointer whenever that or the brush changes. */
  constructor(
    private readonly core: Pick<Core, "world" | "editor" | "clip" | "presence">,
    private readonly overlays: Overlays,
    private readonly onPoint: (cell: Point | null) => void,
  ) {
    this.presser = new Presser(core);
    this.previewer = new Previewer(core, overlays);
    // Reading each signal makes an effect run again when it changes.
    effect(() => {
      void [brush.clipImage, room.permissions, materials].map((s) => s.value);
      brush.clipFault.value = core.clip.fault();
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

  /**
   * Presses the button or toggle at a cell, if there is one and the tool would only paint beside it.
   * Returns whether it did.
   */
  pressButton(at: Point, tool: ToolName): boolean {
    const building =
      tool === "brush" &&
      brushMaterial.value?.category === "circuits" &&
      brushMaterial.value.pressing === "none";
    const wanted = tool === "pan" || tool === "hand" || (tool === "brush" && !building);
    return wanted && !ui.inPast.value && this.presser.press(at);
  }

  /** A tentative press shows at once, and counts only from confirm() or release(). */
  press(at: Point, tool = brush.tool.value, tentative = false): void {
    this.held = { tool, from: at, tentative: true, stroked: false, path: [] };
    this.overlays.camera.awaitAction(false);
    if (tentative) this.core.editor.beginDraft();
    else this.confirm();
    this.moveTo(at);
  }

  confirm(): void {
    const { held } = this;
    if (!held?.tentative) return;
    held.tentative = false;
    this.core.editor.endDraft("send");
    if (visit.kind.peek() === "work") {
      this.early = held;
      visit.touched.value = true;
    }
    if (held.tool in strokes || held.tool in figures || held.tool === "paste")
      ui.hasDrawn.value = ui.hasDrawnHere.value = true;
    if (held.tool in needingNewestRules && rulesAreOutdated.value)
      toast(
        `${needingNewestRules[held.tool]} needs the newest physics, which the room’s owner can choose in the menu.`,
      );
  }

  /** `at` is null when the pointer has left. `square` keeps a shape square, round or straight. */
  moveTo(at: Point | null, square = false): void {
    const { held, tool, overlays } = this;
    const { editor } = this.core;
    this.at =
      at && held && square && tool in figures ? squared(held.from, at, tool === "line") : at;
    this.setBrush();
    if (held && at) this.drag(held, at);
    editor.hover(this.at);
    this.onPoint(this.at);
    overlays.cursors.showOwn(tool in strokes || tool === "line" || tool in pushes ? this.at : null);
    overlays.frame.dataset.tool = tool;
    this.preview();
  }

  release(): void {
    const { held, at } = this;
    this.confirm();
    if (held && at && this.core.world.ready && visit.kind.peek() === null)
      this.finish(held.tool, held.from, at);
    this.cancel();
  }

  /** Ends the press, without drawing the shape that it may have begun. */
  cancel(): void {
    this.presser.release();
    if (this.held === null) return;
    if (this.held.tentative) this.core.editor.endDraft("discard");
    if (this.held.hand) this.core.editor.handle("let_go", this.held.hand);
    this.held = null;
    this.stirrer.stop();
    this.core.editor.lift();
    this.moveTo(this.at);
  }

  /** Ends a press that was never meant, and undoes whatever the room has had of it. */
  takeBack(): void {
    const sent = this.held?.stroked && !this.held.tentative;
    this.cancel();
    if (sent) this.core.editor.undo();
  }

  /** Does what the player did to a published work, now that it has become their room. */
  repeatEarlyPress(): void {
    const { early } = this;
    this.early = null;
    const lifted = this.held !== early;
    if (early === null || (lifted && this.held !== null)) return;
    if (lifted && this.pressButton(early.from, early.tool)) this.presser.release();
    else if (lifted) this.press(early.from, early.tool);
    for (const point of early.path) this.moveTo(point);
    const { held } = this;
    if (lifted) setTimeout(() => this.held === held && this.release(), tapMs);
  }

  /** Lays the clip where it waits, in the middle of the view. */
  placeClip(): void {
    ui.hasDrawn.value = ui.hasDrawnHere.value = true;
    this.overlays.camera.awaitAction(false);
    this.paste(this.overlays.camera.viewport().centre);
  }

  /** Keeps the preview of a shape true while the world moves under a still pointer. */
  worldChanged(): void {
    this.previewer.worldChanged(() => this.preview());
  }

  private get tool(): ToolName {
    return this.held?.tool ?? brush.tool.value;
  }

  private drag(held: Press, at: Point): void {
    const { tool } = held;
    if (visit.kind.peek() !== null) held.path.push(at);
    else if (tool in strokes) held.stroked = this.core.editor.strokeTo(at) || held.stroked;
    else if (tool in pushes && !rulesAreOutdated.value) this.stirrer.moveTo(at);
    else if (tool === "hand" && brush.handling.value === "grab") this.grab(held, at);
  }

  private grab(held: Press, at: Point): void {
    if (rulesAreOutdated.value || (held.hand?.x === at.x && held.hand.y === at.y)) return;
    held.hand = at;
    this.core.editor.handle("grab", at);
  }

  private setBrush(): void {
    const { tool, at } = this;
    const there = tool === "fill" && brush.fillsOver.value && at && this.core.world.materialAt(at);
    this.core.editor.setBrush({
      materialId: (tool === "erase" ? undefined : brushMaterial.value?.id) ?? emptyMaterialId,
      radius: brush.radius.value,
      action: there && !isEmpty(there) ? "replace" : (strokes[tool] ?? "paint"),
      square: brush.square.value,
    });
  }

  private finish(tool: ToolName, from: Point, to: Point): void {
    const { world, presence } = this.core;
    const shape = shapeOf(tool, from, to);
    if (shape) {
      this.drawShape(shape);
    } else if (tool === "hand" && brush.handling.value !== "grab" && !rulesAreOutdated.value) {
      this.core.editor.handle(brush.handling.value, to);
    } else if (tool in pushes) {
      this.stirrer.releaseAt(to);
    } else if (tool === "sign") {
      useSignTool(this.core, this.overlays.signs, from, to);
    } else if (tool === "pick") {
      const material = world.materialAt(to);
      if (material) chooseMaterial(material);
    } else if (tool === "select") {
      brush.selection.value = from.x === to.x && from.y === to.y ? null : boxBetween(from, to);
    } else if (tool === "paste") {
      this.paste(to);
    } else if (tool === "ping") {
      presence.mark(to);
    }
  }

  private drawShape(shape: Shape): void {
    const { editor, world } = this.core;
    this.setBrush();
    const [ours, there] = [brushMaterial.value, world.materialAt(shape.to)];
    const restricted = room.restrictions.value.areas.some(({ open }) => !open);
    if (
      !restricted &&
      ours &&
      there &&
      there !== ours &&
      !isEmpty(there) &&
      editor.spansOf(shape).length === 0
    ) {
      const way = shape.figure === "fill" ? "Over anything" : "Replace";
      toast(
        `${labelOf(ours.name)} does not cover ${labelOf(there.name).toLowerCase()}. Try “${way}”.`,
      );
    }
    const span = offersLoose.value && brush.drawsLoose.value ? editor.spansOf(shape)[0] : undefined;
    editor.drawShape(shape);
    if (span) editor.handle("loosen", { x: span.left, y: span.y });
  }

  private paste(centre: Point): void {
    const fault = this.core.clip.paste(clipCorner(centre));
    if (fault === "") brush.clipUnplaced.value = false;
    else toast(`That cannot be pasted here: ${fault}.`);
  }

  private preview(): void {
    if (this.tool in figures) this.setBrush();
    this.previewer.show({ tool: this.tool, from: this.held?.from ?? null, at: this.at });
  }
}
