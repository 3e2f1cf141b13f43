// The cells as a character meets them: what stops it, what it can hold on to, and what hurts.
#pragma once

#include "common/state/characters.hpp"
#include "common/state/world.hpp"

namespace sandlot {

// What is in and round a character's box.
struct Contacts {
  int wet_rows = 0;
  Material liquid = Material::empty;  // any one of those that wet it
  bool has_air = false;               // at its head
  bool has_ladder = false;
  int harm = 0;  // in this tick
  std::optional<Point> portal;
  std::optional<Point> pressed;  // a button or a toggle
};

class Ground {
 public:
  explicit Ground(const World& world) : world_(world), rules_(world.rules()) {}

  // Wall, beyond the edge.
  Cell cell(Point p) const {
    return world_.layout().contains(p) ? world_.cell(p) : Cell{rules_.named().wall};
  }
  const MaterialSpec& spec(Point p) const { return rules_.spec(cell(p).material); }

  // A solid that a character cannot be in. It passes behind plants and living trees.
  bool is_firm(Point p) const;
  // That, or powder which lies still.
  bool blocks(Point p) const;
  bool any_firm_in(Rect area) const;
  bool any_blocks_in(Rect area) const;
  // Whether a row stops a head. A few grains do not.
  bool is_ceiling(Rect row) const;
  // Whether there is anything in an area that it can climb. Glass and ice give no grip.
  bool has_grip_in(Rect area) const;

  Contacts contacts_at(Point feet) const;
  // The nearest place for a character's feet, if there is one near or in the same column.
  std::optional<Point> free_place_near(Point feet) const;
  // The same, but as far to one side as it takes to be clear of harm and of the `shunned` areas, if
  // anywhere is.
  std::optional<Point> safe_place_near(Point feet, std::span<const Rect> shunned) const;
  // Where the portal at a cell leads a character that is going so fast, if anywhere.
  std::optional<Point> exit_of(Point portal, Point velocity) const;

 private:
  bool is_greenery(const Cell& cell) const;
  int harm_of(const Cell& cell) const;
  bool is_safe_to_drop(Point feet, int margin, std::span<const Rect> shunned) const;

  const World& world_;
  const Ruleset& rules_;
};

template <class Predicate>
bool any_point_in(Rect area, Predicate wanted) {
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) {
      if (wanted(Point{x, y})) return true;
    }
  }
  return false;
}

template <class Visit>
void for_each_point_in(Rect area, Visit visit) {
  any_point_in(area, [&](Point p) {
    visit(p);
    return false;
  });
}

}  // namespace sandlot
