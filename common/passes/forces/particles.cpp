#include "common/passes/forces/particles.hpp"

#include "common/base/rotation.hpp"
#include "common/passes/blasts/blast.hpp"
#include "common/passes/finding.hpp"
#include "common/passes/reactions/react.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// One that has found no empty cell in so many is lost.
constexpr int max_flight_cells = 200;
constexpr int lit_sensor_ticks = 6;

class Flier {
 public:
  Flier(const StepContext& step, Index from, Cell cell, Luck& luck)
      : step_(step), luck_(luck), cell_(cell), at_(from) {
    const Point way{cell.state.drift, cell.state.fall};
    way != Point{} ? head(way) : scatter();
  }

  void fly() {
    const int faces_per_length = std::abs(way_.x) + std::abs(way_.y);
    int left = luck_.divide(spec().flight.speed * faces_per_length, max_speed);
    for (int cells = 0; cells < max_flight_cells; ++cells, --left) {
      if (left <= 0 && step_.world.material(at_) == Material::empty) return land();
      step_.spend(1);
      const Point face = next_face();
      const Index next = step_.offset(at_, face);
      if (!react_with(next)) return;
      if (passes(next)) {
        at_ = next;
      } else if (bounces_off(next)) {
        reflect(face);
      } else {
        return be_absorbed_by(next);
      }
    }
  }

 private:
  const MaterialSpec& spec() const { return step_.rules.spec(cell_.material); }

  void head(Point way) {
    const int length = std::max(length_of({8 * way.x, 8 * way.y}), 1);
    const auto scaled = [&](int part) {
      return (16 * max_speed * part + (part < 0 ? -length : length)) / (2 * length);
    };
    way_ = {scaled(way.x), scaled(way.y)};
    error_ = luck_.below(std::abs(way_.x) + std::abs(way_.y));
  }
  void scatter() {
    const Point way = Rotation(luck_.below(full_turn / 2) - full_turn / 4)({100, 0});
    head({way.x * luck_.side(), way.y});
  }

  // It goes a face at a time, so that it cannot slip through a corner.
  Point next_face() {
    error_ += std::abs(way_.x);
    if (error_ < std::abs(way_.x) + std::abs(way_.y)) return {0, way_.y < 0 ? -1 : 1};
    error_ -= std::abs(way_.x) + std::abs(way_.y);
    return {way_.x < 0 ? -1 : 1, 0};
  }

  bool passes(Index at) const {
    const MaterialSpec& s = step_.spec(at);
    const Passes passed = spec().flight.passes;
    return s.phase <= Phase::gas ||
           (s.strength != unbreakable &&
            (passed == Passes::matter ||
             (passed == Passes::clear &&
              (s.phase == Phase::liquid || s.opacity <= max_clear_opacity))));
  }
  bool is_light() const { return spec().flight.passes == Passes::clear; }
  bool bounces_off(Index at) {
    return (is_light() && step_.spec(at).behaviour == Behaviour::mirror) ||
           luck_.chance(spec().flight.bounces);
  }

  // The slope of a surface is that of its cells near the spot.
  void reflect(Point face) {
    Point inward;
    for (Point by{0, -3}; by.y <= 3; ++by.y) {
      for (by.x = -3; by.x <= 3; ++by.x) {
        if (!passes(step_.offset(at_, by))) inward = inward + by;
      }
    }
    step_.spend(effort_of_a_change);
    if (inward.x * way_.x + inward.y * way_.y <= 0) inward = face;
    const int along = 8 * (inward.x * way_.x + inward.y * way_.y);
    const int square = inward.x * inward.x + inward.y * inward.y;
    head({4 * way_.x - along * inward.x / square, 4 * way_.y - along * inward.y / square});
  }

  void be_absorbed_by(Index at) const {
    if (is_light() && step_.spec(at).behaviour == Behaviour::light_sensor)
      return step_.set_life(
          at, (step_.world.state(at).life & ~timer_bits) | lit_sensor_ticks * timer_unit);
    warm(step_, at, spec().flight.warms);
  }

  // Returns whether it flies on.
  bool react_with(Index at) {
    const Reaction* r = step_.rules.reaction_between(cell_.material, step_.world.material(at));
    if (r == nullptr || step_.spec(at).strength == unbreakable || !luck_.chance(r->odds) ||
        !holds_at(step_, r->when, at))
      return true;
    step_.spend(effort_of_a_change);
    if (step_.mixtures != nullptr)
      step_.mixtures->note_change(step_.world, at, at, {Cause::touch, r->actor.id, r->with.id});
    emit(step_, *r, at);
    if (r->with_into.id != r->with.id) step_.become(at, r->with_into.id, luck_);
    warm(step_, at, r->warms);
    if (r->blast > 0) {
      if (step_.world.material(at) != Material::empty && step_.spec(at).strength != unbreakable)
        detonate(step_, at, r->blast);
      return false;
    }
    if (r->into.id == r->actor.id || !luck_.chance(r->spent)) return true;
    cell_ = step_.made(at_, r->into.id, luck_);
    if (spec().flight.speed > 0) {
      scatter();
      return true;
    }
    if (step_.world.material(at_) == Material::empty) step_.grow(at_, cell_);
    return false;
  }

  void land() {
    cell_.state = cell_.state.at_speeds(way_.x, way_.y);
    step_.grow(at_, cell_);
  }

  const StepContext& step_;
  Luck& luck_;
  Cell cell_;
  Index at_;
  Point way_;  // whose length is max_speed
  int error_ = 0;
};

}  // namespace

void fly_particles(const StepContext& step, bool everywhere) {
  std::vector<Index> waiting =
      waiting_cells_of(step.world, step.rules.sets().particles, everywhere);
  start_anywhere(step, waiting);
  for (const Index at : waiting) {
    if (step.has_moved(at)) continue;
    step.end_turn(at);
    if (step.is_spent()) continue;
    const Cell cell = step.world.cell(at);
    Luck luck = step.dice.luck(at, Purpose::sideways);
    step.act_as(at);
    step.world.put(at, {});
    Flier(step, at, cell, luck).fly();
  }
  // The list grows as it is read. What is left when the tick has done enough is lost.
  std::vector<Emission>& emissions = step.handoffs.emissions;
  step.handoffs.effort = 0;
  for (size_t i = 0; i < emissions.size() && !step.is_spent(); ++i) {
    const auto [from, particle] = emissions[i];
    Luck luck(scramble(step.dice.question(from, Purpose::sideways) +
                       scramble(static_cast<uint32_t>(i) + 1)));
    step.act_as(from);
    const Cell cell = new_cell(step.rules, particle, luck);
    Flier(step, from, cell, luck).fly();
  }
  emissions.clear();
}

}  // namespace sandlot
