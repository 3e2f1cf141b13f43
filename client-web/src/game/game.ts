// Ties the core to the socket and the screen, and decides when there is a frame to draw.
// While the world rests, no animation frame is even asked for.
//
// None of its parts imports it: each is handed the pieces that it needs.

import { batch } from "@preact/signals";
import { Hour, normalSpeed, type Point, SoundKind } from "generated/types";
import { labelOf } from "../base/text";
import type { Core } from "../core/core";
import { type Counters, initialCounters } from "../core/counters";
import { isEmpty } from "../core/materials";
import { Timeline } from "../history/timeline";
import { Connection } from "../net/connection";
import { People } from "../people/people";
import { reducedMotion, room, ui } from "../state/state";
import { ToolController } from "../tools/controller";
import { Camera, everywhere } from "../view/camera";
import { Cursors } from "../view/cursors";
import { Preview } from "../view/preview";
import { Screen } from "../view/screen";
import { SignsOverlay } from "../view/signs";
import { Speaker } from "../view/sound";
import { Strain } from "../view/strain";

const idleUpdateMs = 250;
/** How long a busy world waits for an animation frame before it moves on without one. */
const overdueFrameMs = 50;
/** Each new text has the page laid out again, and could not be read any faster. */
const readoutMs = 200;
const hurriedCursorsMs = 60;
const listenMs = 50;
/** A longer gap between frames is a rest, over which smoke should not leap. */
const longestFrameMs = 100;

export class Game {
  /** The element that holds the world and what is laid over it. */
  readonly frame = document.createElement("div");
  readonly camera: Camera = new Camera(
    this.frame,
    () => this.cursors.spotOfOthers() ?? this.core.world.filledArea(),
  );
  readonly screen: Screen;
  readonly connection: Connection;
  readonly people: People;
  readonly timeline: Timeline;
  readonly tools: ToolController;
  private readonly cursors: Cursors;
  private readonly signs: SignsOverlay;
  private readonly speaker: Speaker;
  private readonly strain = new Strain();
  /** The cell under the player's pointer. */
  pointer: Point | null = null;
  /** Called in each frame, between the update and the drawing. It returns whether it needs another. */
  onFrame: ((elapsedMs: number) => boolean) | null = null;
  /** How long the core took to update and draw the last frame. */
  private workMs = 0;
  private frameRequested = false;
  private updatedAt = 0;
  private publishedAt = 0;
  private describedAt = 0;
  private pointedAt = 0;
  private drawnAt = 0;
  private listenedAt = 0;
  private worldMayHaveChanged = false;

  constructor(readonly core: Core) {
    const { session, world, pixels, editor, hand, clip, playback, presence } = core;
    const { frame, camera } = this;
    world.refreshRules();

    const preview = new Preview(camera);
    const cursors = new Cursors(presence, camera);
    this.cursors = cursors;
    this.screen = new Screen(pixels, camera, () => this.requestFrame());
    frame.className = "frame";
    this.signs = new SignsOverlay(core.instruments, camera);
    frame.append(this.screen.element, this.signs.element, preview.element, cursors.element);
    this.speaker = new Speaker(camera);
    this.timeline = new Timeline(playback);

    this.connection = new Connection(session, () => this.wake());
    core.worker.start(() => this.wake());
    core.onChange(() => {
      this.connection.flush();
      this.worldMayHaveChanged = true;
      this.requestFrame();
    });
    this.people = new People(presence, this.connection, camera, cursors);

    camera.onMove(() => session.setView(camera.visibleCells()));
    room.empty.subscribe((empty) => !empty && this.showing && camera.worldFilled());
    ui.view.subscribe((view) => pixels.setView(view));
    session.setWatching(!document.hidden);
    document.addEventListener("visibilitychange", () => {
      session.setWatching(!document.hidden);
      if (!document.hidden) this.connection.retryNow();
      this.updateBetweenFrames();
    });
    setInterval(() => {
      if (performance.now() - this.publishedAt > idleUpdateMs / 2) this.updateBetweenFrames();
    }, idleUpdateMs);

    this.tools = new ToolController(
      { world, editor, hand, clip, presence },
      { frame, camera, cursors, preview, signs: this.signs },
      (cell) => {
        this.pointer = cell;
        this.worldMayHaveChanged ||= room.hour.peek() === Hour.night;
        this.wake();
      },
    );
  }

  /** Whether there is a world, and it has been drawn. */
  get showing(): boolean {
    return this.core.world.ready && this.screen.framesDrawn > 0;
  }

  counters(): Counters {
    if (!this.showing) return { ...initialCounters, framesDrawn: this.screen.framesDrawn };
    return {
      ...this.core.session.counters(),
      players: room.players.peek().length,
      framesDrawn: this.screen.framesDrawn,
      renderer: this.screen.renderer,
      workMs: this.workMs,
      bytesReceived: this.connection.bytesReceived,
    };
  }

