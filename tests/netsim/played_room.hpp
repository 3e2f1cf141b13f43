// A real Room on a real store, with players who send commands straight to it and keep no world.
#pragma once

#include <gtest/gtest.h>

#include "server/store/history.hpp"
#include "server/store/moments.hpp"
#include "server/store/replay_stream.hpp"
#include "server/store/rewrite.hpp"
#include "server/store/room_archive.hpp"
#include "tests/netsim/network.hpp"

namespace sandlot {

class PlayedRoom {
 public:
  static constexpr int owner = 0;
  static constexpr int players = 4;

  explicit PlayedRoom(World world) {
    Settings settings = open_to_all();
    settings.maker = visitor(owner).player;
    open({std::make_unique<TaggedSimulation>(std::move(world)), std::move(settings)});
    room_->moderation().publish_settings();
  }

  Room& room() { return *room_; }
  const Simulation& simulation() const { return room_->simulation(); }
  const World& world() const { return simulation().world(); }
  Checksum checksum() { return const_cast<Simulation&>(simulation()).checksum(); }
  static Visitor visitor(int who) { return Keyring{}.visitor(secret_of(who), address_of(who)); }

  UndoDepth undo_depth_of(int who) {
    const Person* person = room_->settings().person(visitor(who).player);
    return person != nullptr
               ? room_->removals().copy_of_world()->ledger().undo_depth_of(person->author)
               : UndoDepth{};
  }

  Tag last_step_of(int who) {
    const Person* person = room_->settings().person(visitor(who).player);
    return person != nullptr
               ? room_->removals().copy_of_world()->ledger().last_step_of(person->author)
               : 0;
  }

  // Joins first, if the player is not in the room.
  void send(int who, ClientMessage message) {
    std::shared_ptr<Connection>& connection = connections_[who];
    if (!connection || connection->closed) {
      connection = std::make_shared<Connection>();
      room_->connect(connection, address_of(who));
      room_->receive(*connection, encode(Credentials{secret_of(who)}));
      room_->receive(*connection, encode(Hello{0, {1, static_cast<uint64_t>(who)}, {"player", 0}}));
    }
    room_->receive(*connection, encode(std::move(message)));
  }
  // Sends it, and runs the tick that it lands in.
  void act(int who, Command command) {
    send(who, Input{0, std::move(command)});
    run(1);
  }
  void leave(int who) {
    if (connections_[who]) room_->disconnect(*std::exchange(connections_[who], nullptr));
  }

  // Lets the time of so many ticks pass, with someone looking.
  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      now_ += room_->tick_us();
      for (int who = 0; who < players; ++who) {
        if (connections_[who] || who == owner) send(who, Ping{});
        if (connections_[who]) connections_[who]->unsent.clear();
      }
      room_->update();
      // So that what the room does next never depends on how far the saver's thread has got.
      EXPECT_TRUE(saver_.wait(nullptr, seconds(60)));
    }
  }

  Store& saved() {
    room_->save();
    EXPECT_TRUE(saver_.wait(nullptr, seconds(60)));
    return store_;
  }
  std::vector<Checkpoint> checkpoints() { return saved().checkpoints("r"); }
  RoomContents recovered_as_it_stands() {
    EXPECT_TRUE(saver_.wait(nullptr, seconds(60)));
    return recover(store_, "r", store_.room("r").value_or(StoredRoom{}));
  }
  RoomContents recovered() {
    room_->save();
    return recovered_as_it_stands();
  }
  // The server stops with no last checkpoint, and starts again.
  void restart() { open(recovered()); }
  void open(RoomContents contents) {
    connections_ = {};
    const auto lease = std::make_shared<Lease>();
    lease->room = "r";
    const auto archive = std::make_shared<RoomArchive>(saver_, lease, budget_);
    archive->note_stored(contents.settings);
    contents.persistence.archive = archive;
    const RoomOptions options{"build", true, std::make_shared<EgressBudget>(12'500'000)};
    room_ = std::make_unique<Room>(std::move(contents), now_, options, [this] { return now_; });
  }

  std::string replay() {
    std::vector<int64_t> ids;
    for (const Checkpoint& checkpoint : checkpoints()) ids.push_back(checkpoint.id);
    ReplayStream stream(store_, "r", ids);
    std::string file;
    for (std::string piece; !(piece = stream.next()).empty();) file += piece;
    return file;
  }

  // Returns false if it has gone to a vote.
  bool restore(int who, Replaced moment, WorkSince since = WorkSince::dropped) {
    return room_->controls().restore(
        visitor(who), Moments(saved()).at("r", moment.checkpoint, moment.ticks), moment, since);
  }

  // Plays the whole history again with these removals. Null if that cannot be done.
  std::unique_ptr<Rewrite> rewritten(std::vector<Removal> removals) {
    auto rewrite =
        std::make_unique<Rewrite>(saved(), "r", checkpoints().front().id, std::move(removals));
    return rewrite->run(seconds(100)) == Rewrite::State::caught_up ? std::move(rewrite) : nullptr;
  }
  // Takes all of a player's work out, by replay. Returns whether it could.
  bool remove_work_of(int who) {
    const Fingerprint player = visitor(who).player;
    const Removal removal{room_->removals().author_named(player).author, RemovalMethod::replay, 0,
                          checkpoints().front().id};
    std::vector<Removal> removals = room_->settings().removals;
    removals.push_back(removal);
    const std::unique_ptr<Rewrite> rewrite = rewritten(std::move(removals));
    if (rewrite) room_->removals().remove(player, removal, rewrite->simulation());
    return rewrite != nullptr;
  }

 private:
  static std::string secret_of(int who) { return "the-secret-of-player-" + std::to_string(who); }
  static std::string address_of(int who) { return "address " + std::to_string(who); }

  Store store_{open_sqlite(":memory:", Access::write), Access::write};
  DiskBudget budget_{megabytes(32)};
  Saver saver_{store_, std::make_shared<Metrics>()};
  Micros now_ = seconds(1);
  std::array<std::shared_ptr<Connection>, players> connections_;
  std::unique_ptr<Room> room_;
};

}  // namespace sandlot
