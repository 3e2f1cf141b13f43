#include "common/brush/paste_piece.hpp"

#include "common/base/sort.hpp"
#include "common/brush/piece_rights.hpp"
#include "common/passes/solids/breaking.hpp"
#include "common/passes/step_context.hpp"

namespace sandlot {
namespace {

// Grows in reading order, for any point that a shape can have.
constexpr int rank_stride = 8 * max_world_side;
constexpr int rank_of(Point p) { return p.y * rank_stride + p.x; }

struct ShapeCell {
  Point unturned;
  Index place = 0;
};
using ShapeCells = std::vector<ShapeCell>;  // in the reading order of their unturned points

// The number of the cell at a point, or the count of cells if there is none.
size_t number_at(const ShapeCells& cells, Point p) {
  const auto is_before = [&](const ShapeCell& cell) { return rank_of(cell.unturned) < rank_of(p); };
  const auto found = std::partition_point(cells.begin(), cells.end(), is_before);
  return found != cells.end() && found->unturned == p ? found - cells.begin() : cells.size();
}

size_t half_perimeter(const ShapeCells& cells) {
  size_t open_faces = 0;
  for (const ShapeCell& cell : cells) {
    for (const Point by : {Point{1, 0}, Point{0, 1}})
      open_faces += size_t{number_at(cells, cell.unturned + by) == cells.size()};
  }
  return open_faces;
}

// A piece is laid by shears along x, y and x. In a clip that has had a quarter turn those were
// along y, x and y. Undoing the wrong ones leaves ragged edges, so the smoother shape is the true
// one.
ShapeCells shape_of(const Layout& layout, const std::vector<Index>& places, Pose pose) {
  const auto transposed = [](Point p) { return Point{p.y, p.x}; };
  const Rotation turned(pose.angle);
  const Rotation turned_back(-pose.angle);
  ShapeCells upright;
  ShapeCells sideways;
  for (const Index place : places) {
    const Point p = layout.point(place) - pose.origin;
    upright.push_back({turned.inverse(p), place});
    sideways.push_back({transposed(turned_back.inverse(transposed(p))), place});
  }
  for (ShapeCells* cells : {&upright, &sideways})
    sort_by(*cells, [](const ShapeCell& cell) { return rank_of(cell.unturned); });
  return half_perimeter(sideways) < half_perimeter(upright) ? sideways : upright;
}

// The groups that are joined at sides or corners, and are large enough to be pieces. A cell that
// was squeezed out of its place may be joined to none, so all crumbs go with the largest.
std::vector<ShapeCells> joined_groups(const ShapeCells& cells) {
  std::vector<int> group_of(cells.size(), -1);
  std::vector<size_t> sizes;
  for (size_t first = 0; first < cells.size(); ++first) {
    if (group_of[first] >= 0) continue;
    group_of[first] = static_cast<int>(sizes.size());
    std::vector<size_t> reached{first};
    for (size_t next = 0; next < reached.size(); ++next) {
      for (const Point by : around) {
        const size_t i = number_at(cells, cells[reached[next]].unturned + by);
        if (i == cells.size() || group_of[i] >= 0) continue;
        group_of[i] = group_of[first];
        reached.push_back(i);
      }
    }
    sizes.push_back(reached.size());
  }
  const auto largest = std::max_element(sizes.begin(), sizes.end()) - sizes.begin();
  std::vector<ShapeCells> groups(sizes.size());
  for (size_t i = 0; i < cells.size(); ++i)
    groups[sizes[group_of[i]] < min_piece_cells ? largest : group_of[i]].push_back(cells[i]);
  std::erase_if(groups, [](const ShapeCells& group) { return group.size() < min_piece_cells; });
  return groups;
}

std::vector<Point> read_runs(Reader& in, const PastePiece& piece) {
  std::vector<Point> cells;
  const int64_t area = area_of(piece.size);
  for (int64_t number = 0; in.room() > 0 && !in.failed();) {
    number += in.ranged("a gap in a piece", 0, area - number);
    const int64_t most = std::min<int64_t>(area - number, max_piece_cells - cells.size());
    for (int64_t left = in.ranged("a run of a piece", 0, most); left > 0; --left, ++number) {
      cells.push_back(piece.at + Point{static_cast<int>(number % piece.size.width),
                                       static_cast<int>(number / piece.size.width)});
    }
  }
  return cells;
}

// Takes from a piece its places in `box` that are no longer solid. It is not split, which an undo
// could not mend. It is given one empty place outside the box instead, so the next step finds it
// damaged.
void give_up_lost_places(const Target& target, PieceId id, Rect box) {
  World& world = target.canvas.world();
  const Layout& layout = world.layout();
  Pieces& pieces = target.pieces;
  Piece* piece = pieces.find(id);
  if (piece == nullptr) return;
  std::vector<Point> shape;
  std::vector<Index> places;
  for (size_t i = 0; i < piece->size(); ++i) {
    const Index at = (*piece->places)[i];
    if (box.contains(layout.point(at)) &&
        !world.rules().sets().structural.contains(world.material(at)))
      continue;
    shape.push_back((*piece->shape)[i]);
    places.push_back(at);
  }
  if (shape.size() == piece->size()) return;
  const ClosedCells* closed = target.canvas.closed();
  Index spare = 0;
  for (Index at = 0; at < layout.padded_cells() && spare == 0; ++at) {
    if (!world.rules().is_solid(world.material(at)) && !pieces.holds(at) &&
        !box.contains(layout.point(at)) && (closed == nullptr || !closed->contains(at)))
      spare = at;
  }
  if (spare == 0 || shape.empty()) return split_if_damaged(world, pieces, id);
  shape.push_back(piece->shape->back() + Point{0, 2});
  places.push_back(spare);
  for (const Index at : *piece->places) pieces.mark(at, false);
  for (const Index at : places) pieces.mark(at, true);
  world.waking().wake(strip_of(spare), bit_of(spare));
  piece->shape = std::make_shared<const std::vector<Point>>(std::move(shape));
  piece->places = std::make_shared<const std::vector<Index>>(std::move(places));
}

}  // namespace

void seat_pieces(Canvas canvas, Pieces& pieces, const std::vector<Point>& cells, Seating seating) {
  World& world = canvas.world();
  const Layout& layout = world.layout();
  std::vector<Index> free;
  for (const Point p : cells) {
    const Index at = layout.index(p);
    if (layout.contains(p) && world.rules().sets().structural.contains(world.material(at)) &&
        !pieces.holds(at) && canvas.allows(at))
      free.push_back(at);
  }
  const Pose pose = seating.pose;
  const std::vector<ShapeCells> groups = joined_groups(shape_of(layout, free, pose));
  for (const ShapeCells& group : groups) {
    std::vector<Point> shape;
    std::vector<Index> places;
    for (const auto& [unturned, place] : group) {
      shape.push_back(unturned);
      places.push_back(place);
    }
    const bool has_origin = std::find(shape.begin(), shape.end(), Point{}) != shape.end();
    const Mount mount = has_origin ? seating.mount : Mount::none;
    if (!may_add_piece(canvas, pieces) ||
        (mount != Mount::none && !may_swing(canvas, places, pose.origin)))
      continue;
    // What has been cut from the rest turns about its own middle.
    const bool keeps_pose = has_origin || box_around(layout, places).contains(pose.origin);
    Piece* piece = set_loose(world, pieces, places);
    if (piece == nullptr || !keeps_pose) continue;
    piece->shape = std::make_shared<const std::vector<Point>>(std::move(shape));
    piece->places = std::make_shared<const std::vector<Index>>(std::move(places));
    piece->laid = {pose.origin, wrapped_angle(pose.angle)};
    piece->motion.at = to_fine(pose.origin);
    piece->motion.angle = piece->laid.angle;
    piece->mount = mount;
  }
}

PastePiece PastePiece::of(std::vector<Point> cells, Seating seating) {
  sort_by(cells, rank_of);
  Rect box;
  for (const Point p : cells) box = box.united({p.x, p.y, p.x + 1, p.y + 1});
  const auto number = [&](size_t i) {
    return (cells[i].y - box.top) * box.width() + cells[i].x - box.left;
  };
  Writer out;
  for (size_t first = 0, end = 0; first < cells.size(); first = end) {
    for (++end; end < cells.size() && number(end) == number(end - 1) + 1;) ++end;
    out.varint(number(first) - (first > 0 ? number(first - 1) + 1 : 0));
    out.varint(end - first);
  }
  seating.pose.origin = within_margin(seating.pose.origin);
  return {{box.left, box.top}, {box.width(), box.height()}, seating, out.take()};
}

std::string PastePiece::fault() const {
  Reader in(runs);
  read_runs(in, *this);
  return in.finish();
}

void PastePiece::apply(const Target& target) const {
  Reader in(runs);
  const std::vector<Point> cells = read_runs(in, *this);
  if (in.failed()) return;
  World& world = target.canvas.world();
  const ClosedCells* closed = target.canvas.closed();
  const Rect box{at.x, at.y, at.x + size.width, at.y + size.height};
  std::vector<PieceId> near;
  for (const Piece& piece : target.pieces.all()) {
    if (box_around(world.layout(), *piece.places).overlaps(box) &&
        (closed == nullptr || !closed->contains_any(*piece.places)))
      near.push_back(piece.id);
  }
  for (const PieceId id : near) give_up_lost_places(target, id, box);
  seat_pieces(target.canvas, target.pieces, cells, seating);
}

}  // namespace sandlot
