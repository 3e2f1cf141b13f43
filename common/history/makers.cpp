#include "common/history/makers.hpp"

#include "common/state/new_cell.hpp"

namespace sandlot {

Author Makers::author_of(Tag tag) const {
  const auto found = authors.find(mixtures.stroke_of(tag));
  return found == authors.end() ? Author{} : found->second;
}

std::optional<TaggedCell> Makers::remains_of(const World& world, TaggedCell cell) const {
  const Mixture* mixture = mixtures.find(cell.tag);
  if (mixture == nullptr) return stands(cell.tag) ? std::optional(cell) : std::nullopt;
  const auto& [own, other, product, touch] = *mixture;
  if (stands(own.tag) && stands(other.tag)) return cell;

  const Ingredient left = stands(own.tag) ? own : other;
  if (!stands(left.tag)) return std::nullopt;
  // A product that has become something else since cannot be taken apart.
  if (cell.cell.material != product) {
    return stands(own.tag) ? std::optional(TaggedCell{cell.at, own.tag, cell.cell, cell.bond})
                           : std::nullopt;
  }
  if (left.material == Material::empty) return std::nullopt;
  Luck luck = Dice(world.tick(), world.seed()).luck(cell.at, Purpose::paint);
  const Point place = world.layout().point(cell.at);
  return TaggedCell{cell.at, left.tag, painted_cell(world.rules(), left.material, place, 0, luck),
                    cell.bond};
}

}  // namespace sandlot
