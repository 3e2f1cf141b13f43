#include "common/brush/handle.hpp"

#include "common/brush/hinge.hpp"
#include "common/brush/join.hpp"
#include "common/brush/paste_piece.hpp"
#include "common/brush/piece_rights.hpp"
#include "common/brush/solid_shapes.hpp"
#include "common/passes/solids/breaking.hpp"
#include "common/passes/solids/motors.hpp"

namespace sandlot {
namespace {

// Why the hand finds nothing to take at a point.
Snag snag_at(const World& world, Point at) {
  const auto is_immovable = [&](Index place) {
    return world.rules().spec(world.material(place)).strength == unbreakable;
  };
  const std::optional<Point> solid = nearest_where(world, at, [&](Index place) {
    return is_immovable(place) || world.rules().sets().structural.contains(world.material(place));
  });
  if (!solid) return Snag::no_solid;
  return is_immovable(world.layout().index(*solid)) ? Snag::wall : Snag::fixed;
}

// Whether these fixed cells can be a piece. If not, the canvas is told why.
bool can_come_loose(Canvas canvas, const Pieces& pieces, const std::vector<Index>& cells) {
  const Snag snag = cells.empty()                                           ? Snag::too_large
                    : cells.size() < min_piece_cells                        ? Snag::too_small
                    : pieces.total_cells() + cells.size() > max_loose_cells ? Snag::too_many
                                                                            : Snag::none;
  canvas.note(snag);
  return snag == Snag::none;
}

// The hand moves all that is joined to what it takes. Returns these cells, with those of every
// piece in the same assembly as one of them.
std::vector<Index> with_assemblies(const World& world, const Pieces& pieces, const Joints& joints,
                                   std::vector<Index> cells) {
  const std::vector<Piece>& all = pieces.all();
  const std::vector<int> assemblies =
      assemblies_of(all.size(), fastenings_of(world.layout(), all, joints.all()));
  Bitmap listed(world.layout());
  for (const Index at : cells) listed.set(at);
  const auto is_listed = [&](Index at) { return listed.test(at); };
  std::vector<bool> is_taken(all.size());
  for (size_t i = 0; i < all.size(); ++i) {
    if (std::any_of(all[i].places->begin(), all[i].places->end(), is_listed))
      is_taken[assemblies[i]] = true;
  }
  for (size_t i = 0; i < all.size(); ++i) {
    if (is_taken[assemblies[i]])
      std::remove_copy_if(all[i].places->begin(), all[i].places->end(), std::back_inserter(cells),
                          is_listed);
  }
  return cells;
}

// Notes how these cells and their joints are, for an undo. The joint that is `pressed` may be one
// of another piece, which ends close by.
void note_handling(const Target& target, const std::vector<Index>& cells, JointId pressed) {
  target.canvas.note_handling(cells);
  PaintRecord* record = target.canvas.record();
  const Layout& layout = target.canvas.world().layout();
  for (const Joint& joint : target.joints.all()) {
    const auto holds_an_end = [&, first = layout.index(joint.ends[0]),
                               last = layout.index(joint.ends[1])](Index at) {
      return at == first || at == last;
    };
    if (record != nullptr &&
        (joint.id == pressed || std::any_of(cells.begin(), cells.end(), holds_an_end)))
      record->joints_before.push_back(joint);
  }
}

HandPlan plan_grab(Canvas canvas, const Pieces& pieces, const Joints& joints, Point hand) {
  const World& world = canvas.world();
  const std::optional<Point> cell =
      nearest_where(world, hand, [&](Index at) { return pieces.holds(at); });
  if (!cell) {
    // A hand may well close on air, and catch something as it moves.
    if (const Snag snag = snag_at(world, hand); snag != Snag::no_solid) canvas.note(snag);
    return {};
  }
  const Piece& piece = *pieces.piece_at(world.layout().index(*cell));
  HandPlan plan{Deed::grab, *cell, with_assemblies(world, pieces, joints, *piece.places)};
  return allows_all(canvas, plan.cells) ? plan : HandPlan{};
}

// The joint of a piece that has an end nearest to `at`, within the hand's reach.
const Joint* joint_near(const Joints& joints, Point at, bool must_be_a_hub) {
  const Joint* nearest = nullptr;
  int least = hand_reach + 1;
  for (const Joint& joint : joints.all()) {
    for (size_t end = 0; end < (is_hinge(joint.kind) ? 1U : must_be_a_hub ? 0U : 2U); ++end) {
      if (length_of(joint.ends[end] - at) >= least) continue;
      least = length_of(joint.ends[end] - at);
      nearest = &joint;
    }
  }
  return nearest;
}

HandPlan plan_mount(Canvas canvas, const Pieces& pieces, Point at) {
  const World& world = canvas.world();
  const Index hub = world.layout().index(at);
  const Piece* piece = pieces.piece_at(hub);
  const auto is_on_its_hub = [&] {
    const Point by = piece != nullptr ? at - piece->laid.origin : Point{};
    return piece != nullptr && piece->mount != Mount::none &&
           std::abs(by.x) + std::abs(by.y) <= hand_reach;
  };
  std::vector<Index> cells = piece != nullptr ? *piece->places : std::vector<Index>();
  if (piece == nullptr && world.rules().features().pins_on_posts)
    cells = plank_on_a_post(canvas, pieces, at);
  if (cells.empty()) cells = shape_at(canvas, pieces, hub);
  if (!may_swing(canvas, cells, is_on_its_hub() ? piece->laid.origin : at)) return {};
  if (is_on_its_hub()) return {Deed::change_hub, piece->laid.origin, std::move(cells)};
  if (piece == nullptr && !can_come_loose(canvas, pieces, cells)) return {};
  if (cells.size() < min_piece_cells) {
    canvas.note(Snag::too_small);
    return {};
  }
  return {Deed::mount, at, std::move(cells)};
}

// Nothing if the press is for plan_mount() to judge.
std::optional<HandPlan> plan_hinge(Canvas canvas, const Pieces& pieces, const Joints& joints,
                                   Point at) {
  const Piece* piece = pieces.piece_at(canvas.world().layout().index(at));
  const auto is_mounted_near = [&](Point hub) {
    return piece != nullptr && piece->mount != Mount::none &&
           length_of(hub - piece->laid.origin) <= hand_reach;
  };
  const Joint* joint = joint_near(joints, at, true);
  std::optional<Hinge> hinge;
  if (joint == nullptr && !is_mounted_near(at)) hinge = hinge_at(canvas, pieces, at);
  if (hinge) joint = joint_near(joints, hinge->hub, true);
  if (joint != nullptr) {
    const Index hub = canvas.world().layout().index(joint->ends[0]);
    const Piece* wheel = pieces.piece_at(hub);
    return HandPlan{.deed = Deed::change_hub,
                    .at = joint->ends[0],
                    .cells = wheel != nullptr ? *wheel->places : std::vector{hub},
                    .joint = joint->id};
  }
  if (!hinge) return std::nullopt;
  if (is_mounted_near(hinge->hub)) return plan_mount(canvas, pieces, piece->laid.origin);

  const size_t cells = hinge->cells.size() + hinge->partner.size();
  const Snag snag =
      joints.all().size() == max_joints ? Snag::too_many_joints
      : pieces.all().size() + 2 > max_pieces || pieces.total_cells() + cells > max_loose_cells
          ? Snag::too_many
      : hinge->cells.size() > max_piece_cells ? Snag::too_large
                                              : Snag::none;
  canvas.note(snag);
  if (snag != Snag::none ||
      (hinge->partner.empty() && !may_swing(canvas, hinge->cells, hinge->hub)))
    return HandPlan{};
  return HandPlan{hinge->partner.empty() ? Deed::mount : Deed::hinge, hinge->hub,
                  std::move(hinge->cells), std::move(hinge->partner), hinge->on_partner};
}

HandPlan plan_loosening(Canvas canvas, const Pieces& pieces, const Joints& joints, Point at) {
  const Index first = canvas.world().layout().index(at);
  const Piece* piece = pieces.piece_at(first);
  if (piece == nullptr) {
    std::vector<Index> cells = shape_at(canvas, pieces, first);
    return can_come_loose(canvas, pieces, cells) ? HandPlan{Deed::loosen, at, std::move(cells)}
                                                 : HandPlan{};
  }
  const Joint* joint = piece->mount == Mount::none ? joint_near(joints, at, false) : nullptr;
  if (piece->mount == Mount::none && joint == nullptr) canvas.note(Snag::loose_already);
  return {.deed = piece->mount != Mount::none || joint != nullptr ? Deed::free : Deed::wake,
          .at = at,
          .cells = *piece->places,
          .joint = joint != nullptr ? joint->id : 0};
}

// The cells around it become a hub, so that it can be seen, and rubbed out.
void draw_hub(World& world, const Piece& piece, Point middle, bool driven) {
  const std::optional<Material> material = world.rules().find(driven ? "motor" : "pin");
  for (size_t i = 0; i < piece.size() && material; ++i) {
    const Point p = (*piece.shape)[i] - middle;
    if (p.x * p.x + p.y * p.y > 2) continue;
    const Cell was = world.cell((*piece.places)[i]);
    Cell hub{*material, {.shade = static_cast<uint8_t>(p == Point{} ? 1 : shades - 1)}};
    if (world.rules().features().solid_hubs) {
      if (!world.rules().sets().structural.contains(was.material)) continue;
      hub.heat = was.heat;
    }
    world.put((*piece.places)[i], hub);
  }
}

Point offset_in(const Piece& piece, Index at) {
  return (*piece.shape)[std::find(piece.places->begin(), piece.places->end(), at) -
                        piece.places->begin()];
}

// Pressed with Motor again, a motor is reversed. Mount and JointKind both have its two ways after a
// pin.
template <class Kind>
Kind next_kind(Kind kind, bool driven) {
  return !driven                         ? Kind::pin
         : kind == Kind::clockwise_motor ? Kind::anticlockwise_motor
                                         : Kind::clockwise_motor;
}

// Makes a piece of cells, which are taken out of any others that they are in.
Piece* part_from_the_rest(const Target& target, const std::vector<Index>& cells, Point origin) {
  World& world = target.canvas.world();
  Bitmap parted(world.layout());
  for (const Index at : cells) parted.set(at);
  std::vector<std::pair<std::vector<Point>, Seating>> rests;
  for (const Index at : cells) {
    const Piece* owner = target.pieces.piece_at(at);
    if (owner == nullptr) continue;
    std::vector<Point> rest;
    for (const Index place : *owner->places) {
      if (!parted.test(place)) rest.push_back(world.layout().point(place));
    }
    rests.emplace_back(std::move(rest), Seating{owner->laid, owner->mount});
    target.pieces.remove(owner->id);
  }
  for (const auto& [rest, seating] : rests)
    seat_pieces(target.canvas, target.pieces, rest, seating);
  return set_loose(world, target.pieces, cells, origin);
}

void join_at_hub(const Target& target, const HandPlan& plan, bool driven) {
  World& world = target.canvas.world();
  const Index hub = world.layout().index(plan.at);
  const Piece* piece = target.pieces.piece_at(hub);
  if (piece == nullptr || piece->size() != plan.cells.size())
    piece = part_from_the_rest(target, plan.cells, plan.at);
  if (piece == nullptr || !target.pieces.holds(hub)) return;
  draw_hub(world, *piece, offset_in(*piece, hub), driven);
  std::vector<Point> partner;
  for (const Index at : plan.partner) partner.push_back(world.layout().point(at));
  seat_pieces(target.canvas, target.pieces, partner, {{{-1, -1}}});
  add_joint(target, {.kind = next_kind(JointKind::pin, driven),
                     .ends = {plan.at, plan.on_partner},
                     .length = std::min(length_of(plan.on_partner - plan.at), max_joint_length)});
}

void change_hub(const Target& target, Piece& piece, const HandPlan& plan, bool driven) {
  World& world = target.canvas.world();
  Joint* joint = target.joints.find(plan.joint);
  if (joint != nullptr) {
    joint->kind = next_kind(joint->kind, driven);
  } else {
    piece.mount = next_kind(piece.mount, driven);
  }
  piece.awake_ticks = piece_awake_ticks;
  draw_hub(world, piece,
           joint != nullptr ? offset_in(piece, world.layout().index(plan.at)) : Point{}, driven);
}

}  // namespace

HandPlan Handle::plan(Canvas canvas, const Pieces& pieces, const Joints& joints) const {
  const World& world = canvas.world();
  if (handling == Handling::let_go) return {};
  if (handling == Handling::grab) return plan_grab(canvas, pieces, joints, at);
  const std::optional<Point> cell = nearest_where(world, at, [&](Index place) {
    return world.rules().sets().structural.contains(world.material(place));
  });
  if (!cell) {
    canvas.note(snag_at(world, at));
    return {};
  }
  const Index pressed = world.layout().index(*cell);
  const Piece* piece = pieces.piece_at(pressed);
  if (piece != nullptr ? !allows_all(canvas, *piece->places)
                       : !canvas.allows(pressed) || !may_add_piece(canvas, pieces))
    return {};
  if (handling == Handling::loosen) return plan_loosening(canvas, pieces, joints, *cell);
  std::optional<HandPlan> hinge =
      world.rules().features().joints ? plan_hinge(canvas, pieces, joints, *cell) : std::nullopt;
  return hinge ? std::move(*hinge) : plan_mount(canvas, pieces, *cell);
}

void Handle::apply(const Target& target) const {
  World& world = target.canvas.world();
  Pieces& pieces = target.pieces;
  if (handling == Handling::let_go) return pieces.release_grip(target.player);
  for (Grip& grip : pieces.grips()) {
    if (grip.player == target.player && handling == Handling::grab) return void(grip.hand = at);
  }
  const HandPlan planned = plan(target.canvas, pieces, target.joints);
  if (planned.deed == Deed::nothing) return;
  Piece* piece = pieces.piece_at(planned.deed == Deed::grab ? world.layout().index(planned.at)
                                                            : planned.cells.front());
  if (planned.deed == Deed::wake) return void(piece->awake_ticks = piece_awake_ticks);

  std::vector<Index> handled = planned.cells;
  handled.insert(handled.end(), planned.partner.begin(), planned.partner.end());
  handled = with_assemblies(world, pieces, target.joints, std::move(handled));
  const Joint* joint = target.joints.find(planned.joint);
  if (!allows_all(target.canvas, handled) ||
      (joint != nullptr && !allows_all(target.canvas, {world.layout().index(joint->ends[0]),
                                                       world.layout().index(joint->ends[1])})))
    return;
  note_handling(target, handled, planned.joint);

  const bool driven = handling == Handling::motor;
  switch (planned.deed) {
    case Deed::grab:
      pieces.grips().push_back(
          {target.player, piece->id, offset_in(*piece, world.layout().index(planned.at)), at});
      break;
    case Deed::loosen:
      set_loose(world, pieces, planned.cells);
      break;
    case Deed::free:
      piece->mount = Mount::none;
      piece->awake_ticks = piece_awake_ticks;
      target.joints.remove(world, planned.joint);
      break;
    case Deed::hinge:
      join_at_hub(target, planned, driven);
      break;
    case Deed::mount:
      piece = part_from_the_rest(target, planned.cells, planned.at);
      [[fallthrough]];
    case Deed::change_hub:
      if (piece != nullptr) change_hub(target, *piece, planned, driven);
      break;
    case Deed::nothing:
    case Deed::wake:
      break;
  }
}

}  // namespace sandlot
