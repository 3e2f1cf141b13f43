// What a player can do to a room. The world is a pure function of its commands and their ticks.
#pragma once

#include <cstdint>
#include <variant>

#include "common/brush/brush.hpp"
#include "common/protocol/wire.hpp"

namespace sandlot {

// A seat in one room, for as long as the room is loaded.
enum class PlayerId : uint16_t {};

// Paints from `from` to `to`. The brush then stays down at `to`, and pours there on every tick.
struct Stroke {
  Brush brush;
  Point from;
  Point to;
  friend bool operator==(const Stroke&, const Stroke&) = default;
};

// Short for a Stroke that starts where the player's brush is down, with that brush.
struct Drag {
  Point by;
  friend bool operator==(const Drag&, const Drag&) = default;
};

struct Lift {
  friend bool operator==(const Lift&, const Lift&) = default;
};

// A Lift that the server makes for a player who has gone or fallen silent.
struct Drop {
  friend bool operator==(const Drop&, const Drop&) = default;
};

struct Clear {
  friend bool operator==(const Clear&, const Clear&) = default;
};

struct Pause {
  bool paused = true;
  friend bool operator==(const Pause&, const Pause&) = default;
};

// Pauses, and has the world take one step in this tick.
struct SingleStep {
  friend bool operator==(const SingleStep&, const SingleStep&) = default;
};

// A piece of a clip, no larger than a chunk.
struct Paste {
  Point at;
  Size size;
  bool continues = false;  // whether it is part of the same clip as the paste before it
  Bytes delta;             // for a world of `size`
  friend bool operator==(const Paste&, const Paste&) = default;
};

using Command = std::variant<Stroke, Drag, Lift, Drop, Clear, Pause, SingleStep, Shape, Paste>;

// Null for a command that has none.
inline Brush* brush_of(Command& command) {
  if (auto* stroke = std::get_if<Stroke>(&command)) return &stroke->brush;
  auto* shape = std::get_if<Shape>(&command);
  return shape != nullptr ? &shape->brush : nullptr;
}

// A brush that is down.
struct Hand {
  PlayerId player{};
  Brush brush;
  Point at;
  friend bool operator==(const Hand&, const Hand&) = default;
};

}  // namespace sandlot
