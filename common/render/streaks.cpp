#include "common/render/streaks.hpp"

namespace sandlot {
namespace {

constexpr int fleck_ticks = 24;
// One tile in so many has a chance of a new fleck in each tick, which grows with its speed.
constexpr int tiles_per_try = 3;
constexpr int sure_speed = 8 * fine_per_speed;
constexpr int max_catching_up = 6;
constexpr size_t max_trails = 4000;
constexpr int min_trailing_speed = 5;

// How far a speed in fine parts goes in a tick, in 256ths of a cell.
Point stride_at(Point fine) {
  const auto along = [](int speed) { return speed * 256 * max_cells_per_tick / max_fine_speed; };
  return {along(fine.x), along(fine.y)};
}

Point cell_at(Point place) { return {place.x >> 8, place.y >> 8}; }
int greater_part(Point by) { return std::max(std::abs(by.x), std::abs(by.y)); }

}  // namespace

void Streaks::lift(Layer& layer) {
  for (; !covered_.empty(); covered_.pop_back())
    layer.put(covered_.back().first, covered_.back().second);
}

void Streaks::advance_flecks(const World& world, const Flow& flow) {
  std::erase_if(flecks_, [&](Fleck& fleck) {
    fleck.at = fleck.at + stride_at(flow.velocity(cell_at(fleck.at)));
    const Point cell = cell_at(fleck.at);
    return ++fleck.age == fleck_ticks || !world.layout().contains(cell) || !flow.carries(cell);
  });
}

void Streaks::seed_flecks(const World& world, const Flow& flow) {
  const Dice dice(tick_, world.seed());
  flow.used().for_each([&](Point tile) {
    Luck luck = dice.luck(world.layout().index(corner_of(tile)), Purpose::ripple);
    if (luck.below(tiles_per_try) != 0) return;
    Point cell = corner_of(tile) + Point{luck.below(strip_cells), 0};
    cell.y += luck.below(block_side);
    if (world.layout().contains(cell) && luck.below(sure_speed) < greater_part(flow.velocity(cell)))
      flecks_.push_back({{cell.x * 256, cell.y * 256}});
  });
}

// From `head` back along `by`, fading, for as long as the cells are of the matter `over`. Both are
// in 256ths of a cell.
void Streaks::draw_line(Layer& layer, Point head, Point by, Pixel colour, int strength,
                        Matter over) {
  const int length = std::max(greater_part(by) >> 8, 1);
  const Point step{by.x / length, by.y / length};
  for (int i = 0; i < length; ++i, head = head - step) {
    const Point cell = cell_at(head);
    if (!Rect{0, 0, layer.size.width, layer.size.height}.contains(cell)) return;
    if (layer.finishes[layer.place(cell)] != finish_of(over)) {
      if (i > 0) return;
      continue;
    }
    const Pixel under = layer.pixels[layer.place(cell)];
    covered_.emplace_back(cell, under);
    layer.put(cell, blend(under, colour, strength - strength * i / (2 * length)));
  }
}

void Streaks::draw(const World& world, const Flow& flow, Layer& layer) {
  if (tick_ != world.tick()) drops_.clear();
  for (tick_ = std::clamp(tick_, world.tick() - max_catching_up, world.tick());
       tick_ < world.tick(); ++tick_) {
    advance_flecks(world, flow);
    seed_flecks(world, flow);
  }
  drops_.insert(drops_.end(), fresh_drops_.begin(), fresh_drops_.end());
  drops_.resize(std::min(drops_.size(), 16 * max_trails));
  fresh_drops_.clear();

  for (const Fleck& fleck : flecks_) {
    const Point by = stride_at(flow.velocity(cell_at(fleck.at)));
    const int faded = std::min({fleck.age + 1, fleck_ticks - fleck.age, 6});
    const int bounce = static_cast<int>(
        world.rules().spec(world.cell(cell_at(fleck.at)).material).bounce.value >> 10);
    const int strength = std::min(24 + greater_part(by) / 24, 64 + bounce) * faded / 6;
    draw_line(layer, fleck.at, {by.x * 3 / 2, by.y * 3 / 2}, foam_colour, strength, Matter::liquid);
  }
  // A downpour is dense enough with a share of its trails.
  for (size_t i = 0; i < drops_.size(); i += drops_.size() / max_trails + 1) {
    const State state = world.state(drops_[i]);
    const Point speed{state.drift, state.fall};
    if (greater_part(speed) < min_trailing_speed ||
        !world.rules().is_liquid(world.material(drops_[i])))
      continue;
    const Point cell = world.layout().point(drops_[i]);
    draw_line(layer, {cell.x * 256 + 128, cell.y * 256 + 128},
              stride_at({speed.x * fine_per_speed, speed.y * fine_per_speed}),
              layer.pixels[layer.place(cell)], 170, Matter::air);
  }
}

}  // namespace sandlot
