#include "common/brush/spans.hpp"

#include <array>
#include <cstdlib>
#include <limits>

namespace sandlot {
namespace {

void add_inside(std::vector<Span>& spans, Size world, Span span) {
  span = {span.y, std::max(span.left, 0), std::min(span.right, world.width - 1)};
  if (span.y >= 0 && span.y < world.height && span.left <= span.right) spans.push_back(span);
}

// How far a brush reaches to each side, at each distance above or below its centre.
std::array<int, max_brush_radius + 1> half_widths_of(Brush brush) {
  const int radius = brush.radius;
  std::array<int, max_brush_radius + 1> half_widths{};
  for (int dy = 0, half = radius; dy <= radius; ++dy) {
    while (!brush.square && half * half + dy * dy > radius * radius + radius) --half;
    half_widths[dy] = half;
  }
  return half_widths;
}

// How many cells each row of an ellipse leaves free at either side of its box.
std::vector<int> insets_of_ellipse(Size box) {
  std::vector<int> insets(box.height);
  const int64_t w = box.width;
  const int64_t h = box.height;
  for (int row = box.height / 2, inset = 0; row < box.height; ++row) {
    const auto outside = [&] {
      const int64_t dx = (w - 1 - 2 * inset) * h;
      const int64_t dy = (2 * row + 1 - h) * w;
      return dx * dx + dy * dy > w * w * h * h;
    };
    while (2 * inset + 2 < w && outside()) ++inset;
    insets[row] = insets[box.height - 1 - row] = inset;
  }
  return insets;
}

std::vector<Span> spans_of_box_or_ellipse(Size world, const Shape& shape) {
  const Point corner{std::min(shape.from.x, shape.to.x), std::min(shape.from.y, shape.to.y)};
  const Size box{std::abs(shape.to.x - shape.from.x) + 1, std::abs(shape.to.y - shape.from.y) + 1};
  const std::vector<int> insets =
      shape.figure == Figure::ellipse ? insets_of_ellipse(box) : std::vector<int>(box.height);
  const int rim = shape.brush.radius + 1;

  std::vector<Span> spans;
  for (int row = 0; row < box.height; ++row) {
    const auto add = [&](int left, int right) {
      add_inside(spans, world, {corner.y + row, corner.x + left, corner.x + right});
    };
    const int last = box.width - 1;
    const bool hollow = shape.outline && row >= rim && row < box.height - rim;
    const int hole = hollow ? std::max(insets[row - rim], insets[row + rim]) + rim : box.width;
    if (hole > last - hole) {
      add(insets[row], last - insets[row]);
    } else {
      add(insets[row], hole - 1);
      add(last - hole + 1, last - insets[row]);
    }
  }
  return spans;
}

// The cells of one material that are joined to `start`, side to side.
std::vector<Span> spans_of_region(const World& world, Point start) {
  const Layout& layout = world.layout();
  if (!layout.contains(start)) return {};
  const Material material = world.cell(start).material;
  Bitmap taken(layout);
  std::vector<Span> spans;
  // Takes the whole stretch through (x, y), and returns where to look next.
  const auto take = [&](int x, int y) {
    const Index row = layout.index({0, y});
    if (world.material(row + x) != material) return x + 1;
    Span span{y, x, x};
    while (span.right + 1 < layout.width() && world.material(row + span.right + 1) == material) {
      ++span.right;
    }
    if (taken.test(row + span.right)) return span.right + 1;
    taken.set(row + span.right);
    while (span.left > 0 && world.material(row + span.left - 1) == material) --span.left;
    spans.push_back(span);
    return span.right + 1;
  };

  take(start.x, start.y);
  for (size_t next = 0; next < spans.size();) {
    const Span span = spans[next++];
    for (const int y : {span.y - 1, span.y + 1}) {
      if (y < 0 || y >= layout.height()) continue;
      for (int x = span.left; x <= span.right;) x = take(x, y);
    }
  }
  return spans;
}

}  // namespace

std::vector<Span> spans_of_stroke(Size world, Brush brush, Point from, Point to) {
  const int top = std::max(std::min(from.y, to.y) - brush.radius, 0);
  const int bottom = std::min(std::max(from.y, to.y) + brush.radius, world.height - 1);
  if (top > bottom) return {};
  // The swept shape is convex, so each row of it is one span.
  std::vector<Span> rows(bottom - top + 1, {0, std::numeric_limits<int>::max(), -1});
  const auto half_widths = half_widths_of(brush);
  for_each_on_line(from, to, [&](Point centre) {
    const int last = std::min(centre.y + brush.radius, bottom);
    for (int y = std::max(centre.y - brush.radius, top); y <= last; ++y) {
      const int half = half_widths[std::abs(y - centre.y)];
      Span& row = rows[y - top];
      row = {y, std::min(row.left, centre.x - half), std::max(row.right, centre.x + half)};
    }
  });
  std::vector<Span> spans;
  spans.reserve(rows.size());
  for (const Span row : rows) add_inside(spans, world, row);
  return spans;
}

std::vector<Span> spans_of(const World& world, const Shape& shape) {
  if (shape.figure == Figure::fill) return spans_of_region(world, shape.to);
  if (shape.figure != Figure::line) return spans_of_box_or_ellipse(world.size(), shape);
  return spans_of_stroke(world.size(), shape.brush, shape.from, shape.to);
}

}  // namespace sandlot
