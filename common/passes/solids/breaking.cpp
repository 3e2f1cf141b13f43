#include "common/passes/solids/breaking.hpp"

#include "common/passes/step_context.hpp"
#include "common/passes/vector/tile_scan.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// What melts below room temperature, such as ice, crumbles straight to its liquid. Under rules with
// support, so does what is nearly molten.
void crumble_cells(World& world, const std::vector<Index>& cells, Point velocity) {
  for (const Index at : cells) {
    const MaterialSpec& s = world.rules().spec(world.material(at));
    const bool is_soft = world.rules().features().support &&
                         world.rules().is_liquid(s.heated.into.id) &&
                         4 * world.heat(at) > 3 * from_celsius(s.heated.celsius);
    if (!s.heated.into || (s.heated.celsius >= room_celsius && !is_soft)) {
      crumble_cell(world, at, velocity);
      continue;
    }
    Luck luck = Dice(world.tick(), world.seed()).luck(at, Purpose::solids);
    Cell melted = new_cell(world.rules(), s.heated.into.id, luck);
    melted.heat = from_celsius(s.heated.celsius);
    world.put(at, melted);
  }
}

Point middle_of(const std::vector<Point>& points) {
  int64_t x = 0;
  int64_t y = 0;
  for (const Point p : points) {
    x += p.x;
    y += p.y;
  }
  const auto count = std::ssize(points);
  return nearest_cell(
      {static_cast<int>(x * fine_per_cell / count), static_cast<int>(y * fine_per_cell / count)});
}

Piece* admit(World& world, Pieces& pieces, Piece piece) {
  if (piece.size() > max_piece_cells || pieces.total_cells() + piece.size() > max_loose_cells)
    return nullptr;
  const auto crumble = [&](const Piece& which) {
    crumble_cells(world, *which.places, which.motion.velocity);
  };
  if (piece.size() < min_piece_cells) {
    crumble(piece);
    return nullptr;
  }
  if (pieces.all().size() == max_pieces) {
    const Piece& smallest =
        *std::min_element(pieces.all().begin(), pieces.all().end(),
                          [](const Piece& a, const Piece& b) { return a.size() < b.size(); });
    crumble(piece.size() <= smallest.size() ? piece : smallest);
    if (piece.size() <= smallest.size()) return nullptr;
    pieces.remove(smallest.id);
  }
  // What it has held up, and any switch under it, must notice that it is loose.
  if (world.rules().features().support) {
    for_each_strip_of(*piece.places,
                      [&](Strip strip, uint64_t cells) { world.waking().wake(strip, cells); });
  }
  return &pieces.add(std::move(piece));
}

// Some of a piece's cells, by their numbers in it.
using Fragment = std::vector<int>;

// The piece's cells that are still solid, in groups that are joined at sides or corners.
std::vector<Fragment> fragments_of(const World& world, const Piece& piece) {
  const std::vector<Point>& shape = *piece.shape;
  Rect box;
  for (const Point p : shape) box = box.united({p.x - 1, p.y - 1, p.x + 2, p.y + 2});
  const auto slot = [&](Point p) { return (p.y - box.top) * box.width() + p.x - box.left; };
  std::vector<int> waiting(static_cast<size_t>(box.width()) * box.height(), -1);
  for (int i = 0; i < std::ssize(shape); ++i) {
    if (world.rules().sets().structural.contains(world.material((*piece.places)[i])))
      waiting[slot(shape[i])] = i;
  }
  std::vector<Fragment> fragments;
  for (const Point first : shape) {
    if (waiting[slot(first)] < 0) continue;
    Fragment& fragment = fragments.emplace_back(1, std::exchange(waiting[slot(first)], -1));
    for (size_t next = 0; next < fragment.size(); ++next) {
      for (const Point by : around) {
        const int found = std::exchange(waiting[slot(shape[fragment[next]] + by)], -1);
        if (found >= 0) fragment.push_back(found);
      }
    }
    std::sort(fragment.begin(), fragment.end());
  }
  return fragments;
}

