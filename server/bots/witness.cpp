#include "server/bots/witness.hpp"

#include "common/rules/versions.hpp"

namespace sandlot {
namespace {

constexpr size_t max_moments = 1024;

}  // namespace

std::string Witness::follow(const ServerMessage& message) {
  if (const auto* welcome = std::get_if<Welcome>(&message)) {
    welcome_ = *welcome;
    const Ruleset* rules = rules_with_id(welcome->rules);
    replica_.emplace(welcome_, rules != nullptr ? *rules : latest_rules());
  }
  if (const auto* pack = std::get_if<RoomPack>(&message); pack != nullptr && replica_) {
    const RulesOrFault rules = rules_of_pack(pack->compiled);
    if (const auto* fault = std::get_if<std::string>(&rules)) return *fault;
    replica_.emplace(welcome_, *std::get<0>(rules));
  }
  if (!replica_) return "a welcome comes first";
  Replica& replica = *replica_;
  std::visit(
      [&](const auto& kind) {
        if constexpr (requires { replica.receive(kind); }) replica.receive(kind);
      },
      message);
  if (const auto* bundle = std::get_if<Bundle>(&message)) {
    for (const StepFrame& frame : bundle->frames) replica.receive(frame);
  }

  while (!replica.waiting().empty()) {
    if (std::string error = replica.apply_next(); !error.empty()) return error;
    if (!replica.last_frame().checksum || !replica.materials().is_identity()) continue;
    const Tick tick = replica.last_frame().tick;
    know(tick, Feed::cells, replica.checksum());
    if (replica.last_was_stepped()) know(tick, Feed::stepped, replica.frame_checksum());
  }
  return {};
}

void Witness::know(Tick tick, Feed kind, Checksum ours) {
  Moment& moment = moments_[{tick, kind}];
  moment.ours = ours;
  compare(moment);
}

void Witness::claim(Tick tick, Feed kind, Checksum checksum) {
  Moment& moment = moments_[{tick, kind}];
  moment.claims.push_back(checksum);
  compare(moment);
  while (moments_.size() > max_moments) moments_.erase(moments_.begin());
}

std::optional<Checksum> Witness::checksum() {
  return replica_ ? std::optional(replica_->checksum()) : std::nullopt;
}

void Witness::compare(Moment& moment) {
  if (!moment.ours) return;
  for (const Checksum claimed : moment.claims) ++(claimed == moment.ours ? agreed_ : disagreed_);
  moment.claims.clear();
}

}  // namespace sandlot
