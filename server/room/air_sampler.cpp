#include "server/room/air_sampler.hpp"

#include "server/limits.hpp"

namespace sandlot {

size_t AirSampler::refresh(const Simulation& simulation, Micros now) {
  const bool is_valid = tick_ && signs_ == simulation.signs().checksum();
  const bool is_due = tick_ != simulation.tick() && (now >= due_ || simulation.resting());
  if (is_valid && !is_due) return 0;
  tick_ = simulation.tick();
  signs_ = simulation.signs().checksum();
  due_ = now + min_air_sample_interval_us;

  const Air sample = sample_of_air(simulation, detail_);
  const Checksum air = sample.checksum();
  if (std::exchange(air_, air) == air) return 0;
  packet_ = nullptr;
  if (air == 0) return 0;
  Writer out;
  sample.transfer(out);
  packet_ = make_packet(AirSample{out.take()});
  const size_t bytes = packet_->bytes().size();
  due_ = std::max(due_,
                  now + static_cast<int64_t>(bytes) * micros_per_second / max_air_bytes_per_second);
  return bytes;
}

}  // namespace sandlot
