#include "common/brush/hinge.hpp"

#include "common/brush/solid_shapes.hpp"
#include "common/passes/solids/breaking.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {
namespace {

constexpr int min_wheel_diameter = 7;
// Solids that are so near count as touching.
constexpr int touching_cells = 3;

// In half cells, so that its middle can lie between two.
struct Disc {
  Point middle;
  int radius = 0;

  bool contains(Point cell, int margin = 0) const {
    const Point by = cell + cell - middle;
    return by.x * by.x + by.y * by.y <= (radius + margin) * (radius + margin);
  }
  Point hub() const { return {middle.x / 2, middle.y / 2}; }
  Rect box() const {
    return Rect{hub().x, hub().y, hub().x + 1, hub().y + 1}.grown(radius / 2 + touching_cells);
  }
};

// The cells of an area that are in the world.
std::vector<Index> cells_in(const Layout& layout, Rect area) {
  std::vector<Index> cells;
  area = area.within(layout.size());
  for (Point p{0, area.top}; p.y < area.bottom; ++p.y) {
    for (p.x = area.left; p.x < area.right; ++p.x) cells.push_back(layout.index(p));
  }
  return cells;
}

class HingeSearch {
 public:
  HingeSearch(Canvas canvas, const Pieces& pieces)
      : canvas_(canvas),
        world_(canvas.world()),
        layout_(world_.layout()),
        pieces_(pieces),
        taken_(layout_) {}

  std::optional<Hinge> wheel_at(Point at) {
    const Piece* piece = pieces_.piece_at(layout_.index(at));
    std::vector<Index> cells = piece != nullptr ? *piece->places : std::vector<Index>();
    std::optional<Disc> disc = disc_of(cells);
    if (!disc) disc = disc_of(cells = lump_at(layout_.index(at)).cells);
    if (!disc || !disc->contains(at, -disc->radius / 3)) return std::nullopt;

    for (const Index cell : cells) taken_.set(cell);
    const std::vector<Index> near = cells_in(layout_, disc->box());
    for (const Index cell : near) {
      if (!is_free(cell) || !disc->contains(layout_.point(cell))) continue;
      taken_.set(cell);
      cells.push_back(cell);
    }
    Hinge hinge{disc->hub(), std::move(cells)};
    // From the top down, so that a car's body comes before the road.
    for (size_t i = 0; i < near.size() && 3 * hinge.partner.size() < hinge.cells.size(); ++i) {
      hinge.partner.clear();
      if (is_free(near[i]) && disc->contains(layout_.point(near[i]), 2 * touching_cells))
        hinge.partner = body_at(near[i]);
    }
    if (3 * hinge.partner.size() < hinge.cells.size()) hinge.partner.clear();
    return hinge;
  }

  std::optional<Hinge> seam_at(Point at) {
    const Index first = layout_.index(at);
    const Piece* piece = pieces_.piece_at(first);
    const std::optional<Point> other = nearest_where(world_, at, [&](Index cell) {
      if (length_of(layout_.point(cell) - at) > touching_cells || !is_free(cell)) return false;
      if (pieces_.holds(cell)) return pieces_.piece_at(cell) != piece;
      return piece == nullptr && world_.material(cell) != world_.material(first);
    });
    if (!other) return std::nullopt;
    const Index second = layout_.index(*other);
    Hinge hinge{at, {}};
    if (pieces_.holds(second)) {
      hinge.cells = piece != nullptr ? *piece->places : shape_at(canvas_, pieces_, first);
      hinge.partner = body_at(second);
    } else {
      // Both are fixed. Each takes what is joined to it, but not through the other.
      const Joined seam = lump_at(second);
      for (const Index cell : seam.cells) taken_.set(cell);
      hinge.cells = body_at(first);
      for (const Index cell : seam.cells) taken_.remove(cell);
      if (!hinge.cells.empty()) hinge.partner = body_at(second);
    }
    const bool both_can_move =
        std::min(hinge.cells.size(), hinge.partner.size()) >= min_piece_cells;
    return both_can_move ? std::optional(std::move(hinge)) : std::nullopt;
  }

 private:
  bool is_free(Index at) const {
    return world_.rules().sets().structural.contains(world_.material(at)) && !taken_.test(at);
  }

