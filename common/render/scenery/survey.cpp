#include "common/render/scenery/survey.hpp"

namespace sandlot {
namespace {

// What a cell adds to a node's sums, which have a byte each.
enum Sum : uint8_t { stops_light = 0, stops_haze = 8, dims = 16, has_colour = 24 };
// A node is shut at this sum: by four cells of a wall, or twelve grains.
constexpr int shut = 12;

constexpr std::array<uint32_t, 256> sums_by_finish = [] {
  std::array<uint32_t, 256> sums{};
  for (int finish = 0; finish < 256; ++finish) {
    const Matter matter = matter_of(finish);
    const int wall = matter == Matter::powder ? 1 : matter > Matter::powder ? 3 : 0;
    const bool is_liquid = matter == Matter::liquid;
    sums[finish] =
        wall << stops_light | (matter == Matter::clear ? 3 : wall + int{is_liquid}) << stops_haze |
        int{is_liquid} << dims | int{feeds_haze(matter) || glow_of(finish) > 0} << has_colour;
  }
  return sums;
}();

// One of a node's 16 cells. Beyond the world's edge, the cell at the edge stands in.
int place_round(const Layer& layer, Point node, int cell) {
  const Point p = cell_of(node) + Point{cell % block_side - 2, cell / block_side - 2};
  return layer.place(
      {std::clamp(p.x, 0, layer.size.width - 1), std::clamp(p.y, 0, layer.size.height - 1)});
}

}  // namespace

void NodeSurvey::refresh(const Layer& layer) {
  stale_.grow_forwards();
  stale_.for_each([&](Point node) { look_at(layer, node); });
  stale_.clear();
}

void NodeSurvey::look_at(const Layer& layer, Point node) {
  Finishes finishes;
  const Point corner = cell_of(node) - Point{2, 2};
  if (Rect{0, 0, layer.size.width - 3, layer.size.height - 3}.contains(corner)) {
    for (int y = 0; y < block_side; ++y) {
      std::memcpy(&finishes[y * block_side], &layer.finishes[layer.place(corner + Point{0, y})],
                  block_side);
    }
  } else {
    for (int cell = 0; cell < block_cells; ++cell)
      finishes[cell] = layer.finishes[place_round(layer, node, cell)];
  }
  uint32_t sums = 0;
  for (const Finish finish : finishes) sums += sums_by_finish[finish];
  const auto sum = [&](Sum which) { return static_cast<float>(sums >> which & 255); };

  // A sprinkle of grains casts no shadow.
  const float clearness =
      sum(stops_light) >= shut ? 0 : 1 - sum(dims) * (lost_in_liquid / block_cells);
  clearness_[node] = clearness;
  glow_[node] = Rgba{};
  is_open_[node] = sum(stops_haze) < shut ? 1 : 0;
  gases_[node] = {.is_ground = clearness == 0};
  glowing_.remove(node);
  gassy_.remove(node);
  if (sum(has_colour) > 0) look_at_colours(layer, node, finishes);
}

void NodeSurvey::look_at_colours(const Layer& layer, Point node, const Finishes& finishes) {
  std::array<Rgba, matter_count> colours{};
  Rgba glow{};
  Point gas_side;
  Point air_side;
  Gases& gases = gases_[node];
  for (int cell = 0; cell < block_cells; ++cell) {
    const Matter matter = matter_of(finishes[cell]);
    const Point side{cell % block_side * 2 - 3, cell / block_side * 2 - 3};
    if (matter == Matter::air) {
      air_side = air_side + side;
      continue;
    }
    const Rgba colour = unpacked(layer.pixels[place_round(layer, node, cell)]) / block_cells;
    colours[static_cast<int>(matter)] += colour;
    glow += colour * squared(static_cast<float>(glow_of(finishes[cell])) / max_glow);
    if (matter <= Matter::flame) gas_side = gas_side + side;
    if (matter == Matter::vapour) ++gases.vapour;
  }
  const auto of = [&](Matter matter) { return colours[static_cast<int>(matter)]; };
  glow_[node] = glow;
  if (alpha_of(glow) > 0) glowing_.add(node);

  // Only one row of what burns can be at a surface.
  const Rgba burning = of(Matter::burning) / std::max(alpha_of(of(Matter::burning)) * 4, 1.0F);
  gases.gas = packed(of(Matter::gas));
  gases.billow = packed(of(Matter::cloud) + of(Matter::vapour));
  gases.flame = packed(of(Matter::flame) + burning);
  if ((gases.gas | gases.billow | gases.flame) != 0) gassy_.add(node);

  const Point side = gas_side != Point{} ? gas_side : air_side;
  if (std::abs(side.x) > std::abs(side.y)) {
    gases.outlet_x = side.x > 0 ? 1 : -1;
    gases.outlet_y = 0;
  } else if (side.y > 0) {
    gases.outlet_y = 1;
  }
}

}  // namespace sandlot
