#include "server/host/removal_draft.hpp"

#include "server/priority.hpp"
#include "server/store/history.hpp"

namespace sandlot {
namespace {

// For someone who drew before visits were noted: as far back as the journal goes.
int64_t first_with_journal(const std::vector<Checkpoint>& checkpoints) {
  const auto found = std::find_if(checkpoints.begin(), checkpoints.end(), [](const Checkpoint& c) {
    return c.keyframe_bytes > 0 && c.journal_bytes > 0;
  });
  return found == checkpoints.end() ? 0 : found->id;
}

}  // namespace

RemovalDraft::RemovalDraft(Store& store, std::string room_name, RoomRunner& room, Order order)
    : store_(store), room_name_(std::move(room_name)), order_(std::move(order)) {
  const Person person = room.ask([&](Room& asked) {
    earlier_ = asked.settings().removals;
    return asked.removals().author_named(order_.player);
  });
  const std::vector<Checkpoint> checkpoints = store_.checkpoints(room_name_);
  order_.take_back ? plan_taking_back(person, checkpoints) : plan_removal(person, checkpoints);
}

void RemovalDraft::plan_removal(const Person& person, const std::vector<Checkpoint>& checkpoints) {
  std::vector<int64_t> visits = person.visits;
  if (order_.since != 0) {
    if (std::find(visits.begin(), visits.end(), order_.since) == visits.end()) {
      throw Refusal{Refusal::invalid, "since must be the checkpoint of one of their visits"};
    }
    visits = {order_.since};
  }
  const auto add_way = [&](RemovalMethod method, std::optional<int64_t> start) {
    if (!start || !order_.methods.contains(method)) return;
    ways_.push_back({person.author, method, order_.since, *start});
  };
  // A visit that began before the room was stored began at its first checkpoint.
  if (!visits.empty() && visits[0] == 0 && !checkpoints.empty()) visits[0] = checkpoints[0].id;
  for (const int64_t visit :
       visits.empty() ? std::vector{first_with_journal(checkpoints)} : visits) {
    add_way(RemovalMethod::replay, keyframe_for_rewrite(checkpoints, earlier_, visit));
  }
  if (!visits.empty()) {
    add_way(RemovalMethod::checkpoint, keyframe_for_rewrite(checkpoints, {}, visits.back()));
  }
  add_way(RemovalMethod::cells, 0);
}

void RemovalDraft::plan_taking_back(const Person& person,
                                    const std::vector<Checkpoint>& checkpoints) {
  Removal* last = last_removal_of(earlier_, person.author);
  if (last == nullptr) throw Refusal{Refusal::conflict, "none of their work has been removed"};
  std::vector<Removal> others = earlier_;
  std::erase(others, *last);
  if (const auto start = keyframe_for_rewrite(checkpoints, others, last->before)) {
    ways_.push_back({person.author, RemovalMethod::replay, 0, *start});
  }
}

RemovalDraft::Status RemovalDraft::work(RoomRunner& room, Micros for_us,
                                        const std::stop_token& abandoned) {
  const std::lock_guard lock(mutex_);
  for (; !ways_.empty(); ways_.pop_front()) {
    const Removal& way = ways_.front();
    if (in_background([&] { return work_on(way, room, for_us, abandoned); })) {
      return {ready_, ready_ || !rewrite_ ? 1 : rewrite_->progress(), way.method, way.start};
    }
    rewrite_.reset();
  }
  throw Refusal{Refusal::damaged,
                "the room's journal of that time is gone or too long; History can still go back"};
}

bool RemovalDraft::work_on(const Removal& way, RoomRunner& room, Micros for_us,
                           const std::stop_token& abandoned) {
  ready_ = false;
  if (way.method == RemovalMethod::replay) {
    if (!rewrite_) {
      std::vector<Removal> removals = earlier_;
      if (order_.take_back) {
        last_removal_of(removals, way.author)->taken_back_at = Removal::not_yet - 1;
      } else {
        removals.push_back(way);
      }
      rewrite_.emplace(store_, room_name_, way.start, std::move(removals));
    }
    const Rewrite::State state = rewrite_->run(for_us, abandoned);
    ready_ = state == Rewrite::State::caught_up;
    return state != Rewrite::State::failed;
  }
  if (way.method == RemovalMethod::cells) {
    copy_ = room.ask([](Room& asked) { return asked.removals().copy_of_world(); });
    copy_->apply({the_room, way.author, Retract{}});
  } else if (!copy_) {
    const std::optional<PackedCheckpoint> packed = store_.read(room_name_, way.start);
    if (!packed || packed->keyframe.empty()) return false;
    copy_ = playback_of(*packed).release();
    if (way.since == 0) copy_->apply({the_room, way.author, Retract{}});
  }
  return ready_ = true;
}

void RemovalDraft::skip_replays() {
  const std::lock_guard lock(mutex_);
  std::erase_if(ways_, [](const Removal& way) { return way.method == RemovalMethod::replay; });
  rewrite_.reset();
}

void RemovalDraft::keep_to_this_way() {
  const std::lock_guard lock(mutex_);
  if (!ways_.empty()) ways_.resize(1);
}

const TaggedSimulation& RemovalDraft::result() const {
  if (!ready_) throw Refusal{Refusal::conflict, "that has not been worked out yet"};
  return rewrite_ ? rewrite_->simulation() : *copy_;
}

Snapshot RemovalDraft::world() {
  const std::lock_guard lock(mutex_);
  return snapshot_of(result().simulation());
}

void RemovalDraft::apply(RoomRunner& room, const std::function<bool()>& wait_until_saved) {
  const std::lock_guard lock(mutex_);
  result();
  room.ask([&](Room& asked) {
    if (!is_current(asked.settings())) {
      throw Refusal{Refusal::conflict, "someone else's work has been removed meanwhile"};
    }
    // The room stands still only for what it has journalled since the last call of work().
    if (rewrite_ && !(asked.save() && wait_until_saved() &&
                      rewrite_->run(last_rewrite_slice_us) == Rewrite::State::caught_up)) {
      throw Refusal{Refusal::unavailable, "the room is too busy for that; pause it first"};
    }
    if (order_.take_back) return asked.removals().take_back(order_.player, result());
    asked.removals().remove(order_.player, ways_.front(), result());
  });
}

}  // namespace sandlot
