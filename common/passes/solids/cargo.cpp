#include "common/passes/solids/cargo.hpp"

#include "common/passes/solids/cavity.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

// How far from a hole its plug is looked for, and from its own place a parcel's.
constexpr int search_cells = 4;
constexpr int max_plugs = 256;

bool is_firm(const StepContext& step, Index at) {
  return step.rules.sets().firm.contains(step.world.material(at));
}

bool is_empty(const StepContext& step, Index at) {
  return step.world.material(at) == Material::empty;
}

LiftedCell take(World& world, Index at) {
  BulkWriter(world).note_edit(at);
  return BulkWriter(world).lift(at);
}

void put(World& world, Index at, const LiftedCell& lifted) {
  lay_cell(world, at, lifted);
  BulkWriter(world).note_edit(at);
}

// The nearest place to `at` that is `wanted`, or 0.
template <class Wanted>
Index place_near(const StepContext& step, Index at, Wanted wanted) {
  for (int reach = 1; reach <= search_cells; ++reach) {
    for (Point by{0, reach}; by.y >= -reach; --by.y) {
      for (by.x = -reach; by.x <= reach; by.x += std::abs(by.y) == reach ? 1 : 2 * reach) {
        if (wanted(step.offset(at, by))) return step.offset(at, by);
      }
    }
  }
  return 0;
}

Point middle_at(Pose pose, const std::vector<Point>& cavity) {
  return pose.origin + Rotation(pose.angle)(cavity[cavity.size() / 2]);
}

}  // namespace

void lay_cell(World& world, Index at, const LiftedCell& lifted) {
  BulkWriter(world).lay(at, lifted);
  if (world.rules().sets().unstable.contains(lifted.cell.material))
    BulkWriter(world).mark_heated(at);
}

const std::vector<Point>& Cargo::cavity(const Piece& piece) {
  if (hollows_.size() > 2 * max_pieces) hollows_.clear();
  Hollow& hollow = hollows_[piece.id];
  if (hollow.shape != piece.shape) hollow = {piece.shape, cavity_of(*piece.shape)};
  return hollow.cavity;
}

// Puts in `own_`, and lists, the places inside a piece as it lies. `solids` becomes how many more
// of them are solid than its own cells can account for.
std::vector<Index> Cargo::mark_inside(const StepContext& step, const Piece& piece, int& solids) {
  const Layout& layout = step.world.layout();
  const Rotation turned(piece.laid.angle);
  const auto place_of = [&](Point offset) {
    const Point p = piece.laid.origin + turned(offset);
    return layout.contains(p) ? layout.index(p) : 0;
  };
  std::vector<Index> inside;
  const auto add = [&](Index at) {
    own_.set(at);
    inside.push_back(at);
  };
  own_.clear();
  solids = 0;
  for (const Point offset : cavity(piece)) {
    const Index at = place_of(offset);
    is_firm(step, at) ? void(++solids) : add(at);
  }
  // A cell that has gone to plug a hole has left its own place to the inside.
  for (size_t i = 0; i < piece.size(); ++i) {
    const Index at = place_of((*piece.shape)[i]);
    if (at == (*piece.places)[i]) continue;
    --solids;
    const auto is_closed = [&](Point face) {
      return own_.test(step.offset(at, face)) || is_firm(step, step.offset(at, face));
    };
    if (!is_firm(step, at) && std::all_of(faces.begin(), faces.end(), is_closed)) add(at);
  }
  return inside;
}

void Cargo::load(const StepContext& step, Piece& piece, Pose to, std::vector<Index>& vacated) {
  World& world = step.world;
  const MaterialSets& sets = step.rules.sets();
  const auto has_any_near = [&](const MaterialSet& set) {
    const Point by = to.origin - piece.laid.origin;
    const Rect box = box_around(world.layout(), *piece.places);
    return world.holds_any(set) &&
           any_cell_in(world.layout(), box.grown(std::abs(by.x) + std::abs(by.y) + search_cells),
                       [&](Strip strip) { return cells_in_set(world, strip, set); });
  };
  if (world.holds_any(sets.movable) && !cavity(piece).empty() && has_any_near(sets.movable)) {
    int solids = 0;
    const std::vector<Index> inside = mark_inside(step, piece, solids);
    Vessel& vessel = vessels_.emplace_back(Vessel{&piece, piece.laid, solids > 0});
    for (const Index at : inside) {
      if (!is_empty(step, at)) vessel.contents.push_back({take(world, at), at});
    }
    vacated.insert(vacated.end(), inside.begin(), inside.end());
  }
  if (!world.holds_any(sets.animals)) return;
  for (size_t i = 0; i < piece.size(); ++i) {
    const Index over = step.above((*piece.places)[i]);
    if (!sets.animals.contains(world.material(over))) continue;
    riders_.push_back({take(world, over), &piece, i});
    vacated.push_back(over);
  }
}

