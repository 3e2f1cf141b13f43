// Makes the picture that people see of a layer of cells: it adds the sky, the light and the haze.
// Only blocks in which one of those has changed are put together again.
#pragma once

#include <memory>

#include "common/render/haze/haze.hpp"
#include "common/render/scenery/compose.hpp"
#include "common/render/scenery/light.hpp"
#include "common/state/characters.hpp"

namespace sandlot {

// How one frame is to be drawn.
struct Framing {
  int ticks = 0;                  // that have passed since the last
  bool is_paused = false;         // smoke then hangs where it is
  std::optional<Rect> view{};     // what lies outside it may be left for a later frame
  bool draws_every_cell = false;  // even so, for the haze and the light to follow
  // Unless it is 0, the frame is hurried. Light and haze are drawn anew at only about so many
  // nodes, and move on only once that has caught up. There are no flashes, and no streaks.
  int most_nodes = 0;
  bool has_haze = true;  // without it, gases are shown as their cells
  bool has_flashes = true;
  const Characters* cast = nullptr;  // drawn in place of the world's own characters
  bool is_alone = false;             // no frame is soon to follow, so nothing may be left for one
  std::optional<Point> lantern{};    // the cell that the player is working at, which is never dark
};

class Scenery {
 public:
  explicit Scenery(Size cells);

  // Call it after each update of the layer. Returns a rectangle that holds what has changed.
  Rect update(const Layer& layer, const Weather& weather, const Framing& framing);
  // Whether another update would change the picture, though no cell has changed.
  bool is_moving() const;
  void clear_haze();

  std::span<const Pixel> picture() const { return picture_; }

 private:
  void advance_haze(const Layer& layer, const Weather& weather, const Framing& framing);
  void advance_light(const Layer& layer, const Framing& framing);
  void take_stale_nodes(Rect view, int most);
  void place_glares(const Framing& framing);
  Overlay overlay_at(Point node) const;
  void mark_all_stale();

  Size size_;
  std::optional<Hour> hour_;
  std::vector<Pixel> sky_;
  NodeSurvey survey_;
  Light light_;
  bool light_is_stale_ = true;
  int frames_without_light_ = 0;
  std::unique_ptr<Haze> haze_;  // made when there is first a gas
  int haze_ticks_ = 0;          // by which it is behind
  int quiet_ticks_ = 0;         // since a cell last changed
  bool is_paused_ = false;
  std::vector<Glare> glares_;
  Grid<Overlay> overlays_;
  NodeSet stale_nodes_;
  NodeSet stale_blocks_;
  NodeSet due_;
  int next_row_ = 0;
  bool is_behind_ = false;  // with the stale nodes that are in view
  int band_ = 0;            // whose turn it is, of the rows that are out of view
  std::vector<Pixel> picture_;
};

}  // namespace sandlot