  /** Updates the core after a message or an input: in the next frame if frames are running, or now. */
  private wake(): void {
    if (!this.core.session.busy || document.hidden) {
      this.updateBetweenFrames();
    } else if (this.frameRequested && performance.now() - this.updatedAt > overdueFrameMs) {
      this.update(false);
      this.connection.flush();
    } else {
      this.requestFrame();
    }
  }

  requestFrame(): void {
    if (this.frameRequested) return;
    this.frameRequested = true;
    requestAnimationFrame(this.drawFrame);
  }

  /** Keeps the connection and the interface up to date while nothing is being drawn. */
  private updateBetweenFrames(): void {
    this.worldMayHaveChanged ||= this.core.session.busy;
    this.update();
    this.connection.flush();
    this.publish();
    if (this.worldMayHaveChanged) this.requestFrame();
  }

  private readonly drawFrame = (frameTime: number): void => {
    const { session, world, pixels } = this.core;
    this.frameRequested = false;
    this.worldMayHaveChanged = false;
    const began = performance.now();
    this.update();
    const elapsedMs = Math.min(frameTime - this.drawnAt, longestFrameMs);
    if (this.onFrame?.(elapsedMs)) this.requestFrame();
    // A world that stands still, or is being recorded, is drawn whole.
    const area =
      session.busy && this.showing && !ui.recording.peek()
        ? this.camera.visibleCells()
        : everywhere;
    const framing = {
      area,
      elapsedMs,
      mostNodes: this.strain.hurried ? this.strain.mostNodes : 0,
      flashes: !reducedMotion.matches,
      lantern: this.pointer,
    };
    this.drawnAt = frameTime;
    const changed = world.hasPicture ? pixels.draw(framing) : null;
    this.workMs = performance.now() - began;
    this.connection.flush();
    if (world.hasPicture) this.screen.present(changed, area);
    if (changed !== null) this.listen();
    if (changed !== null) this.tools.worldChanged();
    this.publish();
    if (session.busy || (world.hasPicture && pixels.unfinished)) this.requestFrame();
    this.strain.noteFrame(frameTime, this.frameRequested, this.workMs);
    this.screen.shedEffects(this.strain.shedding);
  };

  private listen(): void {
    if (this.drawnAt - this.listenedAt < listenMs) return;
    this.listenedAt = this.drawnAt;
    for (const sound of this.core.pixels.takeSounds()) {
      if (sound.kind === SoundKind.boom) this.screen.shake(sound.cells);
      if (!ui.inPast.peek()) this.speaker.play(sound);
    }
  }

  private update(forScreen = true): void {
    const { session, world } = this.core;
    const error = session.update(forScreen);
    this.core.worker.sendJob();
    this.core.pixels.fetchExtra();
    this.updatedAt = performance.now();
    if (error !== "") console.error(`Sandlot: a bad frame from the server: ${error}`);
    // The update may have brought other rules, and no id may be used until their list is read.
    world.refreshRules();
    if (error !== "" || session.timedOut) this.connection.drop();
  }

  /** Copies the core's state to the signals that the interface shows. */
  private publish(): void {
    const { session, world } = this.core;
    this.publishedAt = performance.now();
    batch(() => {
      room.status.value = this.connection.status(world.ready);
      room.canDraw.value = session.canDraw;
      room.paused.value = session.paused;
      room.wind.value = world.wind;
      room.gravity.value = world.gravity;
      room.switches.value = world.switches;
      room.hour.value = world.hour;
      room.empty.value = world.ready && world.empty;
      room.played.value = world.played;
      room.speed.value = world.speed;
      room.speedPercent.value = Math.round((100 * session.pace * normalSpeed) / world.speed);
      if (this.publishedAt - this.describedAt >= readoutMs || !session.busy) {
        this.describedAt = this.publishedAt;
        ui.readout.value = this.describePointer();
      }
      this.people.update();
    });
    if (
      !(this.strain.hurried && session.busy) ||
      this.publishedAt - this.pointedAt >= hurriedCursorsMs
    ) {
      this.pointedAt = this.publishedAt;
      this.cursors.showOthers();
    }
    if (world.hasPicture) this.signs.update();
  }

  private describePointer(): string {
    const { world } = this.core;
    const material = this.pointer && world.materialAt(this.pointer);
    if (!this.pointer || !material) return "";
    const name = isEmpty(material) ? "Air" : labelOf(material.name);
    const facts = [name, `${world.celsiusAt(this.pointer)} °C`];
    if (ui.view.peek() === "air") facts.push(`${world.pressureAt(this.pointer).toFixed(2)} atm`);
    return facts.join(" · ");
  }
}
