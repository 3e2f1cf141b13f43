// Seeded random play in a room, with every command that a client can send and every way in which a
// route can change a world.
#pragma once

#include "common/brush/clip.hpp"
#include "tests/netsim/played_room.hpp"
#include "tests/support/random_packs.hpp"

namespace sandlot {

class RandomVisitors {
 public:
  static constexpr Size size{96, 64};

  // One room in four begins under an older version of the rules.
  explicit RandomVisitors(uint32_t seed)
      : random_(seed),
        seed_(seed),
        room_(furnished(seed % 4 == 3 ? *every_version()[seed / 4 % (every_version().size() - 1)]
                                      : latest_rules())) {}

  PlayedRoom& room() { return room_; }
  Random& random() { return random_; }
  // From now on a course may have a goal, and so be run. A run cannot be paused.
  void allow_runs() { allows_runs_ = true; }

  Command any_command() {
    while (true) {
      const int kind = random_.below(std::variant_size_v<Command>);
      if (auto command = of_kind(kind, std::make_index_sequence<std::variant_size_v<Command>>()))
        return std::move(*command);
    }
  }

  // Three commands that chance alone would seldom bring together.
  void pick_up_a_crate(int who) {
    const Point at = random_.point(size);
    const Brush wood{material_named("wood", room_.simulation().rules())};
    room_.send(who, Input{0, Shape{Figure::box, false, wood, at, at + Point{5, 5}}});
    for (const Handling handling : {Handling::loosen, Handling::grab})
      room_.send(who, Input{0, Handle{handling, at}});
  }

  // Likewise.
  void build_a_cart(int who) {
    const Point at = random_.point(size);
    const auto brush = [&](const char* name) {
      return Brush{material_named(name, room_.simulation().rules())};
    };
    room_.send(who, Input{0, Shape{Figure::box, false, brush("wood"), at, at + Point{20, 5}}});
    room_.send(who, Input{0, Shape{Figure::ellipse, false, brush("iron"), at + Point{0, 4},
                                   at + Point{10, 14}}});
    room_.send(who, Input{0, Handle{Handling::motor, at + Point{5, 9}}});
    room_.send(who, Input{0, Join{JointKind::rope, at + Point{18, 2}, any_place()}});
  }

  // What a player asks for over HTTP. It may be refused, or go to a vote.
  void use_any_route(int who) {
    const Visitor visitor = PlayedRoom::visitor(who);
    Controls& controls = room_.room().controls();
    const Ruleset& rules = room_.simulation().rules();
    try {
      switch (random_.below(8)) {
        case 0:
          controls.load(visitor, std::make_shared<const Snapshot>(Snapshot{furnished(rules)}));
          break;
        case 1:
        case 2: {
          const Checkpoint checkpoint = random_.pick(room_.checkpoints());
          room_.restore(
              who,
              {checkpoint.id,
               random_.one_in(2) ? 0 : random_.below(static_cast<int>(checkpoint.ticks) + 2)},
              random_.one_in(2) ? WorkSince::kept : WorkSince::dropped);
          break;
        }
        case 3:
          controls.name_checkpoint(visitor, "named");
          break;
        case 4:
          controls.put_sign(visitor, {{random_.point(size), SignKind::text, "by a route"}});
          break;
        case 5:
          controls.propose(
              visitor, random_.pick(std::array<Command, 2>{Clear{}, ChangeClimate{{.speed = 16}}}));
          break;
        case 6:
          controls.move_to_latest_rules(visitor, false);
          break;
        default:
          controls.change_pack(
              visitor,
              *random_pack(seed_, rules.features().packs ? *rules_of_version(rules.version())
                                                         : latest_rules())
                   .rules,
              {});
      }
    } catch (const Refusal&) {
      // The laws hold for what is refused, too.
    }
  }

