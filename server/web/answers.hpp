// The JSON answers that the page reads. Each is described once here, and both its JSON
// (answer_json.hpp) and its TypeScript type (client-web/bindings/write_answers.cpp) follow from
// that. docs/scripting.md says which route gives which.
#pragma once

#include <boost/describe.hpp>
#include <boost/mp11.hpp>

#include "common/brush/tools.hpp"
#include "common/rules/describe.hpp"
#include "common/state/course.hpp"
#include "server/access/settings.hpp"
#include "server/formats/powder_world.hpp"

namespace sandlot {

BOOST_DESCRIBE_STRUCT(StandIn, (), (element, by, cells))
BOOST_DESCRIBE_STRUCT(Conversion, (), (particles, matched, replaced, dropped))
BOOST_DESCRIBE_STRUCT(Ink, (), (material, cells))
BOOST_DESCRIBE_STRUCT(Finisher, (), (player, ticks))
BOOST_DESCRIBE_STRUCT(Discovery, (), (key, material, with, result, conditions))

}  // namespace sandlot

namespace sandlot::api {

// A field that is left out while it is empty. An empty std::optional is null instead.
template <class T>
struct Omittable {
  std::optional<T> value{};
};

// An object with any keys, in this order.
template <class T>
using Record = std::vector<std::pair<std::string, T>>;

// An enumerator, as its entry in an array of names.
template <const auto& Names>
struct OneOf {
  template <class Enum>
  requires std::is_enum_v<Enum> OneOf(Enum value) : name(Names[static_cast<size_t>(value)]) {}

