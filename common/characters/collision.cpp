#include "common/characters/collision.hpp"

namespace sandlot {
namespace {

constexpr int step_cells = 3;
// Any further, and it could come out on the other side of a thin ceiling.
constexpr int furthest_lift = character_height - 1;
constexpr int furthest_shove = 4;
constexpr int ticks_per_cell_of_powder = 6;

// How far it must rise to go a cell that way, if it can.
std::optional<int> step_towards(const Ground& ground, Point feet, int way) {
  for (int rise = 0; rise <= step_cells; ++rise, --feet.y) {
    if (!ground.any_blocks_in(column_ahead(feet, way))) return rise;
    if (ground.is_ceiling(row_over(feet))) break;
  }
  return std::nullopt;
}

// Takes `along` on by `parts`. Before it passes the middle of a cell, `can_leave(way, enters)` is
// asked whether the next is free, and told whether this move gets there.
template <class CanLeave>
bool slide(int& along, int parts, CanLeave can_leave) {
  const int way = parts > 0 ? 1 : -1;
  const int target = along + parts;
  while (along != target) {
    const int middle = cell_nearest(along) * parts_per_cell;
    const bool enters = cell_nearest(target) != cell_nearest(along);
    if ((target - middle) * way > 0 && !can_leave(way, enters)) {
      along = middle;
      return false;
    }
    const int next = middle + way * parts_per_cell;
    along = enters && (target - next) * way > 0 ? next : target;
  }
  return true;
}

// A head that only clips a corner slips past it.
bool slip_past_corner(Character& c, const Ground& ground) {
  for (const int way : {-1, 1}) {
    if (way == -c.way() || ground.any_blocks_in(column_ahead(c.feet(), way)) ||
        ground.is_ceiling(row_over(c.feet() + Point{way, 0})))
      continue;
    c.at.x = (c.feet().x + way) * parts_per_cell;
    return true;
  }
  return false;
}

}  // namespace

std::optional<Point> footing_of(const Character& character, const Ground& ground) {
  if (character.at.y < character.feet().y * parts_per_cell) return std::nullopt;
  for (const int aside : {0, -1, 1}) {
    if (const Point p = character.feet() + Point{aside, 1}; ground.blocks(p)) return p;
  }
  return std::nullopt;
}

bool slide_across(Character& character, const Ground& ground, int parts) {
  return slide(character.at.x, parts, [&](int way, bool enters) {
    const std::optional<int> rise = step_towards(ground, character.feet(), way);
    if (rise > 0 && enters) character.at.y = (character.feet().y - *rise) * parts_per_cell;
    return rise.has_value();
  });
}

bool slide_down(Character& character, const Ground& ground, int parts) {
  return slide(character.at.y, parts, [&](int way, bool /*enters*/) {
    if (way > 0) return !ground.any_blocks_in(row_under(character.feet()));
    return !ground.is_ceiling(row_over(character.feet())) || slip_past_corner(character, ground);
  });
}

void keep_to_ground(Character& character, const Ground& ground, int more_cells) {
  Point feet = character.feet();
  for (int drop = 0; drop <= step_cells + more_cells; ++drop, ++feet.y) {
    if (!ground.any_blocks_in(row_under(feet))) continue;
    character.at.y = feet.y * parts_per_cell;
    return;
  }
}

bool work_free(Character& character, const Ground& ground) {
  const Point feet = character.feet();
  if (!ground.any_firm_in(box_on(feet))) return true;
  for (int far = 1; far <= furthest_lift; ++far) {
    const int aside = std::min(far, furthest_shove);
    for (const Point by : {Point{0, -far}, Point{aside, 0}, Point{-aside, 0}, Point{0, aside},
                           Point{aside, -aside}, Point{-aside, -aside}}) {
      if (ground.any_firm_in(box_on(feet + by))) continue;
      character.at = in_parts(feet + by);
      return true;
    }
  }
  return false;
}

void force_through_powder(Character& character, const Ground& ground, bool is_stopped) {
  const Point feet = character.feet();
  Point by;
  if (character.holds(go_up) && character.velocity.y >= 0 && ground.any_blocks_in(row_over(feet)) &&
      !ground.any_firm_in(row_over(feet))) {
    by.y = -1;
  } else if (is_stopped && character.way() != 0 && character.stance != Stance::climb &&
             !ground.any_firm_in(column_ahead(feet, character.way()))) {
    by.x = character.way();
  }
  character.effort = by == Point{} ? 0 : (character.effort + 1) % ticks_per_cell_of_powder;
  if (by != Point{} && character.effort == 0) character.at = in_parts(feet + by);
}

}  // namespace sandlot
