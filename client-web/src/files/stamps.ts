// The player's shelf of stamps, kept in the browser. Each is a snapshot, which has its own version.

import { noteClip, startPasting } from "../clipboard";
import type { Game } from "../game";
import { brush, toast } from "../state";
import { recallJson, remember } from "../storage";

export interface Stamp {
  /** A data URL. */
  picture: string;
  /** Gzipped, in base 64. */
  snapshot: string;
}

const pictureSide = 96;

export function loadStamps(): Stamp[] {
  return recallJson<Stamp[]>("stamps", []);
}

export function removeStamp(stamp: Stamp): void {
  remember("stamps", JSON.stringify(loadStamps().filter((s) => s.snapshot !== stamp.snapshot)));
}

function through(
  bytes: BlobPart,
  stream: CompressionStream | DecompressionStream,
): Promise<ArrayBuffer> {
  return new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer();
}

async function pictureOf(clip: ImageData): Promise<string> {
  const shrink = Math.min(pictureSide / Math.max(clip.width, clip.height), 1);
  const [width = 1, height = 1] = [clip.width, clip.height].map((side) => Math.ceil(side * shrink));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(await createImageBitmap(clip), 0, 0, width, height);
  return canvas.toDataURL();
}

export async function shelveClip({ core }: Game): Promise<void> {
  if (brush.clip.value === null) return;
  const packed = await through(core.bytes(core.wasm.save_clip()), new CompressionStream("gzip"));
  const snapshot = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""),
  );
  const stamp = { picture: await pictureOf(brush.clip.value), snapshot };
  const kept = remember(
    "stamps",
    JSON.stringify([stamp, ...loadStamps().filter((s) => s.snapshot !== snapshot)]),
  );
  toast(
    kept
      ? "It is on your shelf of stamps."
      : "This browser has no space for it. Remove a stamp first.",
  );
}

export async function pickUpStamp(game: Game, stamp: Stamp): Promise<void> {
  const { core } = game;
  let fault = "it is damaged";
  try {
    const packed = Uint8Array.from(atob(stamp.snapshot), (character) => character.charCodeAt(0));
    core.write(new Uint8Array(await through(packed, new DecompressionStream("gzip"))));
    fault = core.text(core.wasm.load_clip());
  } catch {}
  if (fault !== "") {
    toast(`That stamp cannot be used: ${fault}.`);
    return;
  }
  noteClip(game);
  startPasting();
}
