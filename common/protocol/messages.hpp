// Every message between a client and a room. docs/protocol.md gives their bytes and their order.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/base/wire.hpp"
#include "common/engine/restrictions.hpp"
#include "common/state/climate.hpp"

namespace sandlot {

inline constexpr int protocol_version = 1;
inline constexpr size_t max_name_bytes = 96;
inline constexpr size_t max_title_bytes = 160;
inline constexpr size_t max_chat_bytes = 1000;
inline constexpr size_t max_credentials_bytes = 400;

// A room's clock between ticks, in thousandths of one.
using Milliticks = int64_t;

// Numbers a room's frames, from 1 each time that it is loaded.
using Sequence = int64_t;

// Stands for one person in one room, over all their tabs and visits.
using PersonId = int64_t;

enum class Feed : uint8_t { cells, stepped };

// A secret that a client makes up, by which it gets its seat back after a lost connection.
using SeatKey = std::array<uint64_t, 2>;

struct Profile {
  std::string name;
  uint32_t colour = 0;  // 0xRRGGBB
};

// From a client.

struct Hello {
  RulesId rules = 0;  // the latest that the client has, or 0 if it cannot step
  SeatKey key{};
  Profile profile;
};

struct Input {
  Tick tick = 0;
  Command command;
};

// Where the pointer hovers, if it is over the world.
struct Hover {
  std::optional<Point> at;
  Brush brush;
};

struct Ack {
  Sequence sequence = 0;
};

struct Ping {
  Micros sent = 0;
};

// Which frames the client wants.
struct Subscription {
  bool watching = true;  // false while the page is hidden
  Feed feed = Feed::stepped;
  friend bool operator==(Subscription, Subscription) = default;
};

// The client's world did not match a checksum.
struct Repair {};

struct Rename {
  Profile profile;
};

struct Say {
  std::string text;
};

// Draws everyone's eye to a spot.
struct Mark {
  Point at;
};

// The part of the world that the player has on screen.
struct Viewport {
  Point centre;
  Size extent{1, 1};
};

// Asks for another player's viewports.
struct Follow {
  std::optional<PlayerId> player;
};

// May come before the Hello: the player's secret, and the key of each link held, joined by dots.
struct Credentials {
  std::string text;
};

// Asks for a vote on a Clear, Pause, SingleStep or ChangeClimate.
struct Propose {
  Command command;
};

struct Ballot {
  int64_t poll = 0;
  bool yes = false;
};

// A Say that can safely be sent again, and is answered by a Byline or a PostRefused with its id.
struct Post {
  int64_t id = 0;  // random
  std::string text;
};

// Whether the client's AirSamples should cover the whole world, and not only its gauges.
struct WatchAir {
  bool everywhere = false;
};

// Asks for a clip of the room's own world, since the cells feed does not say which cells are
// pieces.
struct Copy {
  int64_t id = 0;
  Point at;
  Size size;
};

inline constexpr size_t max_counted_areas = 8;

// On the cells feed, asks for little more than what is on screen, and for RoughCells where the
// exact ones would be too many.
struct WatchArea {
  Rect view;
  std::vector<Rect> counted;  // the areas whose materials the instruments count
  friend bool operator==(const WatchArea&, const WatchArea&) = default;
};

using ClientMessage =
    std::variant<Hello, Input, Hover, Ack, Ping, Subscription, Repair, Rename, Say, Mark, Viewport,
                 Follow, Credentials, Propose, Ballot, Post, WatchAir, Copy, WatchArea>;

// From a room.

struct Welcome {
  std::string build;   // changes whenever the page does
  RulesId rules = 0;   // those of the room
  uint64_t epoch = 0;  // changes whenever the room is loaded, or changes its rules
  PlayerId player{};
  bool resumed = false;  // whether the key found its old seat
  int64_t inputs_received = 0;
  Size size;
  uint32_t seed = 0;
  std::vector<std::string> materials;  // by id
};

// Part of a catch-up, which takes effect with the CellsFrame that ends it.
struct Chunk {
  Bytes delta;
};

struct FrameHeader {
  Sequence sequence = 0;
  Tick tick = 0;         // the room's tick once the frame is applied: the next one to run
  bool resting = false;  // no frame will follow until someone does something
  std::optional<Checksum> checksum;
};

struct CellsFrame {
  FrameHeader header;
  bool from_empty = false;  // the world is emptied before this frame and its chunks
  Tick world_tick = 0;
  bool paused = false;
  std::vector<HeldBrush> held_brushes;
  Bytes delta;
};

struct PlayerCommand {
  PlayerId player{};
  Command command;
};

// One tick: its commands, then its step.
struct StepFrame {
  FrameHeader header;
  std::vector<PlayerCommand> commands;
};

// How many of this client's inputs the next CellsFrame includes.
struct Applied {
  int64_t inputs = 0;
};

struct FeedChange {
  Feed feed = Feed::cells;
};

struct Pong {
  Micros sent = 0;
  Milliticks clock = 0;
};

// How long the room's ticks take, when that changes. Only a client that has the room's rules is
// told of less than the normal time.
struct Pace {
  Micros tick_us = normal_tick_us;
};

// Players who came, and (without a profile) players who left.
struct Roster {
  struct Entry {
    PlayerId player{};
    std::optional<Profile> profile;
  };
  std::vector<Entry> entries;
};

struct Cursors {
  struct Entry {
    PlayerId player{};
    Hover hover;
  };
  std::vector<Entry> entries;
};

// What is shown of a room beside its world.
struct RoomInfo {
  std::string title;  // may be empty
  bool listed = true;
};

struct Said {
  int64_t line = 0;  // counts up for as long as the room is stored
  PlayerId player{};
  Profile profile;
  std::string text;
};

struct Marked {
  PlayerId player{};
  Point at;
};

// The viewport of the player whom this client follows.
struct PlayerViewport {
  PlayerId player{};
  Viewport viewport;
};

// Something that this player should be told, such as why what they did had no effect.
struct Notice {
  std::string text;
};

enum class Role : uint8_t { watcher, drawer, owner };
enum class Right : uint8_t { no, by_vote, yes };

// What this player may do. It comes with the welcome, and whenever it changes.
struct Permissions {
  Role role = Role::drawer;
  bool may_draw = true;
  bool may_chat = true;
  Right controls = Right::yes;
  std::vector<Material> barred;

