#include "common/passes/heat/heat_pass.hpp"

#include <cstdlib>

#include "common/passes/finding.hpp"
#include "common/passes/heat/melting.hpp"
#include "common/passes/heat/phase_change.hpp"
#include "common/passes/reactions/fire.hpp"
#include "common/state/bulk_writer.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

void stencil_cell_by_cell(const World& world, const HeatTables& /*tables*/, bool shave,
                          WarmedStrip& out) {
  const Ruleset& rules = world.rules();
  const auto conductivity = [&](Index at) { return rules.spec(world.material(at)).conductivity; };
  out.peaks = out.changed = out.warm = 0;
  out.suspects = ~uint64_t{0};
  for (int bit = 0; bit < strip_cells; ++bit) {
    const Index at = first_cell(out.strip) + bit;
    const int heat = world.heat(at);
    const int sign = (heat > 0 ? 1 : 0) - (heat < 0 ? 1 : 0);
    int flow = rules.is_airy(world.material(at)) ? -heat * airy_loss - sign * airy_least_loss : 0;
    bool peak = heat != 0;
    for (const Index next : {at - 1, at + 1, at - world.stride(), at + world.stride()}) {
      const int across = (world.heat(next) - heat) * std::min(conductivity(at), conductivity(next));
      flow += across;
      if (across * sign > 0) peak = false;
    }
    int after = heat + (flow < 0 ? -1 : 1) * ((std::abs(flow) + 512) >> 10);
    if (peak && shave && after * sign > 0) after -= sign * (1 + (std::abs(after) >> shave_shift));
    out.heats[bit] = static_cast<Heat>(after);
    if (peak) out.peaks |= bit_of(at);
    if (after != heat) out.changed |= bit_of(at);
    if (after != 0) out.warm |= bit_of(at);
  }
}

// The transition that `heat` is past, if any.
const Transition* transition_at(const MaterialSpec& s, Heat heat) {
  if (s.heated.into && heat > from_celsius(s.heated.celsius)) return &s.heated;
  if (s.cooled.into && heat < from_celsius(s.cooled.celsius)) return &s.cooled;
  return nullptr;
}

// Latent heat without a counter: the heat past the threshold is removed, and the chance of changing
// is that heat over the latent heat. Unless it is far past, only a surface changes, so ice melts
// and lava crusts from the outside in.
bool changes_phase(const StepContext& step, Index at, const Transition& transition, Heat heat) {
  const int excess = std::abs(heat - from_celsius(transition.celsius));
  const int latent = transition.latent * heat_per_degree;
  const bool inside = std::all_of(faces.begin(), faces.end(), [&](Point face) {
    return step.world.material(step.offset(at, face)) == step.world.material(at);
  });
  if (inside && excess * 4 < latent) return false;
  return step.dice.luck(at, Purpose::heat).below(latent) < excess;
}

}  // namespace

void HeatPass::run(const StepContext& step, bool everywhere) {
  everywhere ? warm_everywhere(step) : warm_awake(step);
  finish(step);
}

void HeatPass::warm_everywhere(const StepContext& step) {
  const Layout& layout = step.world.layout();
  for (int y = 0; y < layout.height(); ++y) {
    for (int column = 0; column < layout.columns(); ++column) {
      warm(step, layout.strip(column, y), stencil_cell_by_cell);
    }
  }
}

void HeatPass::warm_awake(const StepContext& step) {
  World& world = step.world;
  const Bitmap& heated = world.heated();
  const Rect rows = heated.rows();
  if (!rows.empty()) tables_.narrow_to(world);
  for (int y = std::max(rows.top - 1, 0);
       !rows.empty() && y <= std::min(rows.bottom, world.size().height - 1); ++y) {
    const uint64_t disturbed =
        world.waking().stirred().columns_near(y) | world.waking().heat_stirred().columns_near(y);
    for_each_bit(disturbed & heated.columns_near(y), [&](int column) {
      const Strip strip = world.layout().strip(column, y);
      const uint64_t cells = world.waking().stirred().cells_near(strip) |
                             world.waking().heat_stirred().cells_near(strip);
      if ((cells & heated.cells_near(strip)) != 0) warm(step, strip, vector_stencil_);
    });
  }
}

void HeatPass::release_scratch(Rest /*rest*/) {
  std::exchange(strips_, {});
  std::exchange(changes_, {});
  std::exchange(melting_, {});
}

void HeatPass::warm(const StepContext& step, Strip strip, HeatStencil stencil) {
  const World& world = step.world;
  if (used_ == strips_.size()) strips_.emplace_back();
  WarmedStrip& out = strips_[used_++];
  out.strip = strip;
  stencil(world, tables_, world.tick() % shave_interval_ticks == 0, out);

  for_each_bit(out.suspects, [&](int bit) {
    const Index at = first_cell(strip) + bit;
    const MaterialSpec& s = step.spec(at);
    Heat& heat = out.heats[bit];
    if (s.holds_heat && !is_switched_off(s, world.state(at))) {
      heat = from_celsius(s.celsius);
      out.peaks &= ~bit_of(at);
    } else if (s.fuel.celsius > 0 && heat > from_celsius(s.fuel.celsius) &&
               has_air_to_catch(step, at)) {
      changes_.emplace_back(at, nullptr);
      return;
    } else if (const Transition* transition = transition_at(s, heat)) {
      if (changes_phase(step, at, *transition, heat))
        changes_.emplace_back(at, transition);
      else if (transition == &s.heated && is_melting(step.rules, s))
        melting_.push_back(at);
      heat = from_celsius(transition->celsius);
      out.peaks |= bit_of(at);
    } else {
      return;
    }
    out.warm |= bit_of(at);
    out.changed = (out.changed & ~bit_of(at)) | (heat != world.heat(at) ? bit_of(at) : 0);
  });
}

void HeatPass::finish(const StepContext& step) {
  World& world = step.world;
  world.waking().heat_stirred().clear();
  for (size_t i = 0; i < used_; ++i) {
    const WarmedStrip& out = strips_[i];
    BulkWriter(world).put_heats(out.strip, out.heats.data(), out.changed, out.warm | out.peaks);
    // A peak decays, or changes phase by chance, even if nothing near it changes.
    if (out.peaks != 0) world.waking().heat_stirred().add(out.strip, out.peaks);
  }
  used_ = 0;

  for (const Index at : melting_) {
    const Transition& melts = step.spec(at).heated;
    // The last roll of these dice has failed, so this one skips it.
    Luck luck = step.dice.luck(at, Purpose::heat);
    const int latent = melts.latent * heat_per_degree;
    luck.below(latent);
    if (luck.below(latent) < draw_heat_from_melt(step, at)) changes_.emplace_back(at, &melts);
  }
  melting_.clear();

  if (std::ssize(changes_) > step.rules.tuning().effort_per_pass / effort_of_a_change)
    start_anywhere(step, changes_);
  for (const auto& [at, transition] : changes_) {
    if (step.has_moved(at)) continue;  // an earlier change has taken its place
    if (step.is_spent()) {
      world.waking().heat_stirred().set(at);
      continue;
    }
    step.act_as(at);
    Luck luck = step.dice.luck(at, Purpose::react);
    if (transition != nullptr) {
      if (step.mixtures != nullptr)
        step.mixtures->note_change(world, at,
                                   transition == &step.spec(at).heated ? Cause::heat : Cause::cold);
      step.spend(effort_of_a_change);
      change_phase(step, at, *transition, luck);
    } else {
      ignite(step, at, luck);
    }
  }
  changes_.clear();
}

}  // namespace sandlot
