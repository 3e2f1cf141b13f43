// Values as they lie in memory, for a mirror: a copy of some state that the same build keeps in
// another thread. Nothing is packed or checked, so these bytes must never be stored or come from a
// socket.
//
// The two classes have the same members, so one `mirror` function describes both directions.
#pragma once

#include <cstring>
#include <type_traits>

#include "common/base/bitmap.hpp"
#include "common/base/wire.hpp"

namespace sandlot {

template <class T>
concept PlainData = std::is_trivially_copyable_v<T>;

// Makes `bytes` at least so long, with some to spare. Where WASM is optimised for size, resize()
// would take a nanosecond for each byte.
void lengthen(Bytes& bytes, size_t size);

class MirrorWriter {
 public:
  static constexpr bool reads = false;

  // Writes over `bytes` and never shortens them, so that their memory is used again.
  explicit MirrorWriter(Bytes& bytes) : bytes_(bytes) {}

  ByteView written() const { return {bytes_.data(), used_}; }

  template <PlainData T>
  [[gnu::always_inline]] void copy(const T* values, size_t count) {
    const size_t end = used_ + count * sizeof(T);
    if (end > bytes_.size()) lengthen(bytes_, end);
    if (count > 0) std::memcpy(&bytes_[used_], values, count * sizeof(T));
    used_ = end;
  }
  template <PlainData T>
  void copy(const T& value) {
    copy(&value, 1);
  }
  template <PlainData T>
  void copy(const std::vector<T>& list) {
    copy(list.size());
    copy(list.data(), list.size());
  }
  void copy(const Bitmap& cells) {
    for_each_strip(cells, [](Strip, uint64_t) {});
  }

  // Calls `visit(strip, cells)` at both ends, for each strip of the writer's set.
  template <class Visit>
  void for_each_strip(const Bitmap& set, Visit visit) {
    set.for_each_strip([&](Strip strip, uint64_t cells) {
      copy(strip);
      copy(cells);
      visit(strip, cells);
    });
    copy(Strip{-1});
  }

 private:
  Bytes& bytes_;
  size_t used_ = 0;
};

class MirrorReader {
 public:
  static constexpr bool reads = true;

  explicit MirrorReader(ByteView bytes) : next_(bytes.data()) {}

  template <PlainData T>
  [[gnu::always_inline]] void copy(T* values, size_t count) {
    if (count > 0) std::memcpy(values, next_, count * sizeof(T));
    next_ += count * sizeof(T);
  }
  template <PlainData T>
  void copy(T& value) {
    copy(&value, 1);
  }
  template <PlainData T>
  void copy(std::vector<T>& list) {
    list.resize(read<size_t>());
    copy(list.data(), list.size());
  }
  void copy(Bitmap& set) {
    set.clear();
    for_each_strip(set, [&](Strip strip, uint64_t cells) { set.add(strip, cells); });
  }

  template <class Visit>
  void for_each_strip(const Bitmap& /*set*/, Visit visit) {
    for (auto strip = read<Strip>(); strip >= 0; strip = read<Strip>())
      visit(strip, read<uint64_t>());
  }

  template <class T>
  T read() {
    T value{};
    copy(value);
    return value;
  }

 private:
  const uint8_t* next_;
};

}  // namespace sandlot
