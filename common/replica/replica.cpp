#include "common/replica/replica.hpp"

#include "common/replica/step_jobs.hpp"
#include "common/state/rough_delta.hpp"

namespace sandlot {

const FrameHeader& header_of(const Frame& frame) {
  const auto* stepped = std::get_if<StepFrame>(&frame);
  return stepped != nullptr ? stepped->header : std::get_if<CellsUpdate>(&frame)->frame.header;
}

Replica::Replica(const Welcome& welcome, const Ruleset& rules)
    : simulation_(World(rules, welcome.size, welcome.seed)),
      materials_(welcome.materials, simulation_.rules()) {}

// Nobody sees the world until its first frame, so that is spared the work.
void Replica::receive(Chunk chunk) {
  if (ready() || !waiting_.empty()) return gathering_.chunks.push_back(std::move(chunk));
  if (error_.empty()) error_ = apply_delta(simulation_.world(), chunk.delta, &materials_);
}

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
  gathering_.clears = frame.from_empty && (ready() || !waiting_.empty());
  if (frame.from_empty) waiting_.clear();
  // It covers every change since the last frame that was acknowledged.
  if (gathering_.rough && !waiting_.empty() && std::holds_alternative<StepFrame>(waiting_.back()))
    std::erase_if(waiting_,
                  [](const Frame& old) { return std::holds_alternative<StepFrame>(old); });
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

Frame Replica::take_next() {
  Frame frame = std::move(waiting_.front());
  waiting_.pop_front();
  last_ = header_of(frame);
  last_was_stepped_ = std::holds_alternative<StepFrame>(frame);
  return frame;
}

std::string Replica::apply_next() {
  Frame frame = take_next();
  if (const auto* stepped = std::get_if<StepFrame>(&frame)) return run_frame(simulation_, *stepped);
  return apply(std::move(*std::get_if<CellsUpdate>(&frame)));
}

std::string Replica::apply(CellsUpdate update) {
  World& world = simulation_.world();
  const CellsFrame& frame = update.frame;
  if (!error_.empty()) return std::exchange(error_, {});
  if (update.clears) world.clear();
  // On the cells feed only the last frame's changes are awake, which will do for a prediction.
  const bool was_on_cells = std::exchange(sampled_air_, update.sampled_air) != nullptr;
  if (sampled_air_) world.waking().sleep();
  if (was_on_cells && !sampled_air_) world.waking().wake_all(world.layout());
  for (const Chunk& chunk : update.chunks) {
    if (auto error = apply_delta(world, chunk.delta, &materials_); !error.empty()) return error;
  }
  std::vector<HeldBrush> held_brushes = frame.held_brushes;
  for (HeldBrush& held : held_brushes) held.brush = translated(held.brush, materials_);
  simulation_.resume_at({frame.header.tick, frame.paused}, frame.world_tick, held_brushes);
  if (auto error = simulation_.load_parts(update.parts); !error.empty()) return error;
  rough_ = std::move(update.rough);
  if (auto error = rough_ ? apply_rough_delta(world, rough_->delta, materials_) : "";
      !error.empty())
    return error;
  if (auto error = frame.delta.empty() ? "" : apply_delta(world, frame.delta, &materials_);
      !error.empty())
    return error;
  if (frame.header.resting && !frame.paused) world.waking().sleep();
  simulation_.forget_steps();
  return {};
}

bool Replica::matches() {
  return !last_.checksum || !materials_.is_identity() || *last_.checksum == frame_checksum();
}

}  // namespace sandlot
