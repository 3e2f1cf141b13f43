// Ties the controls, the core's characters and the screen together, once anyone is in the world.

import { batch, effect, signal } from "@preact/signals";
import { type CourseInfo, type Point, partsPerCell, type Vitals, Wielding } from "generated/types";
import { profile } from "../base/profile";
import { site } from "../base/site";
import { remember } from "../base/storage";
import { Characters } from "../core/characters";
import { Course } from "../core/course";
import { isAiry } from "../core/materials";
import { rulesHave } from "../core/rules";
import type { Game } from "../game/game";
import { brush, feetKey, hero, room, toast, ui, visit } from "../state/state";
import { isBarred } from "../tools/choosing";
import { type Control, Controls } from "./controls";
import { Figures } from "./figures";
import { Follower } from "./follower";
import { ghostAt, rival } from "./ghost";
import { Hands } from "./hands";

/** How often the numbers on screen are brought up to date. */
const readoutMs = 80;
/** Each time that the character is missing, it is asked for again after so long. */
const retryMs = 700;
const maxRetries = 4;
const elbowRoom = 12;

const isWielding = (control: Control): control is Wielding => control in Wielding;

export class Player {
  readonly vitals = signal<Vitals | null>(null);
  readonly info = signal<CourseInfo | null>(null);
  readonly course: Course;
  readonly controls: Controls;
  private readonly characters: Characters;
  private readonly hands: Hands;
  private readonly figures: Figures;
  private readonly follower: Follower;
  /** Where it last jumped in, and where it last was. */
  private home: Point = { x: 0, y: 0 };
  private last: Point = { x: 0, y: 0 };
  private spawnedAt = 0;
  private retries = 0;
  /** It was taken out by a lock or a teacher's pause, and comes back when that ends. */
  private awaitsUnlock = false;
  private readAt = 0;
  private lastPlaces = "";

  constructor(private readonly game: Game) {
    const { core, camera, frame } = game;
    this.characters = core.open(Characters);
    this.course = core.open(Course);
    this.controls = new Controls(
      (control, isDown) => this.obey(control, isDown),
      (control) =>
        !ui.inPast.peek() && (hero.playing.peek() || (control === "again" && room.inRun.peek())),
    );
    this.hands = new Hands(this.characters, this.controls, () =>
      ui.byTouch.peek() ? null : game.pointer,
    );
    this.figures = new Figures(this.characters, camera);
    this.follower = new Follower(camera);
    frame.append(this.figures.element);
    game.onFrame = (elapsedMs) => this.drawFrame(elapsedMs);

    const redraw = (): void => game.requestFrame();
    camera.onMove(redraw);
    addEventListener("gamepadconnected", redraw);
    effect(() => {
      void [
        hero.asked,
        room.canDraw,
        room.players,
        room.played,
        ui.inPast,
        ui.makingCourse,
        ui.recording,
        rival,
      ].map((s) => s.value);
      redraw();
    });
    addEventListener("pagehide", () => {
      const place = hero.playing.peek() ? this.last : null;
      remember(feetKey, JSON.stringify(place ? [place.x, place.y] : []), "sessionStorage");
    });
    hero.playing.subscribe((playing) => {
      if (playing || hero.feet === null) return;
      this.controls.letGo();
      this.characters.remove();
    });
    room.permissions.subscribe(({ may_draw }) => {
      if (may_draw && this.awaitsUnlock) hero.asked.value = this.last;
      this.awaitsUnlock &&= !may_draw;
    });
    room.inRun.subscribe((inRun) => {
      if (
        inRun &&
        !site.watching &&
        room.permissions.peek().may_draw &&
        this.info.peek()?.start.length
      )
        hero.asked.value = "view";
    });
  }

  /** Starts the run again. Outside one, or while others are still running, only the character goes back. */
  again(): void {
    const run = this.info.peek()?.run[0];
    const isShared = this.figures.element.querySelectorAll(".figure:not(.ghost)").length > 1;
    if (run && !(isShared && run.phase === "running")) this.course.restart();
    else if (hero.playing.peek()) this.spawn(this.home);
  }

