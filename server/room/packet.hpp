// A message on its way to any number of clients. It is compressed once, by whichever thread first
// needs its bytes: for a joiner's chunks that is the socket's, and the room does not wait.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "common/protocol/messages.hpp"

namespace sandlot {

class Packet {
 public:
  explicit Packet(ServerMessage message)
      : bytes_(encode(std::move(message))), unpacked_bytes_(bytes_.size()) {}

  const Bytes& bytes() const;
  size_t unpacked_bytes() const { return unpacked_bytes_; }

 private:
  mutable std::once_flag packed_;
  mutable Bytes bytes_;
  size_t unpacked_bytes_;
};

using SharedPacket = std::shared_ptr<const Packet>;

inline SharedPacket make_packet(ServerMessage message) {
  return std::make_shared<const Packet>(std::move(message));
}

// What a payload takes in a WebSocket's frame.
constexpr int64_t with_framing(size_t bytes) {
  return static_cast<int64_t>(bytes) + (bytes < 126 ? 2 : bytes < 65536 ? 4 : 10);
}

// The message in a packet's bytes, or nothing if they are damaged.
std::optional<Bytes> unpack(ByteView bytes);

}  // namespace sandlot
