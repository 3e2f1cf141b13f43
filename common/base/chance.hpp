// Chance, as a hash of (cell, tick, seed). No generator runs from cell to cell, so what happens in
// one corner of the world leaves the luck of every other corner alone.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/base/geometry.hpp"

namespace sandlot {

// A probability, in 65536ths.
struct Odds {
  uint32_t value = 0;

  constexpr explicit operator bool() const { return value != 0; }
  friend constexpr Odds operator*(Odds a, Odds b) {
    return {static_cast<uint32_t>(uint64_t{a.value} * b.value >> 16)};
  }
  // For one roll that stands for so many. It is near enough while they are long odds.
  constexpr Odds over(int rolls) const { return {std::min(value * rolls, 65536U)}; }
};
constexpr Odds fraction(int part, int whole) {
  return {static_cast<uint32_t>(std::min(part, whole)) * 65536 / static_cast<uint32_t>(whole)};
}
constexpr Odds one_in(int n) { return fraction(1, n); }
constexpr Odds percent(int n) { return fraction(n, 100); }
inline constexpr Odds always = one_in(1);

inline constexpr std::array<uint32_t, 2> scramblers{0x85ebca6bU, 0xc2b2ae35U};

constexpr uint32_t scramble(uint32_t bits) {
  bits = (bits ^ bits >> 16) * scramblers[0];
  bits = (bits ^ bits >> 13) * scramblers[1];
  return bits ^ bits >> 16;
}

// One cell's luck for one purpose in one tick. Draw from it at most once in an expression:
// compilers differ in the order that they evaluate arguments and operands.
class Luck {
 public:
  explicit constexpr Luck(uint32_t bits) : bits_(bits) {}

  constexpr bool chance(Odds odds) { return draw() < odds.value; }
  // From 0 up to but not including `n`, which is at most 65536.
  constexpr int below(int n) { return static_cast<int>(draw() * static_cast<uint32_t>(n) >> 16); }
  constexpr int between(int low, int high) { return low + below(high - low + 1); }
  // Left (-1) or right (1).
  constexpr int side() { return below(2) * 2 - 1; }
  // The quotient, with the fraction as the chance of one more. `amount` is not negative.
  constexpr int divide(int amount, int by) { return (amount + below(by)) / by; }

 private:
  constexpr uint32_t draw() {
    const uint32_t drawn = bits_ >> 16;
    bits_ = bits_ * 747796405U + 2891336453U;
    return drawn;
  }

  uint32_t bits_;
};

// Each use of chance has a purpose of its own, so that one outcome says nothing about another.
enum class Purpose : uint8_t {
  row,
  column,
  sideways,
  react,
  heat,
  pressure,
  ripple,
  blast,
  paint,
  flow,
  spray,
  convection,
  impact,
  air,
  solids,
  slow,
  count  // of the above
};

// Released rules depend on this number, since it is part of what Dice hashes.
inline constexpr uint32_t purposes_per_cell = 16;
static_assert(static_cast<uint32_t>(Purpose::count) <= purposes_per_cell,
              "a cell's last purpose would share its luck with the next cell's first");

// Luck is drawn by Index, so in released rules the layout of memory is part of the physics. To draw
// it by x and y would cost a division for each cell.
static_assert(
    Layout({100, 100}).index({0, 0}) == 12 * 192 && Layout({128, 1}).stride() == 192,
    "other padding would give every cell other luck, and stored histories would not replay");

// The source of every cell's luck in one tick.
class Dice {
 public:
  constexpr Dice(int64_t tick, uint32_t seed)
      : key_(scramble(scramble(seed + 0x9e3779b9U) + static_cast<uint32_t>(tick))) {}

  constexpr Luck luck(Index at, Purpose purpose) const {
    return Luck(scramble(question(at, purpose)));
  }

  // The number that luck() scrambles. It grows by the same amount from each cell to the next, so
  // vector code can count it up.
  constexpr uint32_t question(Index at, Purpose purpose) const {
    return (static_cast<uint32_t>(at) * purposes_per_cell + static_cast<uint32_t>(purpose)) *
               0x9e3779b1U +
           key_;
  }

 private:
  uint32_t key_;
};

}  // namespace sandlot
