// A world's cells as pixels, and what haze and sound need to know beside them. A pixel depends on
// little but its own cell, so only the cells that changed need drawing again.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/render/figures.hpp"
#include "common/render/layer.hpp"
#include "common/render/overlay.hpp"
#include "common/render/rigging.hpp"
#include "common/render/sounds.hpp"
#include "common/render/streaks.hpp"

namespace sandlot {

// In the normal view, the air is left clear. In the others, this is the whole picture.
class Pixels {
 public:
  // Draws all of `world`.
  explicit Pixels(const World& world, std::span<const Joint> joints = {},
                  std::vector<Dot> dots = {});
  // Draws nothing yet, and makes every cell dirty.
  Pixels(const World& world, View view, Bitmap& dirty);

  // Draws the dirty cells, and takes them out of that set. Returns a rectangle that holds what was
  // drawn. The world must be under the rules that it was first drawn under. With its `flow`, liquid
  // that moves is streaked.
  //
  // With a `view`, some cells may stay dirty for a later update. Those outside it take turns, a
  // band of rows at a time, and so do all if there are very many.
  Rect update(const World& world, Bitmap& all_dirty, const Flow* flow = nullptr,
              std::optional<Rect> view = {}, std::span<const Joint> joints = {},
              std::vector<Dot> dots = {});

  View view() const { return view_; }
  Size size() const { return layer_.size; }
  std::span<const Pixel> data() const { return layer_.pixels; }
  Pixel at(Point p) const { return layer_.pixels[layer_.place(p)]; }
  const Layer& layer() const { return layer_; }
  // These two are of the last update.
  const SoundTally& sounds() const { return sounds_; }
  std::span<const Fireball> fireballs() const { return fireballs_; }

 private:
  // How a material looks while it is too cool to glow, with no life counted and not flying. Most
  // cells that change are like that, and a table draws them and the air alike, with no branch to
  // mispredict.
  struct Plain {
    bool usable = false;  // whether it then depends on the shade alone, and does not glow
    Finish finish = 0;
    bool is_liquid = false;
    bool is_powder = false;
    std::array<std::array<Pixel, shades>, froth_levels> colours{};  // by froth, and then by shade
  };

  void take_due_cells(const Layout& layout, Bitmap& dirty, Rect view);
  Plain plain_look(Material material) const;
  void begin_row(int y);
  void note_drop(Index at, int x, State state);
  void draw_in_full(const Cell& cell, Point p, Pixel sky, int froth = 0);
  uint64_t draw_liquid(const World& world, int column, int y, uint64_t cells,
                       uint64_t over_or_under);
  void draw(const World& world, int column, int y, uint64_t cells);

  Colours colours_;
  View view_;
  Layer layer_;
  Bitmap due_;        // the cells that this update draws
  int next_row_ = 0;  // at which the last update stopped
  int band_ = 0;      // whose turn it is
  Pixel sky_ = 0;     // of the row that is being drawn
  Figures figures_;
  Rigging rigging_;
  DotOverlay overlay_;
  Streaks streaks_;
  bool is_streaked_ = false;  // in this update
  Bitmap filled_;             // holes that are drawn as the liquid around them
  // By column, those that were filled or opened in the last row drawn. The liquid under them
  // changes.
  std::array<uint64_t, max_world_side / strip_cells> refilled_{};
  std::vector<Plain> plain_;  // by id
  SoundTally sounds_;
  FireballFinder fireball_finder_;
  std::vector<Fireball> fireballs_;
};

}  // namespace sandlot
