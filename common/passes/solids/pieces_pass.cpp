#include "common/passes/solids/pieces_pass.hpp"

#include "common/base/sort.hpp"
#include "common/passes/motion/sideways.hpp"
#include "common/passes/solids/breaking.hpp"
#include "common/passes/solids/dead_reckoning.hpp"
#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

constexpr int max_search_cells = 30'000;
// This many other cells are searched before the same column of a surface fills a gap again.
constexpr int wake_spread = 39;
constexpr int max_steps_in_liquid = 8;
// In a cell's units of speed. A slower piece pushes liquid aside without a splash.
constexpr int min_splash_speed_of_piece = 4;

int sign_of(int value) { return int{value > 0} - int{value < 0}; }

// The furthest that any cell goes between two poses.
int travel_between(Pose from, Pose to, int reach) {
  const Point by = to.origin - from.origin;
  return std::max(std::abs(by.x), std::abs(by.y)) +
         std::abs(wrapped_angle(to.angle - from.angle)) * reach * 7 / full_turn;
}

Pose pose_between(Pose from, Pose to, int part, int whole) {
  const Point by = to.origin - from.origin;
  return {from.origin + Point{by.x * part / whole, by.y * part / whole},
          wrapped_angle(from.angle + wrapped_angle(to.angle - from.angle) * part / whole)};
}

bool is_near_liquid(const StepContext& step, Pose pose, int reach) {
  const auto [x, y] = pose.origin;
  return any_cell_in(step.world.layout(), Rect{x, y, x + 1, y + 1}.grown(reach), [&](Strip strip) {
    return cells_in_set(step.world, strip, step.rules.sets().liquids);
  });
}

// Under rules with cargo, a piece pushes creatures and grass aside as it does grains.
bool stops_a_piece(const StepContext& step, Index at) {
  return step.is_solid(at) &&
         (!step.rules.features().cargo || step.rules.sets().firm.contains(step.world.material(at)));
}

void note_change(const StepContext& step, std::span<const Index> places, bool taken) {
  for_each_strip_of(places, [&](Strip strip, uint64_t cells) {
    if (strip == 0) return;  // a cell that has no place yet
    BulkWriter(step.world).note_edit(strip, cells);
    step.pieces.mark(strip, cells, taken);
  });
}

// Goes a face at a time, so that it cannot slip through a corner.
bool crosses_fixed_solid(const StepContext& step, Index from, Point by) {
  const Point unit{sign_of(by.x), sign_of(by.y) * step.world.stride()};
  const Point total{std::abs(by.x), std::abs(by.y)};
  for (Point left = total; left != Point{};) {
    const bool across = goes_across(left, total);
    --(across ? left.x : left.y);
    from += across ? unit.x : unit.y;
    if (stops_a_piece(step, from) && !step.pieces.holds(from)) return true;
  }
  return false;
}

// Where each cell belongs at a pose, or 0 if a fixed solid or the world's edge is in its way.
std::vector<Index> places_within_reach(const StepContext& step, const Piece& piece, Pose pose) {
  const Layout& layout = step.world.layout();
  const Rotation turned(pose.angle);
  std::vector<Index> places(piece.size());
  Rect swept = box_around(layout, *piece.places);
  for (size_t i = 0; i < piece.size(); ++i) {
    const Point p = pose.origin + turned((*piece.shape)[i]);
    if (layout.contains(p)) places[i] = layout.index(p);
    swept = {std::min(swept.left, p.x), std::min(swept.top, p.y), std::max(swept.right, p.x + 1),
             std::max(swept.bottom, p.y + 1)};
  }
  const auto fixed_cells = [&](Strip strip) {
    return solid_cells(step.world, strip) & ~step.pieces.cells(strip);
  };
  if (!any_cell_in(layout, swept, fixed_cells)) return places;
  for (size_t i = 0; i < piece.size(); ++i) {
    const Index from = (*piece.places)[i];
    if (places[i] != 0 &&
        crosses_fixed_solid(step, from, layout.point(places[i]) - layout.point(from)))
      places[i] = 0;
  }
  return places;
}

