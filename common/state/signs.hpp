// Text and instruments that are pinned to places in the world. A part of a simulation's state, so
// that they are saved, sent and played back with it, though no pass reads them.
#pragma once

#include <string>
#include <vector>

#include "common/base/geometry.hpp"
#include "common/base/hash.hpp"
#include "common/base/wire.hpp"
#include "common/state/player_id.hpp"

namespace sandlot {

inline constexpr size_t max_signs = 100;
inline constexpr size_t max_sign_bytes = 400;

enum class SignKind : uint8_t { text, thermometer, gauge, clock };
inline constexpr std::array<std::string_view, 4> sign_kind_names{"text", "thermometer", "gauge",
                                                                 "clock"};

struct Sign {
  Point at;
  SignKind kind = SignKind::text;
  std::string text{};  // an instrument's label
  // Known only where cells are tagged, so like a tag it is left out of the checksum.
  Author author{};

  bool is_blank() const { return kind == SignKind::text && text.empty(); }
  friend bool operator==(const Sign&, const Sign&) = default;
};

// Without its author.
template <class Stream>
void transfer(Stream& stream, Sign& sign) {
  stream.integer("a sign's x", sign.at.x, 0, max_world_side - 1);
  stream.integer("a sign's y", sign.at.y, 0, max_world_side - 1);
  stream.integer("a sign's kind", sign.kind, 0, sign_kind_names.size() - 1);
  stream.text("a sign's text", sign.text, max_sign_bytes);
}

class Signs {
 public:
  // The oldest first.
  const std::vector<Sign>& all() const { return signs_; }
  // A blank one if there is none.
  Sign at(Point place) const;
  // Whether put() could take a sign at this place.
  bool has_room_at(Point at) const;
  // Takes the place of any sign that is at the same cell. A blank one only removes that.
  void put(const Sign& sign);
  void remove_those_of(Author author);
  void attribute_all_to(Author author);

  static constexpr std::string_view name = "signs";
  void copy_from(const Signs& source);
  static bool asleep() { return true; }
  void clear() { *this = {}; }
  Checksum checksum() const { return checksum_; }
  template <class Stream>
  void transfer(Stream& stream) {
    transfer_list(stream, "the number of signs", signs_, max_signs);
    for (Sign& sign : signs_) stream.integer("a sign's author", sign.author, 0, UINT32_MAX);
    note_change();
  }

 private:
  void note_change();

  std::vector<Sign> signs_;
  Checksum checksum_ = 0;
};

}  // namespace sandlot
