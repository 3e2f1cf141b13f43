// Samples a room's air for readers of the cells feed, once for all who want the same detail.
#pragma once

#include "common/engine/readings.hpp"
#include "server/room/packet.hpp"

namespace sandlot {

class AirSampler {
 public:
  explicit AirSampler(AirDetail detail) : detail_(detail) {}

  // Samples again if that is due: at intervals, for new signs, and on coming to rest, since no
  // frame will follow. Returns the size of the new packet, or 0 if there is none.
  size_t refresh(const Simulation& simulation, Micros now);
  // Call it before changing the world between two ticks.
  void invalidate() { tick_.reset(); }
  // An AirSample, which stays the same object until its bytes change. Null while the air is still.
  const SharedPacket& packet() const { return packet_; }

 private:
  AirDetail detail_;
  SharedPacket packet_;
  Checksum air_ = 0;          // of the sample in the packet
  Checksum signs_ = 0;        // when it was taken
  std::optional<Tick> tick_;  // likewise
  Micros due_ = 0;
};

}  // namespace sandlot
