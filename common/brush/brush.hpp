// Turns a brush's path into cells.
#pragma once

#include "common/brush/command.hpp"

#include "common/base/wire.hpp"

namespace sandlot {

inline constexpr int max_brush_radius = 64;

// A stroke may start or end this far outside the world.
inline constexpr int stroke_margin = 2 * max_brush_radius;

inline constexpr int max_coordinate = max_world_side + stroke_margin;

template <class Stream>
void transfer(Stream& s, Point& p) {
  s.integer("x", p.x, -stroke_margin, max_coordinate);
  s.integer("y", p.y, -stroke_margin, max_coordinate);
}

constexpr Point within_margin(Point p) {
  return {std::clamp(p.x, -stroke_margin, max_coordinate),
          std::clamp(p.y, -stroke_margin, max_coordinate)};
}

// The reach and the cost of a brush that goes from `from` to `to`.
Rect swept_box(int radius, Point from, Point to);
int64_t swept_cells(int radius, Point from, Point to, Size world);

// Replacing changes whatever is there to the brush's material, and leaves the air alone.
enum class Action : uint8_t { paint, replace, heat, cool };

struct Brush {
  Material material = Material::empty;  // empty erases
  int radius = 0;                       // 0 is a single cell
  Action action = Action::paint;
  bool square = false;

  Tool tool() const;

  // Whoever applies a brush checks its material: the two ends' tables may differ.
  template <class Stream>
  friend void transfer(Stream& s, Brush& brush) {
    s.integer("the material", brush.material, 0, max_material_ids - 1);
    s.integer("the radius", brush.radius, 0, max_brush_radius);
    int style = static_cast<int>(brush.action) * 2 + (brush.square ? 1 : 0);
    s.integer("the brush's style", style, 0, 7);
    brush.action = static_cast<Action>(style / 2);
    brush.square = style % 2 == 1;
  }
  friend constexpr bool operator==(Brush, Brush) = default;
};

// Empty for a brush that lays nothing down.
constexpr Material material_painted_by(Brush brush) {
  return brush.action <= Action::replace ? brush.material : Material::empty;
}

// Scarce materials, such as ants and seeds, are only ever sprinkled, and with gaps.
enum class Coverage : uint8_t {
  sprinkled,  // the share of cells that the material's row gives, and enough more to leave no gap
  full,
};

// Paints every cell that a brush passes over on its way from `from` to `to`.
//
// The eraser takes anything. A solid replaces whatever is not solid, so a wall drawn through a
// waterfall has no holes. Everything else fills only air and gas. Painting a place twice at one
// `tick` gives the same cells as once, so the flow does not depend on how finely a path is sampled.
void paint(Canvas canvas, Brush brush, Point from, Point to, Tick tick,
           Coverage coverage = Coverage::sprinkled);

// A fill covers the cells of one material that are joined to `to`.
enum class Figure : uint8_t { line, box, ellipse, fill };

struct Shape {
  Figure figure = Figure::line;
  // Only the rim of a box or ellipse, one cell thicker than the brush's radius.
  bool outline = false;
  Brush brush;
  Point from;
  Point to;
  static constexpr CommandTraits traits{Sender::drawer,     Hold::unchanged,     UndoStep::own,
                                        IfLost::sent_again, InRemoval::left_out, any_rules};
  Tools tools() const;
  static Rect reach() { return anywhere; }
  int64_t cost(Size world) const;
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Shape& shape) {
    s.integer("the figure", shape.figure, 0, 3);
    transfer_flag(s, "outline", shape.outline);
    transfer(s, shape.brush);
    transfer(s, shape.from);
    transfer(s, shape.to);
  }
  friend bool operator==(const Shape&, const Shape&) = default;
};

// The cells of row `y` from `left` to `right`, both included. All are inside the world.
struct Span {
  int y = 0;
  int left = 0;
  int right = 0;
};

// The cells that a shape would change: those it covers, less what its brush does not paint over,
// what a sprinkle leaves out and what is closed. Both paint() and a preview go by this.
std::vector<Span> spans_painted_by(Canvas canvas, const Shape& shape, Tick tick);
void paint(Canvas canvas, const Shape& shape, Tick tick);

}  // namespace sandlot
