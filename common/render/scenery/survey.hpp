// What the cells round each node mean for light and haze, read from their pixels.
#pragma once

#include "common/render/layer.hpp"
#include "common/render/scenery/rgba.hpp"

namespace sandlot {

// Light loses this share in each node of liquid, and so half in about 55 cells.
inline constexpr float lost_in_liquid = 0.05F;

// The colours are means over a node's 16 cells, premultiplied by how much of it they fill.
struct Gases {
  Pixel gas = 0;
  Pixel billow = 0;     // cloud and vapour
  Pixel flame = 0;      // with what burns, as far as it is at a surface
  uint8_t vapour = 0;   // how many cells
  int8_t outlet_x = 0;  // the side of the node on which they lie, if a wall shares it
  int8_t outlet_y = -1;
  bool is_ground = false;  // of powder or solid, from which a blast raises dust
};

class NodeSurvey {
 public:
  explicit NodeSurvey(Size nodes)
      : clearness_(nodes),
        is_open_(nodes),
        glow_(nodes),
        gases_(nodes),
        glowing_(nodes),
        gassy_(nodes),
        stale_(nodes) {}

  // Call it with the blocks that each update of the layer has touched.
  void note(const NodeSet& blocks) { stale_.add(blocks); }
  void refresh(const Layer& layer);

  // The share of light that gets through a node.
  const Grid<float>& clearness() const { return clearness_; }
  // 1 where haze can pass, and 0 where it cannot.
  const Grid<float>& is_open() const { return is_open_; }
  const Grid<Rgba>& glow() const { return glow_; }
  const Grid<Gases>& gases() const { return gases_; }
  // The nodes that have any glow, and those that have any gas or flame.
  const NodeSet& glowing() const { return glowing_; }
  const NodeSet& gassy() const { return gassy_; }

 private:
  using Finishes = std::array<Finish, block_cells>;

  void look_at(const Layer& layer, Point node);
  void look_at_colours(const Layer& layer, Point node, const Finishes& finishes);

  Grid<float> clearness_;
  Grid<float> is_open_;
  Grid<Rgba> glow_;
  Grid<Gases> gases_;
  NodeSet glowing_;
  NodeSet gassy_;
  NodeSet stale_;
};

}  // namespace sandlot
