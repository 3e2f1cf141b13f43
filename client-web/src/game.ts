// Ties the core to the socket and the screen, and decides when there is a frame to draw.
// While the world rests, no animation frame is even asked for.

import { batch } from "@preact/signals";
import type { Core } from "./core/core";
import { type Material, readMaterials } from "./core/materials";
import { Connection } from "./net/connection";
import { brush, room } from "./state";
import { Camera, type Point } from "./view/camera";
import { Cursors } from "./view/cursors";
import { Presenter } from "./view/presenter";

const idleUpdateMs = 250;
const normalTickUs = 16667;

export class Game {
  readonly frame = document.createElement("div");
  readonly materials: Material[];
  readonly camera: Camera;
  readonly presenter: Presenter;
  readonly cursors: Cursors;
  readonly connection: Connection;
  /** What the core's work for the last frame took, pixels included. */
  workMs = 0;
  private frameRequested = false;
  private updatedAt = 0;
  private worldMayHaveChanged = false;

  constructor(readonly core: Core) {
    this.materials = readMaterials(core);
    this.camera = new Camera(this.frame, () => {
      this.presenter.place();
      this.cursors.showOthers();
    });
    this.presenter = new Presenter(core, this.camera);
    this.cursors = new Cursors(core, this.camera);
    this.frame.className = "frame";
    this.frame.append(this.presenter.canvas, this.cursors.element);
    this.connection = new Connection(core, () => this.wake());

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

  strokeTo({ x, y }: Point, material = brush.material.value): void {
    this.act((wasm) => wasm.stroke_to(x, y, material, brush.radius.value));
  }

  hover(cell: Point | null): void {
    const { material, radius } = brush;
    this.core.wasm.hover(cell !== null, cell?.x ?? 0, cell?.y ?? 0, material.value, radius.value);
    this.wake();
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
    if (changed !== 0) this.presenter.present(changed);
    this.publish();
    if (wasm.busy()) this.requestFrame();
  };

  private update(): void {
    const { wasm } = this.core;
    this.updatedAt = performance.now();
    const error = this.core.text(wasm.update());
    if (error !== "") console.error(`Sandlot: a bad frame from the server: ${error}`);
    if (error !== "" || wasm.timed_out()) this.connection.drop();
    this.connection.flush();
  }

  private publish(): void {
    this.cursors.showOthers();
    batch(this.updateSignals);
  }

  private readonly updateSignals = (): void => {
    const { wasm } = this.core;
    const ready = wasm.ready() === 1;
    room.link.value = wasm.connected() ? "connected" : ready ? "reconnecting" : "connecting";
    room.canDraw.value = wasm.can_draw() === 1;
    room.players.value = wasm.players();
    room.paused.value = ready && wasm.paused() === 1;
    room.speed.value = Math.round((100 * normalTickUs) / wasm.tick_us());
  };
}
