#include "common/characters/ground.hpp"

#include "common/passes/finding.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

constexpr int grains_in_a_ceiling = 4;
constexpr int scalding_celsius = 300;
// Of 100 points of health, in each tick.
constexpr int harm_of_a_black_hole = 50;
constexpr int harm_of_melt = 8;
constexpr int harm_of_acid = 3;
constexpr int harm_of_fire = 2;
constexpr int nearby_cells = 24;
// A place that is chosen for its safety is so far from harm, since fire spreads.
constexpr int safe_margin_cells = 16;

}  // namespace

bool Ground::is_greenery(const Cell& cell) const {
  if (cell.material == rules_.named().wood) return (cell.state.life & living_wood) != 0;
  return rules_.spec(cell.material).category == Category::life &&
         rules_.sets().structural.contains(cell.material);
}

bool Ground::is_firm(Point p) const {
  const Cell there = cell(p);
  return rules_.sets().firm.contains(there.material) && !is_greenery(there);
}

bool Ground::blocks(Point p) const {
  const Cell there = cell(p);
  if (rules_.is_airy(there.material)) return false;
  return rules_.is_powder(there.material) ? !there.state.moving() : is_firm(p);
}

bool Ground::any_firm_in(Rect area) const {
  return any_point_in(area, [&](Point p) { return is_firm(p); });
}

bool Ground::any_blocks_in(Rect area) const {
  return any_point_in(area, [&](Point p) { return blocks(p); });
}

bool Ground::is_ceiling(Rect row) const {
  return any_point_in(row, [&](Point p) {
    const Rect over{p.x, p.y - grains_in_a_ceiling + 1, p.x + 1, p.y + 1};
    return is_firm(p) || !any_point_in(over, [&](Point grain) { return !blocks(grain); });
  });
}

bool Ground::has_grip_in(Rect area) const {
  return any_point_in(area.within(world_.size()), [&](Point p) {
    return blocks(p) && !(spec(p).brittle && spec(p).opacity < 100);
  });
}

int Ground::harm_of(const Cell& cell) const {
  const MaterialSpec& s = rules_.spec(cell.material);
  if (s.behaviour == Behaviour::drain && s.pull.strength > 0 &&
      s.pull.acts_on(rules_.named().body) && !is_switched_off(s, cell.state))
    return harm_of_a_black_hole;
  const bool is_hot = cell.heat > from_celsius(scalding_celsius);
  if (s.phase == Phase::liquid && is_hot && !s.lifetime.ticks) return harm_of_melt;
  // An acid is whatever liquid eats wood.
  if (s.phase == Phase::liquid && rules_.reaction_between(cell.material, rules_.named().wood))
    return harm_of_acid;
  const bool burns =
      s.ignites || s.behaviour == Behaviour::beam || (is_hot && s.phase > Phase::gas);
  return burns ? harm_of_fire : 0;
}

Contacts Ground::contacts_at(Point feet) const {
  Contacts found;
  const Rect box = box_on(feet);
  uint32_t wet_rows = 0;
  for_each_point_in(box.grown(1).within(world_.size()), [&](Point p) {
    const Material material = world_.material(world_.layout().index(p));
    if (rules_.is_airy(material) && p.y < box.top + 2) found.has_air = true;
    if (material == Material::empty || material == rules_.named().body) return;
    const Cell there = world_.cell(p);
    found.harm = std::max(found.harm, harm_of(there));
    if (rules_.is_liquid(material) && p.y >= box.top && p.y < box.bottom) {
      wet_rows |= 1U << (p.y - box.top);
      found.liquid = material;
    }
    if (!rules_.is_solid(material)) return;
    const MaterialSpec& s = rules_.spec(material);
    if (box.contains(p) && p.y < feet.y - 3 && is_greenery(there)) found.has_ladder = true;
    if (s.behaviour == Behaviour::portal_in && !is_switched_off(s, there.state)) found.portal = p;
    if (s.behaviour == Behaviour::button || s.behaviour == Behaviour::toggle) found.pressed = p;
  });
  found.wet_rows = std::popcount(wet_rows);
  return found;
}

std::optional<Point> Ground::free_place_near(Point feet) const {
  const auto [width, height] = world_.size();
  feet = {std::max(std::min(feet.x, width - 2), 1),
          std::max(std::min(feet.y, height - 1), character_height - 1)};
  for (int far = 0; far < height; ++far) {
    const int aside = far <= nearby_cells ? far : 0;
    for (const Point by : {Point{0, -far}, Point{aside, 0}, Point{-aside, 0}, Point{0, far}}) {
      if (!any_blocks_in(box_on(feet + by))) return feet + by;
    }
  }
  return std::nullopt;
}

// Whether nothing within `margin` of it hurts, from here down to where it would land.
bool Ground::is_safe_to_drop(Point feet, int margin, std::span<const Rect> shunned) const {
  Rect way = box_on(feet);
  const auto bears = [&](Point p) { return blocks(p) || rules_.is_liquid(cell(p).material); };
  while (!any_point_in({way.left, way.bottom, way.right, way.bottom + 1}, bears)) ++way.bottom;
  const auto meets = [&](Rect area) { return area.overlaps(way); };
  if (std::any_of(shunned.begin(), shunned.end(), meets)) return false;
  return !any_point_in(way.grown(margin).within(world_.size()), [&](Point p) {
    const Cell there = world_.cell(p);
    return there.material != Material::empty && harm_of(there) > 0;
  });
}

std::optional<Point> Ground::safe_place_near(Point feet, std::span<const Rect> shunned) const {
  const std::optional<Point> nearest = free_place_near(feet);
  if (!nearest || is_safe_to_drop(*nearest, 1, shunned)) return nearest;
  for (int aside = safe_margin_cells; aside < world_.size().width; aside += aside / 2) {
    for (const int by : {-aside, aside}) {
      const std::optional<Point> place = free_place_near(feet + Point{by, 0});
      if (place && is_safe_to_drop(*place, safe_margin_cells, shunned)) return place;
    }
  }
  return nearest;
}

std::optional<Point> Ground::exit_of(Point portal, Point velocity) const {
  const int dye = stain_of(cell(portal).state);
  Rect exit;
  const Rect everywhere{0, 0, world_.size().width, world_.size().height};
  for_each_cell_of(world_, rules_.sets().actuators, everywhere, [&](Index at) {
    const MaterialSpec& s = rules_.spec(world_.material(at));
    const Point p = world_.layout().point(at);
    if (s.behaviour == Behaviour::portal_out && stain_of(world_.state(at)) == dye &&
        !is_switched_off(s, world_.state(at)) && (exit.empty() || exit.grown(2).contains(p)))
      exit = exit.united({p.x, p.y, p.x + 1, p.y + 1});
  });
  if (exit.empty()) return std::nullopt;
  // It comes out on the side that it is heading for, if there is room.
  const Point middle{(exit.left + exit.right) / 2, exit.bottom - 1};
  const Point across{velocity.x > 0 ? exit.right + 1 : exit.left - 2, middle.y};
  const Point along{middle.x, velocity.y > 0 ? middle.y + character_height : exit.top - 1};
  const Point beyond = std::abs(velocity.x) > std::abs(velocity.y) ? across : along;
  return any_blocks_in(box_on(beyond)) ? free_place_near(middle) : beyond;
}

}  // namespace sandlot