// The place of some neighbour of a shape's cell, or 0 if none has one yet.
Index laid_neighbour(const std::vector<Point>& shape, const std::vector<Index>& places,
                     size_t number) {
  const auto is_before = [](Point a, Point b) { return a.y != b.y ? a.y < b.y : a.x < b.x; };
  // Those above come first, since they are laid first.
  for (auto by = around.rbegin(); by != around.rend(); ++by) {
    const Point wanted = shape[number] + *by;
    const auto found = std::lower_bound(shape.begin(), shape.end(), wanted, is_before);
    if (found != shape.end() && *found == wanted && places[found - shape.begin()] != 0)
      return places[found - shape.begin()];
  }
  return 0;
}

// Whether more than a few of a piece's cells would be in a fixed solid, or out of the world.
bool is_blocked_at(const StepContext& step, const Piece& piece, Pose pose) {
  const Layout& layout = step.world.layout();
  const Rotation turned(pose.angle);
  int blocked = 0;
  for (const Point offset : *piece.shape) {
    const Point p = pose.origin + turned(offset);
    if (!layout.contains(p) ||
        (stops_a_piece(step, layout.index(p)) && !step.pieces.holds(layout.index(p))))
      ++blocked;
  }
  return blocked > 2;
}

// Dead reckoning knows of no collisions. So a piece that nothing steers stops short of a fixed
// solid.
void move_unsteered(const StepContext& step, Piece& piece) {
  const PieceMotion next = dead_reckoned(
      piece, step.pieces.grips(), {step.climate.gravity, step.rules.tuning().top_piece_speed});
  const Pose to = Pose::of(next);
  const bool blocked = to != piece.laid && is_blocked_at(step, piece, to);
  piece.motion = blocked ? PieceMotion{.at = piece.motion.at, .angle = piece.motion.angle} : next;
}

}  // namespace

void PiecesPass::run(const StepContext& step, bool everywhere) {
  split_damaged_pieces(step.world, step.pieces, everywhere);
  for (const Grip& grip : step.pieces.grips())
    step.pieces.find(grip.piece)->awake_ticks = piece_awake_ticks;
  const bool has_liquid =
      !step.pieces.all().empty() && step.world.holds_any(step.rules.sets().liquids);
  std::vector<Move> dry;
  std::vector<Move> wet;
  for (Piece& piece : step.pieces.all()) {
    if (piece.awake_ticks == 0) continue;
    if (!std::exchange(piece.steered, false)) move_unsteered(step, piece);
    const Pose to = Pose::of(piece.motion);
    piece.awake_ticks = to == piece.laid ? piece.awake_ticks - 1 : piece_awake_ticks;
    if (to != piece.laid)
      (has_liquid && is_near_liquid(step, to, piece.reach()) ? wet : dry).push_back({&piece, to});
  }
  if (dry.empty() && wet.empty()) return;
  if (!search_) search_.emplace(step.world.layout());
  if (!outlets_) outlets_.emplace(step.world.layout());
  if (!cargo_) cargo_.emplace(step.world.layout());
  if (!laid_) laid_.emplace(step.world.layout());

  const Layout& layout = step.world.layout();
  const std::vector<Piece>& pieces = step.pieces.all();
  const Fastenings fastenings = fastenings_of(layout, pieces, step.joints.all());
  move_all(step, dry, wet);
  for (size_t end = 0; end < 2 * fastenings.size(); ++end) {
    if (const auto [piece, cell] = fastenings[end / 2][end % 2]; piece >= 0)
      step.joints.all()[end / 2].ends[end % 2] = layout.point((*pieces[piece].places)[cell]);
  }
}

void PiecesPass::move_all(const StepContext& step, std::span<Move> dry, std::span<Move> wet) {
  // Those in the air all move at once, so that none runs into the place that another is leaving.
  shift(step, dry);
  // In liquid a piece goes a cell at a time, or a hull would jump over the water in its way.
  for (Move& move : wet) {
    const Pose from = move.piece->laid;
    const Pose to = move.to;
    const int steps =
        std::clamp(travel_between(from, to, move.piece->reach()), 1, max_steps_in_liquid);
    for (int i = 1; i <= steps; ++i) {
      move.to = pose_between(from, to, i, steps);
      shift(step, {&move, 1});
      fill_wake(step);
    }
  }
}

