// Saving the world to the player's device: as a file to open again, a picture or a video.

import { api, reasonOf, thisRoom } from "../net/api";
import { site } from "../site";
import { toast, ui } from "../state";
import type { Screen } from "../view/screen";

const maxVideoMs = 10_000;
const videoFrameMs = 100;

export function download(blob: Blob, ending: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: `${site.room}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Downloads one of the room's routes. `file` is the route's last part, such as "image.png". */
export async function saveFromRoom(file: string): Promise<void> {
  try {
    download(await (await api(`${thisRoom}/${file}`)).blob(), file.replace(/.*\./, ""));
  } catch (error) {
    toast(`That could not be saved: ${reasonOf(error)}.`);
  }
}

let recorder: MediaRecorder | null = null;

export function toggleRecording(screen: Screen): void {
  if (recorder !== null) {
    recorder.stop();
    return;
  }
  const mimeType = ["video/webm", "video/mp4"].find((type) =>
    window.MediaRecorder?.isTypeSupported(type),
  );
  if (mimeType === undefined) {
    toast("This browser cannot record video.");
    return;
  }
  const stream = screen.canvas.captureStream(60);
  const parts: Blob[] = [];
  // A resting world draws nothing, and a video needs frames.
  const pulse = setInterval(() => screen.redraw(), videoFrameMs);
  const limit = setTimeout(() => recorder?.stop(), maxVideoMs);
  recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 8_000_000 });
  recorder.ondataavailable = ({ data }) => parts.push(data);
  recorder.onstop = () => {
    clearInterval(pulse);
    clearTimeout(limit);
    for (const track of stream.getTracks()) track.stop();
    recorder = null;
    ui.recording.value = false;
    download(new Blob(parts, { type: mimeType }), mimeType.replace("video/", ""));
  };
  recorder.start();
  ui.recording.value = true;
}
