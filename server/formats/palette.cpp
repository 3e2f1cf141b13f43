// Median cut, by variance: the group of colours that is worst served by its mean is split at that
// mean, until there are enough groups.
#include "server/formats/palette.hpp"

#include <cmath>

namespace sandlot {
namespace {

// Colours that are alike in their upper six bits.
struct Bin {
  uint32_t key = 0;
  int pixels = 0;
  std::array<int, 3> sums{};

  float channel(int i) const { return static_cast<float>(sums[i]) / static_cast<float>(pixels); }
  // The root keeps a rare colour from counting for nothing.
  float weight() const { return std::sqrt(static_cast<float>(pixels)); }
};

struct Group {
  std::span<Bin> bins;
  std::array<float, 3> mean{};
  std::array<float, 3> error{};  // the sum of squares

  explicit Group(std::span<Bin> members) : bins(members) {
    float weights = 0;
    for (const Bin& bin : bins) {
      weights += bin.weight();
      for (int i = 0; i < 3; ++i) mean[i] += bin.channel(i) * bin.weight();
    }
    for (float& channel : mean) channel /= weights;
    for (const Bin& bin : bins) {
      for (int i = 0; i < 3; ++i)
        error[i] += (bin.channel(i) - mean[i]) * (bin.channel(i) - mean[i]) * bin.weight();
    }
  }
  float total_error() const { return error[0] + error[1] + error[2]; }
};

uint32_t key_of(Pixel pixel) {
  return (pixel >> 2 & 63) | (pixel >> 4 & 63 << 6) | (pixel >> 6 & 63 << 12);
}

}  // namespace

Quantised quantise(std::span<const Pixel> pixels, size_t most_colours) {
  if (pixels.empty()) return {};
  std::vector<Bin> bins;
  std::vector<int> by_key(1 << 18, -1);  // a bin's number, and in the end its group's
  for (const Pixel pixel : pixels) {
    int& number = by_key[key_of(pixel)];
    if (number < 0) {
      number = static_cast<int>(bins.size());
      bins.push_back({key_of(pixel)});
    }
    ++bins[number].pixels;
    for (int i = 0; i < 3; ++i) bins[number].sums[i] += static_cast<int>(pixel >> 8 * i & 255);
  }

  std::vector<Group> groups{Group(bins)};
  while (groups.size() < most_colours) {
    Group& worst = *std::max_element(
        groups.begin(), groups.end(),
        [](const Group& a, const Group& b) { return a.total_error() < b.total_error(); });
    const auto widest = static_cast<int>(std::max_element(worst.error.begin(), worst.error.end()) -
                                         worst.error.begin());
    const std::span<Bin> all = worst.bins;
    const auto lower = static_cast<size_t>(
        std::partition(all.begin(), all.end(),
                       [&](const Bin& bin) { return bin.channel(widest) < worst.mean[widest]; }) -
        all.begin());
    if (lower == 0 || lower == all.size()) break;
    worst = Group(all.first(lower));
    groups.emplace_back(all.subspan(lower));
  }

  Quantised result;
  for (const Group& group : groups) {
    for (const Bin& bin : group.bins) by_key[bin.key] = static_cast<int>(result.palette.size());
    Pixel colour = from_rgb(0);
    for (int i = 0; i < 3; ++i) colour |= static_cast<Pixel>(std::lround(group.mean[i])) << 8 * i;
    result.palette.push_back(colour);
  }
  result.places.reserve(pixels.size());
  for (const Pixel pixel : pixels)
    result.places.push_back(static_cast<uint8_t>(by_key[key_of(pixel)]));
  return result;
}

}  // namespace sandlot
