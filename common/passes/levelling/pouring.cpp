#include "common/passes/levelling/pouring.hpp"

#include <algorithm>

namespace sandlot {
namespace {

constexpr int max_nozzle_cells = 6;
constexpr int min_pipe_rows = 8;
constexpr int min_jet_head = 5;
constexpr int max_drowning_rows = 5;
constexpr int max_spout_rows = 96;
constexpr int ripple_cells = 8;
constexpr int min_spray_speed = 10;

// Torricelli's speed, v² = 5h, with losses that make it v² = 3h, so that no fountain refills its
// own tank.
int speed_under(int head) {
  int speed = 0;
  while (speed < max_speed && (speed + 1) * (speed + 1) <= head * 3) ++speed;
  return speed;
}

// How fast each part of a body's outline moves. It is quickest where the head is greatest, and
// still half-way down, so a wall of water leans over into a slope and the slope tilts to level.
class Rates {
 public:
  Rates(const StepContext& step, int greatest_head, Luck luck)
      : step_(step),
        greatest_head_(greatest_head),
        speed_(speed_under(greatest_head)),
        rounding_(luck.below(whole)) {}

  // Whether a level stretch rises or sinks by a cell. Neighbours share one roll, so that the
  // surface moves in ripples and not in specks.
  bool shifts(Index at, int head) const {
    const Index ripple = (at + static_cast<int>(step_.world.tick() % ripple_cells)) / ripple_cells;
    return step_.dice.luck(ripple, Purpose::ripple).chance(fraction(speed_ + 2, 44) * share(head));
  }
  int cells_withdrawn(int head) const { return cells(share(head).value); }
  // The lowest rows outrun the rest, which draws the slope out into a tongue.
  int cells_advanced(int head) const {
    const Odds s = share(head);
    return cells(s.value * 2 / 3 + (s * s * s).value * 2);
  }

 private:
  static constexpr int whole = 2048;

  Odds share(int head) const { return fraction(head, greatest_head_); }
  // A row cannot pass the one that carries it, so all rows round the same way in a tick.
  int cells(uint32_t share) const {
    return ((speed_ + 4) * static_cast<int>(share >> 8) + rounding_) / whole;
  }

  const StepContext& step_;
  int greatest_head_;
  int speed_;
  int rounding_;
};

int rows_between(const World& world, Index upper, Index lower) {
  return lower / world.stride() - upper / world.stride();
}

// Hands out a body's cells, highest first, each donor giving as many as the rates allow.
class Supply {
 public:
  Supply(const StepContext& step, const Rates& rates, Material material,
         std::span<const Donor> donors)
      : step_(step), rates_(rates), material_(material), waiting_(donors) {}

  // How far above `to` the next cell lies; 0 or less if there is none.
  int head_over(Index to) {
    while (quota_ == 0 || !can_give(next_.at)) {
      if (waiting_.empty()) return 0;
      const int head = rows_between(step_.world, waiting_.front().at, to);
      if (head <= 0) return 0;
      next_ = waiting_.front();
      waiting_ = waiting_.subspan(1);
      quota_ = next_.side == 0 ? int{rates_.shifts(next_.at, head)} : rates_.cells_withdrawn(head);
      // Nothing holds a peak up, so a heavy pour spreads as fast as it lands.
      if (head > 2) quota_ = std::max(quota_, next_.peak);
      // The first donor always gives. A narrow tube has only one, and would otherwise wait on
      // chance at both ends.
      if (!has_given_) quota_ = std::max(quota_, 1);
    }
    return rows_between(step_.world, next_.at, to);
  }

  Index take() {
    has_given_ = true;
    --quota_;
    return std::exchange(next_.at, next_.at - next_.side);
  }

 private:
  bool can_give(Index at) const {
    const World& world = step_.world;
    const Index over = step_.above(at);
    return world.material(at) == material_ && (next_.lender != 0 || !world.state(at).moving()) &&
           (world.material(over) != material_ || world.state(over).moving());
  }

