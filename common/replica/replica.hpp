// The confirmed world: the room's own, as of the last frame applied. Frames wait here in order
// until their time comes.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "common/engine/simulation.hpp"
#include "common/protocol/messages.hpp"
#include "common/state/delta.hpp"

namespace sandlot {

// A CellsFrame with the messages that led up to it. It is applied all at once, so the confirmed
// world is never seen half caught up.
struct CellsUpdate {
  bool clears = false;  // the world, before the chunks
  std::vector<Chunk> chunks;
  Bytes parts;
  std::optional<RoughCells> rough;
  std::shared_ptr<const Air> sampled_air;  // null on the stepped feed, whose parts have the air
  std::optional<int64_t> inputs_applied;
  CellsFrame frame;
};

using Frame = std::variant<StepFrame, CellsUpdate>;

const FrameHeader& header_of(const Frame& frame);

class Replica {
 public:
  // `rules` are the room's if this build has them, and otherwise the latest.
  Replica(const Welcome& welcome, const Ruleset& rules);

  void receive(Chunk chunk);
  void receive(WorldParts parts) { gathering_.parts = std::move(parts.saved); }
  void receive(RoughCells rough) { gathering_.rough = std::move(rough); }
  void receive(WorldSigns signs) { signs_ = std::move(signs.saved); }
  void receive(FeedChange change);
  void receive(const AirSample& sample);
  void receive(Applied applied) { gathering_.inputs_applied = applied.inputs; }
  void receive(CellsFrame frame);
  void receive(StepFrame frame) { waiting_.emplace_back(std::move(frame)); }
  // Forgets whatever a lost connection had delivered but not yet had applied.
  void discard_waiting();

  const std::deque<Frame>& waiting() const { return waiting_; }
  // Applies the oldest waiting frame. Returns what was wrong with it, if anything.
  [[nodiscard]] std::string apply_next();
  // Goes past the oldest waiting frame, whose step a worker has taken.
  Frame take_next();

  Simulation& simulation() { return simulation_; }
  const Simulation& simulation() const { return simulation_; }
  // On the cells feed, the air that the room has sampled; otherwise null. It is only for showing:
  // a prediction that stepped it would take each gauge for a puff of air.
  const Air* sampled_air() const { return sampled_air_.get(); }
  // While the cells are only roughly the room's, what the room has read from its own.
  const std::optional<RoughCells>& rough() const { return rough_; }
  // Whether a whole world has arrived.
  bool ready() const { return last_.sequence > 0; }
  const FrameHeader& last_frame() const { return last_; }
  bool last_was_stepped() const { return last_was_stepped_; }
  // Of the cells alone, which is all that a client on the cells feed has.
  Checksum checksum() { return simulation_.cells().checksum(); }
  // The room's ids as ours. A checksum covers ids, so it means nothing unless they are the same.
  const MaterialMap& materials() const { return materials_; }
  // What the last frame's checksum should be: on the stepped feed, it covers more than the cells.
  Checksum frame_checksum() { return last_was_stepped_ ? simulation_.checksum() : checksum(); }
  // False if the last frame had a checksum and the world does not match it.
  bool matches();

 private:
  std::string apply(CellsUpdate update);

  Simulation simulation_;
  MaterialMap materials_;
  CellsUpdate gathering_;
  Bytes signs_;                             // which every frame of cells has, until others come
  std::shared_ptr<const Air> latest_air_;   // likewise
  std::shared_ptr<const Air> sampled_air_;  // of the last frame applied
  std::optional<RoughCells> rough_;         // likewise
  std::deque<Frame> waiting_;
  std::string error_;  // in a chunk of the first world
  FrameHeader last_;
  bool last_was_stepped_ = false;
};

}  // namespace sandlot
