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
  RoomRunner(World world, About about, uint64_t epoch, const RoomOptions& options);
  RoomRunner(const RoomRunner&) = delete;
  RoomRunner& operator=(const RoomRunner&) = delete;
  ~RoomRunner();

  void connect(std::shared_ptr<Peer> peer);
  // False, and the message is not taken, if the room already has too many of this peer's to read.
  bool deliver(std::shared_ptr<Peer> peer, Bytes message);
  void disconnect(std::shared_ptr<Peer> peer);

  // Calls `question` with the room, between ticks, and waits for its answer.
  template <class Question>
  auto ask(Question question) {
    std::packaged_task<decltype(question(room_))()> task([&] {
      room_.update();
      return question(room_);
    });
    auto answer = task.get_future();
    post([shared = std::make_shared<decltype(task)>(std::move(task))] { (*shared)(); });
    return answer.get();
  }

  // As of the room's last turn; these do not wait for it.
  int players() const { return players_; }
  bool blank() const { return blank_; }
  const About& about() const { return room_.about(); }

 private:
  void post(std::function<void()> job);
  void run();

  Room room_;
  std::atomic<int> players_ = 0;
  std::atomic<bool> blank_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<std::function<void()>> jobs_;
  std::unordered_map<const Peer*, int> unread_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace sandlot