void PiecesPass::release_scratch(Rest rest) {
  if (rest == Rest::none) return;
  search_.reset();
  outlets_.reset();
  cargo_.reset();
  laid_.reset();
  std::exchange(vacated_, {});
  std::exchange(spare_, {});
  std::exchange(displaced_, {});
}

void PiecesPass::shift(const StepContext& step, std::span<Move> moves) {
  vacated_.clear();
  std::vector<Index> cleared;
  if (step.rules.features().cargo) {
    std::vector<Move*> by_size;
    for (Move& move : moves) by_size.push_back(&move);
    sort_by(by_size, [](const Move* move) { return static_cast<int>(move->piece->size()); });
    for (const Move* move : by_size) cargo_->load(step, *move->piece, move->to, cleared);
  }
  for (Move& move : moves) {
    const std::vector<Index>& places = *move.piece->places;
    move.cells.resize(places.size());
    for (size_t i = 0; i < places.size(); ++i)
      move.cells[i] = BulkWriter(step.world).lift(places[i]);
    note_change(step, places, false);
    vacated_.insert(vacated_.end(), places.begin(), places.end());
  }
  spare_ = std::move(cleared);
  spare_.insert(spare_.end(), vacated_.begin(), vacated_.end());
  for (Move& move : moves) lay(step, move);
  for (const auto& [lifted, at] : cargo_->unload(step, spare_))
    displaced_.push_back({lifted, at, {0, -1}, moves.front().piece->places, {}});
  put_displaced_back(step);
  cargo_->finish();
}

void PiecesPass::lay(const StepContext& step, Move& move) {
  Piece& piece = *move.piece;
  std::vector<Index> places = places_within_reach(step, piece, move.to);
  // If most of it would cross a fixed solid, it stops where it is, whatever the mechanics say.
  if (static_cast<size_t>(std::count(places.begin(), places.end(), 0)) > piece.size() / 2) {
    places = *piece.places;
    move.to = piece.laid;
    piece.motion = {.at = to_fine(piece.laid.origin), .angle = piece.laid.angle};
  }
  cargo_->make_room(step, piece, move.to);
  Index any_laid = 0;
  for (size_t i = 0; i < piece.size(); ++i) {
    if (places[i] != 0 && stops_a_piece(step, places[i])) places[i] = 0;
    if (places[i] == 0) continue;
    any_laid = places[i];
    put_cell(step, move, i, places[i]);
  }
  note_change(step, places, true);
  // The shape is in reading order, so a cell's neighbours in the list are seldom far from it.
  const bool fits = std::find(places.begin(), places.end(), 0) == places.end();
  if (!fits) {
    laid_->clear();
    for (const Index at : places) laid_->set(at);
  }
  for (size_t i = 0; i < piece.size() && !fits; ++i) {
    if (places[i] != 0) continue;
    Index beside = laid_neighbour(*piece.shape, places, i);
    if (beside == 0) beside = i > 0 ? places[i - 1] : any_laid;
    places[i] = free_place_beside(step, beside, *piece.places);
    put_cell(step, move, i, places[i]);
    note_change(step, {&places[i], 1}, true);
    laid_->set(places[i]);
  }
  piece.places = std::make_shared<const std::vector<Index>>(std::move(places));
  piece.laid = move.to;
}

