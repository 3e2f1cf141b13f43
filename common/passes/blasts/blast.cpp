// A blast casts rays. Each loses force with distance and with what it passes, and stops at a solid
// that is stronger than the force that it has left. All rays see the world as it was before, so no
// direction is favoured, and they go one face at a time, so none slips through a corner.
//
// Under rules with air it also leaves a great pressure, which does the rest of its work.
#include "common/passes/blasts/blast.hpp"

#include <cstdlib>
#include <optional>

#include "common/passes/blasts/charge.hpp"
#include "common/passes/blasts/plume.hpp"
#include "common/passes/finding.hpp"
#include "common/passes/reactions/fire.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// No blast is stronger at any one place than one of this radius is at its middle.
constexpr int max_radius = 56;
// Under rules with craters a greater charge goes on growing, more slowly, up to this.
constexpr int max_crater_radius = 400;
// Under those rules, an explosive whose single cell has this radius is a high one, and not a powder
// that burns fast.
constexpr int least_high_explosive = 10;
// A fireball reaches half as far as its blast, up to this. One that is wider than the second has no
// more cells of flame than that.
constexpr int widest_fireball = 90;
constexpr int fullest_fireball = 32;
// The force that a ray loses in one cell of air.
constexpr int per_cell = 8;
// Under rules with air, the blasts of one tick cover no more than eight of the largest would.
constexpr int max_work_per_tick = 8 * max_radius * max_radius;
// What a cell of explosive adds to the air, for each square of its radius.
constexpr int pressure_per_square = 24;

// The greatest force that any ray brings to each cell around a centre.
class Rays {
 public:
  // `loss(material, force)` is what a ray loses in passing a cell, or nothing if it stops before
  // it.
  template <class Loss>
  Rays(const StepContext& step, Index centre, int radius, Loss loss)
      : radius_(radius), side_(2 * radius + 1), forces_(static_cast<size_t>(side_) * side_) {
    for (int along = -radius; along <= radius; ++along) {
      for (const int edge : {-radius, radius}) {
        cast(step, centre, {along, edge}, true, loss);
        cast(step, centre, {edge, along}, false, loss);
      }
    }
    force({}) = radius * per_cell;
  }

  // Calls `visit(offset, force)` for each cell that was reached.
  template <class Visit>
  void for_each(Visit visit) {
    for (Point p{0, -radius_}; p.y <= radius_; ++p.y) {
      for (p.x = -radius_; p.x <= radius_; ++p.x) {
        if (force(p) > 0) visit(p, force(p));
      }
    }
  }

 private:
  int& force(Point p) { return forces_[(p.y + radius_) * side_ + p.x + radius_]; }

  template <class Loss>
  void cast(const StepContext& step, Index centre, Point to, bool ties_go_across, Loss loss) {
    const Point total{std::abs(to.x), std::abs(to.y)};
    const int faces_crossed = total.x + total.y;
    const int length = square_root((to.x * to.x + to.y * to.y) * per_cell * per_cell);
    int lost = 0;
    Point gone;
    for (int i = 1; i <= faces_crossed; ++i) {
      const int lean = (2 * gone.y + 1) * total.x - (2 * gone.x + 1) * total.y;
      ++(lean > 0 || (lean == 0 && ties_go_across) ? gone.x : gone.y);
      const Point p{to.x < 0 ? -gone.x : gone.x, to.y < 0 ? -gone.y : gone.y};
      const int left = radius_ * per_cell - length * i / faces_crossed - lost;
      if (left <= 0) return;
      const std::optional<int> more = loss(step.world.material(step.offset(centre, p)), left);
      if (!more) return;
      lost += *more;
      force(p) = std::max(force(p), left);
    }
  }

  int radius_;
  int side_;
  std::vector<int> forces_;
};

std::optional<int> loss_in(const StepContext& step, Material material, int force) {
  const MaterialSpec& s = step.rules.spec(material);
  if (s.fuel.blast > 0) return 3 * per_cell;
  if (!step.rules.is_solid(material)) return step.rules.is_airy(material) ? 0 : per_cell / 4;
  if (s.strength == unbreakable || std::min(force, max_radius * per_cell) <= s.strength * per_cell)
    return std::nullopt;
  return per_cell / 4 + s.strength / 2;
}

// Merges the explosive near the centre into this blast, so that a charge makes a few large blasts
// and not thousands of small ones. Returns how many cells it took.
int gather_charge(const StepContext& step, const Blast& blast) {
  const auto passes = [&](Material m, int) {
    return m == blast.material || step.rules.is_airy(m) ? std::optional(0) : std::nullopt;
  };
  int cells = 0;
  Rays(step, blast.at, blast.radius / 3 + 2, passes).for_each([&](Point by, int) {
    const Index at = step.offset(blast.at, by);
    if (step.world.material(at) != blast.material) return;
    step.replace(at, {});
    ++cells;
  });
  return cells;
}

// A cell is thrown outwards, and a `heavy` one upwards too, as if the ground reflected the blast.
State thrown(State state, Point by, int speed, bool heavy, Luck& luck) {
  const int distance = std::max(square_root(by.x * by.x + by.y * by.y), 1);
  speed = std::min(speed, max_speed) * luck.between(5, 10) / 10;
  const int down = by.y * speed / distance;
  state.drift = clamp_speed(by.x * speed / distance + luck.between(-1, 1));
  state.fall = clamp_speed(heavy ? -std::abs(down) * 2 / 3 - speed / 2 : down);
  return state;
}

