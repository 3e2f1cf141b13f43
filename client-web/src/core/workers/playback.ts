// The script of the worker that plays the past. core/playback.ts is the page's side.

import { decompress } from "fzstd";
import { replayHeaderBytes } from "generated/types";
import type { SeekMessage } from "../playback";
import { serve } from "./serve";

serve<SeekMessage>((wasm, { replay, ticks }) => {
  if (replay !== undefined) {
    wasm.write(decompress(replay.subarray(replayHeaderBytes)));
    wasm.exports.open_records();
  }
  return wasm.exports.seek_records(ticks);
});
