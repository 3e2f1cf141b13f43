#include "common/passes/air/bursts.hpp"

#include "common/passes/blasts/blast.hpp"
#include "common/passes/displacement.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int max_wall_cells = 32;
// The pressure that any wall holds on top of what its cells do, so that thin glass does not burst
// beside an open vessel that is boiling.
constexpr int hold_of_any_wall = 700;
// Cells deeper in a wall hold a third as much, and brittle ones nothing. Otherwise no pressure
// could break a wall that is drawn with the usual brush.
constexpr int skin_cells = 7;
// The pressure that each cell of earth or water behind a wall adds to what it holds.
constexpr int hold_of_loose_cell = 80;
// Walls are stronger or weaker in patches of this size, so that a vessel bursts at one place.
constexpr int flaw_side = 6;
// A patch's number decides its strength, so released rules depend on this.
constexpr int flaws_per_row = 2048;
constexpr int max_crack_cells = 14;

// A line of cells across a wall, that is to break.
struct Breach {
  Index first = 0;
  int cells = 0;
  Point way;
  int pressure = 0;  // how much more there is before the wall than behind it
};

int hold_of(const MaterialSpec& solid) {
  return 500 + 10 * square_root(std::max(solid.strength, 1) * 900);
}

// From 100 to 130.
int soundness_percent(const World& world, Point p) {
  const auto patch = static_cast<uint32_t>(p.x / flaw_side + p.y / flaw_side * flaws_per_row);
  return Luck(scramble(patch ^ scramble(world.seed()))).between(100, 130);
}

// The pressure one block further from the wall, or in a narrow gap one block along it. A wall feels
// no more than this, so that a spike in one block breaks nothing.
int pressure_nearby(const StepContext& step, Point from, Point way) {
  for (const Point by : {Point{-way.x, -way.y}, Point{way.y, way.x}, Point{-way.y, -way.x}}) {
    const Point other = from + Point{by.x * block_side, by.y * block_side};
    if (is_open_to_air(step.world, other)) return step.air->pressure_at(other);
  }
  return 0;
}

// The breach, if any, in the wall that lies `way` from a cell at the edge of a block's air.
std::optional<Breach> test_wall(const StepContext& step, Point from, Point way, int pressure) {
  const World& world = step.world;
  Index at = step.offset(world.layout().index(from), way);
  for (int i = 1; i < block_side && step.is_airy(at); ++i) at = step.offset(at, way);
  if (!step.is_solid(at)) return std::nullopt;

  Breach breach{.first = at, .way = way};
  const int soundness = soundness_percent(world, world.layout().point(at));
  int hold = hold_of_any_wall;
  // A vacuum behind the wall is assumed at most to double the difference in pressure.
  const auto surely_holds = [&] { return hold > 2 * std::abs(pressure); };
  for (; !step.is_airy(at); at = step.offset(at, way)) {
    const MaterialSpec& s = step.spec(at);
    if (s.strength == unbreakable || lets_air_through(world, at) || ++breach.cells > max_wall_cells)
      return std::nullopt;
    const int share = breach.cells <= skin_cells ? soundness : (s.brittle ? 0 : soundness / 3);
    // A pane gives way to a blast that leaves the wall round it standing.
    const bool is_pane = step.rules.features().craters && s.brittle && s.opacity < 100;
    hold += step.is_solid(at) ? hold_of(s) * share / (is_pane ? 125 : 100) : hold_of_loose_cell;
    if (surely_holds()) return std::nullopt;
  }
  pressure =
      std::clamp(pressure_nearby(step, from, way), std::min(pressure, 0), std::max(pressure, 0));
  if (surely_holds()) return std::nullopt;
  const std::optional<Point> behind = nearest_open_cell(world, world.layout().point(at), way);
  if (!behind) return std::nullopt;
  breach.pressure = pressure - step.air->pressure_at(*behind);
  return std::abs(breach.pressure) > hold ? std::optional(breach) : std::nullopt;
}

void find_breaches(const StepContext& step, Passages& passages, Point tile,
                   std::vector<Breach>& found) {
  World& world = step.world;
  BlockSet strained = 0;
  const BlockIndex first = step.air->layout().first_of(tile);
  for (int block = 0; block < tile_blocks; ++block) {
    strained |= BlockSet{std::abs(step.air->pressure(first + block)) >= least_strain} << block;
  }
  const auto open_at = [&](Point by) {
    const Point place = tile + by;
    return place.x < 0 || place.y < 0 ? TileCells{} : passages.open_cells(world, place);
  };
  const TileCells open = open_at({});
  const TileCells left = open_at({-1, 0});
  const TileCells right = open_at({1, 0});
  for (int y = 0; y < block_side; ++y) {
    // In the order of `faces`.
    const std::array<uint64_t, faces.size()> onwards{
        open[y] >> 1 | right[y] << 63, y + 1 < block_side ? open[y + 1] : open_at({0, 1}).front(),
        open[y] << 1 | left[y] >> 63, y > 0 ? open[y - 1] : open_at({0, -1}).back()};
    for (size_t face = 0; face < faces.size(); ++face) {
      for_each_bit(open[y] & cells_of(strained) & ~onwards[face], [&](int bit) {
        const int pressure = step.air->pressure(first + bit / block_side);
        if (const auto breach =
                test_wall(step, corner_of(tile) + Point{bit, y}, faces[face], pressure)) {
          found.push_back(*breach);
        }
      });
    }
  }
}

void throw_debris(const StepContext& step, Index at, const Breach& breach) {
  Luck luck = step.dice.luck(at, Purpose::air);
  const bool is_kept = luck.chance(percent(75)) || step.rules.features().fractures;
  Cell debris = new_cell(step.rules, is_kept ? step.spec(at).debris.id : Material::empty, luck);
  if (debris.material != Material::empty) {
    const int speed =
        std::clamp(breach.pressure / 128, -max_speed, max_speed) * luck.between(5, 10) / 10;
    const int scatter = luck.between(-3, 3);
    debris.state = debris.state.at_speeds(breach.way.x * speed + breach.way.y * scatter,
                                          breach.way.y * speed + breach.way.x * scatter - 2);
  }
  step.world.put(at, stained_as(step.rules, debris, step.world.cell(at)));
}

// In glass and ice a crack runs on along the wall, both ways.
void run_cracks(const StepContext& step, Index from, const Breach& breach) {
  const Material material = step.world.material(from);
  Luck luck = step.dice.luck(from, Purpose::blast);
  for (const int side : {-1, 1}) {
    const Point along{breach.way.y * side, breach.way.x * side};
    Index at = step.offset(from, along);
    for (int left = luck.between(max_crack_cells / 3, max_crack_cells);
         left > 0 && step.world.material(at) == material; --left) {
      throw_debris(step, at, breach);
      at = step.offset(at, along);
    }
  }
}

void break_through(const StepContext& step, const Breach& breach) {
  Index at = breach.first;
  for (int i = 0; i < breach.cells; ++i, at = step.offset(at, breach.way)) {
    if (!step.is_solid(at)) continue;
    const MaterialSpec& s = step.spec(at);
    if (s.fuel.blast > 0) {
      prime(step, at);
      continue;
    }
    if (s.brittle) run_cracks(step, at, breach);
    throw_debris(step, at, breach);
  }
}

}  // namespace

void burst_walls(const StepContext& step, Passages& passages) {
  std::vector<Breach> breaches;
  step.air->strained().for_each([&](Point tile) { find_breaches(step, passages, tile, breaches); });
  for (const Breach& breach : breaches) break_through(step, breach);
}

}  // namespace sandlot
