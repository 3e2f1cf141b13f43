// Where a room hands what is to be saved. No call waits for a disk.
#pragma once

#include "common/history/journal.hpp"
#include "server/access/settings.hpp"
#include "server/room/finished_run.hpp"

namespace sandlot {

// Why a checkpoint was made. Stored by name.
enum class Occasion : uint8_t {
  automatic,
  start,
  named,
  before_newcomer,
  before_clear,
  before_load,
  before_restore,
  before_removal,
  loaded,
  restored,
  before_rules,
  rules_changed,
  removed,
  before_pack,
  pack_changed,
};
inline constexpr std::array<std::string_view, 15> occasion_names{
    "automatic",    "start",          "named",          "before-newcomer", "before-clear",
    "before-load",  "before-restore", "before-removal", "loaded",          "restored",
    "before-rules", "rules-changed",  "removed",        "before-pack",     "pack-changed"};

// Whether the world was replaced just before such a checkpoint, in a way that no journal holds.
constexpr bool replaces_the_world(Occasion occasion) {
  return occasion == Occasion::loaded || occasion == Occasion::restored ||
         occasion == Occasion::removed;
}

// A checkpoint, and the stretch of journal that follows it.
struct Checkpoint {
  int64_t id = 0;  // counts up in each room
  Occasion occasion = Occasion::automatic;
  std::string label{};  // its name, or that of the player who occasioned it
  bool kept = false;    // never thinned

  int64_t at = 0;  // seconds since 1970
  int64_t ticks = 0;
  int64_t keyframe_bytes = 0;  // 0 once it has been thinned
  int64_t journal_bytes = 0;
};

// Where the next page of a journal goes.
struct JournalEnd {
  int64_t checkpoint = 0;
  int64_t pages = 0;
  int64_t ticks = 0;
};

// Whether the journal before a checkpoint leads up to it. If not, nothing that follows can be
// recovered without its keyframe.
enum class Continuity : uint8_t { unbroken, broken };

// How far the room has got with what one seat has sent.
struct Receipt {
  Fingerprint seat;  // of its key and its player
  int64_t inputs = 0;
  int64_t last_post = 0;
  int64_t seen = 0;  // counts up in each room, so that the quietest seat can be found
};

struct ReceiptChanges {
  std::vector<Receipt> changed;
  std::vector<Fingerprint> forgotten;
};

// Stands for a save. A later save has a higher one.
using SaveTicket = int64_t;

// Saves are written in the order of the calls, and receipts in one transaction with what they are
// handed over with.
class Archive {
 public:
  // How much this room has waiting to be saved.
  enum class Backlog : uint8_t {
    light,
    busy,   // make no checkpoint that can wait
    heavy,  // make none that can be refused
    full,   // save nothing
  };

  virtual ~Archive() = default;
  virtual void save(const Settings& settings, Size size) = 0;
  virtual SaveTicket save(const Checkpoint& checkpoint, CheckpointHeader header,
                          const TaggedSimulation& simulation, Continuity continuity,
                          const ReceiptChanges& receipts) = 0;
  // `end` is where the journal ends once this page is added.
  virtual SaveTicket save(JournalEnd end, JournalPage page, const ReceiptChanges& receipts) = 0;
  virtual SaveTicket save(const ReceiptChanges& receipts) = 0;
  // `work` is the one that the room began as.
  virtual void save_time(const std::string& work, const FinishedRun& run) = 0;

  // Every save up to this one is on disk.
  virtual SaveTicket written() const = 0;

  virtual Backlog backlog() const = 0;
  // Whether the room makes its journal faster than that is being written.
  virtual bool lagging() const = 0;
  // Why saves are failing or late, for players to read. Empty if they are not.
  virtual std::string trouble() const = 0;
  // False once another server may have the room, which must then go no further here.
  virtual bool held() const = 0;
};

}  // namespace sandlot
