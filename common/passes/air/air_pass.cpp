#include "common/passes/air/air_pass.hpp"

#include "common/passes/air/bursts.hpp"
#include "common/passes/air/sources.hpp"

namespace sandlot {
namespace {

// How many rows of blocks a change can reach in one tick.
constexpr int air_reach = 2;
constexpr Tick leak_interval_ticks = 4;

bool is_still_and_cold(const StepContext& step) {
  const World& world = step.world;
  const MaterialSets& sets = step.rules.sets();
  return step.handoffs.puffs.empty() && step.climate.wind == 0 && !step.air->filled().any() &&
         step.air->asleep() && !world.heated().any() && !world.holds_any(sets.fans) &&
         !world.holds_any(sets.pumps);
}

// A steady wind comes in at one side of the world and leaves at the other. The blocks there stay at
// the room's pressure. Air comes in at the wind's speed, and goes out at its own.
template <class Visit>
void for_both_sides(const BlockLayout& layout, Visit visit) {
  for (int y = 0; y < layout.cells().height; y += block_side) {
    visit(layout.block_at({0, y}), layout.block_at({layout.cells().width - 1, y}));
  }
}

void draft_tiles(const AirStencil& stencil, const BlockLayout& layout, const TileSet& active) {
  int16_t* excess = stencil.air[Air::excess];
  int16_t* pushed = stencil.draft->pushed_right.data();
  if (stencil.wind != 0) {
    for_both_sides(layout,
                   [=](BlockIndex left, BlockIndex right) { excess[left] = excess[right] = 0; });
  }
  for (int y = 0; y < layout.rows(); ++y) {
    for_each_bit(active.row_near(y, 1), [&](int x) { push_air(stencil, layout.first_of({x, y})); });
  }
  if (stencil.wind != 0) {
    for_both_sides(layout, [=](BlockIndex left, BlockIndex right) {
      const auto wind = static_cast<int16_t>(stencil.wind);
      pushed[left - 1] = pushed[left] > 0 ? std::max<int16_t>(wind, 0) : pushed[left];
      pushed[right] = pushed[right - 1] < 0 ? std::min<int16_t>(wind, 0) : pushed[right - 1];
    });
  }
  active.for_each([&](Point tile) { draft_air(stencil, layout.first_of(tile)); });
  if (stencil.wind != 0)
    for_both_sides(layout, [=](BlockIndex left, BlockIndex) { pushed[left - 1] = 0; });
}

}  // namespace

AirPass::Scratch::Scratch(const BlockLayout& layout)
    : columns(layout.columns()),
      passages(layout),
      seeds(layout),
      was_lively(layout),
      active(layout),
      windy_tiles(layout),
      windy(static_cast<size_t>(layout.columns()) * layout.rows()) {
  for (Plane<int16_t>* plane :
       {&draft.pushed_right, &draft.pushed_down, &draft.rightward, &draft.downward, &draft.warmth,
        &draft.flux_right, &draft.flux_down}) {
    plane->resize(layout.padded_blocks());
  }
}

void AirPass::run(const StepContext& step, bool everywhere) {
  World& world = step.world;
  Air& air = *step.air;
  step.handoffs.air = this;
  if (air.is_held() || (!everywhere && is_still_and_cold(step))) {
    if (scratch_) {
      scratch_->passages.forget();
      scratch_->windy_tiles.clear();
      scratch_->windy_rows = {};
    }
    return;
  }
  if (!scratch_) scratch_ = std::make_unique<Scratch>(air.layout());
  Passages& passages = scratch_->passages;
  if (everywhere) passages.forget();
  const TileSet& changed = passages.notice_changes(world);
  passages.find_sources(world);
  release_puffs(step);
  choose_tiles(step, changed, everywhere || step.climate.wind != 0);
  passages.survey_around(world, scratch_->active);

  // From here on, a tile is lively only if this tick changes it.
  scratch_->was_lively = air.lively();
  air.lively().clear();
  passages.sources().for_each([&](Point tile) {
    for (const AirDrive& drive : passages.drives(tile)) run_drive(step, drive, passages.ways());
  });
  for_each_bit(scratch_->active.row(0), [&](int x) {
    vent_to_sky(air, {x, 0}, passages.open_cells(world, {x, 0}));
  });
  advance(step);
  burst_walls(step, passages);
}

void AirPass::choose_tiles(const StepContext& step, const TileSet& changed, bool everywhere) {
  const Air& air = *step.air;
  Scratch& scratch = *scratch_;
  for (int y = 0; y < scratch.seeds.rows(); ++y) {
    const uint64_t disturbed =
        changed.row(y) == 0 ? 0 : changed.row(y) & air.filled().row_near(y, 1);
    scratch.seeds.set_row(y, air.lively().row(y) | scratch.passages.sources().row(y) | disturbed);
  }
  for (int y = 0; y < scratch.seeds.rows(); ++y) {
    const uint64_t active = everywhere ? ~uint64_t{0} : scratch.seeds.row_near(y, air_reach);
    for_each_bit(scratch.active.row(y) & ~active, [&](int x) {
      AirDraft& draft = scratch.draft;
      for (Plane<int16_t>* plane :
           {&draft.rightward, &draft.downward, &draft.flux_right, &draft.flux_down}) {
        std::fill_n(&(*plane)[air.layout().first_of({x, y})], tile_blocks, 0);
      }
    });
    scratch.active.set_row(y, active);
  }
}

void AirPass::advance(const StepContext& step) {
  World& world = step.world;
  Air& air = *step.air;
  Scratch& scratch = *scratch_;
  scratch.windy_tiles.clear();
  scratch.windy_rows = {};
  if (!scratch.active.any()) return;
  const BlockLayout& layout = air.layout();
  AirStencil stencil{.ways = &scratch.passages.ways(),
                     .draft = &scratch.draft,
                     .stride = layout.stride(),
                     .wind = step.climate.wind * speed_per_wind,
                     .gravity = step.climate.gravity,
                     .leaks = world.tick() % leak_interval_ticks == 0};
  for (const Air::Field field : Air::fields) stencil.air[field] = air.plane(field);

  draft_tiles(stencil, layout, scratch.active);

  const bool has_liquid = world.holds_any(step.rules.sets().liquids);
  scratch.active.for_each([&](Point tile) {
    const AirOutcome outcome = commit_air(stencil, layout.first_of(tile));
    const bool lively = outcome.lively || air.lively().contains(tile);
    if (has_liquid && outcome.pressed && (lively || scratch.was_lively.contains(tile))) {
      wake_liquid(world, tile);
    }
    air.filled().set(tile, outcome.filled);
    air.lively().set(tile, lively);
    air.strained().set(tile, outcome.strained);
    if (outcome.windy == 0) return;
    scratch.windy_tiles.add(tile);
    const Rect rows{0, tile.y * block_side, world.size().width, (tile.y + 1) * block_side};
    scratch.windy_rows = scratch.windy_rows.united(rows.within(world.size()));
    scratch.windy[tile.y * scratch.columns + tile.x] = {cells_of(outcome.windy),
                                                        scratch.passages.open_cells(world, tile)};
  });
}

}  // namespace sandlot