  const StepContext& step_;
  const Rates& rates_;
  Material material_;
  std::span<const Donor> waiting_;
  Donor next_;
  int quota_ = 0;
  bool has_given_ = false;
};

int greatest_head(const World& world, const Survey& survey) {
  int head = 1;
  for (const auto* donors : {&survey.open_donors, &survey.covered_donors}) {
    if (donors->empty()) continue;
    head = std::max(head, rows_between(world, donors->front().at, survey.openings.front().at));
  }
  return head;
}

State thrown(State state, Point speed) {
  state.drift = clamp_speed(speed.x);
  state.fall = clamp_speed(speed.y);
  return state;
}

// One body's flow in one tick.
class Pouring {
 public:
  Pouring(const StepContext& step, const Survey& survey)
      : step_(step),
        world_(step.world),
        material_(survey.material),
        sealed_from_gas_(survey.sealed_from_gas),
        rates_(step, greatest_head(step.world, survey),
               step.dice.luck(survey.openings.front().at, Purpose::row)),
        open_(step, rates_, material_, survey.open_donors),
        covered_(step, rates_, material_, survey.covered_donors) {}

  // Returns false once there is nothing left to give from higher up.
  bool fill(const Opening& opening) {
    const int head = std::max(open_.head_over(opening.at), covered_.head_over(opening.at));
    if (head <= 0) return false;
    Luck luck = step_.dice.luck(opening.at, Purpose::pressure);
    if (!luck.chance(step_.rules.spec(material_).flow)) return true;
    if (opening.side == 0) {
      well_up(opening, head, luck);
    } else if (head >= min_jet_head && drowns_nozzle(opening)) {
      return true;  // well_up() will throw this liquid off the nozzle
    } else if (is_spout(opening)) {
      spout(opening, head, luck);
    } else {
      spread(opening, head, luck);
    }
    return true;
  }

 private:
  // Moves the highest cell that can go to `to` there, and returns whether there was one.
  bool pour(Index to, Index lift_to, Point speed) {
    if (!step_.rules.yields_to(world_.material(to), material_)) return false;
    if (sealed_from_gas_ && step_.rules.is_gas(world_.material(to))) return false;
    const int open_head = open_.head_over(to);
    const int covered_head = covered_.head_over(to);
    const bool displaces_liquid = !step_.is_airy(to);
    const bool from_covered = displaces_liquid ? lift_to == 0 : covered_head > open_head;
    if ((from_covered ? covered_head : open_head) <= 0) return false;

    if (displaces_liquid && !from_covered) {
      if (!step_.is_airy(lift_to) ||
          (sealed_from_gas_ && world_.material(lift_to) != Material::empty))
        return false;
      world_.move(to, lift_to, world_.state(to));
    }
    const Index from = (from_covered ? covered_ : open_).take();
    world_.move(from, to, thrown(world_.state(from), speed));
    return true;
  }

  // Whether `at` is in the mouth of a narrow upright pipe.
  bool in_nozzle(Index at) const {
    if (world_.material(at) != material_) return false;
    for (const int side : {-1, 1}) {
      Index rim = at;
      for (int i = 0; i < max_nozzle_cells && world_.material(rim) == material_; ++i) rim += side;
      if (!step_.is_solid(rim) || step_.is_solid(step_.above(rim))) {
        return false;
      }
    }
    return true;
  }

  // Whether the face of the body here stands on the lip of a ledge or a hole: going down, the
  // liquid ends before there is anything in front of it to spread on.
  bool is_spout(const Opening& opening) const {
    for (int down = 1; down <= max_spout_rows; ++down) {
      const Index front = step_.offset(opening.at, {0, down});
      const bool passing = world_.material(front) == material_ && world_.state(front).moving();
      if (!passing && !step_.rules.yields_to(world_.material(front), material_)) return false;
      if (!step_.is_fluid(step_.offset(opening.end, {0, down}))) return true;
    }
    return false;
  }

  void spout(const Opening& opening, int head, Luck& luck) {
    const int speed = speed_under(head);
    if (!luck.chance(fraction(speed + 2, 10))) return;
    const int drift = opening.side * luck.between(speed / 3, speed / 2);
    pour(opening.at, opening.lift_to, {drift, 0});
  }