  std::string_view name;
};

// Calls `visit` with the name and the member pointer of each field, those of its bases first. An
// underscore at the end of a name is dropped, so that a field can be named for a keyword of C++.
template <class T, class Visit>
void for_each_field(Visit visit) {
  using namespace boost::describe;
  boost::mp11::mp_for_each<describe_members<T, mod_public | mod_inherited>>([&](auto field) {
    std::string name = field.name;
    if (name.ends_with('_')) name.pop_back();
    visit(name, field.pointer);
  });
}

// The server and its rooms. Times are in seconds since 1970.

struct Starter {
  std::string_view name;
  std::string_view description;
};
BOOST_DESCRIBE_STRUCT(Starter, (), (name, description))

struct ServerInfo {
  std::optional<std::string> public_url{};
  std::vector<std::string> lan_urls{};
  std::vector<Starter> starters{};
  std::string latest_rules;
  bool gallery;
  int64_t max_width;
  int64_t max_height;
  std::optional<int64_t> expire_days{};
};
BOOST_DESCRIBE_STRUCT(ServerInfo, (),
                      (public_url, lan_urls, starters, latest_rules, gallery, max_width, max_height,
                       expire_days))

struct ListedRoom {
  std::string name;
  std::string title;
  int64_t players;
};
BOOST_DESCRIBE_STRUCT(ListedRoom, (), (name, title, players))

// A room that the asker has made, or holds a key to.
struct AccessibleRoom : ListedRoom {
  OneOf<visibility_names> visibility;
  bool owner;
};
BOOST_DESCRIBE_STRUCT(AccessibleRoom, (ListedRoom), (visibility, owner))

struct HostedRoom {
  std::string name;
  std::string title;
  bool listed;
  bool closed;
  int64_t players;
  int64_t busy_percent;
  std::string node;
  std::optional<int64_t> visited_at;  // null while the room is loaded
};
BOOST_DESCRIBE_STRUCT(HostedRoom, (),
                      (name, title, listed, closed, players, busy_percent, node, visited_at))

struct HostOverview {
  std::vector<HostedRoom> rooms;
  int64_t disk_bytes;
  int64_t disk_limit_bytes;
  std::string warning;
};
BOOST_DESCRIBE_STRUCT(HostOverview, (), (rooms, disk_bytes, disk_limit_bytes, warning))

struct NewRoom {
  std::string name;
  std::string owner_key;
};
BOOST_DESCRIBE_STRUCT(NewRoom, (), (name, owner_key))

// The work that something is a remix of.
struct Credit {
  std::optional<std::string> id;  // null if it is unlisted or withdrawn
  std::string title;
  std::string author;
};
BOOST_DESCRIBE_STRUCT(Credit, (), (id, title, author))

// Why the asker may not take the world out of the room, for each way that is closed to them.
struct Denials {
  Omittable<std::string> fork;
  Omittable<std::string> publish;
  Omittable<std::string> class_;
};
BOOST_DESCRIBE_STRUCT(Denials, (), (fork, publish, class_))

// What a pupil's copy is, while its class goes on.
struct CopyOfClass {
  std::string pupil;
  bool yours;  // the asker is the last who came to it by the class link
  bool class_paused;
  std::optional<std::string> class_;  // its id, which only its pupils and owners are told
};
BOOST_DESCRIBE_STRUCT(CopyOfClass, (), (pupil, yours, class_paused, class_))

struct RoomStatus {
  std::string name;
  std::string title;
  int width;
  int height;
  std::string rules;
  int64_t tick;
  std::string hash;
  bool asleep;
  bool paused;
  double speed;
  std::optional<Credit> remix_of{};
  std::optional<CopyOfClass> copy{};
  Denials denied;
  int players;
  bool newcomers;
  Record<int64_t> counts;  // of cells, by material
  int64_t tick_us;
  int64_t ticks_run;
  int64_t ticks_late;
  int64_t busy_us;
  int64_t cells_frames;
  int64_t catch_ups;
  int64_t repairs;
};
BOOST_DESCRIBE_STRUCT(RoomStatus, (),
                      (name, title, width, height, rules, tick, hash, asleep, paused, speed,
                       remix_of, copy, denied, players, newcomers, counts, tick_us, ticks_run,
                       ticks_late, busy_us, cells_frames, catch_ups, repairs))

// What a browser keeps.

struct Backup {
  std::string backup;
};
BOOST_DESCRIBE_STRUCT(Backup, (), (backup))

struct KeyCheck {
  bool works;
};
BOOST_DESCRIBE_STRUCT(KeyCheck, (), (works))

// For a room's owner.

struct KeptArea {
  int left;
  int top;
  int right;
  int bottom;
  std::string holder;  // a person's id, "everyone", or "" for owners alone
};
BOOST_DESCRIBE_STRUCT(KeptArea, (), (left, top, right, bottom, holder))

struct LinkKeys {
  std::string owner;
  std::string draw;
  std::string watch;
};
BOOST_DESCRIBE_STRUCT(LinkKeys, (), (owner, draw, watch))

struct Settings {
  std::string title;
  OneOf<visibility_names> visibility;
  OneOf<controls_names> controls;
  OneOf<publishing_names> publishing;
  bool locked;
  bool newcomers;
  std::optional<std::vector<std::string>> materials;  // null for all
  std::vector<OneOf<tool_names>> barred_tools;
  std::vector<KeptArea> areas;
  bool closed;
  bool address_guessable;  // a stranger could guess the room's address, or has seen it in the list
  LinkKeys links;
};
BOOST_DESCRIBE_STRUCT(Settings, (),
                      (title, visibility, controls, publishing, locked, newcomers, materials,
                       barred_tools, areas, closed, address_guessable, links))

struct Person {
  std::string id;
  std::string name;
  uint32_t colour;
  std::vector<PlayerId> seats;
  bool you;
  bool owner;
  bool host;
  bool has_drawn;
  int cells;
  std::vector<int64_t> visits;  // the checkpoint from before each
  bool removed;
  bool muted;
  bool banned;
  bool address_banned;
  int64_t others_at_address;
  bool at_your_address;
};
BOOST_DESCRIBE_STRUCT(Person, (),
                      (id, name, colour, seats, you, owner, host, has_drawn, cells, visits, removed,
                       muted, banned, address_banned, others_at_address, at_your_address))

struct RemovalPreview {
  bool ready;
  double progress;
  OneOf<removal_method_names> method;
  int64_t checkpoint;
};
BOOST_DESCRIBE_STRUCT(RemovalPreview, (), (ready, progress, method, checkpoint))

// History.

struct FilmProgress {
  std::optional<double> progress;  // null while no such GIF is being made
};
BOOST_DESCRIBE_STRUCT(FilmProgress, (), (progress))

struct Checkpoint {
  int64_t id;
  int64_t at;
  std::string_view occasion;
  std::string label;
  bool kept;
  int64_t ticks;  // in its journal
};
BOOST_DESCRIBE_STRUCT(Checkpoint, (), (id, at, occasion, label, kept, ticks))

struct NewCheckpoint {
  int64_t id;
};
BOOST_DESCRIBE_STRUCT(NewCheckpoint, (), (id))

// Works and classes.

// A pack that comes with Sandlot.
struct ShippedPack {
  std::string name;
  std::string about;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(ShippedPack, (), (name, about, text))

// A published work, a starter or a class.
struct Work {
  std::string id;
  std::string title;
  std::string description;
  std::string author;
  bool listed;
  std::optional<int64_t> at;  // null for a starter
  int64_t ticks;              // in its replay
  bool starter;
  bool class_;
  bool yours;
  bool has_pack;  // materials of its own
  bool course = false;
  int64_t likes = 0;
  bool liked = false;                                 // by the asker
  Omittable<std::string> owner_key{};                 // when it has just been published
  Omittable<std::optional<Credit>> remix_of{};        // when it is asked for by its id
  Omittable<std::optional<std::string>> your_copy{};  // when a class is asked for by its id
  Omittable<std::string> your_name{};                 // on that copy, if there is one
};
BOOST_DESCRIBE_STRUCT(Work, (),
                      (id, title, description, author, listed, at, ticks, starter, class_, yours,
                       has_pack, course, likes, liked, owner_key, remix_of, your_copy, your_name))

struct Report {
  std::string work;
  std::string title;
  std::string reason;
  int64_t at;
};
BOOST_DESCRIBE_STRUCT(Report, (), (work, title, reason, at))

struct Enrolment {
  std::string pupil;
  std::string room;
};
BOOST_DESCRIBE_STRUCT(Enrolment, (), (pupil, room))

struct Copy : Enrolment {
  int64_t players;
};
BOOST_DESCRIBE_STRUCT(Copy, (Enrolment), (players))

struct ClassState {
  std::string title;
  std::string owner_key;
  bool paused;
  int64_t resets;
  std::vector<Copy> copies;
};
BOOST_DESCRIBE_STRUCT(ClassState, (), (title, owner_key, paused, resets, copies))

// Characters and courses.

struct Place {
  int x;
  int y;
};
BOOST_DESCRIBE_STRUCT(Place, (), (x, y))

// Its place is the cell of its feet.
struct Character : Place {
  PlayerId player;
  std::string name;
  uint32_t colour;
  int health;
};
BOOST_DESCRIBE_STRUCT(Character, (Place), (player, name, colour, health))

struct Goal {
  OneOf<goal_kind_names> kind;
  int left;
  int top;
  int right;
  int bottom;
  std::string material;
  int amount;
};
BOOST_DESCRIBE_STRUCT(Goal, (), (kind, left, top, right, bottom, material, amount))

struct Run {
  OneOf<run_phase_names> phase;
  int ticks;
  std::vector<Finisher> finishers;
};
BOOST_DESCRIBE_STRUCT(Run, (), (phase, ticks, finishers))

struct Course {
  std::optional<Place> start{};
  std::vector<Place> checkpoints{};
  std::vector<Goal> goals{};
  std::vector<Ink> inks{};
  bool jet;
  bool digging;
  bool carrying;
  std::optional<Run> run{};
};
BOOST_DESCRIBE_STRUCT(Course, (), (start, checkpoints, goals, inks, jet, digging, carrying, run))

struct Time {
  std::string id;
  std::string name;
  uint32_t colour;
  int64_t ticks;
  int64_t ink;
  int64_t at;
  bool yours;
};
BOOST_DESCRIBE_STRUCT(Time, (), (id, name, colour, ticks, ink, at, yours))

struct GhostFrame {
  double x;
  double y;
  int64_t look;
};
BOOST_DESCRIBE_STRUCT(GhostFrame, (), (x, y, look))

struct Ghost {
  uint32_t colour;
  int ticks_per_frame;
  std::vector<GhostFrame> frames;
};
BOOST_DESCRIBE_STRUCT(Ghost, (), (colour, ticks_per_frame, frames))

// The page gets a type for each of these, and for those of their fields.
using Answers =
    boost::mp11::mp_list<ServerInfo, ListedRoom, AccessibleRoom, HostOverview, NewRoom, RoomStatus,
                         Conversion, Backup, KeyCheck, Settings, Person, RemovalPreview, Checkpoint,
                         NewCheckpoint, FilmProgress, Work, Enrolment, ClassState, ShippedPack,
                         Discovery, Report, Course, Time, Ghost>;

}  // namespace sandlot::api
