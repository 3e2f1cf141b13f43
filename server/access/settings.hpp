// All that a room stores besides its world: what its owners have chosen, whom it knows, and what
// they last said.
#pragma once

#include <optional>
#include <set>

#include "common/history/ledger.hpp"
#include "server/access/chat_log.hpp"
#include "server/access/removal.hpp"

namespace sandlot {

enum class Visibility : uint8_t { listed, unlisted, invite_only };
inline constexpr std::array<std::string_view, 3> visibility_names{"listed", "unlisted",
                                                                  "invite-only"};

// The choices for who may clear, pause, load and restore, indexed by the Right that each gives to
// those who are not owners.
inline constexpr std::array<std::string_view, 3> controls_names{"owner", "vote", "everyone"};

// Whether those who are not owners may publish from a room. Stored by number.
enum class Publishing : uint8_t { if_listed, owner, everyone };
inline constexpr std::array<std::string_view, 3> publishing_names{"if-listed", "owner", "everyone"};

// A room's name and its nonce, so that a later room of the same name is not taken for it.
using RoomId = std::string;

// What a room or a work carries from those that it was made from. lineage.hpp has the rules.
struct Lineage {
  std::string remix_of;  // the id of the published work that it began as
  // The rooms that guests took it out of. Their owners may withdraw what is published from it.
  std::vector<RoomId> sources{};
  bool unpublishable = false;  // one of those did not let its guests publish
};

// Someone who has drawn or spoken, or whom an owner has moderated, as last seen.
struct Person {
  Fingerprint player;
  Fingerprint address;
  Profile profile;
  Author author{};  // 0 until they draw
  bool muted = false;
  bool banned = false;
  bool address_banned = false;
  // The checkpoint from before each visit on which they drew: the first, and the last few.
  std::vector<int64_t> visits{};
  std::vector<int64_t> named_checkpoints{};  // the last few that they gave a label
  int64_t seen = 0;  // a sequence number, which keeps the order of Settings::people in the store
};

// A part of the world in which only owners draw, and the player whom it is given to, if any.
struct KeptArea {
  Rect cells;
  Fingerprint holder;
};
// The holder of an area in which anyone may draw, even where it overlaps an earlier one.
inline constexpr std::string_view everyone = "everyone";

// Marks a room as one pupil's copy of a class's world. The class counts its teacher's orders, and
// the copy those that it has carried out, so one that was not loaded at the time can catch up.
struct ClassCopy {
  std::string of_class;
  int64_t pauses = 0;
  int64_t resets = 0;
  bool held = false;         // the class is paused, so only owners draw, as if it were locked
  bool was_running = false;  // when it was held, and so it runs again when it is let go
};

struct Settings {
  std::string title;
  Visibility visibility = Visibility::listed;
  Right controls = Right::no;
  Publishing publishing = Publishing::if_listed;
  bool locked = false;      // only owners draw
  bool closed = false;      // by the host, who alone may enter
  bool was_listed = false;  // before some change of settings, so strangers may know its address
  // If set, these players may enter, and no newcomer.
  std::optional<std::set<Fingerprint>> regulars;
  // If set, the names of the only materials that may be drawn.
  std::optional<std::vector<std::string>> materials;
  std::vector<Tool> barred_tools;
  std::vector<KeptArea> areas;

  std::string nonce = random_letters(8);  // empty in a room that is older than nonces
  Lineage lineage;
  std::optional<ClassCopy> copy;

  bool unclaimed = false;     // the first player to come will be its maker
  bool only_claimed = false;  // its maker opened its address, and has chosen no setting since
  Fingerprint maker;
  std::string owner_key = new_key(KeyKind::owner);
  std::string draw_key = new_key(KeyKind::draw);
  std::string watch_key = new_key(KeyKind::watch);

  std::vector<Person> people;  // the one seen last is last
  uint32_t last_author = 0;
  std::vector<Removal> removals;  // the last few, the oldest first
  ChatLog chat;

  // Whether a stranger finds it in the list of rooms.
  bool is_listed() const { return visibility == Visibility::listed && !regulars && !closed; }
  // Whether it is stored only so that its maker keeps it. A mistyped address makes such a room, so
  // the list shows it only while it is loaded.
  bool is_unused() const { return only_claimed && last_author == 0 && chat.last_line == 0; }
  const Person* person(const Fingerprint& player) const;
  // Adds or updates a person. Past a limit, whoever was seen longest ago is forgotten, bans last.
  Person& remember(const Visitor& visitor, const Profile& profile);
};

}  // namespace sandlot
