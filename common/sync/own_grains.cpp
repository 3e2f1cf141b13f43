#include "common/sync/own_grains.hpp"

namespace sandlot {
namespace {

constexpr Tick max_grain_age_ticks = 10 * ticks_per_second;
// A twin is looked for as far from its trail as it can stray in so many ticks, at most.
constexpr Tick max_stray_ticks = 3;

// The nearest place to `expected` that is `wanted`. A falling grain keeps to its column if it can.
template <class Wanted>
Index search_near(Index expected, int stride, int ticks, Wanted wanted) {
  for (int x = 0; x <= 2 * ticks; x = x > 0 ? -x : 1 - x) {
    for (int y = 0; y <= max_cells_per_tick * ticks; y = y > 0 ? -y : 1 - y) {
      if (const Index at = expected + x - y * stride; wanted(at)) return at;
    }
  }
  return nowhere;
}

}  // namespace

void OwnGrains::start(const Prediction& room, std::optional<Material> material) {
  const World& world = room.simulation().world();
  std::vector<Index> falling;
  world.waking().stirred().for_each_strip([&](Strip strip, uint64_t cells) {
    for_each_bit(cells, [&](int bit) {
      const Index at = first_cell(strip) + bit;
      if (world.material(at) == material && way_down(world, at)) falling.push_back(at);
    });
  });
  if (falling.size() > max_own_grains / 2) falling.clear();
  restart(room, falling);
}

void OwnGrains::restart(const Prediction& room, std::span<const Index> cells) {
  followed_ = room.point();
  stage_.restart(room.simulation().world(), followed_.ticks, followed_.held, cells);
  inputs_applied_ = followed_.inputs_applied;
  stale_ = false;
}

void OwnGrains::show(Prediction& room, const Outbox& outbox, PlayerId me, Tick tick) {
  World& world = room.simulation().world();
  const TickState now = room.point().ticks;
  stage_.take_fences_of(room.simulation());
  if (now.tick < followed_.ticks.tick || now.tick > stage_.tick() + max_lead_ticks) {
    restart(room, {});
  }
  stale_ = stale_ || inputs_applied_ < outbox.applied() || tick < stage_.tick() ||
           now.paused != followed_.ticks.paused;
  if (stage_.tick() < now.tick) run_to(now.tick, room.simulation(), outbox, me);

  find_twins(world, now.tick);
  hand_over(world, now.tick, now.paused);
  followed_ = room.point();
  if (stale_) {
    std::vector<Index> twins;
    for (const Grain& grain : stage_.grains()) {
      if (grain.twin != nowhere) twins.push_back(grain.twin);
    }
    restart(room, twins);
  }
  hide_twins(world);
  stage_.make_way(world);
  run_to(tick, room.simulation(), outbox, me);
  lay_grains(world);
}

void OwnGrains::run_to(Tick tick, const Simulation& room, const Outbox& outbox, PlayerId me) {
  inputs_applied_ = std::max(inputs_applied_, outbox.applied());
  while (true) {
    const Input* next = outbox.find(inputs_applied_);
    if (next != nullptr && next->tick <= stage_.tick()) {
      stage_.apply(me, next->command, room.world());
      ++inputs_applied_;
    } else if (stage_.tick() >= tick) {
      return;
    } else if (stage_.is_idle()) {
      stage_.skip_to(next != nullptr ? std::min(next->tick, tick) : tick);
    } else {
      stage_.advance(room);
      count_.add(stage_.simulation());
    }
  }
}

// Those that are just where they should be go first, so that no stray takes another's twin. A grain
// that the room poured at another tick than we did has another shade, so then any shade will do.
void OwnGrains::find_twins(const World& room, Tick tick) {
  const int stray_ticks =
      static_cast<int>(std::clamp<Tick>(tick - followed_.ticks.tick, 1, max_stray_ticks));
  const auto match = [&](int ticks, bool any_shade) {
    for (Grain& grain : stage_.grains()) {
      const Index trail = grain.born <= tick ? grain.place_at(tick) : nowhere;
      if (trail == nowhere || grain.twin != nowhere) continue;
      grain.twin = search_near(trail + grain.offset, room.stride(), ticks, [&](Index at) {
        return at > 0 && at < room.layout().padded_cells() && room.material(at) == grain.material &&
               (any_shade || room.state(at).shade == grain.shade) && !twins_.test(at);
      });
      if (grain.twin == nowhere) continue;
      twins_.set(grain.twin);
      grain.offset = grain.twin - trail;
    }
  };
  twins_.clear();
  for (Grain& grain : stage_.grains()) grain.twin = nowhere;
  match(0, false);
  match(stray_ticks, false);
  if (stale_) match(stray_ticks, true);
}

void OwnGrains::hand_over(const World& room, Tick tick, bool paused) {
  const Ruleset& rules = room.rules();
  const auto stays_ahead = [&](const Grain& grain) {
    if (grain.born > tick) return true;
    if (grain.twin == nowhere || paused || tick - grain.born > max_grain_age_ticks) return false;
    if (rules.is_gas(grain.material) || way_down(room, grain.twin, &twins_)) return true;
    // On the ground, only one that has been foreseen exactly is worth following to its rest.
    const Index over = grain.twin - room.stride();
    return grain.offset == 0 && grain.at != grain.twin &&
           (rules.is_airy(room.material(over)) || twins_.test(over));
  };
  for (size_t number = stage_.grains().size(); number-- > 0;) {
    const Grain& grain = stage_.grains()[number];
    if (stays_ahead(grain)) continue;
    if (grain.twin != nowhere) twins_.remove(grain.twin);
    stage_.remove(number);
  }
}

// A twin that is sinking leaves liquid in its place, and any other leaves air.
void OwnGrains::hide_twins(World& room) {
  const Ruleset& rules = room.rules();
  std::vector<std::pair<Index, Cell>> fillings;
  for (const Grain& grain : stage_.grains()) {
    if (grain.twin == nowhere) continue;
    const bool covered = !rules.is_airy(room.material(grain.twin - room.stride()));
    const std::optional<Index> fluid = covered ? way_down(room, grain.twin, &twins_) : std::nullopt;
    const bool sinking = fluid && rules.is_liquid(room.material(*fluid));
    fillings.emplace_back(grain.twin, sinking ? room.cell(*fluid) : Cell{});
  }
  for (const auto& [at, cell] : fillings) overlay_.put(room, at, cell);
}

// A grain steps aside for another's that is passing through its place.
void OwnGrains::lay_grains(World& room) {
  const Ruleset& rules = room.rules();
  for (const Grain& grain : stage_.grains()) {
    if (grain.at == nowhere) continue;
    const Cell cell = stage_.simulation().world().cell(grain.at);
    for (const int by : {0, -room.stride(), room.stride(), -1, 1}) {
      const Material there = room.material(grain.at + by);
      if (!rules.is_airy(there) && !(by == 0 && rules.sinks_through(cell.material, there) &&
                                     backdrop_at(room, grain.at).material == there)) {
        continue;
      }
      overlay_.put(room, grain.at + by, cell);
      break;
    }
  }
}

}  // namespace sandlot