// Ground leaves a crater as if from a point under the blast: upwards in the middle, and on a slant
// at the rim. Little goes straight up, to fall back in.
State dug_out(State state, Point by, int reach, int radius, Luck& luck) {
  // What lies under the blast is packed more than it is thrown.
  const int speed =
      std::clamp(4 + reach - 2 * std::max(by.y, 0), 0, max_speed) * luck.between(7, 10) / 10;
  const int side = by.x == 0 ? luck.side() : by.x < 0 ? -1 : 1;
  const int lean = std::min(std::abs(by.x) * 24 / radius + luck.between(0, 4), 10);
  return state.at_speeds(side * speed * lean / 18, -speed);
}

void hit(const StepContext& step, Index at, Point by, int force, int radius) {
  Cell cell = step.world.cell(at);
  const MaterialSpec& s = step.rules.spec(cell.material);
  Luck luck = step.dice.luck(at, Purpose::blast);
  const int reach = force / per_cell;
  const int fireball = std::min(radius / 2, widest_fireball);
  const bool in_fireball = force * 2 > std::max(radius, 2 * (radius - widest_fireball)) * per_cell;

  if (s.fuel.blast > 0) return prime(step, at);
  if (step.rules.is_fuel(cell.material) && in_fireball && luck.chance(one_in(2))) {
    cell =
        step.made(at, step.rules.is_solid(s.fuel.into.id) ? step.named.fire : s.fuel.into.id, luck);
  } else if (step.rules.sets().timber.contains(cell.material) && radius > max_radius &&
             reach < s.strength + 4 && luck.chance(one_in(3))) {
    // The ruins are left burning.
    return step.replace(at, step.made(at, s.fuel.into.id, luck));
  } else if (step.rules.is_solid(cell.material)) {
    const Material debris = luck.chance(one_in(2)) ? s.debris.id : Material::empty;
    cell = stained_as(step.rules, new_cell(step.rules, debris, luck), cell);
  }
  const int thinning = std::max(fireball * fireball / (fullest_fireball * fullest_fireball), 1);
  if (cell.material == Material::empty && in_fireball && luck.chance(percent(70 / thinning))) {
    cell = new_cell(
        step.rules,
        luck.chance(one_in(step.air == nullptr ? 8 : 3)) ? step.named.smoke : step.named.fire,
        luck);
  }
  if (cell.material != Material::empty) {
    const bool heavy = step.rules.is_loose(cell.material);
    cell.state = heavy && step.rules.features().craters
                     ? dug_out(cell.state, by, reach, radius, luck)
                     : thrown(cell.state, by, heavy ? 4 + reach : 2 + radius / 4, heavy, luck);
  }
  if (cell != step.world.cell(at)) step.replace(at, cell);
}

// Returns its radius.
int set_off(const StepContext& step, const Blast& blast) {
  step.act_as(blast.at);
  const bool is_lump = step.rules.features().craters && blast.radius >= least_high_explosive &&
                       step.spec(blast.at).fuel.blast > 0;
  const Charge charge =
      is_lump ? take_lump(step, blast) : Charge{blast.at, gather_charge(step, blast)};
  const int cells = charge.cells;
  const int square = blast.radius * blast.radius;
  const int unlimited = square_root(square * (11 + cells) / 12);
  const int radius =
      is_lump ? std::min({unlimited, (3 * unlimited + max_radius) / 4, max_crater_radius})
              : std::min(unlimited, max_radius);
  step.handoffs.detonations.push_back({charge.middle, cells * square});
  const auto loss = [&](Material material, int force) { return loss_in(step, material, force); };
  // A charge that is too great for max_radius makes more pressure instead, spread over all that its
  // rays reach.
  const bool great = radius >= max_radius;
  // A lump's is spread over a wider fireball than that of several small blasts would be.
  const int quarters = great ? 24 : is_lump ? 5 : 4;
  const int64_t pressure = int64_t{cells} * square * pressure_per_square * quarters / 4;
  const size_t first_puff = step.handoffs.puffs.size();
  Rays(step, charge.middle, radius, loss).for_each([&](Point by, int force) {
    const Index at = step.offset(charge.middle, by);
    hit(step, at, by, force, radius);
    const bool sampled = by.x % 2 == 0 && by.y % 2 == 0 && (great || force * 2 > radius * per_cell);
    if (step.air != nullptr && sampled && step.is_airy(at))
      step.handoffs.puffs.push_back({.at = at, .sudden = true});
  });
  const std::span puffs = std::span(step.handoffs.puffs).subspan(first_puff);
  for (Puff& puff : puffs)
    puff.pressure =
        static_cast<int>(std::min<int64_t>(pressure / std::ssize(puffs), INT32_MAX / 4));
  if (step.cushions != nullptr) throw_plume(step, charge.middle, radius);
  return radius;
}

}  // namespace

void set_off_blasts(const StepContext& step, bool /*everywhere*/) {
  std::vector<Blast>& blasts = step.handoffs.blasts;
  if (blasts.empty()) return;
  int work_left = INT32_MAX;
  if (step.air != nullptr) {
    work_left = max_work_per_tick;
    start_anywhere(step, blasts);
  }
  for (const Blast& blast : blasts) {
    if (step.world.material(blast.at) != blast.material)
      continue;  // an earlier blast has absorbed it
    if (work_left > 0) {
      const int radius = set_off(step, blast);
      if (step.air != nullptr) work_left -= radius * radius;
    } else if (step.spec(blast.at).fuel.blast > 0) {
      prime(step, blast.at);
    }
  }
  blasts.clear();
}

}  // namespace sandlot
