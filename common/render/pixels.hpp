// A world as RGBA pixels, one for each cell, and what effects and sound need to know beside them.
// A pixel depends on little but its own cell and row, so only the cells that changed need drawing
// again.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/render/colours.hpp"
#include "common/render/figures.hpp"
#include "common/render/light.hpp"
#include "common/render/rigging.hpp"
#include "common/render/streaks.hpp"

namespace sandlot {

// How many of the cells in one update were on the move, by what they would sound like.
struct MotionCounts {
  int32_t grains = 0;
  int32_t drops = 0;
  int32_t blown = 0;  // flames and smoke thrown by a blast
  int32_t cracked = 0;
};

class Pixels {
 public:
  // Draws all of `world`.
  explicit Pixels(const World& world, std::span<const Joint> joints = {});
  // Draws nothing yet, and makes every cell dirty.
  Pixels(const World& world, View view, Bitmap& dirty);

  // Draws the dirty cells, and takes them out of that set. Returns a rectangle that holds what was
  // drawn. The world must be under the rules that it was first drawn under. With its `flow`, liquid
  // that moves is streaked.
  //
  // With a `view`, some cells may stay dirty for a later update. Those outside it take turns, a
  // band of rows at a time, and so do all if there are very many.
  Rect update(const World& world, Bitmap& all_dirty, const Flow* flow = nullptr,
              std::optional<Rect> view = {}, std::span<const Joint> joints = {});

  Size size() const { return size_; }
  std::span<const Pixel> data() const { return pixels_; }
  Pixel at(Point p) const { return pixels_[p.y * size_.width + p.x]; }
  // A Finish for each pixel.
  std::span<const Finish> finishes() const { return finishes_; }
  const Light& light() const { return light_; }
  const MotionCounts& motion() const { return motion_; }

 private:
  // How a material looks while it is too cool to glow, with no life counted and not flying. Most
  // cells that change are like that, and a table draws them and the air alike, with no branch to
  // mispredict.
  struct Plain {
    bool usable = false;  // whether it then depends on the shade alone, and does not glow
    Finish finish = 0;
    bool is_liquid = false;
    std::array<std::array<Pixel, shades>, froth_levels> colours{};  // by froth, and then by shade
  };

  void take_due_cells(const Layout& layout, Bitmap& dirty, Rect view);
  Plain plain_look(Material material) const;
  void begin_row(int y);
  void draw_in_full(const Cell& cell, Point p, Pixel sky, int froth = 0);
  uint64_t draw_liquid(const World& world, int column, int y, uint64_t cells,
                       uint64_t over_or_under);
  void draw(const World& world, int column, int y, uint64_t cells);

  Colours colours_;
  Size size_;
  View view_;
  std::vector<Pixel> pixels_;
  std::vector<Finish> finishes_;
  Bitmap due_;        // the cells that this update draws
  int next_row_ = 0;  // at which the last update stopped
  int band_ = 0;      // whose turn it is
  Pixel sky_ = 0;     // of the row that is being drawn
  Light light_;
  Figures figures_;
  Rigging rigging_;
  Streaks streaks_;
  bool is_streaked_ = false;  // in this update
  Bitmap filled_;             // holes that are drawn as the liquid around them
  // By column, those that were filled or opened in the last row drawn. The liquid under them
  // changes.
  std::array<uint64_t, max_world_side / strip_cells> refilled_{};
  std::vector<Plain> plain_;                        // by id
  std::array<int32_t, max_material_ids> moving_{};  // by id, in the last update
  MotionCounts motion_;
  int32_t cracked_ = 0;  // cells drawn in this update
};

}  // namespace sandlot