// A part that keeps the pin keeps the origin too. Any other takes its own middle.
Piece part_of(const Piece& whole, const Fragment& fragment, bool is_only_part, int top_speed) {
  std::vector<Point> shape;
  std::vector<Index> places;
  for (const int i : fragment) {
    shape.push_back((*whole.shape)[i]);
    places.push_back((*whole.places)[i]);
  }
  Piece part = whole;
  part.awake_ticks = piece_awake_ticks;
  if (std::find(shape.begin(), shape.end(), Point{}) == shape.end()) part.mount = Mount::none;
  if (part.mount == Mount::none && !is_only_part) {
    const Point middle = middle_of(shape);
    for (Point& p : shape) p = p - middle;
    const Point by = Rotation(whole.laid.angle)(middle);
    constexpr int spin_per_radian = full_turn * 113 / 710;
    const auto swept = [&](int cells) {
      return cells * fine_per_cell * whole.motion.spin / spin_per_radian;
    };
    const auto limit = [&](int speed) { return std::clamp(speed, -top_speed, top_speed); };
    part.laid.origin = part.laid.origin + by;
    part.motion.at = part.motion.at + to_fine(by);
    part.motion.velocity = {limit(part.motion.velocity.x - swept(by.y)),
                            limit(part.motion.velocity.y + swept(by.x))};
  }
  part.shape = std::make_shared<const std::vector<Point>>(std::move(shape));
  part.places = std::make_shared<const std::vector<Index>>(std::move(places));
  return part;
}

void split(World& world, Pieces& pieces, const Piece whole) {
  const std::vector<Fragment> fragments = fragments_of(world, whole);
  const int top_speed = world.rules().tuning().top_piece_speed * fine_per_cell;
  if (fragments.size() == 1 && fragments.front().size() >= min_piece_cells) {
    Piece& piece = *pieces.find(whole.id) = part_of(whole, fragments.front(), true, top_speed);
    for (const Index at : *whole.places) pieces.mark(at, false);
    for (const Index at : *piece.places) pieces.mark(at, true);
    return;
  }
  std::vector<Grip> grips = pieces.grips();
  std::erase_if(grips, [&](const Grip& grip) { return grip.piece != whole.id; });
  pieces.remove(whole.id);
  for (const Fragment& fragment : fragments) {
    const Piece* part = admit(world, pieces, part_of(whole, fragment, false, top_speed));
    if (part == nullptr) continue;
    // A hand keeps the part that it was holding.
    for (const Grip& grip : grips) {
      const auto held = std::find_if(fragment.begin(), fragment.end(),
                                     [&](int i) { return (*whole.shape)[i] == grip.held; });
      if (held != fragment.end())
        pieces.grips().push_back(
            {grip.player, part->id, (*part->shape)[held - fragment.begin()], grip.hand});
    }
  }
}

bool is_damaged(const World& world, const Piece& piece) {
  const MaterialSet& structural = world.rules().sets().structural;
  return std::any_of(piece.places->begin(), piece.places->end(),
                     [&](Index at) { return !structural.contains(world.material(at)); });
}

}  // namespace

void crumble_cell(World& world, Index at, Point velocity) {
  const Ruleset& rules = world.rules();
  const MaterialSpec& s = rules.spec(world.material(at));
  Luck luck = Dice(world.tick(), world.seed()).luck(at, Purpose::solids);
  const bool is_metal = rules.features().thorough_changes && s.conducts == Conduction::full;
  const Material into = s.debris
                            ? s.debris.id
                            : rules.find(is_metal         ? "scrap"
                                         : s.fuel.catches ? "ash"
                                                          : "gravel")
                                  .value_or(Material::empty);
  Cell debris = stained_as(rules, new_cell(rules, into, luck), world.cell(at));
  if (rules.spec(into).behaviour == Behaviour::scrap)
    debris.state.life = static_cast<uint8_t>(world.material(at));
  constexpr int per_unit = fine_per_cell * 2 / 5;
  if (rules.is_loose(into)) {
    debris.state =
        debris.state.at_speeds(velocity.x / per_unit + luck.between(-1, 1), velocity.y / per_unit);
    debris.heat = world.heat(at);
  }
  world.put(at, debris);
}

Piece* set_loose(World& world, Pieces& pieces, std::vector<Index> cells,
                 std::optional<Point> origin) {
  std::sort(cells.begin(), cells.end());
  std::vector<Point> shape;
  shape.reserve(cells.size());
  for (const Index at : cells) shape.push_back(world.layout().point(at));
  if (!origin) origin = middle_of(shape);
  for (Point& p : shape) p = p - *origin;
  return admit(world, pieces,
               {.shape = std::make_shared<const std::vector<Point>>(std::move(shape)),
                .places = std::make_shared<const std::vector<Index>>(std::move(cells)),
                .laid = {*origin},
                .motion = {.at = to_fine(*origin), .falls = true}});
}