  // A lock on drawing leaves buttons to be pressed.
  bool allows(const Command& command) const {
    const Sender sender = traits_of(command).sender;
    if (sender == Sender::owner) return role == Role::owner;
    return may_draw || (role != Role::watcher && sender == Sender::presser);
  }
  friend bool operator==(const Permissions&, const Permissions&) = default;
};

// How many of this player's steps there are to undo and to redo.
struct UndoDepth {
  int undo = 0;
  int redo = 0;
  friend bool operator==(const UndoDepth&, const UndoDepth&) = default;
};

enum class Motion : uint8_t {
  clear,
  pause,
  play,
  single_step,
  load,
  restore,
  move_rules,
  change_climate
};
enum class Outcome : uint8_t { open, passed, failed };

struct Poll {
  int64_t id = 0;
  Motion motion = Motion::clear;
  Profile proposer;
  Outcome outcome = Outcome::open;
  Micros left_us = 0;
  int yes_percent = 0;
  int no_percent = 0;
  bool may_vote = false;  // this player has a vote, and has not cast it
};

// Why the room is not being saved. Empty when it is being saved again.
struct Trouble {
  std::string text;
};

// The room is about to stop, and has kept so many of this client's inputs.
struct Farewell {
  int64_t inputs_kept = 0;
};

// The world's physical parts other than its cells, before a frame of cells, for a client that has
// the room's rules. On the cells feed it has only those that are small. It is left out while they
// are blank, as they always are under the classic rules.
struct WorldParts {
  Bytes saved;
};

struct Identity {
  PlayerId player{};
  PersonId person = 0;
};

// Whose seats these are. It comes before the Roster that has them.
struct Identities {
  std::vector<Identity> entries;
};

// Says more of the Said that comes next.
struct Byline {
  int64_t id = 0;  // that of its Post, or one that the room has made up
  PersonId person = 0;
};

struct PostRefused {
  int64_t id = 0;
};

// An owner has removed a person's lines of chat, up to and including one.
struct Unsaid {
  PersonId person = 0;
  int64_t last_line = 0;
};

// Someone has cleared or replaced the world.
struct Announcement {
  Motion motion = Motion::clear;
  Profile by;
  bool yours = false;
  int64_t checkpoint = 0;  // which holds the world as it was before, or 0 if none does
};

// A few ticks and the cursors that moved in them, which a crowded room sends in place of StepFrames
// and Cursors to a client that has `bundles_mark` among its credentials' keys.
struct Bundle {
  std::vector<StepFrame> frames;
  Cursors cursors;
};
inline constexpr std::string_view bundles_mark = "bundles";
inline constexpr Tick max_bundle_ticks = 3;

// The room's own materials, compiled. It follows the Welcome at once, for a client that has the
// room's version of the rules.
struct RoomPack {
  Bytes compiled;
};

// The world's signs, as a part of WorldParts would be. It comes before a frame of cells if they
// have changed since the last, for a client that has the room's rules.
struct WorldSigns {
  Bytes saved;
};

// The answer to a Copy.
struct Copied {
  int64_t id = 0;
  Bytes snapshot{};  // nothing if the area has no piece, or the player has asked too often
};

// On the cells feed, for a client that has the room's rules: the air as far as it is shown. It
// comes before a frame of cells if it has changed, and holds for every later one.
struct AirSample {
  Bytes saved;  // by Air::transfer(), or nothing if it is all still
};

// How much of what a client has sent would outlast a crash. It comes with the welcome and after
// each save, to a client that has `receipts_mark` among its credentials' keys. Such a client's
// inputs are counted on from one epoch to the next.
struct Saved {
  int64_t inputs = 0;
  int64_t last_post = 0;  // the id of its last Post that is saved, or 0
};
inline constexpr std::string_view receipts_mark = "receipts";

// Why some voters have less than a whole vote.
enum class Sharing : uint8_t { none, among_newcomers, within_address };

// Says more of the Poll that comes next.
struct PollDetails {
  // People, whatever their ballots weigh.
  int yes = 0;
  int no = 0;
  // If the vote has failed, and would not have with a whole vote each: whose were shared.
  Sharing lost_by = Sharing::none;
  // For a change of climate: that of the room when it was asked for, and that which is asked for.
  Climate from{};
  Climate to{};
};

// For a client that has sent a WatchArea: it comes before each frame of cells that leaves the
// client's world unlike the room's. So it also has what would otherwise be read from that world.
struct RoughCells {
  struct Count {
    Material material = Material::empty;
    int32_t cells = 0;
  };
  struct Counts {
    Rect area;
    std::vector<Count> counts;
  };
  std::vector<Counts> counted;        // the whole world, and then the areas that were asked for
  std::vector<int32_t> millidegrees;  // of each thermometer, in the order of the signs
  int64_t awake_cells = 0;  // by which a client can tell that steps may have become cheaper
  Bytes delta;              // a rough one
};

// The player has brought about a change, for the first time since they took their seat.
struct Discovered {
  std::string key;  // a Discovery's
};

// Restrictions come with the welcome if there are any, and whenever they change.
using ServerMessage =
    std::variant<Welcome, Chunk, CellsFrame, StepFrame, Applied, FeedChange, Pong, Pace, Roster,
                 Cursors, RoomInfo, Said, Marked, PlayerViewport, Notice, Permissions, UndoDepth,
                 Poll, Trouble, Farewell, WorldParts, Identities, Byline, PostRefused, Unsaid,
                 Announcement, Bundle, RoomPack, WorldSigns, Restrictions, AirSample, Copied, Saved,
                 PollDetails, RoughCells, Discovered>;

// A server message that starts with this byte is another message, compressed with zstd.
inline constexpr uint8_t packed_marker = 0xff;

// Why a room closed a socket. The reason beside it says more.
enum class CloseCode : uint16_t {
  going_away = 1001,
  bad_message = 4000,
  wrong_version = 4001,
  full = 4002,
  too_slow = 4003,
  replaced = 4004,
  too_fast = 4005,
  bad_room = 4006,
  forbidden = 4007,
  deleted = 4008,
  unavailable = 4009,
};

Bytes encode(ClientMessage message);
Bytes encode(ServerMessage message);

template <class Message>
struct Decoded {
  Message message;
  std::string error;  // if not empty, the message means nothing
  bool wrong_version = false;
};
Decoded<ClientMessage> decode_client_message(ByteView bytes);
Decoded<ServerMessage> decode_server_message(ByteView bytes);

// Whether a message is of a type that this build does not know, and should skip.
inline bool is_from_a_newer_server(ByteView bytes) {
  return !bytes.empty() && bytes[0] >= std::variant_size_v<ServerMessage> && bytes[0] < 0x80;
}

}  // namespace sandlot
