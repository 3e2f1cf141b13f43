// Runs a room on a thread of its own, so that rooms use every core and the system's scheduler, not
// a queue of ours, keeps a heavy room from holding up a light one. Every member is thread-safe.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "server/room/room.hpp"

namespace sandlot {

class RoomRunner {
 public:
  RoomRunner(RoomContents contents, const RoomOptions& options);
  RoomRunner(const RoomRunner&) = delete;
  RoomRunner& operator=(const RoomRunner&) = delete;
  ~RoomRunner();

  void connect(std::shared_ptr<Peer> peer, std::string address);
  // False, and the message is not taken, if the room already has too many of this peer's to read.
  bool deliver(std::shared_ptr<Peer> peer, Bytes message);
  void disconnect(std::shared_ptr<Peer> peer);

  // Has `job` called with the room, between ticks, and does not wait for it. The future says when
  // it has been.
  std::future<void> tell(std::function<void(Room&)> job);
  // Has `question` called with the room, between ticks, and waits for what it returns or throws.
  template <class Question>
  auto ask(Question question) {
    std::packaged_task<decltype(question(room_))()> task([&] {
      room_.update();
      return question(room_);
    });
    run_and_wait([&] { task(); });
    return task.get_future().get();
  }

  // Hands over the room's journal so far, if a long tick is keeping the room from doing so.
  void save_if_held_up() { room_.recorder().save_if_held_up(); }

  // Copies made after the room's last update, which can be read without waiting for its thread.
  int players() const { return players_; }
  Micros busy_us() const { return busy_us_; }
  bool halted() const { return halted_; }
  RoomInfo listing() const;
  std::optional<ClassCopy> class_copy() const;
  // Whether anyone has been in it since this was last asked.
  bool take_visit() { return visited_.exchange(players_ > 0); }

  // A PNG of the world, at most a second old.
  std::string thumbnail();

 private:
  void post(std::function<void()> job);
  void run_and_wait(const std::function<void()>& job);
  void run();

  Room room_;
  std::atomic<int> players_ = 0;
  std::atomic<Micros> busy_us_ = 0;
  std::atomic<bool> halted_ = false;
  std::atomic<bool> visited_ = false;

  std::mutex thumbnail_mutex_;
  std::string thumbnail_;
  Revision thumbnail_revision_ = 0;
  Micros thumbnail_at_ = 0;

  mutable std::mutex mutex_;
  RoomInfo listing_;
  std::optional<ClassCopy> class_copy_;
  std::condition_variable wake_;
  std::vector<std::function<void()>> jobs_;
  std::unordered_map<const Peer*, int> unread_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace sandlot
