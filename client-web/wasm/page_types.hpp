// The enums and structs that the page sees. Each is described once here, and both its JSON
// (json.hpp) and its TypeScript type (bindings/write_types.cpp) follow from that description.
#pragma once

#include <boost/describe.hpp>
#include <boost/mp11.hpp>

#include "common/brush/spans.hpp"
#include "common/render/pixels.hpp"
#include "common/sync/client.hpp"

#define SANDLOT_CASE(Type, enumerator) case Type::enumerator:

// Describes an enum. The switch is never run: it stops the build if an enumerator is left out.
#define SANDLOT_PAGE_ENUM(Type, ...)                                                      \
  BOOST_DESCRIBE_ENUM(Type, __VA_ARGS__)                                                  \
  constexpr std::string_view type_name(std::type_identity<Type>) { return #Type; }        \
  inline void check_every_enumerator_is_described(Type value) {                           \
    switch (value) { BOOST_DESCRIBE_PP_FOR_EACH(SANDLOT_CASE, Type, __VA_ARGS__) break; } \
  }

// Describes a struct, by those of its fields that the page needs.
#define SANDLOT_PAGE_STRUCT(Type, ...)           \
  BOOST_DESCRIBE_STRUCT(Type, (), (__VA_ARGS__)) \
  constexpr std::string_view type_name(std::type_identity<Type>) { return #Type; }

namespace sandlot {

// What the pointer does to a material's cells.
enum class Pushing : uint8_t { none, held, once };

// A material, as the palette shows it.
struct MaterialInfo {
  int id = 0;
  std::string_view name;
  std::string_view category;
  Phase phase = Phase::air;
  std::string_view description;
  uint32_t first_colour = 0;  // 0xRRGGBB; a cell's shade lies between this and the last
  uint32_t last_colour = 0;
  bool in_palette = false;
  std::string_view family;
  std::string other_names;  // with commas between them
  bool own = false;         // the room's pack adds it
  Pushing pressing = Pushing::none;
  std::vector<Material> reacts_with;
};

// What a material's card says beside that.
struct MaterialCard {
  std::string summary;
  std::vector<std::string> changes;
  std::vector<Material> made_from;
};

struct SignInfo {
  Point at;
  SignKind kind = SignKind::text;
  std::string_view text;
  bool reads = false;
  int64_t thousandths = 0;  // what an instrument reads
};

struct MaterialCount {
  Material material = Material::empty;
  int32_t cells = 0;
};

// One of the people in the room.
struct PlayerInfo {
  PlayerId id{};
  Profile profile;
  bool me = false;
};

// Another player's pointer and brush. It is read in every frame, so it is packed and not JSON.
struct Cursor {
  int32_t player = 0;
  int32_t x = 0;
  int32_t y = 0;
  int32_t material_id = 0;
  int32_t radius = 0;
  int32_t action = 0;   // an Action
  int32_t square = 0;   // 0 or 1
  int32_t is_down = 0;  // likewise
};

// A character as it is drawn. It is read in every frame, so it is packed.
struct Sprite {
  int32_t player = 0;
  int32_t x = 0;  // of its feet, in parts of a cell
  int32_t y = 0;
  int32_t look = 0;
  int32_t colour = 0;
};

// The state of the player's own.
struct Vitals {
  int32_t x = 0;  // the cell of its feet
  int32_t y = 0;
  int32_t way = 0;     // that it faces, -1 or 1
  int32_t health = 0;  // these three are in percent
  int32_t breath = 0;
  int32_t load = 0;
  int32_t load_id = 0;
  int32_t corrections = 0;
  int32_t furthest_correction = 0;
};

struct RunInfo {
  RunPhase phase = RunPhase::ready;
  int ticks = 0;
  std::vector<int> percents;  // of each goal: how far it is met, or how much is left to keep
  std::vector<int> ink_left;
  std::vector<Finisher> finishers;
};

// A list of one stands for what may be missing.
struct CourseInfo {
  std::vector<Point> start;
  std::vector<Point> checkpoints;
  std::vector<Goal> goals;
  std::vector<Ink> inks;
  bool jet = true;
  bool digging = true;
  bool carrying = true;
  std::vector<RunInfo> run;
};

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"
SANDLOT_PAGE_ENUM(Action, paint, replace, heat, cool)
SANDLOT_PAGE_ENUM(CloseCode, going_away, bad_message, wrong_version, full, too_slow, replaced,
                  too_fast, bad_room, forbidden, deleted, unavailable)
SANDLOT_PAGE_ENUM(Deed, nothing, wake, grab, loosen, free, mount, hinge, change_hub)
SANDLOT_PAGE_ENUM(Feed, cells, stepped)
SANDLOT_PAGE_ENUM(Figure, line, box, ellipse, fill)
SANDLOT_PAGE_ENUM(GoalKind, reach, fill, keep)
SANDLOT_PAGE_ENUM(Handling, grab, let_go, loosen, pin, motor)
SANDLOT_PAGE_ENUM(Hour, dusk, day, night)
SANDLOT_PAGE_ENUM(JointKind, pin, clockwise_motor, anticlockwise_motor, rope, spring, weld)
SANDLOT_PAGE_ENUM(Motion, clear, pause, play, single_step, load, restore, move_rules,
                  change_climate)
SANDLOT_PAGE_ENUM(Outcome, open, passed, failed)
SANDLOT_PAGE_ENUM(Phase, air, gas, liquid, powder, solid)
SANDLOT_PAGE_ENUM(Pushing, none, held, once)
SANDLOT_PAGE_ENUM(Right, no, by_vote, yes)
SANDLOT_PAGE_ENUM(Role, watcher, drawer, owner)
SANDLOT_PAGE_ENUM(RunPhase, ready, countdown, running, over)
SANDLOT_PAGE_ENUM(Sharing, none, among_newcomers, within_address)
SANDLOT_PAGE_ENUM(SignKind, text, thermometer, gauge, clock)
SANDLOT_PAGE_ENUM(SoundKind, grains, drops, flames, cracks, splash, crash, boom)
SANDLOT_PAGE_ENUM(View, normal, flat, heat, air, stress)
SANDLOT_PAGE_ENUM(Wielding, dig, suck, squirt)
#pragma GCC diagnostic pop

SANDLOT_PAGE_STRUCT(Point, x, y)
SANDLOT_PAGE_STRUCT(Size, width, height)
SANDLOT_PAGE_STRUCT(Viewport, centre, extent)
SANDLOT_PAGE_STRUCT(Profile, name, colour)
SANDLOT_PAGE_STRUCT(PlayerInfo, id, profile, me)
SANDLOT_PAGE_STRUCT(MaterialInfo, id, name, category, phase, description, first_colour, last_colour,
                    in_palette, family, other_names, own, pressing, reacts_with)
SANDLOT_PAGE_STRUCT(Features, momentum, air, climate, pieces, signs, packs, fractures, joints,
                    weather, characters)
SANDLOT_PAGE_STRUCT(MaterialCard, summary, changes, made_from)
SANDLOT_PAGE_STRUCT(SignInfo, at, kind, text, reads, thousandths)
SANDLOT_PAGE_STRUCT(MaterialCount, material, cells)
SANDLOT_PAGE_STRUCT(Climate, wind, gravity, solids_fall, speed, weight_breaks, weather, open_edges,
                    harmless, hour)
SANDLOT_PAGE_STRUCT(Area, cells, holder, open)
SANDLOT_PAGE_STRUCT(Goal, kind, area, material, amount)
SANDLOT_PAGE_STRUCT(Ink, material, cells)
SANDLOT_PAGE_STRUCT(Finisher, player, ticks)
SANDLOT_PAGE_STRUCT(RunInfo, phase, ticks, percents, ink_left, finishers)
SANDLOT_PAGE_STRUCT(CourseInfo, start, checkpoints, goals, inks, jet, digging, carrying, run)

// The kinds of News.
SANDLOT_PAGE_STRUCT(Restrictions, barred_tools, areas)
SANDLOT_PAGE_STRUCT(RoomInfo, title, listed)
SANDLOT_PAGE_STRUCT(Said, line, player, profile, text)
SANDLOT_PAGE_STRUCT(Marked, player, at)
SANDLOT_PAGE_STRUCT(PlayerViewport, player, viewport)
SANDLOT_PAGE_STRUCT(Notice, text)
SANDLOT_PAGE_STRUCT(Permissions, role, may_draw, may_chat, controls, barred)
SANDLOT_PAGE_STRUCT(UndoDepth, undo, redo)
SANDLOT_PAGE_STRUCT(Poll, id, motion, proposer, outcome, left_us, yes_percent, no_percent, may_vote)
SANDLOT_PAGE_STRUCT(PollDetails, yes, no, lost_by, from, to)
SANDLOT_PAGE_STRUCT(Trouble, text)
SANDLOT_PAGE_STRUCT(Discovered, key)
SANDLOT_PAGE_STRUCT(Identity, player, person)
SANDLOT_PAGE_STRUCT(Identities, entries)
SANDLOT_PAGE_STRUCT(Byline, id, person)
SANDLOT_PAGE_STRUCT(PostRefused, id)
SANDLOT_PAGE_STRUCT(Unsaid, person, last_line)
SANDLOT_PAGE_STRUCT(Announcement, motion, by, yours, checkpoint)

// Structs that the page reads straight from memory. All their fields are 32-bit integers.
SANDLOT_PAGE_STRUCT(Cursor, player, x, y, material_id, radius, action, square, is_down)
SANDLOT_PAGE_STRUCT(Rect, left, top, right, bottom)
SANDLOT_PAGE_STRUCT(Sound, kind, x, cells)
SANDLOT_PAGE_STRUCT(Span, y, left, right)
SANDLOT_PAGE_STRUCT(Sprite, player, x, y, look, colour)
SANDLOT_PAGE_STRUCT(Vitals, x, y, way, health, breath, load, load_id, corrections,
                    furthest_correction)

template <class T>
concept DescribedEnum = boost::describe::has_describe_enumerators<T>::value;
template <class T>
concept DescribedStruct = boost::describe::has_describe_members<T>::value;

template <class T>
inline constexpr std::string_view name_of_type = type_name(std::type_identity<T>{});

// Calls `visit` with the `name` and the member `pointer` of each described field of a struct.
template <DescribedStruct T, class Visit>
void for_each_field(Visit visit) {
  boost::mp11::mp_for_each<boost::describe::describe_members<T, boost::describe::mod_public>>(
      [&](auto field) { visit(field.name, field.pointer); });
}

}  // namespace sandlot
