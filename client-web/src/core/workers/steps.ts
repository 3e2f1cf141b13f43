// The script of the worker that takes the room's steps. core/worker.ts is the page's side.

import type { JobMessage } from "../worker";
import { serve } from "./serve";

serve<JobMessage>((wasm, { job }) => {
  wasm.write(job);
  return wasm.exports.run_job();
});
