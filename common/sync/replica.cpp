#include "common/sync/replica.hpp"

namespace sandlot {

const FrameHeader& header_of(const Frame& frame) {
  const auto* stepped = std::get_if<StepFrame>(&frame);
  return stepped != nullptr ? stepped->header : std::get_if<CellsUpdate>(&frame)->frame.header;
}

Replica::Replica(const Welcome& welcome, const Ruleset& rules)
    : simulation_(World(rules, welcome.size, welcome.seed)),
      materials_(welcome.materials, simulation_.rules()) {}

void Replica::receive(FeedChange change) {
  latest_air_ = nullptr;
  if (change.feed == Feed::cells) receive(AirSample{});
}

// A bad one is shown as far as it could be read.
void Replica::receive(const AirSample& sample) {
  Air air(simulation_.world().size());
  Reader in(sample.saved);
  if (!sample.saved.empty()) air.transfer(in);
  latest_air_ = std::make_shared<const Air>(std::move(air));
}

void Replica::receive(CellsFrame frame) {
  if (frame.from_empty) waiting_.clear();
  gathering_.frame = std::move(frame);
  gathering_.parts.insert(gathering_.parts.end(), signs_.begin(), signs_.end());
  gathering_.sampled_air = latest_air_;
  waiting_.emplace_back(std::exchange(gathering_, {}));
}

void Replica::discard_waiting() {
  waiting_.clear();
  gathering_ = {};
  signs_.clear();
}

std::string Replica::apply_next() {
  const Frame frame = std::move(waiting_.front());
  waiting_.pop_front();
  last_ = header_of(frame);
  last_was_stepped_ = std::holds_alternative<StepFrame>(frame);
  return std::visit([&](const auto& kind) { return apply(kind); }, frame);
}

std::string Replica::apply(const CellsUpdate& update) {
  World& world = simulation_.world();
  const CellsFrame& frame = update.frame;
  if (frame.from_empty) world.clear();
  sampled_air_ = update.sampled_air;
  for (const Chunk& chunk : update.chunks) {
    if (auto error = apply_delta(world, chunk.delta, &materials_); !error.empty()) return error;
  }
  std::vector<HeldBrush> held_brushes = frame.held_brushes;
  for (HeldBrush& held : held_brushes) held.brush = translated(held.brush, materials_);
  simulation_.resume_at({frame.header.tick, frame.paused}, frame.world_tick, held_brushes);
  if (auto error = simulation_.load_parts(update.parts); !error.empty()) return error;
  return frame.delta.empty() ? "" : apply_delta(world, frame.delta, &materials_);
}

std::string Replica::apply(const StepFrame& frame) {
  if (frame.header.tick <= simulation_.tick()) return "a frame is older than the last";
  simulation_.skip_to(frame.header.tick - 1);
  for (const auto& [player, command] : frame.commands) {
    if (traits_of(command).sender == Sender::journal)
      return "a frame has a command that only journals do";
    simulation_.apply(player, command);
  }
  simulation_.advance();
  return {};
}

bool Replica::matches() {
  return !last_.checksum || !materials_.is_identity() || *last_.checksum == frame_checksum();
}

}  // namespace sandlot