void Cargo::make_room(const StepContext& step, const Piece& piece, Pose pose) {
  const Rotation turned(pose.angle);
  for (const Vessel& vessel : vessels_) {
    if (vessel.piece != &piece) continue;
    for (const Point offset : cavity(piece)) {
      const Point p = pose.origin + turned(offset);
      if (step.world.layout().contains(p)) shut_.set(step.world.layout().index(p));
    }
  }
}

// A thin wall that is turned has gaps. Each is stopped with a cell that the wall can spare.
void Cargo::plug_holes(const StepContext& step, Piece& piece, std::vector<Index>& inside) {
  const auto is_exposed = [&](Index at) {
    return std::any_of(faces.begin(), faces.end(), [&](Point face) {
      return !own_.test(step.offset(at, face)) && !is_firm(step, step.offset(at, face));
    });
  };
  std::vector<Index> places;
  int plugs = 0;
  for (Index& hole : inside) {
    if (!is_exposed(hole) || ++plugs > max_plugs) continue;
    if (places.empty()) places = *piece.places;
    auto cell = places.end();
    const Index spare = place_near(step, hole, [&](Index at) {
      return step.pieces.holds(at) && !is_exposed(at) &&
             (cell = std::find(places.begin(), places.end(), at)) != places.end();
    });
    if (spare == 0) continue;
    const LiftedCell there = take(step.world, hole);
    put(step.world, hole, take(step.world, spare));
    put(step.world, spare, there);
    step.pieces.mark(spare, false);
    step.pieces.mark(*cell = hole, true);
    own_.remove(hole);
    own_.set(hole = spare);
  }
  if (plugs > 0) piece.places = std::make_shared<const std::vector<Index>>(std::move(places));
}

void Cargo::stow(const StepContext& step, Vessel& vessel, std::vector<Index>& inside,
                 std::vector<Parcel>& homeless) {
  World& world = step.world;
  const std::vector<Point>& hollow = cavity(*vessel.piece);
  const Point by = vessel.holds_solids
                       ? Point{}
                       : middle_at(vessel.piece->laid, hollow) - middle_at(vessel.from, hollow);
  const auto is_free = [&](Index at) { return own_.test(at) && is_empty(step, at); };
  std::vector<Parcel> left_over;
  for (Parcel parcel : vessel.contents) {
    if (const Point p = world.layout().point(parcel.at) + by; world.layout().contains(p))
      parcel.at = world.layout().index(p);
    is_free(parcel.at) ? put(world, parcel.at, parcel.lifted) : left_over.push_back(parcel);
  }
  for (const Parcel& parcel : left_over) {
    Index at = place_near(step, parcel.at, is_free);
    for (; at == 0 && !inside.empty(); inside.pop_back())
      at = is_free(inside.back()) ? inside.back() : 0;
    at != 0 ? put(world, at, parcel.lifted) : homeless.push_back(parcel);
  }
}

std::vector<Cargo::Parcel> Cargo::unload(const StepContext& step, std::vector<Index>& vacated) {
  World& world = step.world;
  std::vector<Parcel> homeless;
  // A vessel that is inside another comes first, and its places are then not the other's.
  shut_.clear();
  for (Vessel& vessel : std::exchange(vessels_, {})) {
    int solids = 0;
    std::vector<Index> inside = mark_inside(step, *vessel.piece, solids);
    plug_holes(step, *vessel.piece, inside);
    for (const Index at : inside) {
      if (shut_.test(at)) own_.remove(at);
      if (own_.test(at) && !is_empty(step, at)) homeless.push_back({take(world, at), at});
    }
    vacated.insert(vacated.begin(), inside.begin(), inside.end());
    stow(step, vessel, inside, homeless);
    shut_.add(own_);
  }
  for (const auto& [lifted, piece, under] : std::exchange(riders_, {})) {
    const Index at = step.above((*piece->places)[under]);
    is_empty(step, at) && !shut_.test(at) ? put(world, at, lifted)
                                          : homeless.push_back({lifted, step.below(at)});
  }
  return homeless;
}

}  // namespace sandlot
