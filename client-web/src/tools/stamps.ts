// Stamps: clips that the player keeps in the browser. Each is a snapshot, a versioned format.

import { recallJson, remember } from "../base/storage";
import type { Clip } from "../core/clip";
import { brush, toast } from "../state/state";
import { isPrepared, refreshClipImage, startPasting } from "./clipboard";

export interface Stamp {
  /** A thumbnail, as a data URL. */
  picture: string;
  /** The clip's snapshot in base 64: gzipped, unless the page was left before that was done. */
  snapshot: string;
}

const pictureSide = 96;
const gzipMark = [0x1f, 0x8b];

export function loadStamps(): Stamp[] {
  return recallJson<Stamp[]>("stamps", []);
}

const storeStamps = (stamps: Stamp[]): boolean => remember("stamps", JSON.stringify(stamps));
const stampsBut = (...stamps: Stamp[]): Stamp[] =>
  loadStamps().filter((kept) => !stamps.some(({ snapshot }) => snapshot === kept.snapshot));

export function removeStamp(stamp: Stamp): void {
  storeStamps(stampsBut(stamp));
}

function through(
  bytes: BlobPart,
  stream: CompressionStream | DecompressionStream,
): Promise<ArrayBuffer> {
  return new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer();
}

function pictureOf(clip: ImageData): string {
  const canvasOf = (width: number, height: number): HTMLCanvasElement =>
    Object.assign(document.createElement("canvas"), { width, height });
  const whole = canvasOf(clip.width, clip.height);
  whole.getContext("2d")?.putImageData(clip, 0, 0);
  const shrink = Math.min(pictureSide / Math.max(clip.width, clip.height), 1);
  const small = canvasOf(Math.ceil(clip.width * shrink), Math.ceil(clip.height * shrink));
  small.getContext("2d")?.drawImage(whole, 0, 0, small.width, small.height);
  return small.toDataURL();
}

const base64Of = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** Gzip takes a few turns of the event loop, and the player may leave, so it is first kept as it is. */
export async function saveStamp(clip: Clip): Promise<void> {
  if (brush.clipImage.value === null) return;
  await clip.whole();
  const picture = pictureOf(clip.image());
  const bytes = clip.save();
  const plain = { picture, snapshot: base64Of(bytes) };
  const keptPlain = storeStamps([plain, ...stampsBut(plain)]);
  const gzipped = new Uint8Array(await through(bytes, new CompressionStream("gzip")));
  const packed = { picture, snapshot: base64Of(gzipped) };
  toast(
    storeStamps([packed, ...stampsBut(plain, packed)]) || keptPlain
      ? "It is on your shelf of stamps."
      : "This browser has no space for it. Remove a stamp first.",
  );
}

export async function pickUpStamp(clip: Clip, stamp: Stamp): Promise<void> {
  if (!(await isPrepared(clip))) return;
  let fault = "it is damaged";
  try {
    const kept = Uint8Array.from(atob(stamp.snapshot), (character) => character.charCodeAt(0));
    const isGzipped = gzipMark.every((byte, i) => kept[i] === byte);
    fault = clip.load(
      isGzipped ? new Uint8Array(await through(kept, new DecompressionStream("gzip"))) : kept,
    );
  } catch {}
  if (fault !== "") {
    toast(`That stamp cannot be used: ${fault}.`);
    return;
  }
  refreshClipImage(clip);
  void startPasting();
}
