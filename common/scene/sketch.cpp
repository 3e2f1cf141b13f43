#include "common/scene/sketch.hpp"

#include <cstdlib>

namespace sandlot {

Sketch::Sketch(World& world, Size sheet) : world_(world), sheet_(sheet) { keep_size({}); }

// In a tall world the sheet is stretched upwards by half at most, and there is more sky.
void Sketch::keep_size(std::optional<Size> least) {
  const auto [width, height] = world_.size();
  const int tallest = width * sheet_.height * 3 / (2 * sheet_.width);
  const bool fits = least && least->width <= width && least->height <= height;
  scaled_ = fits ? sheet_ : Size{width, std::clamp(tallest, 1, height)};
}

void Sketch::keep_shape() {
  const int width = std::min(world_.size().width, sheet_.width);
  const int height = std::min(world_.size().height, sheet_.height);
  scaled_ = {std::clamp(height * sheet_.width / sheet_.height, 1, width),
             std::clamp(width * sheet_.height / sheet_.width, 1, height)};
}

int Sketch::gap() const {
  return std::max(
      {(2 * sheet_.width - 1) / scaled_.width, (2 * sheet_.height - 1) / scaled_.height, 1});
}

int Sketch::sturdy(int thickness) const {
  const int cell =
      std::max((sheet_.width - 1) / scaled_.width, (sheet_.height - 1) / scaled_.height) + 1;
  return std::max(thickness, 3 * cell);
}

Rect Sketch::in_world(Rect area) const {
  const auto across = [&](int x) {
    return (world_.size().width - scaled_.width) / 2 + x * scaled_.width / sheet_.width;
  };
  const auto down = [&](int y) {
    return world_.size().height - scaled_.height + y * scaled_.height / sheet_.height;
  };
  Rect cells{across(area.left), down(area.top),
             std::max(across(area.right), across(area.right - 1) + 1),
             std::max(down(area.bottom), down(area.bottom - 1) + 1)};
  // Ground that runs off the sheet runs on to the edge of a wider world.
  if (area.left == 0) cells.left = std::min(cells.left, 0);
  if (area.right == sheet_.width) cells.right = std::max(cells.right, world_.size().width);
  return cells;
}

void Sketch::fill(Material material, Rect cells) {
  const Dice dice(0, world_.seed());
  cells = cells.within(world_.size());
  for (Point at{0, cells.top}; at.y < cells.bottom; ++at.y) {
    for (at.x = cells.left; at.x < cells.right; ++at.x) {
      Luck luck = dice.luck(world_.layout().index(at), Purpose::paint);
      world_.put(at, painted_cell(world_.rules(), material, at,
                                  Tick{at.y} * 9 + wave(at.x, 170, 30) + 30, luck));
    }
  }
}

void Sketch::set_alight(Rect area) {
  const Rect cells = in_world(area).within(world_.size());
  const auto is_air = [&](Point p) { return world_.cell(p).material == Material::empty; };
  for (Point p{0, cells.top}; p.y < cells.bottom; ++p.y) {
    for (p.x = cells.left; p.x < cells.right; ++p.x) {
      const Fuel& fuel = rules().spec(world_.cell(p).material).fuel;
      if (fuel.into && (is_air(p - Point{1, 0}) || is_air(p + Point{1, 0}) ||
                        is_air(p - Point{0, 1}) || is_air(p + Point{0, 1})))
        fill(fuel.into.id, {p.x, p.y, p.x + 1, p.y + 1});
    }
  }
}

void Sketch::handle(Handling handling, Point at) {
  const Rect cell = in_world({at.x, at.y, at.x + 1, at.y + 1});
  commands_.emplace_back(Handle{handling, {cell.left, cell.top}});
}

void Sketch::join(JointKind kind, Point from, Point to, int length) {
  const auto place = [&](Point p) {
    const Rect cell = in_world({p.x, p.y, p.x + 1, p.y + 1});
    return Point{cell.left, cell.top};
  };
  commands_.emplace_back(Join{kind, place(from), place(to),
                              std::min(length * scaled_.width / sheet_.width, max_joint_length)});
}

void Sketch::loose_box(std::string_view name, Rect area) {
  box(name, area);
  handle(Handling::loosen, {(area.left + area.right) / 2, (area.top + area.bottom) / 2});
}

void Sketch::sign(Point at, std::string text, SignKind kind) {
  const Rect cell = in_world({at.x, at.y, at.x + 1, at.y + 1});
  commands_.emplace_back(PutSign{{{cell.left, cell.top}, kind, std::move(text)}});
}

void Sketch::box(std::string_view name, Rect area) {
  region(name, area, [](int, int) { return true; });
}

void Sketch::sprinkle(std::string_view name, Rect area, int every) {
  const Material material = named(name);
  const Dice dice(id_of(material), world_.seed());
  // As many for each cell of width, whatever the scale.
  const Odds odds = one_in(std::max(every * scaled_.height / sheet_.height, 1));
  const Rect cells = in_world(area.within(sheet_));
  for (int y = cells.top; y < cells.bottom; ++y) {
    for (int x = cells.left; x < cells.right; ++x) {
      if (dice.luck(world_.layout().index({x, y}), Purpose::row).chance(odds))
        fill(material, {x, y, x + 1, y + 1});
    }
  }
}

void Sketch::ellipse(std::string_view name, Point centre, int half_width, int half_height) {
  const Rect area{centre.x - half_width, centre.y - half_height, centre.x + half_width + 1,
                  centre.y + half_height + 1};
  const int64_t a = 2 * half_width + 1;
  const int64_t b = 2 * half_height + 1;
  region(name, area, [&](int x, int y) {
    const int64_t dx = 2 * (x - centre.x) * b;
    const int64_t dy = 2 * (y - centre.y) * a;
    return dx * dx + dy * dy <= a * a * b * b;
  });
}

void Sketch::line(std::string_view name, int radius, std::initializer_list<Point> points) {
  Point from = *points.begin();
  for (const Point to : points) {
    const Point span = to - from;
    const int steps = std::max({std::abs(span.x), std::abs(span.y), 1});
    for (int i = 0; i <= steps; ++i) {
      ellipse(name, from + Point{span.x * i / steps, span.y * i / steps}, radius, radius);
    }
    from = to;
  }
}

void Sketch::cup(std::string_view name, Rect area, int thickness) {
  region(name, area, [&](int x, int y) {
    return x < area.left + thickness || x >= area.right - thickness || y >= area.bottom - thickness;
  });
}

void Sketch::letters(std::string_view name, Point corner, int size, std::string_view text) {
  constexpr std::string_view alphabet = "SANDLOT";
  // Five rows of three bits, an octal digit for each, from the top.
  constexpr std::array<int, alphabet.size()> shapes{074717, 075755, 075555, 065556,
                                                    044447, 075557, 072222};
  for (const char letter : text) {
    const int shape = shapes[alphabet.find(letter)];
    const int lap = 1;
    region(name, {corner.x, corner.y, corner.x + 3 * size + lap, corner.y + 5 * size + lap},
           [&](int x, int y) {
             // Each square laps a cell over the next, so that those that meet at a corner join.
             const auto lit = [&](int across, int down) {
               return across >= 0 && down >= 0 && across < 3 * size && down < 5 * size &&
                      (shape >> (14 - down / size * 3 - across / size) & 1) != 0;
             };
             const Point p{x - corner.x, y - corner.y};
             return lit(p.x, p.y) || lit(p.x - lap, p.y) || lit(p.x, p.y - lap) ||
                    lit(p.x - lap, p.y - lap);
           });
    corner.x += 4 * size;
  }
}

void Sketch::taught(std::string_view machine, std::string_view learnt, Rect area) {
  if (named(machine) == Material::empty) return;
  box(machine, area);
  area = in_world(area);
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) {
      Cell cell = world_.cell(Point{x, y});
      cell.state.life = static_cast<uint8_t>(named(learnt));
      world_.put(Point{x, y}, cell);
    }
  }
}

int Sketch::wave(int x, int period, int height) {
  const int half = period / 2;
  const int along = x % half;
  const int arch = 4 * height * along * (half - along) / (half * half);
  return x / half % 2 == 0 ? arch : -arch;
}

}  // namespace sandlot
