// The state that the module's exported functions share, and how bytes cross to and from the page.
//
// A WASM function takes and returns only numbers. So the page writes longer arguments to the input
// buffer before a call, and a longer result is left in the output buffer until the next call.
//
// Each .cpp file here has a class of the same name in src/core/, which alone calls it. The build
// reads the files' signatures and comments to tell TypeScript of them: see bindings/.
#pragma once

#include <optional>

#include "client-web/wasm/exports.hpp"
#include "client-web/wasm/json.hpp"
#include "common/engine/readings.hpp"
#include "common/sync/client.hpp"

namespace sandlot {

struct Bridge {
  std::optional<Client> client;
  // A moment of the room's past, or a published work. While there is one, it is shown in place of
  // the client's world.
  std::unique_ptr<Simulation> playback;
  int playback_generation = 0;  // changes whenever `playback` becomes another world
  bool has_extra = false;       // whether the code in extra.wasm may be called
  // The page draws a room's characters over the picture, between cells. A video is of the picture
  // alone, so while one is being made they are in that too.
  Characters filmed;
  Bytes input;
  Bytes output;
  ByteView answer;  // in a worker
};
inline Bridge bridge;

inline Client& client() { return *bridge.client; }  // NOLINT: start() comes before every other call

inline bool is_showing() { return bridge.playback || client().ready(); }

// What is on screen. It needs is_showing().
inline Simulation& shown() { return bridge.playback ? *bridge.playback : client().shown(); }
inline World& shown_world() { return shown().world(); }
inline const Air& shown_air() { return bridge.playback ? shown().air() : client().shown_air(); }
inline std::vector<int32_t> shown_counts(Rect area) {
  return bridge.playback ? count_materials(shown_world(), area) : client().shown_counts(area);
}

// For a result that is too large to be worth copying to the output buffer. Returns its size.
inline int keep_answer(ByteView answer) {
  return static_cast<int>((bridge.answer = answer).size());
}

inline std::string input_text() { return {bridge.input.begin(), bridge.input.end()}; }

// Results that lie in the output buffer. To WASM each is just its length in bytes; the type tells
// TypeScript how it must be read.
struct Binary {
  int length;
};
struct Text {
  int length;
};
template <class T>
struct JsonList {
  int length;
};
template <class T>
struct PackedList {
  int length;
};

// Clang doubts that C could return a template. WASM returns any struct of one int as that int.
#pragma clang diagnostic ignored "-Wreturn-type-c-linkage"

template <class T>
Binary output_binary(std::span<const T> items) {
  const auto* first = reinterpret_cast<const uint8_t*>(items.data());
  bridge.output.assign(first, first + items.size_bytes());
  return {static_cast<int>(items.size_bytes())};
}

inline Text output_text(std::string_view text) { return {output_binary<char>(text).length}; }

// An empty list has no bytes at all, which spares the page from parsing one in every frame.
template <class T>
JsonList<T> output_json(const std::vector<T>& items, const Ruleset& rules = client().rules()) {
  if (items.empty()) return {0};
  JsonWriter json(rules);
  json.write(items);
  return {output_text(json.text()).length};
}

// For structs whose fields are all 32-bit integers, which the page reads as they lie in memory.
template <class T>
PackedList<T> output_packed(const std::vector<T>& items) {
  return {output_binary<T>(items).length};
}

}  // namespace sandlot
