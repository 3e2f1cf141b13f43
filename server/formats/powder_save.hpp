// Reads The Powder Toy's saves and stamps, which are one format, OPS1: a short header, and then
// BSON in bzip2. powder_world.hpp makes a world of what is found.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/render/colours.hpp"

namespace sandlot {

// Walls and fans come in squares of this many cells.
inline constexpr int powder_block_cells = 4;

struct PowderParticle {
  Point at;
  int element = 0;
  int celsius = 0;
  int held = 0;      // the element that it pours, has melted from, or carries a spark through
  Pixel colour = 0;  // which it has been painted, as far as this is opaque
  int life = 0;      // for one that can be switched, 10 while it is on
  Point speed{};     // in sixteenths of a cell a tick
};

struct PowderWall {
  Point corner;
  int kind = 0;
  Point blows{};
};

struct PowderSign {
  Point at;
  std::string text;
};

struct PowderSave {
  Size size;
  std::vector<PowderParticle> particles;  // of those at one place, the top one is last
  std::vector<PowderWall> walls;
  std::vector<PowderSign> signs;
  // Elements' identifiers by their numbers in this file. Older files have none.
  std::map<int, std::string> palette;
  bool weightless = false;
  bool void_edges = true;
  // What it has that has no match here, such as "Newtonian gravity".
  std::vector<std::string> lacking;
};

// Whether the bytes start as any version of the format does.
bool is_powder_save(std::string_view bytes);
// Throws, saying what is wrong with it.
PowderSave read_powder_save(std::string_view bytes, size_t max_unpacked_bytes);

}  // namespace sandlot
