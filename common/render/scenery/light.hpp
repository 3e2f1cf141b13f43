// Light from the sky and from what glows, on the nodes.
//
// Skylight comes straight down, and spreads sideways as it fades. What glows is gathered into a few
// lamps, each of which casts shadows. Both then soak a little way into solids, so that a surface is
// lit and the ground darkens with depth.
#pragma once

#include "common/render/scenery/sky.hpp"
#include "common/render/scenery/survey.hpp"

namespace sandlot {

struct Lighting {
  Pixel on_matter =
      0;  // what a cell's colour is multiplied by, halved; and in alpha, how much sky shows
  Pixel in_air = 0;  // what is added to the sky: a cave's wall, and the halo of a fire

  friend bool operator==(Lighting, Lighting) = default;
};

class Light {
 public:
  explicit Light(Size nodes)
      : in_air_(nodes), in_matter_(nodes), clearness_(nodes), entering_(nodes), lighting_(nodes) {}

  // The work is done in stages, so that no one frame has it all. The last of them adds the nodes
  // whose lighting it has changed to `changed`.
  void run_stage(const NodeSurvey& survey, const Palette& palette, NodeSet& changed);
  // Whether the next stage is the first.
  bool is_finished() const { return stage_ == 0; }

  const Lighting& at(Point node) const { return lighting_[node]; }

 private:
  void flood_the_air(const NodeSurvey& survey);
  void shine_lamps(const NodeSurvey& survey);
  void soak_solids(const NodeSurvey& survey);
  void publish(const NodeSurvey& survey, const Palette& palette, NodeSet& changed);

  int stage_ = 0;
  // The glow, and in alpha the skylight.
  Grid<Rgba> in_air_;
  Grid<Rgba> in_matter_;
  Grid<float> clearness_;  // as it was at the first stage
  Grid<Rgba> entering_;    // the share of the light that is spreading which gets into each node
  Grid<Lighting> lighting_;
};

}  // namespace sandlot
