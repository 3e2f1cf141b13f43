#include "common/state/mixtures.hpp"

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
  const bool was_solvent = source != nullptr && source->own.material == solvent;
  const Tag dissolved = was_solvent ? source->other.tag : stroke_of(world.tag(from));
  const Tag own = stroke_of(world.tag(to));
  if (dissolved != own)
    world.tags().set(to, tag_for({{own, solvent}, {dissolved}, world.material(to)}));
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
}

Tag Mixtures::tag_for(const Mixture& mixture) {
  if (const auto found = tags_.find(mixture); found != tags_.end()) return found->second;
  const Tag tag = by_tag_.empty() ? first_tag : by_tag_.rbegin()->first + 1;
  add(tag, mixture);
  return tag;
}

}  // namespace sandlot