void PiecesPass::put_cell(const StepContext& step, const Move& move, size_t number, Index at) {
  World& world = step.world;
  if (world.material(at) != Material::empty) {
    const Point by = world.layout().point(at) - world.layout().point((*move.piece->places)[number]);
    const Point way =
        std::abs(by.x) > std::abs(by.y) ? Point{sign_of(by.x), 0} : Point{0, sign_of(by.y)};
    const PieceMotion& motion = move.piece->motion;
    const Point arm = world.layout().point(at) - move.to.origin;
    const auto swept = [&](int cells) { return cells * motion.spin * 16 / full_turn; };
    constexpr int per_unit = fine_per_cell * 2 / 5;
    displaced_.push_back({BulkWriter(world).lift(at),
                          at,
                          way,
                          move.piece->places,
                          {motion.velocity.x / per_unit - swept(arm.y),
                           motion.velocity.y / per_unit + swept(arm.x)}});
  }
  lay_cell(world, at, move.cells[number]);
}

// The nearest free place that can be reached through the piece, or without cargo through any, and
// is not behind the fence of a hand that may be squeezing the piece. Failing that, one that was
// vacated, of which there is always one.
Index PiecesPass::free_place_beside(const StepContext& step, Index piece_cell,
                                    const std::vector<Index>& left) {
  if (piece_cell != 0) {
    Index place = 0;
    const auto is_in_piece = [&](Index at) {
      const auto is_here = [&](Rect closed) {
        return closed.contains(step.world.layout().point(at));
      };
      if (place == 0 && !step.is_solid(at) && !cargo_->is_shut_in(at) &&
          std::none_of(step.fenced.begin(), step.fenced.end(), is_here))
        place = at;
      return step.rules.features().cargo ? laid_->test(at) : step.pieces.holds(at);
    };
    search_->start(piece_cell);
    search_->find(max_search_cells / 10, is_in_piece, [&](Index) { return place != 0; });
    if (place != 0) return place;
  }
  for (const Index at : left) {
    if (!step.is_solid(at)) return at;
  }
  while (stops_a_piece(step, spare_.back())) spare_.pop_back();
  return spare_.back();
}

void PiecesPass::put_displaced_back(const StepContext& step) {
  const World& world = step.world;
  const auto is_open = [&](Index at) { return !step.is_solid(at) && !cargo_->is_shut_in(at); };
  const auto is_free = [&](Index at) {
    return world.material(at) == Material::empty && !cargo_->is_shut_in(at);
  };
  const auto way_out = [&](const Displaced& cell) {
    Index at = cell.from;
    const int furthest = 2 * step.rules.tuning().top_piece_speed;
    for (int i = 0; i < furthest && (step.pieces.holds(at) || cargo_->is_shut_in(at)); ++i)
      at = step.offset(at, cell.way);
    if (is_open(at)) return at;
    // Squeezed against something, it goes out sideways.
    for (const Point side : {Point{cell.way.y, -cell.way.x}, Point{-cell.way.y, cell.way.x}}) {
      if (is_open(step.offset(cell.from, side))) return step.offset(cell.from, side);
    }
    return 0;
  };
  // It starts from the middle of the list, so that neither side of the piece gets all of the near
  // places.
  std::rotate(displaced_.begin(), displaced_.begin() + std::ssize(displaced_) / 2,
              displaced_.end());
  std::vector<Displaced> stranded;
  outlets_->forget();
  for (const Displaced& cell : displaced_) {
    const Index exit = way_out(cell);
    if (exit == 0) {
      stranded.push_back(cell);
      continue;
    }
    if (const Index to = outlets_->find(step, exit, cell.lifted.cell.material); to != 0) {
      pour_out(step, cell, to);
    } else {
      stranded.push_back(cell);
    }
  }
  displaced_.clear();
  if (step.rules.features().cargo) squeeze_out(step, stranded);
  // What has no way out goes behind the piece that pushed it, or failing that behind any.
  const std::vector<Index>* behind = nullptr;
  size_t next = 0;
  for (const Displaced& cell : stranded) {
    if (std::exchange(behind, cell.behind.get()) != cell.behind.get()) next = 0;
    while (next < behind->size() && !is_free((*behind)[next])) ++next;
    pour_out(step, cell, next < behind->size() ? (*behind)[next] : take_spare_place(world));
  }
}

