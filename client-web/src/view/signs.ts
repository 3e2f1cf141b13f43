// The world's signs and instruments, and the areas that an owner has set apart, laid over it.

import { effect } from "@preact/signals";
import type { Point, Rect, SignInfo } from "generated/types";
import { clockText } from "../base/text";
import type { Instruments } from "../core/instruments";
import { room, ui } from "../state/state";
import type { Camera } from "./camera";

/** Faster than this, a number cannot be read. */
const readingIntervalMs = 200;
const reachPixels = 14;
const gapPixels = 2;

function make(tag: string, className: string, text = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export class SignsOverlay {
  readonly element = make("div", "signs");
  private signs: { sign: SignInfo; label: HTMLElement }[] = [];
  private areas: { cells: Rect; box: HTMLElement }[] = [];
  private revision = 0;
  private readAt = 0;

  constructor(
    private readonly instruments: Instruments,
    private readonly camera: Camera,
  ) {
    camera.onMove(() => this.arrange());
    effect(() => {
      const counted = ui.instrumentsOpen.value && ui.countedArea.value;
      this.areas = room.restrictions.value.areas.map(({ cells, holder, open }) => {
        const box = make("div", open ? "area open" : "area");
        box.append(make("bdi", "", holder || "Protected"));
        return { cells, box };
      });
      if (counted) this.areas.push({ cells: counted, box: make("div", "area counted") });
      this.arrange(true);
    });
  }

  /** Needs a world on screen. */
  update(): void {
    const revision = this.instruments.signsRevision;
    if (revision !== this.revision) {
      this.revision = revision;
      this.readAt = 0;
      this.signs = this.instruments.signs().map((sign) => {
        const label = make("p", `sign ${sign.kind}`);
        label.append(make("bdi", "", sign.text), make("b", ""));
        return { sign, label };
      });
      room.hasSigns.value = this.signs.length > 0;
      this.arrange(true);
    }
    const anyInstrument = this.signs.some(({ sign }) => sign.kind !== "text");
    if (!anyInstrument || performance.now() - this.readAt < readingIntervalMs) return;
    this.readAt = performance.now();
    let widened = false;
    for (const [i, sign] of this.instruments.signs().entries()) {
      const place = this.signs[i]?.label.lastElementChild;
      const text = this.readingOf(sign);
      if (!place || place.textContent === text) continue;
      widened ||= text.length > (place.textContent ?? "").length;
      place.textContent = text;
    }
    if (widened) this.liftClear();
  }

  /** The sign whose label or pin is over a cell. */
  signAt(cell: Point): SignInfo | undefined {
    const { x, y } = this.camera.toScreen(cell.x, cell.y);
    const isHit = ({ sign, label }: (typeof this.signs)[number]): boolean => {
      const { left, top, right, bottom } = label.getBoundingClientRect();
      const apart = Math.hypot(sign.at.x - cell.x, sign.at.y - cell.y) * this.camera.scale;
      return apart < reachPixels || (x >= left && x <= right && y >= top && y <= bottom);
    };
    const hit = this.signs.filter(isHit).map(({ sign }) => sign);
    // Instruments are drawn over words.
    return hit.filter(({ kind }) => kind !== "text").pop() ?? hit.pop();
  }

  private readingOf({ kind, reads, thousandths }: SignInfo): string {
    if (!reads) return "";
    if (kind === "thermometer") return `${Math.round(thousandths / 1000)} °C`;
    if (kind === "gauge") return `${(thousandths / 1000).toFixed(2)} atm`;
    return kind === "clock" ? clockText(this.instruments.seconds) : "";
  }

  private arrange(afresh = false): void {
    const { camera, element, areas, signs } = this;
    if (afresh)
      element.replaceChildren(...areas.map(({ box }) => box), ...signs.map(({ label }) => label));
    if (areas.length + signs.length === 0) return;
    element.style.setProperty("--scale", String(camera.scale));
    for (const { cells, box } of areas)
      camera.place(box, cells.left, cells.top, cells.right - cells.left, cells.bottom - cells.top);
    for (const { sign, label } of signs) {
      const { x, y } = sign.at;
      // A label leans as far as it must to stay in view, and hangs down from near the top.
      const left = camera.left + (x + 0.5) * camera.scale;
      const toRight = camera.bounds.width - left - gapPixels;
      const lean = `clamp(100% - ${toRight}px, 50%, ${left - gapPixels}px)`;
      label.style.setProperty("--lean", `clamp(5%, ${lean}, 95%)`);
      label.classList.toggle("hanging", y < camera.world.height / 8);
      label.style.left = `${left}px`;
      label.style.top = `${camera.top + (y + 0.5) * camera.scale}px`;
    }
    this.liftClear();
  }

  /** Lengthens the stems of words that would overlap another label, as they do on a small screen. */
  private liftClear(): void {
    if (this.signs.length < 2) return;
    for (const { label } of this.signs) label.style.removeProperty("--lift");
    const all = this.signs.map((each) => ({ ...each, box: each.label.getBoundingClientRect() }));
    const placed = all.filter(({ sign }) => sign.kind !== "text").map(({ box }) => box);
    const words = all.filter(({ sign }) => sign.kind === "text");
    for (const { label, box } of words.sort((a, b) => b.sign.at.y - a.sign.at.y)) {
      const down = label.classList.contains("hanging");
      const from = box.y;
      const inTheWay = placed
        .filter(({ left, right }) => left < box.right && box.left < right)
        .sort((a, b) => (down ? a.top - b.top : b.bottom - a.bottom));
      for (const other of inTheWay) {
        if (other.top < box.bottom && box.top < other.bottom)
          box.y = down ? other.bottom + gapPixels : other.top - gapPixels - box.height;
      }
      if (box.top < this.camera.bounds.top) box.y = from;
      label.style.setProperty("--lift", `${Math.abs(box.y - from)}px`);
      placed.push(box);
    }
  }
}
