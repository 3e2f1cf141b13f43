#include "common/sync/stage.hpp"

namespace sandlot {
namespace {

constexpr Tag just_poured = UINT32_MAX;
constexpr int max_rise_cells = 32;

bool is_in_the_way(const World& room, Index at, Material grain) {
  const Material there = backdrop_at(room, at).material;
  return there != Material::empty && !room.rules().sinks_through(grain, there);
}

}  // namespace

bool pours(const Ruleset& rules, Brush brush) {
  return brush.action == Action::paint && brush.material != Material::empty &&
         rules.has(brush.material) && !rules.is_solid(brush.material);
}

bool pours(const Ruleset& rules, const Command& command) {
  const auto* stroke = std::get_if<Stroke>(&command);
  return stroke != nullptr && pours(rules, stroke->brush);
}

Stage::Stage(const World& room)
    : simulation_(World(room.rules(), room.size(), room.seed())), backdrop_(room.size()) {
  world().keep_tags();
}

void Stage::restart(const World& room, TickState ticks, std::optional<HeldBrush> held,
                    std::span<const Index> cells) {
  while (!grains_.empty()) remove(grains_.size() - 1);
  vacated_.clear();
  std::vector<HeldBrush> brushes;
  if (held && pours(room.rules(), held->brush)) brushes = {*held};
  simulation_.resume_at(ticks, room.tick(), brushes);
  for (const Index at : cells) {
    add(at, room.cell(at));
    grains_.back().twin = at;
  }
}

void Stage::apply(PlayerId player, const Command& command, const World& room) {
  if (pours(room.rules(), command) || controls_the_room(command)) {
    world().writes().clear();
    world().tags().set_pen(just_poured);
    simulation_.apply(player, command);
    const size_t known = grains_.size();
    find_grains(room);
    for (Grain& grain : grains().subspan(known)) grain.born = tick() + 1;
  } else if (traits_of(command).hold != Hold::unchanged) {
    // The brush has been lifted, or now lays something that is no grain.
    simulation_.apply(player, Lift{});
  }
}

void Stage::advance(const Simulation& room) {
  for (const Grain& grain : grains_) {
    if (grain.at != nowhere) backdrop_.cover(world().layout().point(grain.at));
  }
  for (const auto& [player, brush, at] : simulation_.held_brushes()) {
    const int radius = brush.radius;
    backdrop_.cover(Rect{at.x - radius, at.y - radius, at.x + radius + 1, at.y + radius + 1});
  }
  backdrop_.refresh(world(), room.world());
  simulation_.copy_weather_from(room);
  world().writes().clear();
  world().tags().set_pen(just_poured);
  simulation_.advance();
  find_grains(room.world());
}

void Stage::remove(size_t number) {
  if (const Index at = grains_[number].at; at != nowhere) {
    if (world().state(at).fall == 0) vacated_.emplace_back(at, world().material(at));
    world().put(at, {});
  }
  grains_[number] = grains_.back();
  grains_.pop_back();
  if (number < grains_.size() && grains_[number].at != nowhere) {
    world().tags().set(grains_[number].at, static_cast<Tag>(number + 1));
  }
}

void Stage::make_way(const World& room) {
  for (size_t number = 0; number < grains_.size(); ++number) {
    const Index at = grains_[number].at;
    if (at == nowhere || !is_in_the_way(room, at, world().material(at))) continue;
    const Cell cell = world().cell(at);
    world().put(at, {});
    put(number, place_for(at, cell, room), cell);
  }
  vacated_.clear();
}

// A heap in the room grows into the one on the stage. If a buried grain goes where another has just
// been removed, the heap keeps its outline.
Index Stage::place_for(Index at, Cell cell, const World& room) {
  const auto is_free = [&](Index place) {
    return !has_grain(world(), place) && !is_in_the_way(room, place, cell.material);
  };
  while (cell.state.fall == 0 && !vacated_.empty()) {
    const auto [place, material] = vacated_.back();
    vacated_.pop_back();
    if (material == cell.material && is_free(place)) return place;
  }
  for (int rise = 0; rise < max_rise_cells && !room.rules().is_solid(room.material(at)); ++rise) {
    at -= room.stride();
    if (is_free(at)) return at;
  }
  return nowhere;
}

void Stage::put(size_t number, Index at, Cell cell) {
  grains_[number].at = at;
  if (at == nowhere) return;
  world().put(at, cell);
  world().tags().set(at, static_cast<Tag>(number + 1));
}

void Stage::add(Index at, Cell cell) {
  grains_.push_back({.material = cell.material, .shade = cell.state.shade, .born = tick()});
  grains_.back().place_at(tick()) = at;
  put(grains_.size() - 1, at, cell);
}

// Follows the tags to where the grains are now, and takes in those that have just been poured.
void Stage::find_grains(const World& room) {
  World& stage = world();
  for (size_t number = 0; number < grains_.size(); ++number) {
    Index& at = grains_[number].at;
    if (stage.material(at) == Material::empty || stage.tag(at) != number + 1) at = nowhere;
  }
  stage.writes().cells().for_each_strip([&](Strip strip, uint64_t cells) {
    for_each_bit(cells, [&](int bit) {
      const Index at = first_cell(strip) + bit;
      if (stage.material(at) == Material::empty) return;
      const Tag tag = stage.tag(at);
      if (tag == just_poured && backdrop_at(room, at).material == Material::empty) {
        return add(at, stage.cell(at));
      }
      if (tag != 0 && tag <= grains_.size()) {
        Index& known = grains_[tag - 1].at;
        if (known == nowhere) known = at;
        if (known == at) return;
      }
      // What is left is backdrop, or something that a grain has given off.
      stage.tags().set(at, 0);
      if (!backdrop_.covers(stage.layout().point(at))) stage.put(at, {});
    });
  });
  for (Grain& grain : grains_) grain.place_at(tick()) = grain.at;
}

}  // namespace sandlot
