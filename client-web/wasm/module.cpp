// Starting the module, and the two buffers that bridge.hpp describes.
#include "client-web/wasm/bridge.hpp"

namespace sandlot {

// Makes the input buffer `size` bytes long, for the page to fill.
SANDLOT_EXPORT uint8_t* input_buffer(int size) {
  bridge.input.resize(size);
  return bridge.input.data();
}

SANDLOT_EXPORT const uint8_t* output_buffer() { return bridge.output.data(); }

// In a worker: the answer whose size the last call gave.
SANDLOT_EXPORT const uint8_t* answer_bytes() { return bridge.answer.data(); }

// Makes the client. Input: 16 random bytes, by which it gets its seat back after a lost connection.
SANDLOT_EXPORT void start() {
  ClientOptions options;
  Reader reader(bridge.input);
  for (uint64_t& half : options.key) reader.fixed64("the key", half);
  bridge.client.emplace(std::move(options), host_now);
  Stepper::has_seldom_passes = false;
}

// The page has linked extra.wasm.
SANDLOT_EXPORT void note_extra() { bridge.has_extra = Stepper::has_seldom_passes = true; }

}  // namespace sandlot
