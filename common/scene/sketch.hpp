// Draws shapes of materials into a world, each over whatever was there. They are given for a sheet
// of one size, and scaled to the world.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "common/engine/commands.hpp"
#include "common/state/new_cell.hpp"
#include "common/state/world.hpp"

namespace sandlot {

class Sketch {
 public:
  // The sheet spans the world's width, and stands on its floor.
  Sketch(World& world, Size sheet);

  // For an apparatus that works only at its own size. Until the next call, cells of the sheet are
  // cells of the world, about the middle of the floor, if the world is at least as large as
  // `least`. With no size, the sheet is scaled again.
  void keep_size(std::optional<Size> least);
  // For things that roll, hang or are aimed: the sheet is scaled alike in both directions. It is
  // never enlarged, since ropes and thrust would not keep up with the weight.
  void keep_shape();

  const Ruleset& rules() const { return world_.rules(); }

  // Fills the cells of `area` for which `inside(x, y)` holds. However small the world, each fills
  // at least one of its cells, so that a thin line stays unbroken.
  template <class Inside>
  void region(std::string_view name, Rect area, Inside inside) {
    const Material material = named(name);
    area = area.within(sheet_);
    for (int y = area.top; y < area.bottom; ++y) {
      for (int x = area.left; x < area.right; ++x) {
        if (inside(x, y)) fill(material, in_world({x, y, x + 1, y + 1}));
      }
    }
  }

  // `thickness`, or as much more as a wall needs to stay whole when its hollow is drawn after it.
  int sturdy(int thickness) const;
  // How far apart two shapes must be on the sheet, if they are not to touch in the world.
  int gap() const;

  void box(std::string_view name, Rect area);
  // One in `every` of the area's cells, by chance.
  void sprinkle(std::string_view name, Rect area, int every);
  void ellipse(std::string_view name, Point centre, int half_width, int half_height);
  void line(std::string_view name, int radius, std::initializer_list<Point> points);
  // An open box with walls `thickness` thick, inside `area`.
  void cup(std::string_view name, Rect area, int thickness);
  // Capitals from "SANDLOT", each of 3 by 5 squares of `size` cells.
  void letters(std::string_view name, Point corner, int size, std::string_view text);
  // A box of cloner that has already learnt to pour `name`.
  void spring(std::string_view name, Rect area) { taught("cloner", name, area); }
  // A box of a machine that has already learnt a material.
  void taught(std::string_view machine, std::string_view learnt, Rect area);

  // Whatever fuel in an area has air beside it is burning already.
  void set_alight(Rect area);

  // Asks for the shape at a point to be set loose, or mounted there, once all is drawn.
  void handle(Handling handling, Point at);
  void loose_box(std::string_view name, Rect area);
  // The same for a rope, a spring or a weld. With a `length`, a rope is slack.
  void join(JointKind kind, Point from, Point to, int length = 0);
  // Asks for a sign to be put up, once all is drawn.
  void sign(Point at, std::string text, SignKind kind = SignKind::text);
  void climate(const Climate& climate) { commands_.emplace_back(ChangeClimate{climate}); }
  // In cells of the world.
  void mark(CoursePlan plan) { commands_.emplace_back(MarkCourse{std::move(plan)}); }
  // What has been asked for.
  const std::vector<Command>& commands() const { return commands_; }

  // A smooth wave between -height and height, in integers so that it is the same everywhere.
  static int wave(int x, int period, int height);

 private:
  // Empty if these rules have no such material.
  Material named(std::string_view name) const {
    return world_.rules().find(name).value_or(Material::empty);
  }
  Rect in_world(Rect area) const;
  void fill(Material material, Rect cells);

  World& world_;
  std::vector<Command> commands_;
  Size sheet_;
  Size scaled_;  // the sheet's size in the world
};

}  // namespace sandlot
