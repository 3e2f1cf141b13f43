// How a blast looks: a flash, a shock ring that raises dust, and a fireball that rolls upwards into
// a mushroom. The cap is drawn from a formula, since a coarse flow would blur it away, and is
// handed over to the haze as it fades.
#pragma once

#include <functional>

#include "common/render/fireballs.hpp"
#include "common/render/scenery/survey.hpp"
#include "common/state/climate.hpp"

namespace sandlot {

// What is shown at a node. Each colour is premultiplied by its density, or by its heat.
struct Puffs {
  Rgba flame{};
  Rgba smoke{};
  Rgba gas{};
};

// A light that casts no shadows.
struct Glare {
  Point at;
  int reach_cells = 0;
  float strength = 0;

  friend bool operator==(const Glare&, const Glare&) = default;
};

class Mushroom {
 public:
  explicit Mushroom(const Fireball& fireball);

  // A charge goes up over several ticks. Returns whether `fireball` is a part of this blast.
  bool takes_in(const Fireball& fireball);
  // Takes one of the haze's steps, and leaves smoke and dust behind. Returns false once it is over.
  using Leave = std::function<void(Point node, Rgba smoke)>;
  bool advance(const NodeSurvey& survey, const Climate& climate, const Leave& leave);

  void draw(const NodeSurvey& survey, Grid<Puffs>& shown, NodeSet& nodes) const;
  std::optional<Glare> flash() const;

 private:
  // From 0 to 1 over its life.
  float age() const;
  float ring_radius() const;
  void for_each_in_cap(const NodeSurvey& survey,
                       const std::function<void(Point, const Puffs&)>& visit) const;
  // Calls `visit(node, strength)` for the open nodes that the shock has just reached.
  void for_each_in_ring(const NodeSurvey& survey,
                        const std::function<void(Point, float)>& visit) const;

  Point origin_;      // a node
  float radius_ = 0;  // of the fireball, in nodes
  Rgba cap_{};        // where its middle is now, as x and y
  int steps_ = 0;
};

}  // namespace sandlot