void add_cells(const World& world, Pieces& pieces, Piece& piece, const std::vector<Index>& cells) {
  const auto is_before = [](Point a, Point b) { return a.y != b.y ? a.y < b.y : a.x < b.x; };
  std::vector<Point> shape = *piece.shape;
  std::vector<Index> places = *piece.places;
  const Rotation turned(piece.laid.angle);
  const size_t most =
      std::min(max_piece_cells, piece.size() + max_loose_cells - pieces.total_cells());
  for (const Index at : cells) {
    const Point offset = turned.inverse(world.layout().point(at) - piece.laid.origin);
    const auto next = std::lower_bound(shape.begin(), shape.end(), offset, is_before);
    if (shape.size() >= most || (next != shape.end() && *next == offset)) continue;
    places.insert(places.begin() + (next - shape.begin()), at);
    shape.insert(next, offset);
    pieces.mark(at, true);
  }
  piece.shape = std::make_shared<const std::vector<Point>>(std::move(shape));
  piece.places = std::make_shared<const std::vector<Index>>(std::move(places));
  piece.awake_ticks = piece_awake_ticks;
}

void shatter(World& world, const Fracture& fracture) {
  world.breaks().start(world.rules());
  for (const Point p : fracture.cells) {
    if (world.layout().contains(p) &&
        world.rules().sets().structural.contains(world.cell(p).material))
      crumble_cell(world, world.layout().index(p), fracture.velocity);
  }
  world.breaks().suspend();
}

void split_damaged_pieces(World& world, Pieces& pieces, bool everywhere) {
  if (pieces.all().empty()) return;
  bool suspected = pieces.take_doubt() || everywhere;
  const MaterialSet& structural = world.rules().sets().structural;
  world.waking().stirred().for_each_strip([&](Strip strip, uint64_t cells) {
    const uint64_t changed = cells & pieces.cells(strip);
    suspected =
        suspected || (changed != 0 && (changed & ~cells_in_set(world, strip, structural)) != 0);
  });
  if (!suspected) return;
  std::vector<PieceId> damaged;
  for (const Piece& piece : pieces.all()) {
    if (is_damaged(world, piece)) damaged.push_back(piece.id);
  }
  for (const PieceId id : damaged) {
    if (const Piece* piece = pieces.find(id)) split(world, pieces, *piece);
  }
}

void split_if_damaged(World& world, Pieces& pieces, PieceId id) {
  const Piece* piece = pieces.find(id);
  if (piece != nullptr && is_damaged(world, *piece)) split(world, pieces, *piece);
}

std::optional<int> cracking_speed(const MaterialSpec& material) {
  if (!material.debris || material.fuel.catches || material.ignites) return std::nullopt;
  return material.brittle ? 4 * fine_per_cell : 7 * fine_per_cell;
}

// Each crack runs from the knock towards a cell of the piece, and on through it.
void crack(World& world, Pieces& pieces, const Knock& knock) {
  const Piece* piece = pieces.find(knock.piece);
  if (piece == nullptr) return;
  const Layout& layout = world.layout();
  std::vector<Index> cells = *piece->places;
  std::sort(cells.begin(), cells.end());
  const auto cracks_at = [&](Index at) {
    const std::optional<int> least = cracking_speed(world.rules().spec(world.material(at)));
    return least && knock.speed >= *least && world.rules().is_solid(world.material(at));
  };
  const auto shatters = [&](Index at) {
    return cracks_at(at) && world.rules().spec(world.material(at)).brittle;
  };
  const auto glass = std::count_if(cells.begin(), cells.end(), shatters);
  Luck luck = Dice(world.tick(), world.seed()).luck(cells.front(), Purpose::solids);
  const int length = 2 * piece->reach();
  for (auto cracks = 1 + std::min<int64_t>((glass + 59) / 60, 7); cracks > 0; --cracks) {
    const Point through = layout.point(cells[luck.below(static_cast<int>(cells.size()))]);
    // Every second crack is turned through a right angle.
    Point way = through - knock.at;
    if (cracks % 2 == 0) way = {-way.y, way.x};
    const int longest = std::max({std::abs(way.x), std::abs(way.y), 1});
    for (int i = -length; i <= length; ++i) {
      const Point p = through + Point{way.x * i / longest, way.y * i / longest};
      // Two cells wide, or the halves would still touch at the corners.
      for (const Point cell :
           {p, p + (std::abs(way.x) > std::abs(way.y) ? Point{0, 1} : Point{1, 0})}) {
        const Index at = layout.index(cell);
        if (layout.contains(cell) && std::binary_search(cells.begin(), cells.end(), at) &&
            (cracks == 1 ? cracks_at(at) : shatters(at))) {
          crumble_cell(world, at, {luck.between(-2, 2) * fine_per_cell, -fine_per_cell});
        }
      }
    }
  }
}

}  // namespace sandlot
