// Specks that fly out of flames and blasts. They are only drawn, and light nothing.
#pragma once

#include "common/render/fireballs.hpp"
#include "common/render/scenery/survey.hpp"
#include "common/state/climate.hpp"

namespace sandlot {

class Sparks {
 public:
  // By chance, the more often the hotter the flame.
  void shed(Point node, float heat);
  void burst(const Fireball& fireball);
  // Takes one of the haze's steps.
  void advance(const NodeSurvey& survey, const Climate& climate);

  bool any() const { return !sparks_.empty(); }
  // Adds the blocks round each, and round its trail.
  void mark(NodeSet& blocks) const;
  // Draws those in `blocks`, which have just been composed.
  void draw(const Layer& layer, const NodeSet& blocks, std::span<Pixel> picture) const;

 private:
  // In 16ths of a cell, and in steps.
  struct Spark {
    Point at;
    Point velocity{};
    int life = 0;
    int weight = 0;  // what a step adds to its fall
  };

  Luck next_luck() { return Luck(scramble(++draws_)); }

  std::vector<Spark> sparks_;
  uint32_t draws_ = 0;
};

}  // namespace sandlot
