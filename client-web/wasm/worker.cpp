// Both ends of the worker that takes the confirmed world's steps. The page and the worker each have
// an instance of this module, and carry jobs and answers between the two.
#include "client-web/wasm/bridge.hpp"

namespace sandlot {

// In the page: whether there is a worker, which has not failed.
SANDLOT_EXPORT void set_has_worker(bool present) { client().worker().set_present(present); }

// In the page: the job that the last update made, or no bytes.
SANDLOT_EXPORT Binary take_job() {
  bridge.output = client().worker().take_job();
  return {static_cast<int>(bridge.output.size())};
}

// In the page: where to write the worker's answer to its oldest job.
SANDLOT_EXPORT uint8_t* receive_answer(int size) { return client().worker().receive(size); }

// In the worker. Input: a job. Returns the size of its answer.
SANDLOT_EXPORT int run_job() {
  static StepWorker worker(host_now);
  return keep_answer(worker.run(bridge.input));
}

}  // namespace sandlot