  // A few areas, which may overlap: the owner's own, a player's, or an opening.
  std::vector<KeptArea> any_areas() {
    std::vector<KeptArea> areas;
    for (int left = random_.between(1, 3); left > 0; --left) {
      const Point corner = random_.point(size);
      const Point far = corner + Point{8, 8} + random_.point({40, 40});
      const std::array<Fingerprint, 4> holders{"", "", std::string(everyone),
                                               PlayedRoom::visitor(1).player};
      areas.push_back(
          {{corner.x, corner.y, far.x, far.y}, areas.empty() ? "" : random_.pick(holders)});
    }
    return areas;
  }

 private:
  // Among its materials are some that make pieces, some that change slowly, and switches.
  Material any_material(const Ruleset& rules) {
    const std::array names{"wood",  "iron", "stone",  "salt-water",
                           "water", "sand", "toggle", "empty"};
    const std::optional<Material> usual = rules.find(random_.pick(names));
    return usual && !random_.one_in(5) ? *usual : random_.pick(rules.materials());
  }

  World furnished(const Ruleset& rules) {
    World world(rules, size, static_cast<uint32_t>(random_.below(65536)));
    for (int boxes = random_.between(2, 7); boxes > 0; --boxes) {
      const Point corner = random_.point(size);
      const Point far = corner + random_.point({30, 16});
      paint(world, Shape{Figure::box, false, {any_material(rules)}, corner, far}, 0);
    }
    return world;
  }

  // Mostly on something, where there is more to go wrong.
  Point any_place() {
    Point at = random_.point(size, 4);
    const World& world = room_.world();
    for (int tries = 0;
         tries < 6 && !(world.layout().contains(at) && world.cell(at).material != Material::empty);
         ++tries)
      at = random_.point(size);
    return at;
  }

  Brush any_brush() {
    Brush brush{any_material(room_.simulation().rules())};
    brush.radius = random_.below(7);
    brush.action = static_cast<Action>(random_.one_in(3) ? random_.below(4) : 0);
    return brush;
  }

  template <size_t... Kinds>
  std::optional<Command> of_kind(size_t kind, std::index_sequence<Kinds...> /*all*/) {
    std::optional<Command> command;
    ((kind == Kinds ? void(command = any(std::variant_alternative_t<Kinds, Command>{})) : void()),
     ...);
    return command;
  }

