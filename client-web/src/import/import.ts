// Opening files. A world file, a scene or a save of The Powder Toy replaces the world, a picture
// becomes a clip, and a pack goes to the editor.

import { signal } from "@preact/signals";
import type { Conversion } from "generated/answers";
import type { Clip } from "../core/clip";
import { readPicture } from "../files/picture";
import { outcomeOfLoad } from "../history/announcements";
import { isTyping } from "../input/keys";
import { api, reasonOf, thisRoom } from "../net/api";
import { brush, importPack, room, toast, ui } from "../state/state";
import { clipboardText, refreshClipImage, startPasting } from "../tools/clipboard";
import type { Camera } from "../view/camera";

/** The largest upload that a server can be set to accept. */
const maxFileBytes = 64 * 2 ** 20;
/** The share of the view that a picture may cover. */
const pictureShare = 0.7;

async function openPicture(clip: Clip, camera: Camera, file: File): Promise<void> {
  const { width, height } = camera.viewport().extent;
  const most = { width: pictureShare * width, height: pictureShare * height };
  await clip.prepare();
  const fault = clip.copyPicture(await readPicture(file, most));
  if (fault !== "") throw new Error(fault);
  brush.clipFalls.value = false;
  refreshClipImage(clip);
  void startPasting();
}

/** What became of the last save of The Powder Toy that was opened. */
export const conversion = signal<Conversion | null>(null);

/** For a save of The Powder Toy, the answer says what Sandlot had no match for. */
async function openWorld(file: File): Promise<void> {
  const opened = outcomeOfLoad();
  const response = await api(`${thisRoom}/world.sandlot`, "PUT", file);
  const answer = await response.text();
  // 202 is the answer while a vote runs.
  if (answer === "" || (response.status === 202 && !(await opened))) return;
  conversion.value = JSON.parse(answer) as Conversion;
  if (conversion.value.replaced.length + conversion.value.dropped.length > 0)
    ui.panel.value = "stand-ins";
}

async function openFile(clip: Clip, camera: Camera, file: File): Promise<void> {
  try {
    if (file.size > maxFileBytes) throw new Error("it is over 64 MB");
    if (file.type.startsWith("image/")) await openPicture(clip, camera, file);
    else if (file.name.endsWith(".toml") && room.permissions.value.role === "owner")
      importPack(await file.text());
    else await openWorld(file);
  } catch (error) {
    toast(`${file.name} was not opened: ${reasonOf(error)}.`);
  }
}

/** It stays in the document, since iOS may collect one that is not while its picker is open. */
const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });

export function pickFile(accept: string, use: (file: File) => unknown): void {
  // With its old value, choosing the same file again would be no change.
  document.body.append(Object.assign(picker, { accept, value: "" }));
  picker.onchange = () => picker.files?.[0] && use(picker.files[0]);
  picker.click();
}

export function chooseFile(clip: Clip, camera: Camera, accept: string): void {
  pickFile(accept, (file) => openFile(clip, camera, file));
}

export function listenForFiles(clip: Clip, camera: Camera): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file === undefined) return;
    event.preventDefault();
    void openFile(clip, camera, file);
  });
  addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    if (isTyping(event)) return;
    if (file === undefined) void startPasting();
    else void openFile(clip, camera, file);
  });
  for (const type of ["copy", "cut"] as const) {
    addEventListener(type, (event) => {
      if (isTyping(event) || brush.tool.value !== "select") return;
      event.clipboardData?.setData("text/plain", clipboardText);
      event.preventDefault();
    });
  }
}
