// The body of flames, smoke and gases. The cells only feed it: it has densities of its own on the
// nodes, which rise, curl and go with the air. So a few cells of flame make a tongue, and smoke
// hangs about long after the rules are done with it.
#pragma once

#include "common/render/haze/mushroom.hpp"
#include "common/render/haze/sparks.hpp"
#include "common/render/scenery/compose.hpp"
#include "common/state/air.hpp"
#include "common/state/climate.hpp"

namespace sandlot {

struct Eraser {
  Point at;
  int radius = 0;
};

// What the scenery needs to know of a world, besides its pixels.
struct Weather {
  Climate climate{};
  const Air* air = nullptr;
  bool has_gas = false;                   // or anything that burns
  std::span<const Fireball> fireballs{};  // of blasts that have just gone off
  std::span<const Eraser> erasers{};      // that are held down, and wipe smoke away too
};

class Haze {
 public:
  static constexpr int ticks_per_step = 2;

  explicit Haze(Size nodes);

  void set_off(const Fireball& fireball);
  // Adds the nodes that need drawing again to `changed`, and the `blocks` that sparks are in. In a
  // pause, only flames and gases follow their cells.
  void advance(const NodeSurvey& survey, const Weather& weather, int steps, bool is_paused,
               NodeSet& changed, NodeSet& blocks);

  bool any() const { return live_.any() || !mushrooms_.empty() || sparks_.any(); }
  bool reaches(Point node) const { return shown_nodes_.contains(node); }
  // The light at a node, with the haze added.
  Overlay overlay_at(Point node, Rgba on_matter, Rgba in_air) const;
  Point smoke_drift() const { return {-blown_ / 256, steps_ * 3 / 4}; }
  Point flame_drift() const { return {steps_ / 3 - blown_ / 128, steps_ * 5 / 2}; }
  std::vector<Glare> flashes() const;
  const Sparks& sparks() const { return sparks_; }

 private:
  // Colours are premultiplied by a density, or for a flame by its heat.
  struct Plume {
    Rgba flame{};
    Rgba smoke{};
  };
  // The cells of gas, blurred and evened out over time.
  struct Blur {
    Rgba gas{};
    Rgba billow{};
  };

  void wipe(std::span<const Eraser> erasers);
  void feed(const NodeSurvey& survey, bool is_paused);
  void carry(const NodeSurvey& survey, const Weather& weather, bool is_paused);
  void settle(const NodeSurvey& survey);
  void show(const NodeSurvey& survey);

  int steps_ = 0;
  int blown_ = 0;  // how far the steady wind has gone, in 256ths of a cell
  Grid<Plume> plumes_;
  Grid<Plume> carried_;  // where carry() has taken those; all zeros between steps
  Grid<Blur> blurs_;
  Grid<Puffs> shown_;
  NodeSet live_;  // the nodes that have a plume or a blur
  NodeSet shown_nodes_;
  std::vector<Mushroom> mushrooms_;
  Sparks sparks_;
};

}  // namespace sandlot
