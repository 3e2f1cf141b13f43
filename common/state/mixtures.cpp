#include "common/state/mixtures.hpp"

#include "common/state/new_cell.hpp"

namespace sandlot {

const Mixture* Mixtures::find(Tag tag) const {
  if (tag < first_tag) return nullptr;
  const auto found = by_tag_.find(tag);
  return found == by_tag_.end() ? nullptr : &found->second;
}

Tag Mixtures::stroke_of(Tag tag) const {
  const Mixture* mixture = find(tag);
  return mixture == nullptr ? tag : mixture->own.tag;
}

void Mixtures::note_reaction(World& world, Index a, Material a_was, Index b, Material b_was) {
  const Ingredient first{stroke_of(world.tag(a)), a_was};
  const Ingredient second{stroke_of(world.tag(b)), b_was};
  if (first.tag == second.tag || a_was == Material::empty || b_was == Material::empty) return;
  // An undo should not light a fire again, so what is short-lived is never brought back.
  const auto lasts = [&](Material material) {
    return material != Material::empty && world.rules().spec(material).lifetime.ticks == 0;
  };
  const auto mix = [&](Index at, Ingredient own, Index other_at, Ingredient other) {
    const Material product = world.material(at);
    if (product == own.material || !lasts(own.material) || !lasts(product)) return;
    const bool used_up = world.material(other_at) == Material::empty && lasts(other.material);
    if (!used_up) other.material = Material::empty;
    world.tags().set(at, tag_for({own, other, product}));
  };
  mix(a, first, b, second);
  mix(b, second, a, first);
}

void Mixtures::note_thinning(World& world, Index from, Index to, Material solvent) {
  const Mixture* source = find(world.tag(from));
  const bool was_solvent =
      source != nullptr && source->touch == Touch::none && source->own.material == solvent;
  const Tag dissolved = was_solvent ? source->other.tag : stroke_of(world.tag(from));
  const Tag own = stroke_of(world.tag(to));
  if (dissolved != own)
    world.tags().set(to, tag_for({{own, solvent}, {dissolved}, world.material(to)}));
}

bool Mixtures::mark(World& world, Index at, Material was, Tag stroke, Touch touch) {
  const Mixture* before = find(world.tag(at));
  const Tag own = stroke_of(world.tag(at));
  if (own == stroke || (before != nullptr && before->is_mark_of(stroke))) return false;
  world.tags().set(at, tag_for({{own, was}, {stroke}, Material::empty, touch}));
  return true;
}

// Climbs to the hottest cell, and gives the latest stroke that has a mark on the way. 0 if there is
// none, or if the top is hot by its nature, as a heater or lava is. For cold the signs are turned.
Tag Mixtures::source_of_heat(const World& world, Index at, Touch touch) const {
  constexpr int max_climb_cells = 96;
  const int sign = touch == Touch::heat ? 1 : -1;
  const auto marker_at = [&](Index place) {
    const Mixture* mark =
        world.material(place) != Material::empty ? find(world.tag(place)) : nullptr;
    return mark != nullptr && mark->touch == touch ? mark->other.tag : 0;
  };
  Tag stroke = 0;
  for (int left = max_climb_cells; left > 0; --left) {
    Index top = at;
    for (const int by : {0, world.stride(), -1, 1, -world.stride()}) {
      const Index next = at + by;
      if (sign * world.heat(next) < sign * world.heat(at) ||
          world.rules().spec(world.material(next)).conductivity == 0)
        continue;
      stroke = std::max(stroke, marker_at(next));
      if (sign * world.heat(next) > sign * world.heat(top)) top = next;
    }
    if (std::exchange(at, top) == top) break;
  }
  const MaterialSpec& s = world.rules().spec(world.material(at));
  const int natural = sign * from_celsius(s.celsius);
  const bool is_natural =
      s.holds_heat || (natural > 0 && sign * world.heat(at) <= natural && marker_at(at) == 0);
  return is_natural ? 0 : stroke;
}

void Mixtures::note_phase_change(World& world, Index at, Touch touch) {
  if (!has_marks_of_heat_) return;
  Reached before{at, world.tag(at), world.cell(at)};
  const Material material = before.cell.material;
  const Tag stroke = source_of_heat(world, at, touch);
  if (stroke != 0 && mark(world, at, material, stroke, touch)) {
    before.cell.heat =
        heat_for(world.rules(), material, from_celsius(world.rules().spec(material).celsius));
    reached_[stroke].push_back(before);
  }
  const Mixture* now = find(world.tag(at));
  if (now != nullptr && now->touch != Touch::none) world.tags().set_pen(now->other.tag);
}

void Mixtures::note_change(const World& world, Index at, Index other, Change change) {
  constexpr size_t max_sightings = 256;
  Sighting sighting{0, change};
  for (const Index cell : {at, other}) {
    const Tag tag = world.material(cell) != Material::empty ? world.tag(cell) : 0;
    const Mixture* mixture = find(tag);
    sighting.stroke = std::max(
        sighting.stroke, mixture != nullptr ? std::max(mixture->own.tag, mixture->other.tag) : tag);
  }
  const uint32_t hash =
      scramble(sighting.stroke * 65536 + id_of(change.material) * 256 + id_of(change.with));
  Sighting& recent = recent_sightings_[hash % recent_sightings_.size()];
  if (recent != sighting && sightings_.size() < max_sightings)
    sightings_.push_back(recent = sighting);
}

void Mixtures::note_change(const World& world, Index at, Cause cause) {
  const int sign = cause == Cause::cold ? -1 : 1;
  Index source = at;
  for (const int by : {world.stride(), -1, 1, -world.stride()}) {
    if (sign * world.heat(at + by) > sign * world.heat(source)) source = at + by;
  }
  note_change(world, at, source, {cause, world.material(at)});
}

bool Mixtures::note_heating(World& world, Index at) {
  const Mixture heated{{stroke_of(world.tag(at))}, {world.tags().pen()}};
  const Mixture* before = find(world.tag(at));
  if (heated.own.tag == world.tags().pen() || (before != nullptr && *before == heated))
    return false;
  world.tags().set(at, tag_for(heated));
  return true;
}

void Mixtures::add(Tag tag, const Mixture& mixture) {
  by_tag_[tag] = mixture;
  tags_[mixture] = tag;
  has_marks_of_heat_ =
      has_marks_of_heat_ || mixture.touch == Touch::heat || mixture.touch == Touch::cold;
}

Tag Mixtures::tag_for(const Mixture& mixture) {
  if (const auto found = tags_.find(mixture); found != tags_.end()) return found->second;
  const Tag tag = by_tag_.empty() ? first_tag : by_tag_.rbegin()->first + 1;
  add(tag, mixture);
  return tag;
}

}  // namespace sandlot