// What is caught between a piece and the ground comes out at the edge of that. The rest is left in
// the list.
void PiecesPass::squeeze_out(const StepContext& step, std::vector<Displaced>& stranded) {
  const auto is_seam = [&](Index at) {
    if (!step.pieces.holds(at)) return !step.is_solid(at) && !cargo_->is_shut_in(at);
    return std::any_of(around.begin(), around.end(), [&](Point by) {
      return step.is_solid(step.offset(at, by)) && !step.pieces.holds(step.offset(at, by));
    });
  };
  search_->forget();
  std::erase_if(stranded, [&](const Displaced& cell) {
    if (step.is_spent()) return false;
    if (!search_->has_reached(cell.from)) {
      step.spend(search_->cells_reached());
      search_->start(cell.from);
    }
    const Index to = search_->find(max_search_cells / 10, is_seam, [&](Index at) {
      return step.world.material(at) == Material::empty && !cargo_->is_shut_in(at);
    });
    if (to != 0) pour_out(step, cell, to);
    return to != 0;
  });
}

// There is always one. Those inside a vessel are the last to be taken.
Index PiecesPass::take_spare_place(const World& world) {
  const auto is_empty = [&](Index at) { return world.material(at) == Material::empty; };
  while (!is_empty(spare_.back())) spare_.pop_back();
  const auto outside = std::find_if(spare_.rbegin(), spare_.rend(), [&](Index at) {
    return is_empty(at) && !cargo_->is_shut_in(at);
  });
  return outside != spare_.rend() ? *outside : spare_.back();
}

// A hull that rises draws liquid in under itself, from the nearest surface. The flow pass would
// take the gap for trapped air, and leave it.
void PiecesPass::fill_wake(const StepContext& step) {
  World& world = step.world;
  const auto is_liquid = [&](Index at) { return step.is_liquid(at); };
  search_->forget();
  std::rotate(vacated_.begin(), vacated_.begin() + std::ssize(vacated_) * 3 / 4, vacated_.end());
  for (const Index gap : vacated_) {
    const Index under = step.below(gap);
    if (world.material(gap) != Material::empty || !step.is_liquid(under) ||
        !step.pieces.holds(step.above(gap)))
      continue;
    if (!search_->has_reached(under)) search_->start(under);
    const auto is_surface = [&](Index at) {
      return at < gap - 2 * world.stride() && step.is_liquid(at) && step.is_airy(step.above(at)) &&
             step.is_airy(at - 2 * world.stride());
    };
    const Index at = search_->take(max_search_cells / 2, is_liquid, is_surface);
    if (at == 0) continue;
    lay_cell(world, gap, BulkWriter(world).lift(at));
    BulkWriter(world).note_edit(at);
    // What lay under it is the surface now, and is as near as any.
    if (step.is_liquid(step.below(at))) search_->revisit(step.below(at), wake_spread);
  }
}

// What comes out at a surface is thrown up and away. The rest goes along with the piece.
void PiecesPass::pour_out(const StepContext& step, Displaced displaced, Index to) {
  Cell& cell = displaced.lifted.cell;
  if (step.rules.is_loose(cell.material)) {
    const Point velocity = displaced.velocity;
    const int speed = std::max(std::abs(velocity.x), std::abs(velocity.y));
    const bool in_the_wake = std::any_of(faces.begin(), faces.end(), [&](Point face) {
      return face.x * velocity.x + face.y * velocity.y > 0 &&
             step.pieces.holds(step.offset(to, face));
    });
    Luck luck = step.dice.luck(to, Purpose::solids);
    if (speed >= min_splash_speed_of_piece && !in_the_wake) {
      const int side = sign_of(to % step.world.stride() - displaced.from % step.world.stride());
      const int out = side * luck.between(1, speed / 2);
      cell.state = cell.state.at_speeds(out + velocity.x / 2, -luck.between(speed / 3, speed));
    } else {
      cell.state = cell.state.at_speeds(velocity.x / 2, velocity.y / 2);
    }
  }
  lay_cell(step.world, to, displaced.lifted);
  BulkWriter(step.world).note_edit(to);
}

}  // namespace sandlot
