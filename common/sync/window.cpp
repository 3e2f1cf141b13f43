#include "common/sync/window.hpp"

#include <set>

namespace sandlot {
namespace {

using Depth = Cutout::Depth;

// The pen's tag, until each cell is given one of its own.
constexpr Tag just_poured = 1;
// As far as a cell can go in a tick, and then be touched from.
constexpr int margin_cells = max_cells_per_tick + 4;
// A patch is shown until the room has had so long to settle there, or for as long as grains run
// out.
constexpr Tick patch_life_ticks = 15;
// How much further a twin may have strayed since it was last found.
constexpr Point max_jostle{3, 2 * max_cells_per_tick};

}  // namespace

bool pours(const Ruleset& rules, const Command& command) {
  const auto* stroke = std::get_if<Stroke>(&command);
  return stroke != nullptr && stroke->brush.tool() == Tool::brush &&
         rules.has(stroke->brush.material) && !rules.is_solid(stroke->brush.material);
}

Window::Window(Links links)
    : links_(links),
      cutout_(links.room.world()),
      own_(world().layout()),
      twins_(own_),
      patched_(own_) {}

Window::Work Window::work() {
  const Simulation& room = links_.room;
  Work work;
  std::set<Tick> running;
  for (const auto& [found, stray] : find_twins(room)) {
    Place place = *found;
    Grain grain = grains_[place.grain];
    grain.stray = stray;
    if (grain.is_over || !is_off_the_ground(room.world(), place.at + stray)) continue;
    if (!is_off_the_ground(room.world(), place.at)) place.at += std::exchange(grain.stray, 0);
    if (work.grains.empty() || work.grains.back().second.since != grain.since)
      running.insert(grain.since);
    work.grains.emplace_back(place, grain);
  }
  for (const auto& [tick, area] : patches_) {
    if (tick < room.tick() && (tick >= room.tick() - patch_life_ticks || running.contains(tick)))
      work.patches.emplace_back(tick, area);
  }
  return work;
}

void Window::restart(PlayerId me, const Work& work, const Fences& fences) {
  const Simulation& room = links_.room;
  const HeldBrush* held = room.held_brush_of(me_ = me);
  cutout_.restart(room, held != nullptr ? std::vector{*held} : std::vector<HeldBrush>(),
                  work.piece);
  cutout_.simulation().fences() = fences;
  inputs_applied_ = links_.outbox.applied();
  missed_input_ = false;
  grains_.resize(just_poured + 1);
  patches_.clear();
  patched_.clear();
  for (const Patch& patch : work.patches) add_patch(patch);
  for (const auto& [place, grain] : work.grains) adopt(place.at, place.cell, grain);
  if (const Piece* piece = room.pieces().find(piece_ = work.piece)) {
    for (const Index at : *piece->places)
      adopt(at, room.world().cell(at), {tick() + longest_fall_ticks});
    auto& pieces = cutout_.simulation().part<Pieces>();
    const PieceId id = pieces.add(*piece).id;
    for (const Grip& grip : room.pieces().grips()) {
      if (grip.piece == piece_) pieces.grips().push_back({grip.player, id, grip.held, grip.hand});
    }
  }
  find_grains();
  trails_ = {{tick(), places_}};
}

void Window::adopt(Index at, Cell cell, Grain grain) {
  world().put(at, cell);
  world().tags().set(at, static_cast<Tag>(grains_.size()));
  grains_.push_back(grain);
  own_.set(at);
}

void Window::add_patch(const Patch& patch) {
  cutout_.take_in(patch.second.grown(margin_cells), Depth::whole, links_.room);
  for_each_strip_in(world().layout(), patches_.emplace_back(patch).second,
                    [&](Strip strip, uint64_t cells) { patched_.add(strip, cells); });
}

void Window::run_to(Tick tick) {
  Simulation& simulation = cutout_.simulation();
  missed_input_ = missed_input_ || inputs_applied_ < links_.outbox.applied();
  inputs_applied_ = std::max(inputs_applied_, links_.outbox.applied());
  trails_.erase(trails_.begin(), trails_.lower_bound(links_.room.tick()));
  while (true) {
    const Input* next = links_.outbox.find(inputs_applied_);
    const HeldBrush* held = simulation.held_brush_of(me_);
    if (next != nullptr && next->tick <= simulation.tick()) {
      apply(next->command);
      ++inputs_applied_;
    } else if (simulation.tick() >= tick) {
      return;
    } else if (held == nullptr && places_.empty() && patches_.empty()) {
      simulation.skip_to(next != nullptr ? std::min(next->tick, tick) : tick);
    } else {
      own_.for_each_strip([&](Strip strip, uint64_t cells) {
        cutout_.take_in(box_around(world().layout(), strip, cells).grown(margin_cells),
                        piece_ != 0 ? Depth::whole : Depth::surface, links_.room);
      });
      if (held != nullptr) prepare_for(Stroke{held->brush, held->at, held->at});
      cutout_.advance(links_.room);
      links_.count.add(simulation);
      find_grains();
      trails_[simulation.tick()] = places_;
    }
  }
}

// Takes in the ground that a stroke or a stir will touch, and sets the pen for what it pours.
void Window::prepare_for(const Command& command) {
  const Rect reach = reach_of(command).grown(margin_cells);
  cutout_.take_in(reach, Depth::surface, links_.room);
  if (is<Stir>(command) || tools_of(command).contains(Tool::erase)) add_patch({tick(), reach});
  world().tags().set_pen(pours(world().rules(), command) ? just_poured : 0);
}

// Any other work is painted on the world that is shown, and waits there for the room.
void Window::apply(const Command& command) {
  const auto* handle = std::get_if<Handle>(&command);
  const bool is_swept = is<Stroke>(command) || is<Stir>(command);
  if (is_swept) prepare_for(command);
  if (is_swept || controls_the_room(command) ||
      (handle != nullptr && handle->handling <= Handling::let_go)) {
    cutout_.simulation().apply(me_, command);
  } else if (ends_hold(command)) {
    cutout_.simulation().apply(me_, Lift{});
  }
  find_grains();
}

// What takes to the air in a patch becomes a grain, and one that is over or falls into a pool or
// on a moving piece is left to the room.
void Window::find_grains() {
  World& world = this->world();
  own_.add(world.writes().cells());
  cutout_.simulation().cells().changes();
  places_.clear();
  own_.for_each_strip([&](Strip strip, uint64_t cells) {
    own_.assign(strip, 0);
    for_each_bit(cells, [&](int bit) {
      const Index at = first_cell(strip) + bit;
      if (world.material(at) == Material::empty) return;
      const bool is_loose = world.rules().is_loose(world.material(at));
      const bool is_spent =
          world.tag(at) > just_poured && grains_[world.tag(at)].is_over && is_in_the_air(world, at);
      if (is_spent || (is_loose && cutout_.is_in_something_absent(at, links_.room.world())))
        return world.put(at, {});
      if (world.tag(at) == just_poured) adopt(at, world.cell(at), {tick()});
      if (world.tag(at) == 0 && is_loose && patched_.test(at) && is_in_the_air(world, at)) {
        const auto is_its = [&](const Patch& patch) {
          return patch.second.contains(world.layout().point(at));
        };
        adopt(at, world.cell(at),
              {std::find_if(patches_.rbegin(), patches_.rend(), is_its)->first});
      }
      if (world.tag(at) == 0) return;
      own_.set(at);
      places_.push_back({at, world.tag(at), world.cell(at)});
    });
  });
}

// Brings each grain's `stray` and `is_over` up to the tick of `room`, and gives the places
// then that have a twin. Those that are just where they should be go first, so that no stray takes
// another's twin.
std::vector<Window::Match> Window::find_twins(const Simulation& room) {
  const World& world = room.world();
  const auto trail = trails_.find(room.tick());
  twins_.clear();
  std::vector<Match> matches;
  if (trail == trails_.end()) return matches;
  const auto take = [&](const Place& place, Index stray) {
    const Index at = place.at + stray;
    if (at < 0 || at >= world.layout().padded_cells() ||
        world.material(at) != place.cell.material || twins_.test(at))
      return false;
    // On the ground, only one that has been foreseen exactly is worth following to its rest.
    const bool is_as_foreseen =
        stray == 0 && world.state(at) == place.cell.state &&
        (place.cell.state.moving() || world.rules().is_powder(place.cell.material));
    if (!is_as_foreseen && !is_off_the_ground(world, at)) return false;
    twins_.set(at);
    grains_[place.grain].stray = stray;
    matches.emplace_back(&place, stray);
    return true;
  };
  std::vector<const Place*> strays;
  for (const Place& place : trail->second) {
    Grain& grain = grains_[place.grain];
    if (!world.rules().is_solid(place.cell.material) && !grain.is_over && !take(place, grain.stray))
      strays.push_back(&place);
  }
  const auto outward = [](int by) { return by > 0 ? -by : 1 - by; };
  for (const Place* place : strays) {
    Grain& grain = grains_[place->grain];
    grain.is_over = true;
    for (int x = 0; x <= max_jostle.x && grain.is_over; x = outward(x)) {
      for (int y = 0; y <= max_jostle.y && grain.is_over; y = outward(y))
        grain.is_over = !take(*place, grain.stray + x - y * world.stride());
    }
  }
  return matches;
}

void Window::lay_over(Simulation& shown, Tick life) {
  World& room = shown.world();
  for (Grain& grain : grains_) grain.is_over = grain.is_over || shown.tick() - grain.since > life;
  find_twins(shown);
  twins_.for_each_strip([&](Strip strip, uint64_t cells) {
    for_each_bit(cells, [&](int bit) { room.put(first_cell(strip) + bit, {}); });
  });
  if (const Piece* piece = shown.pieces().find(piece_)) {
    for (const Index at : *piece->places)
      room.put(at, room.rules().is_liquid(world().material(at)) ? world().cell(at) : Cell{});
  }
  lay_patches(room);
  std::for_each(places_.rbegin(), places_.rend(),
                [&](const Place& place) { lay_grain(room, place); });
}

// Solids and what others have in the air stay as the room has them.
void Window::lay_patches(World& shown) {
  const Ruleset& rules = shown.rules();
  patched_.for_each_strip([&](Strip strip, uint64_t cells) {
    for_each_bit(cells, [&](int bit) {
      const Index at = first_cell(strip) + bit;
      const Material ahead = world().material(at);
      if (ahead == shown.material(at) || rules.is_solid(ahead) ||
          rules.is_solid(shown.material(at)))
        return;
      if (!rules.is_airy(ahead) || !is_in_the_air(shown, at)) shown.put(at, world().cell(at));
    });
  });
}

// Call it from the bottom up, and after lay_patches().
void Window::lay_grain(World& shown, const Place& place) {
  const Ruleset& rules = shown.rules();
  const auto& [at, grain, cell] = place;
  const Material there = shown.material(at);
  if (grains_[grain].is_over || (patched_.test(at) && there == cell.material)) return;
  // A drop that lies on a wave of another time would hang in the air.
  if (!cell.state.moving() && rules.is_liquid(cell.material) && !is_in_the_air(world(), at) &&
      rules.is_airy(shown.material(at + shown.stride())))
    return;
  if (rules.is_solid(there)) return;
  if (rules.is_airy(there) || rules.is_solid(cell.material)) return shown.put(at, cell);
  // It steps aside for a grain of the room's.
  for (const int by : {-shown.stride(), shown.stride(), -1, 1, -2 * shown.stride()}) {
    if (rules.is_airy(shown.material(at + by))) return shown.put(at + by, cell);
  }
  if (rules.sinks_through(cell.material, there)) shown.put(at, cell);
}

}  // namespace sandlot
