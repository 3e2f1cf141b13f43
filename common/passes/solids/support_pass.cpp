#include "common/passes/solids/support_pass.hpp"

#include "common/base/sort.hpp"
#include "common/passes/solids/breaking.hpp"
#include "common/passes/vector/tile_scan.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int ticks_between_checks = 8;

bool is_fixed_or_wall(const StepContext& step, Index at) {
  return step.rules.sets().firm.contains(step.world.material(at)) && !step.pieces.holds(at);
}

bool must_be_held(const StepContext& step, Index at) {
  return is_fixed_or_wall(step, at) && needs_support(step.rules, step.world.cell(at));
}

// On powder, or afloat. A crust stays on its own melt.
bool is_bedded(const StepContext& step, Index at) {
  const Index under = step.below(at);
  if (step.is_powder(under)) return !step.world.state(under).moving();
  return step.is_liquid(under) && (step.spec(under).density >= step.spec(at).density ||
                                   step.spec(under).cooled.into.id == step.world.material(at));
}

// Gives each piece those of the `formed` cells that touch it, and no fixed solid.
void grow_pieces(const StepContext& step, std::vector<Index> formed) {
  const auto touches = [&](Index at, auto wanted) {
    return std::any_of(around.begin(), around.end(),
                       [&](Point by) { return wanted(step.offset(at, by)); });
  };
  if (step.pieces.all().empty()) return;
  sort_by(formed, [](Index at) { return at; });
  const auto is_ground = [&](Index at) {
    return is_fixed_or_wall(step, at) && !std::binary_search(formed.begin(), formed.end(), at);
  };
  std::vector<std::pair<Index, Index>> growths;  // a cell of a piece, and one that has formed on it
  for (const Index at : formed) {
    Index host = 0;
    if (must_be_held(step, at) && !touches(at, is_ground) &&
        touches(at, [&](Index next) { return step.pieces.holds(host = next); }))
      growths.emplace_back(host, at);
  }
  sort_by(growths, [](const auto& growth) { return growth.first; });
  for (size_t i = 0; i < step.pieces.all().size() && !growths.empty(); ++i) {
    Piece& piece = step.pieces.all()[i];
    std::vector<Index> gained;
    for (const Index at : *piece.places) {
      auto growth = std::lower_bound(growths.begin(), growths.end(), std::pair(at, 0));
      for (; growth != growths.end() && growth->first == at; ++growth)
        gained.push_back(growth->second);
    }
    if (!gained.empty()) add_cells(step.world, step.pieces, piece, gained);
  }
}

}  // namespace

SupportPass::SupportPass(const World& world)
    : changed_(world.size().height, world.layout().all_columns()),
      has_news_(world.holds_any(world.rules().sets().structural)) {}

void SupportPass::run(const StepContext& step, bool everywhere) {
  World& world = step.world;
  std::vector<Index> formed = world.breaks().take_formed();
  if (!step.climate.solids_fall || !world.holds_any(step.rules.sets().structural)) {
    has_news_ = false;
    return;
  }
  grow_pieces(step, std::move(formed));
  // What has been cut off topples, whatever it lies on.
  drop_unheld(step, step.handoffs.cut_off, Bed::does_not_hold);
  watch_changes(world);
  if (world.tick() % ticks_between_checks == 0)
    drop_unheld(step, take_watched_cells(step, everywhere), Bed::holds);
}

void SupportPass::watch_changes(const World& world) {
  const Rect rows = world.waking().changed_rows().within(world.size());
  has_news_ = has_news_ || !rows.empty();
  for (int y = rows.top; y < rows.bottom; ++y) changed_[y] |= world.waking().changed_columns(y);
}

std::vector<Index> SupportPass::take_watched_cells(const StepContext& step, bool everywhere) {
  const World& world = step.world;
  const Layout& layout = world.layout();
  std::vector<Index> cells;
  uint64_t above = 0;
  for (int y = 0; y < layout.height(); ++y) {
    const uint64_t own = std::exchange(changed_[y], 0);
    const uint64_t below = y + 1 < layout.height() ? changed_[y + 1] : 0;
    const uint64_t columns =
        everywhere ? ~uint64_t{0} : widened(std::exchange(above, own) | own | below);
    for_each_bit(columns & layout.all_columns(), [&](int column) {
      const Strip strip = layout.strip(column, y);
      const uint64_t fixed =
          cells_in_set(world, strip, step.rules.sets().structural) & ~step.pieces.cells(strip);
      if (fixed == 0) return;
      const uint64_t sprouts = cells_in_set(world, strip, step.rules.sets().sprouts) & fixed;
      for_each_bit(moving_cells(world, strip, fixed) | sprouts,
                   [&](int bit) { cells.push_back(first_cell(strip) + bit); });
    });
  }
  has_news_ = false;
  return cells;
}

void SupportPass::drop_unheld(const StepContext& step, const std::vector<Index>& suspects,
                              Bed bed) {
  if (suspects.empty()) return;
  Scratch& scratch = scratch_ ? *scratch_ : scratch_.emplace(step.world.layout());
  std::vector<std::vector<Index>> lumps;
  for (auto at = suspects.rbegin(); at != suspects.rend(); ++at) {
    if (scratch.seen.test(*at) || !must_be_held(step, *at)) continue;
    if (std::vector<Index> lump = unheld_lump(step, *at, bed); !lump.empty())
      lumps.push_back(std::move(lump));
  }
  scratch.seen.clear();
  scratch.held.clear();
  // In an order that does not depend on where each was found from.
  sort_by(lumps, [](const std::vector<Index>& lump) {
    return *std::min_element(lump.begin(), lump.end());
  });
  for (std::vector<Index>& lump : lumps) {
    // If too much is loose already it stays, and is tried again once anything else has changed.
    changed_[step.world.layout().point(lump.front()).y] = step.world.layout().all_columns();
    set_loose(step.world, step.pieces, std::move(lump));
  }
}

// Nothing if it is held. What is too large to be a piece counts as held.
std::vector<Index> SupportPass::unheld_lump(const StepContext& step, Index first, Bed bed) {
  Scratch& scratch = *scratch_;
  std::vector<Index> cells;
  // It runs straight down wherever it can, since that is where the ground is.
  const auto finds_hold_under = [&](Index at) {
    for (; must_be_held(step, at) && !scratch.seen.test(at); at = step.below(at)) {
      scratch.seen.set(at);
      cells.push_back(at);
      if (bed == Bed::holds && is_bedded(step, at)) return true;
    }
    return scratch.held.test(at) || (is_fixed_or_wall(step, at) && !must_be_held(step, at));
  };
  bool is_held = finds_hold_under(first);
  for (size_t next = 0; next < cells.size() && !is_held; ++next) {
    const Index at = cells[next];
    is_held = cells.size() > max_piece_cells ||
              std::any_of(around.begin(), around.end(),
                          [&](Point by) { return finds_hold_under(step.offset(at, by)); });
  }
  if (!is_held) return cells;
  for (const Index at : cells) scratch.held.set(at);
  return {};
}

}  // namespace sandlot
