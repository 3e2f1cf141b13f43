#include "common/passes/reactions/smothering.hpp"

#include "common/passes/displacement.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

constexpr Tick smothering_interval_ticks = 16;
// A larger space counts as open.
constexpr size_t max_sealed_cells = 40'000;

// The runs of `space` that hold any of `cells`.
uint64_t spread_within(uint64_t cells, uint64_t space) {
  uint64_t leftward = space;
  uint64_t rightward = space;
  for (int by = 1; by < strip_cells; by *= 2) {
    cells |= (cells >> by & leftward) | (cells << by & rightward);
    leftward &= leftward >> by;
    rightward &= rightward << by;
  }
  return cells;
}

// Searches the spaces that fires are in: their gases, and whatever else burns there.
class SpaceSearch {
 public:
  SpaceSearch(const StepContext& step, SmotheringPass::Marks& marks)
      : step_(step), seen_(marks.seen), open_(marks.open), flooded_(marks.flooded) {
    for (Bitmap* cells : {&seen_, &open_, &flooded_}) cells->clear();
  }

  bool has_seen(Index at) const { return seen_.test(at) || open_.test(at); }
  // The cells of the last space that was searched.
  const std::vector<Index>& cells() const { return cells_; }

  // A quicker flood fill, a strip at a time. It takes no diagonals, so only a true answer is
  // certain.
  bool is_plainly_open(Index first) {
    const World& world = step_.world;
    const int down = world.layout().strip_stride();
    reached_.clear();
    seeds_ = {{strip_of(first), bit_of(first)}};
    size_t count = 0;
    for (bool open = false; !open;) {
      if (seeds_.empty()) return false;
      auto [strip, cells] = seeds_.back();
      seeds_.pop_back();
      const uint64_t space =
          cells_in_set(world, strip, step_.rules.sets().breathable) & ~shut_valves(world, strip);
      open = (cells & space & open_.cells(strip)) != 0;
      cells = spread_within(cells & space & ~flooded_.cells(strip), space);
      if (cells == 0) continue;
      flooded_.add(strip, cells);
      reached_.emplace_back(strip, cells);
      count += std::popcount(cells);
      open = open || strip < world.layout().strip(0, 1) || count > max_sealed_cells + 1;
      if ((cells & 1) != 0) seeds_.emplace_back(strip - 1, bit_of(63));
      if (cells >> 63 != 0) seeds_.emplace_back(strip + 1, 1);
      for (const Strip next : {strip + down, strip - down}) seeds_.emplace_back(next, cells);
    }
    for (const auto& [strip, cells] : reached_) open_.add(strip, cells);
    return true;
  }

  bool is_sealed(Index first) {
    cells_ = pending_ = {first};
    seen_.set(first);
    const bool open = reaches_open_air();
    for (size_t i = 0; open && i < cells_.size(); ++i) open_.set(cells_[i]);
    return !open;
  }

 private:
  // Straight up is tried first, which in the open is the quickest way.
  bool reaches_open_air() {
    constexpr std::array<Point, 8> ways{
        {{0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {0, -1}}};
    const Index second_row = step_.world.layout().index({0, 1});
    while (!pending_.empty()) {
      const Index at = pending_.back();
      pending_.pop_back();
      if (at < second_row || cells_.size() > max_sealed_cells) return true;
      for (const Point by : ways) {
        const Index next = step_.offset(at, by);
        if (!is_space(next) || is_shut(at, by)) continue;
        if (open_.test(next)) return true;
        if (seen_.test(next)) continue;
        seen_.set(next);
        cells_.push_back(next);
        pending_.push_back(next);
      }
    }
    return false;
  }

  bool is_space(Index at) const {
    const Material material = step_.world.material(at);
    return step_.rules.sets().breathing.contains(material) ||
           step_.rules.sets().timber.contains(material) || lets_air_through(step_.world, at);
  }
  // Fire creeps through its own fuel on a slant.
  bool is_shut(Index at, Point by) const {
    return step_.corner_shut(at, by) &&
           !(step_.is_solid(at) || step_.is_solid(step_.offset(at, by)));
  }

  const StepContext& step_;
  Bitmap& seen_;
  Bitmap& open_;
  Bitmap& flooded_;
  std::vector<std::pair<Strip, uint64_t>> seeds_;
  std::vector<std::pair<Strip, uint64_t>> reached_;
  std::vector<Index> cells_;
  std::vector<Index> pending_;
};

void breathe_sealed_air(const StepContext& step, const std::vector<Index>& cells) {
  World& world = step.world;
  std::vector<Index> air;
  std::vector<Index> burning;
  size_t oxidisers = 0;
  size_t spent = 0;
  for (const Index at : cells) {
    if (world.material(at) == Material::empty) air.push_back(at);
    if (step.spec(at).smothered) burning.push_back(at);
    oxidisers += step.spec(at).oxidises ? 1 : 0;
    spent += world.material(at) == step.named.carbon_dioxide ? 1 : 0;
  }
  step.act_as(cells.front());
  if (oxidisers == 0 && air.size() <= 2 * spent) {
    for (const Index at : burning) {
      Luck luck = step.dice.luck(at, Purpose::react);
      step.become(at, step.spec(at).smothered.id, luck);
    }
    return;
  }
  // Each burning cell turns one of air to carbon dioxide, at even intervals through the space, as
  // if it were well mixed.
  const size_t breaths = oxidisers > 0 ? 0 : std::min(burning.size(), air.size());
  for (size_t i = 1; i <= breaths; ++i) {
    const Index at = air[i * air.size() / breaths - 1];
    Luck luck = step.dice.luck(at, Purpose::react);
    step.become(at, step.named.carbon_dioxide, luck);
  }
}

}  // namespace

void SmotheringPass::run(const StepContext& step, bool everywhere) {
  const World& world = step.world;
  const MaterialSet& breathing = step.rules.sets().breathing;
  if (world.tick() % smothering_interval_ticks != smothering_interval_ticks - 1 ||
      !world.holds_any(breathing)) {
    return;
  }
  SpaceSearch search(step, marks_ ? *marks_ : marks_.emplace(world.layout()));
  // In a world with too much alight, bands of rows take turns.
  int burning = 0;
  for (const Material material : breathing.members()) burning += world.count(material);
  const int bands = burning / (step.rules.tuning().effort_per_pass / 4) + 1;
  const auto band = static_cast<int>(world.tick() / smothering_interval_ticks % bands);
  const bool has_embers = world.holds_any(step.rules.sets().embers);
  const auto top_of = [&](int number) {
    return static_cast<int>(int64_t{number} * world.size().height / bands);
  };
  for (int y = top_of(band); y < top_of(band + 1); ++y) {
    // Whatever burns has a lifetime, and so is always awake, but for embers between their turns.
    const uint64_t columns =
        everywhere || has_embers ? world.layout().all_columns() : world.waking().changed_columns(y);
    for_each_bit(columns, [&](int column) {
      const Strip strip = world.layout().strip(column, y);
      for_each_bit(cells_in_set(world, strip, breathing), [&](int bit) {
        const Index at = first_cell(strip) + bit;
        if (search.has_seen(at) || (!everywhere && search.is_plainly_open(at))) return;
        if (search.is_sealed(at)) breathe_sealed_air(step, search.cells());
      });
    });
  }
}

}  // namespace sandlot