  private obey(control: Control, isDown: boolean): void {
    if (control === "again") isDown && this.again();
    else if (isWielding(control)) isDown ? this.hands.begin(control) : this.hands.end(control);
    else this.characters.steer((way) => this.controls.holds(way));
  }

  private spawn(at: Point): boolean {
    this.spawnedAt = performance.now();
    return this.characters.spawn(at, profile.peek().colour);
  }

  /** On the ground in the middle of the view, so that it does not fall far, and beside anyone there. */
  private placeInView(): Point {
    const { left, top, right, bottom } = this.game.camera.visibleCells();
    const others = this.characters.update(false).map((sprite) => sprite.x / partsPerCell);
    let x = (left + right) >> 1;
    while (x + elbowRoom < right && others.some((other) => Math.abs(other - x) < elbowRoom)) x++;
    const isOpen = (y: number): boolean => isAiry(this.game.core.world.materialAt({ x, y }));
    let y = top;
    while (y < bottom && !isOpen(y)) y++;
    while (y < bottom && isOpen(y + 1)) y++;
    return { x, y };
  }

  private jumpIn(asked: Point | "view"): void {
    hero.asked.value = null;
    if (!rulesHave("characters")) {
      toast("A character needs the newest physics, which the room’s owner can choose in the menu.");
      return;
    }
    this.home = this.last = asked === "view" ? this.placeInView() : asked;
    if (!this.spawn(this.home)) return;
    this.retries = 0;
    hero.playing.value = true;
    if (brush.tool.peek() === "character") brush.tool.value = "brush";
    this.follower.begin();
  }

  /** A clear, a load or a restart of the server takes it away, and the player did not ask for that. */
  private bringBack(): void {
    if (performance.now() - this.spawnedAt < retryMs) return;
    const info = this.info.peek();
    const isWelcome =
      room.permissions.peek().may_draw &&
      !isBarred("character") &&
      !(info?.run.length && !info.start.length);
    this.awaitsUnlock = !room.permissions.peek().may_draw;
    if (!isWelcome || this.retries++ >= maxRetries || !this.spawn(this.last))
      hero.playing.value = false;
  }

  private drawFrame(elapsedMs: number): boolean {
    const { world, session } = this.game.core;
    const isLive = world.ready && !ui.inPast.peek() && visit.kind.peek() === null;
    if (!isLive) {
      this.figures.show([], "");
      return false;
    }
    const hasGamepad = hero.playing.peek() && this.controls.pollGamepad();
    const asked = hero.asked.peek();
    if (asked && session.canDraw) this.jumpIn(asked);
    const sprites = this.characters.update(ui.recording.peek());
    const own = this.characters.own();
    hero.feet = own && { x: own.x, y: own.y };
    if (own) this.last = own;
    if (own && !session.delivering) this.retries = 0;
    const isMissing = own === null && hero.playing.peek() && session.connected;
    if (isMissing) this.bringBack();

    // The player's own is the last.
    const mine = own && hero.playing.peek() && sprites.at(-1);
    const pans = mine
      ? this.follower.follow({ x: mine.x / partsPerCell, y: mine.y / partsPerCell - 5 }, elapsedMs)
      : false;
    this.figures.show(
      [...(room.inRun.peek() ? ghostAt(this.course.ticks) : []), ...sprites],
      rival.peek()?.name ?? "",
    );
    const places = JSON.stringify(sprites);
    const glides = places !== this.lastPlaces;
    this.lastPlaces = places;
    if (!session.busy || performance.now() - this.readAt > readoutMs) this.readOut(own);
    return hasGamepad || isMissing || pans || glides;
  }

  private readOut(own: Vitals | null): void {
    this.readAt = performance.now();
    const info = this.course.info();
    batch(() => {
      if (JSON.stringify(info) !== JSON.stringify(this.info.peek())) this.info.value = info;
      this.vitals.value = own;
      room.inRun.value = info !== null && info.run.length > 0;
    });
  }
}
