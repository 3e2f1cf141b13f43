// Ties the core to the socket and the screen, and decides when there is a frame to draw.
// While the world rests, no animation frame is even asked for.

import { batch } from "@preact/signals";
import type { Core } from "./core/core";
import { labelOf, type Material } from "./core/materials";
import { Timeline } from "./history/timeline";
import { Connection } from "./net/connection";
import { People } from "./net/people";
import { Sound } from "./sound";
import { room, ui, views } from "./state";
import { Camera, type Point } from "./view/camera";
import { Cursors } from "./view/cursors";
import { Preview } from "./view/preview";
import { Screen } from "./view/screen";

const idleUpdateMs = 250;
const normalTickUs = 16667;

export class Game {
  readonly frame = document.createElement("div");
  readonly materials: Material[];
  readonly camera = new Camera(this.frame);
  readonly screen: Screen;
  readonly preview: Preview;
  readonly cursors: Cursors;
  readonly people: People;
  readonly connection: Connection;
  readonly timeline = new Timeline(this);
  /** The cell under the player's pointer. */
  pointer: Point | null = null;
  /** What the core's work for the last frame took, pixels included. */
  workMs = 0;
  private readonly sound: Sound;
  private frameRequested = false;
  private updatedAt = 0;
  private worldMayHaveChanged = false;

  constructor(readonly core: Core) {
    this.materials = core.json(core.wasm.materials());
    this.screen = new Screen(core, this.camera, () => this.requestFrame());
    this.preview = new Preview(this.camera);
    this.cursors = new Cursors(core, this.camera, this.materials);
    this.sound = new Sound(core, this.materials);
    this.frame.className = "frame";
    this.frame.append(this.screen.element, this.preview.element, this.cursors.element);
    this.connection = new Connection(core, () => this.wake());
    this.people = new People(this);

    ui.view.subscribe((view) => this.act((wasm) => wasm.set_view(views.indexOf(view))));
    core.wasm.set_watching(!document.hidden);
    document.addEventListener("visibilitychange", () => {
      core.wasm.set_watching(!document.hidden);
      if (!document.hidden) this.connection.retryNow();
      this.updateBetweenFrames();
    });
    setInterval(() => {
      if (performance.now() - this.updatedAt > idleUpdateMs / 2) this.updateBetweenFrames();
    }, idleUpdateMs);
  }

  pointAt(cell: Point | null): void {
    this.pointer = cell;
    this.core.wasm.hover(cell !== null, cell?.x ?? 0, cell?.y ?? 0);
    this.wake();
  }

  materialAt({ x, y }: Point): Material | undefined {
    const id = this.core.wasm.ready() ? this.core.wasm.cell_at(x, y) : -1;
    return this.materials.find((material) => material.id === id);
  }

  /** Does something to the room, sends it at once, and shows it in the next frame. */
  act(action: (wasm: Core["wasm"]) => unknown): void {
    action(this.core.wasm);
    this.connection.flush();
    this.worldMayHaveChanged = true;
    this.requestFrame();
  }

  private wake(): void {
    if (this.core.wasm.busy() && !document.hidden) this.requestFrame();
    else this.updateBetweenFrames();
  }

  private requestFrame(): void {
    if (this.frameRequested) return;
    this.frameRequested = true;
    requestAnimationFrame(this.drawFrame);
  }

  private updateBetweenFrames(): void {
    this.worldMayHaveChanged ||= this.core.wasm.busy() === 1;
    this.update();
    this.connection.flush();
    this.publish();
    if (this.worldMayHaveChanged) this.requestFrame();
  }

  private readonly drawFrame = (): void => {
    const { wasm } = this.core;
    this.frameRequested = false;
    this.worldMayHaveChanged = false;
    const began = performance.now();
    this.update();
    const changed = wasm.ready() ? wasm.draw() : 0;
    this.workMs = performance.now() - began;
    this.connection.flush();
    if (wasm.ready()) this.screen.present(changed);
    if (changed !== 0 && !ui.inPast.value) this.sound.follow();
    this.publish();
    if (wasm.busy()) this.requestFrame();
  };

  private update(): void {
    const { wasm } = this.core;
    this.updatedAt = performance.now();
    const error = this.core.text(wasm.update());
    if (error !== "") console.error(`Sandlot: a bad frame from the server: ${error}`);
    if (error !== "" || wasm.timed_out()) this.connection.drop();
  }

  private publish(): void {
    batch(this.updateSignals);
    this.cursors.showOthers();
  }

  private readonly updateSignals = (): void => {
    const { wasm } = this.core;
    const ready = wasm.ready() === 1;
    room.link.value = wasm.connected() ? "connected" : ready ? "reconnecting" : "connecting";
    room.canDraw.value = wasm.can_draw() === 1;
    room.paused.value = ready && wasm.paused() === 1;
    room.speed.value = Math.round((100 * normalTickUs) / wasm.tick_us());
    ui.readout.value = this.describePointer();
    this.people.listen();
  };

  private describePointer(): string {
    const material = this.pointer && this.materialAt(this.pointer);
    if (!this.pointer || !material) return "";
    const celsius = this.core.wasm.celsius_at(this.pointer.x, this.pointer.y);
    return `${material.name === "empty" ? "Air" : labelOf(material.name)} · ${celsius} °C`;
  }
}
