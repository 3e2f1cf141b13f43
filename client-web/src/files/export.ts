// Saving the world to the player's device: as a file to open again, a picture or a video.

import { site } from "../base/site";
import { api, reasonOf, thisRoom } from "../net/api";
import { toast, ui } from "../state/state";
import type { Camera } from "../view/camera";
import type { Screen } from "../view/screen";

const maxVideoMs = 10_000;
const videoFrameMs = 100;
/** The best first: H.264 in MP4 is what phones, chats and slides take. */
const videoTypes = ["video/mp4;codecs=avc1", "video/mp4", "video/webm"];

export function download(blob: Blob, ending: string, name = site.room): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: `${name}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Downloads one of the room's routes. `file` is the route's last part, such as "image.png". */
export async function saveFromRoom(file: string, query = ""): Promise<void> {
  try {
    download(await (await api(`${thisRoom}/${file}${query}`)).blob(), file.replace(/.*\./, ""));
  } catch (error) {
    toast(`That could not be saved: ${reasonOf(error)}.`);
  }
}

/** The last few seconds in which anything moved, or the whole history, of what is in view. */
export function saveGif(kind: "clip" | "time-lapse", camera: Camera): Promise<void> {
  const { left, top, right, bottom } = camera.bounds;
  const [from, to] = [camera.toCell(left, top), camera.toCell(right, bottom)];
  toast("Making a GIF…");
  return saveFromRoom(
    `${kind}.gif`,
    `?left=${Math.max(from.x, 0)}&top=${Math.max(from.y, 0)}&right=${Math.min(to.x + 1, camera.world.width)}&bottom=${Math.min(to.y + 1, camera.world.height)}`,
  );
}

let recorder: MediaRecorder | null = null;

export function toggleRecording(screen: Screen, mostMs = maxVideoMs): void {
  if (recorder !== null) {
    recorder.stop();
    return;
  }
  const mimeType = videoTypes.find((type) => window.MediaRecorder?.isTypeSupported(type));
  if (mimeType === undefined) {
    toast("This browser cannot record video.");
    return;
  }
  const stream = screen.canvas.captureStream(60);
  const parts: Blob[] = [];
  // A resting world draws nothing, and a video needs frames.
  const pulse = setInterval(() => screen.redraw(), videoFrameMs);
  const limit = setTimeout(() => recorder?.stop(), mostMs);
  recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 8_000_000 });
  recorder.ondataavailable = ({ data }) => parts.push(data);
  recorder.onstop = () => {
    clearInterval(pulse);
    clearTimeout(limit);
    for (const track of stream.getTracks()) track.stop();
    recorder = null;
    ui.recording.value = false;
    download(new Blob(parts, { type: mimeType }), mimeType.replace(/^video\/|;.*/g, ""));
  };
  recorder.start();
  ui.recording.value = true;
}
