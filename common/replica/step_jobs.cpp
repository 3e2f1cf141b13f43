#include "common/replica/step_jobs.hpp"

#include "common/rules/versions.hpp"

namespace sandlot {

void write_blank_world(MirrorWriter& out, Simulation& simulation) {
  const World& world = simulation.world();
  simulation.cells().changes().mark_all_dirty(world.layout());
  out.copy(world.rules().version());
  out.copy(world.rules().pack());
  out.copy(world.size());
  out.copy(world.seed());
}

World read_blank_world(MirrorReader& in) {
  const Ruleset& version = *rules_of_version(in.read<int>());
  const RulesOrFault rules = rules_with_pack(version, in.read<Bytes>());
  const auto size = in.read<Size>();
  return {**std::get_if<0>(&rules), size, in.read<uint32_t>()};
}

std::string run_frame(Simulation& simulation, const StepFrame& frame) {
  if (frame.header.tick <= simulation.tick()) return "a frame is older than the last";
  simulation.skip_to(frame.header.tick - 1);
  for (const auto& [player, command] : frame.commands) {
    if (traits_of(command).sender == Sender::journal)
      return "a frame has a command that only journals do";
    simulation.apply(player, command);
  }
  simulation.advance();
  return {};
}

Bytes write_job(Simulation& confirmed, Handover handover,
                std::span<const StepFrame* const> frames) {
  Bytes job;
  MirrorWriter out(job);
  out.copy(handover);
  if (handover == Handover::whole_world) write_blank_world(out, confirmed);
  if (handover != Handover::nothing) confirmed.write_mirror(out);
  out.copy(frames.size());
  for (const StepFrame* frame : frames) out.copy(encode(ServerMessage(*frame)));
  job.resize(out.written().size());
  return job;
}

ByteView StepWorker::run(ByteView job) {
  MirrorReader in(job);
  const auto handover = in.read<Handover>();
  if (handover == Handover::whole_world) {
    simulation_.reset();
    simulation_ = std::make_unique<Simulation>(read_blank_world(in));
  }
  if (handover != Handover::nothing) simulation_->read_mirror(in);

  const Micros began = now_();
  JobReport report{.count = {}, .had_handover = handover != Handover::nothing};
  std::string error;
  for (auto left = in.read<size_t>(); left > 0 && error.empty(); --left) {
    const ServerMessage message = decode_server_message(in.read<Bytes>()).message;
    const StepFrame& frame = *std::get_if<StepFrame>(&message);
    error = run_frame(*simulation_, frame);
    report.count.add(*simulation_);
    count_.add(*simulation_);
    if (!frame.header.checksum) continue;
    const bool matches = *frame.header.checksum == simulation_->checksum();
    report.checksums_matched += matches ? 1 : 0;
    report.any_checksum_failed = report.any_checksum_failed || !matches;
  }
  MirrorWriter out(answer_);
  simulation_->write_mirror(out);
  report.time = now_() - began;
  out.copy(report);
  out.copy(Bytes(error.begin(), error.end()));
  return out.written();
}

std::string read_answer(ByteView answer, Simulation& confirmed, JobReport& report) {
  MirrorReader in(answer);
  confirmed.read_mirror(in);
  in.copy(report);
  const auto error = in.read<Bytes>();
  return {error.begin(), error.end()};
}

}  // namespace sandlot