  // Fanned out, so that little of a jet falls back on its nozzle.
  static Point jet(int head, Luck& luck) {
    const int side = luck.side();
    return {side * luck.between(2, 5), -speed_under(head)};
  }

  // The mouth of a pipe that `at` lies on, with only a few cells of the liquid between; or 0.
  Index nozzle_under(Index at) const {
    for (int rows = 0; rows < max_drowning_rows && world_.material(at) == material_; ++rows) {
      at = step_.below(at);
      // A pit in the floor is no pipe.
      if (in_nozzle(at))
        return world_.material(step_.offset(at, {0, min_pipe_rows})) == material_ ? at : 0;
    }
    return 0;
  }

  // Whether this is the side of what has fallen back on a nozzle, or on its rim.
  bool drowns_nozzle(const Opening& opening) const {
    if (!step_.is_airy(step_.above(opening.end))) return false;
    for (int inwards = 0; inwards < 3; ++inwards) {
      if (nozzle_under(opening.end - inwards * opening.side) != 0) return true;
    }
    return false;
  }

  void well_up(const Opening& opening, int head, Luck& luck) {
    const Index top = step_.below(opening.at);
    const bool pressed = head >= min_jet_head && step_.is_airy(opening.at);
    if (pressed && in_nozzle(top)) {
      pour(opening.at, 0, jet(head, luck));
    } else if (const Index mouth = pressed ? nozzle_under(top) : 0; mouth != 0) {
      for (Index at = top; at != mouth; at = step_.below(at)) {
        world_.put_state(at, thrown(world_.state(at), jet(head, luck)));
      }
    } else if (rates_.shifts(opening.at, head)) {
      pour(opening.at, opening.lift_to, {});
    }
  }

  // Runs out along whatever will carry it, and never leaves air underneath.
  void spread(const Opening& opening, int head, Luck& luck) {
    Index at = opening.at;
    for (int cells = rates_.cells_advanced(head); cells > 0; --cells, at += opening.side) {
      if (step_.rules.yields_to(world_.material(step_.below(at)), material_)) return;
      const Point speed = spray(at, opening.side, head, luck);
      if (!pour(at, at == opening.at ? opening.lift_to : 0, speed) || speed.y != 0) return;
    }
  }

  // A fast front throws off drops, and leaps up whatever it runs into.
  Point spray(Index at, int side, int head, Luck& luck) const {
    const int speed = speed_under(head);
    if (speed < min_spray_speed || world_.material(at) != Material::empty) return {};
    const bool hits = !step_.is_fluid(at + side);
    if (!luck.chance(step_.rules.spec(material_).bounce * (hits ? always : one_in(24)))) return {};
    const int across = hits ? -luck.between(0, 4) : luck.between(speed / 3, speed * 2 / 3);
    return {side * across, -luck.between(3, hits ? speed : speed / 2)};
  }

  const StepContext& step_;
  World& world_;
  Material material_;
  bool sealed_from_gas_;
  Rates rates_;
  Supply open_;
  Supply covered_;
};

void run_off(const StepContext& step, Material material, const Opening& end) {
  World& world = step.world;
  if (step.has_moved(end.at) || !step.is_airy(end.at + end.side)) return;
  if (!step.dice.luck(end.at, Purpose::pressure).chance(step.rules.spec(material).flow)) return;
  world.move(end.at, end.at + end.side, world.state(end.at));
}

// The body holds back what falls through it. Otherwise a drain would bore a shaft to the surface.
void hold_back(World& world, Run shaft) {
  for (Index at = shaft.first; at <= shaft.last; ++at) {
    State state = world.state(at);
    state.fall = 0;
    world.put_state(at, state);
  }
}

}  // namespace

void pour_body(const StepContext& step, const Survey& survey) {
  for (const Run shaft : survey.shafts) hold_back(step.world, shaft);
  for (const Opening& end : survey.run_offs) run_off(step, survey.material, end);
  if (survey.openings.empty()) return;
  Pouring flow(step, survey);
  for (const Opening& opening : survey.openings) {
    if (!flow.fill(opening)) break;
  }
}

}  // namespace sandlot
