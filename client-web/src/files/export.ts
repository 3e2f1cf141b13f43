// Saving the world to the player's device: as a file to open again, a picture or a video.

import { signal } from "@preact/signals";
import type { FilmProgress } from "generated/answers";
import { site } from "../base/site";
import { api, apiJson, reasonOf, thisRoom } from "../net/api";
import { toast, ui } from "../state/state";
import type { Camera } from "../view/camera";
import type { Screen } from "../view/screen";

const progressMs = 250;
const maxVideoMs = 10_000;
const videoFrameMs = 100;
/** The best first: H.264 in MP4 is what phones, chats and slides take. */
const videoTypes = ["video/mp4;codecs=avc1", "video/mp4", "video/webm"];

export function download(blob: Blob, ending: string, name = site.room): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: `${name}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const sayNotSaved = (error: unknown): void => toast(`That could not be saved: ${reasonOf(error)}.`);

/** Downloads one of the room's routes. `file` is the route's last part, such as "image.png". */
export async function saveFromRoom(file: string): Promise<void> {
  try {
    download(await (await api(`${thisRoom}/${file}`)).blob(), file.replace(/.*\./, ""));
  } catch (error) {
    sayNotSaved(error);
  }
}

/** The GIF that has been asked for. `share` is how much of its present `stage` is done. */
export const gifInHand = signal<{ stage: string; share: number; cancel(): void } | null>(null);

async function readWithProgress(
  response: Response,
  report: (share: number) => void,
): Promise<Blob> {
  const total = Number(response.headers.get("Content-Length"));
  let read = 0;
  const meter = new TransformStream<Uint8Array>({
    transform(part, onward) {
      read += part.length;
      report(total && read / total);
      onward.enqueue(part);
    },
  });
  return new Response(response.body?.pipeThrough(meter), response).blob();
}

/** The last few seconds in which anything moved, or the whole history, of what is in view. */
export async function saveGif(kind: "clip" | "time-lapse", camera: Camera): Promise<void> {
  if (gifInHand.peek()) return toast("One GIF is being made already.");
  const { left, top, right, bottom } = camera.visibleCells();
  const path = `${thisRoom}/${kind}.gif`;
  const query = `?left=${left}&top=${top}&right=${right}&bottom=${bottom}`;
  const stop = new AbortController();
  const show = (stage: string, share: number): void => {
    gifInHand.value = { stage, share, cancel: () => stop.abort() };
  };
  let making = true;
  const follow = async (): Promise<void> => {
    if (!making) return;
    const answer = await apiJson<FilmProgress>(`${path}/progress${query}`).catch(() => null);
    if (making && answer?.progress) show("Making a GIF", answer.progress);
    setTimeout(follow, progressMs);
  };
  show("Making a GIF", 0);
  setTimeout(follow, progressMs / 2);
  try {
    const response = await api(path + query, "GET", undefined, stop.signal);
    making = false;
    download(await readWithProgress(response, (share) => show("Fetching the GIF", share)), "gif");
  } catch (error) {
    if (!stop.signal.aborted) sayNotSaved(error);
  }
  making = false;
  gifInHand.value = null;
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