  // A command that clients can send, and that has fields, must have an overload of its own.
  template <class Kind>
  std::optional<Command> any(Kind plain) {
    if (is_the_rooms_own(plain)) return std::nullopt;
    EXPECT_TRUE(std::is_empty_v<Kind>) << "command " << Command(plain).index() << " is not played";
    return is<Clear>(plain) && !random_.one_in(4) ? std::nullopt : std::optional<Command>(plain);
  }
  Command any(Stroke stroke) {
    stroke.brush = any_brush();
    stroke.from = any_place();
    stroke.to = stroke.from + random_.point({1, 1}, 25);
    return stroke;
  }
  Command any(Drag /*kind*/) { return Drag{random_.point({1, 1}, 20)}; }
  Command any(Pause /*kind*/) { return Pause{random_.one_in(4)}; }
  template <class Drawn>
  requires std::is_base_of_v<Shape, Drawn> Command any(Drawn shape) {
    shape.figure = static_cast<Figure>(random_.below(4));
    shape.brush = any_brush();
    shape.from = any_place();
    shape.to = shape.from + random_.point({1, 1}, 25);
    return shape;
  }
  Command any(const Paste& /*kind*/) {
    const Point corner = random_.point({size.width - 24, size.height - 24});
    const World clip = clip_of(room_.world(), {corner.x, corner.y, corner.x + 24, corner.y + 24});
    const std::vector<Paste> pastes = pastes_of(clip, random_.point(size), size);
    return pastes.empty() ? Command(Lift{}) : pastes.front();
  }
  // Any box of cells, whether or not they have just been pasted.
  Command any(const PastePiece& /*kind*/) {
    const Point origin = any_place();
    std::vector<Point> cells;
    const Point half = random_.point({12, 12});
    for (int y = -half.y; y <= half.y; ++y) {
      for (int x = -half.x; x <= half.x; ++x) cells.push_back(origin + Point{x, y});
    }
    const int angle = random_.one_in(2) ? 0 : random_.below(full_turn) - full_turn / 2;
    return PastePiece::of(cells, {{origin, angle}, static_cast<Mount>(random_.below(4))});
  }
  template <class Sweep>
  requires std::is_same_v<Sweep, Stir> || std::is_same_v<Sweep, Blow> Command any(Sweep sweep) {
    sweep.radius = random_.below(16);
    sweep.from = any_place();
    sweep.to = sweep.from + random_.point({1, 1}, 12);
    return sweep;
  }
  Command any(ChangeClimate change) {
    change.climate.wind = random_.one_in(4) ? random_.between(-max_wind, max_wind) : 0;
    change.climate.gravity = random_.pick(std::array{0, 2, 4, 4, 4});
    change.climate.speed = random_.pick(std::array{8, 16, 32});
    change.climate.weight_breaks = random_.one_in(3);
    change.climate.weather = random_.one_in(4);
    change.climate.open_edges = random_.one_in(8);
    return change;
  }
  Command any(Handle handle) {
    const std::vector<Piece>& pieces = room_.simulation().pieces().all();
    const bool on_a_piece = !pieces.empty() && !random_.one_in(3);
    handle.handling = static_cast<Handling>(on_a_piece && random_.one_in(2) ? 0 : random_.below(5));
    handle.at = on_a_piece ? within_margin(random_.pick(pieces).laid.origin) : any_place();
    return handle;
  }
  Command any(Join join) {
    join.kind = static_cast<JointKind>(random_.below(6));
    join.from = any_place();
    join.to = any_place();
    join.length = random_.one_in(3) ? random_.below(100) : 0;
    join.continues = is_hinge(join.kind);
    return join;
  }
  Command any(Drive drive) {
    const std::vector<Joint>& joints = room_.simulation().joints().all();
    const std::vector<Piece>& pieces = room_.simulation().pieces().all();
    drive.joint = joints.empty() || random_.one_in(3) ? 0 : random_.pick(joints).id;
    drive.hub = pieces.empty() ? any_place() : within_margin(random_.pick(pieces).laid.origin);
    drive.way = random_.between(-1, 1);
    return drive;
  }
  Command any(Spawn /*kind*/) { return Spawn{any_place(), 0xff8a80}; }
  Command any(Move /*kind*/) { return Move{static_cast<Buttons>(random_.below(all_buttons + 1))}; }
  Command any(Wield /*kind*/) {
    return Wield{static_cast<Wielding>(random_.below(3)), random_.point({1, 1}, 30)};
  }
  Command any(MarkCourse mark) {
    const Point flag = random_.point(size);
    mark.plan.start = random_.point(size);
    mark.plan.inks = {{"wood", 40}};
    if (allows_runs_)
      mark.plan.goals = {{GoalKind::reach, {flag.x, flag.y, flag.x + 20, flag.y + 20}}};
    return mark;
  }
  Command any(Press /*kind*/) { return Press{any_place()}; }
  Command any(MoveSign /*kind*/) {
    const std::vector<Sign>& signs = room_.simulation().signs().all();
    return MoveSign{signs.empty() ? any_place() : random_.pick(signs).at, any_place()};
  }
  Command any(PutSign put) {
    const std::vector<Sign>& signs = room_.simulation().signs().all();
    put.sign.at = signs.empty() || random_.one_in(2) ? random_.point(size) : random_.pick(signs).at;
    put.sign.text = random_.pick(std::array{"", "one", "two"});
    return put;
  }

  Random random_;
  uint32_t seed_;
  bool allows_runs_ = false;
  PlayedRoom room_;
};

}  // namespace sandlot