  // The cells of one material that are joined to `first`, and are in the same piece or in none.
  Joined lump_at(Index first) const {
    const Piece* piece = pieces_.piece_at(first);
    Bitmap left(layout_);
    if (piece != nullptr) {
      for (const Index at : *piece->places) left.set(at);
    } else {
      Joined lump = joined_to(canvas_, pieces_, first, true);
      std::erase_if(lump.cells, [&](Index at) { return taken_.test(at); });
      return lump;
    }
    Joined lump{{first}};
    left.remove(first);
    for (size_t next = 0; next < lump.cells.size(); ++next) {
      for (const Point by : around) {
        const Index at = lump.cells[next] + by.x + by.y * world_.stride();
        if (!left.test(at) || world_.material(at) != world_.material(first)) continue;
        left.remove(at);
        lump.cells.push_back(at);
      }
    }
    return lump;
  }

  // The disc that these cells are. Other solids may hide up to half of it, on one side.
  std::optional<Disc> disc_of(const std::vector<Index>& cells) const {
    const Rect box = box_around(layout_, cells);
    const int diameter = std::max(box.width(), box.height());
    if (diameter < min_wheel_diameter || 3 * std::ssize(cells) < diameter * diameter)
      return std::nullopt;
    for (const Point middle :
         {Point{2 * box.left + diameter - 1, 2 * box.top + diameter - 1},
          Point{2 * box.right - diameter - 1, 2 * box.bottom - diameter - 1}}) {
      const Disc disc{middle, diameter};
      const auto is_in_it = [&](Index at) { return disc.contains(layout_.point(at), 2); };
      const auto is_a_hole = [&](Index at) {
        return disc.contains(layout_.point(at), -3) && !is_free(at) && !taken_.test(at);
      };
      const std::vector<Index> near = cells_in(layout_, disc.box());
      if (std::all_of(cells.begin(), cells.end(), is_in_it) && layout_.contains(disc.hub()) &&
          std::none_of(near.begin(), near.end(), is_a_hole))
        return disc;
    }
    return std::nullopt;
  }

  // The piece at `first`, or the fixed solids that are joined to it if only wheels keep those on
  // the ground. Otherwise nothing. It leaves out what is taken, and takes the rest.
  std::vector<Index> body_at(Index first) {
    std::vector<Index> cells;
    const auto take = [&](const std::vector<Index>& these) {
      for (const Index at : these) {
        if (!taken_.test(at)) cells.push_back(at);
        taken_.set(at);
      }
    };
    if (const Piece* piece = pieces_.piece_at(first)) {
      take(*piece->places);
      return cells;
    }
    for (std::vector<Index> waiting{first}; !waiting.empty();) {
      const Index from = waiting.back();
      waiting.pop_back();
      if (!is_free(from)) continue;
      const Joined lump = lump_at(from);
      const bool is_wheel = from != first && disc_of(lump.cells);
      take(lump.cells);
      if ((lump.anchored && !is_wheel) || cells.size() > max_piece_cells) return {};
      for (size_t i = 0; i < lump.cells.size() && !is_wheel; ++i) {
        for (const Point by : around) {
          const Index at = lump.cells[i] + by.x + by.y * world_.stride();
          if (is_free(at) && !pieces_.holds(at)) waiting.push_back(at);
        }
      }
    }
    return cells;
  }

  Canvas canvas_;
  const World& world_;
  const Layout& layout_;
  const Pieces& pieces_;
  Bitmap taken_;
};

}  // namespace

std::optional<Hinge> hinge_at(Canvas canvas, const Pieces& pieces, Point at) {
  std::optional<Hinge> hinge = HingeSearch(canvas, pieces).wheel_at(at);
  if (!hinge) hinge = HingeSearch(canvas, pieces).seam_at(at);
  if (!hinge) return hinge;
  int least = INT32_MAX;
  for (const Index cell : hinge->partner) {
    const Point p = canvas.world().layout().point(cell);
    // Not on the very edge, which would be the first to melt or be squeezed aside.
    const int distance = std::abs(length_of(p - hinge->hub) - touching_cells);
    if (distance < least) hinge->on_partner = p;
    least = std::min(least, distance);
  }
  return hinge;
}

}  // namespace sandlot
