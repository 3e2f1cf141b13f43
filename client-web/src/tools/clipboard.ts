// Copying, cutting and turning, as the player does them. The core holds the clip itself.

import type { Rect } from "generated/types";
import { labelOf } from "../base/text";
import type { Clip } from "../core/clip";
import { brush, toast } from "../state/state";
import { chooseTool } from "./choosing";

/** Brings the paste tool's preview up to date. Call it whenever the clip has changed. */
export function refreshClipImage(clip: Clip): void {
  brush.clipImage.value = clip.image();
  brush.clipUnplaced.value = true;
  if (!clip.hasTwoForms) brush.clipFalls.value = null;
}

/** What stands for the clip on the system's clipboard, so that Ctrl+V finds no older picture there. */
export const clipboardText = "A piece of a Sandlot world";

/** For a button. Ctrl+C does the same by the browser's own copy event. */
export function claimSystemClipboard(): void {
  // Only the older call works on plain http, and only the newer in Safari.
  if (!document.execCommand("copy")) navigator.clipboard?.writeText(clipboardText).catch(() => {});
}

export function togglePictureFalls(clip: Clip): void {
  clip.swapForm();
  brush.clipFalls.value = !brush.clipFalls.value;
  refreshClipImage(clip);
}

/** Tells the player if it is not. */
export async function isPrepared(clip: Clip): Promise<boolean> {
  const [loading] = await Promise.allSettled([clip.prepare()]);
  if (loading.status === "rejected") toast("A part of the page did not load. Try again.");
  return loading.status === "fulfilled";
}

/** The latest copy. The first may have to wait for its code, and a paste then waits too. */
let copying = Promise.resolve(false);

/** Returns whether there was anything to copy. */
export function copySelection(clip: Clip): Promise<boolean> {
  copying = copyArea(clip, brush.selection.value);
  return copying;
}

async function copyArea(clip: Clip, area: Rect | null): Promise<boolean> {
  if (area === null || !(await isPrepared(clip))) return false;
  if (!clip.copyArea(area)) {
    toast("There is nothing there to copy.");
    return false;
  }
  refreshClipImage(clip);
  void clip.whole().then((waited) => {
    if (waited) brush.clipImage.value = clip.image();
  });
  return true;
}

export function eraseSelection(clip: Clip): void {
  const area = brush.selection.value;
  if (area === null) return;
  clip.eraseArea(area);
  brush.selection.value = null;
}

/** Returns whether there was anything to cut. */
export async function cutSelection(clip: Clip): Promise<boolean> {
  const area = brush.selection.value;
  const copied = await copySelection(clip);
  if (!copied || area === null) return false;
  clip.eraseArea(area);
  if (brush.selection.value === area) brush.selection.value = null;
  return true;
}

export async function startPasting(): Promise<void> {
  await copying;
  if (brush.clipImage.value === null) toast("Select and copy something first.");
  else {
    brush.clipUnplaced.value = true;
    chooseTool("paste");
  }
}

/** "flip" swaps left and right, "upend" swaps top and bottom, and "turn" is a quarter clockwise. */
export function transformClip(clip: Clip, how: "flip" | "upend" | "turn"): void {
  if (brush.tool.value !== "paste") return;
  clip.turn(how !== "turn", { flip: 0, turn: 1, upend: 2 }[how]);
  const unturnable = clip.unturnable();
  if (unturnable !== "") toast(`${labelOf(unturnable)} cannot face that way.`);
  refreshClipImage(clip);
}
