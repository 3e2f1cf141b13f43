// A removal of someone's work, or the taking back of one, worked out away from the room so that an
// owner can see it first. It tries each way in turn, from the best to the worst, until one works.
#pragma once

#include <deque>

#include "server/room/room_runner.hpp"
#include "server/store/rewrite.hpp"

namespace sandlot {

class RemovalDraft {
 public:
  // What an owner asks for.
  struct Order {
    Fingerprint player;
    bool take_back = false;
    int64_t since = 0;  // the checkpoint of a visit, or 0 for all their work
    std::set<RemovalMethod> methods{RemovalMethod::replay, RemovalMethod::checkpoint,
                                    RemovalMethod::cells};
    friend bool operator==(const Order&, const Order&) = default;
  };
  struct Status {
    bool ready = false;
    double progress = 0;
    RemovalMethod method{};
    int64_t start = 0;  // the checkpoint that it plays from or goes back to
  };

  // Throws a Refusal if the room knows no such person or visit, or there is nothing to take back.
  RemovalDraft(Store& store, std::string room_name, RoomRunner& room, Order order);

  const Order& order() const { return order_; }
  // False once the room has had another removal, which this one knows nothing of.
  bool is_current(const Settings& settings) const { return settings.removals == earlier_; }

  // Works for about so long, at low priority. The room's journal should have been saved just
  // before. Throws a Refusal if no way is left, or the work is `abandoned`.
  Status work(RoomRunner& room, Micros for_us, const std::stop_token& abandoned);
  // Gives up on playing the journal, for a caller who cannot wait.
  void skip_replays();
  // Gives up the worse ways, so that what an owner has agreed to cannot turn into one of them.
  void keep_to_this_way();
  // The world that would result. Throws a Refusal unless work() has said that it is ready.
  Snapshot world();
  // Carries it out, keeping what others have drawn up to that instant. `wait_until_saved` is called
  // on the room's thread, for the last moments of its journal. Throws a Refusal if it is not ready.
  void apply(RoomRunner& room, const std::function<bool()>& wait_until_saved);

 private:
  void plan_removal(const Person& person, const std::vector<Checkpoint>& checkpoints);
  void plan_taking_back(const Person& person, const std::vector<Checkpoint>& checkpoints);

  // Returns false if this way has failed.
  bool work_on(const Removal& way, RoomRunner& room, Micros for_us,
               const std::stop_token& abandoned);
  const TaggedSimulation& result() const;

  Store& store_;
  const std::string room_name_;
  const Order order_;
  std::vector<Removal> earlier_;  // the room's removals, when this was begun

  std::mutex mutex_;
  std::deque<Removal> ways_;  // the first is being tried
  std::optional<Rewrite> rewrite_;
  std::unique_ptr<TaggedSimulation> copy_;  // the result of a way that plays no journal
  bool ready_ = false;
};

}  // namespace sandlot
