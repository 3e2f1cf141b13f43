#include "common/sync/backdrop.hpp"

#include <cstring>

#include "common/sync/grain.hpp"

namespace sandlot {
namespace {

// A stack of moving cells that is deeper than this is a body, such as a wave, and not a shower.
constexpr int max_shower_cells = 16;

void put_untagged(World& stage, Index at, Cell cell) {
  stage.put(at, cell);
  stage.tags().set(at, 0);
}

// A bit for each of the 8 cells from `first` that is of another material in the two worlds.
uint64_t differences(const World& one, const World& other, Index first) {
  constexpr uint64_t low_bits = 0x7f7f'7f7f'7f7f'7f7f;
  uint64_t ours = 0;
  uint64_t theirs = 0;
  std::memcpy(&ours, one.materials(first), sizeof ours);
  std::memcpy(&theirs, other.materials(first), sizeof theirs);
  const uint64_t bytes = ours ^ theirs;
  // Sets the top bit of each byte that is not 0. The product gathers those in its top byte.
  const uint64_t tops = (((bytes & low_bits) + low_bits) | bytes) & ~low_bits;
  return (tops >> 7) * 0x0102'0408'1020'4080 >> 56;
}

}  // namespace

std::optional<Index> way_down(const World& world, Index at, const Bitmap* passing) {
  const Ruleset& rules = world.rules();
  const Material material = world.material(at);
  for (int moving = 0; moving < max_shower_cells;) {
    at += world.stride();
    const Material under = world.material(at);
    if (rules.is_airy(under) || rules.sinks_through(material, under)) return at;
    if (passing != nullptr && passing->test(at)) continue;
    if (rules.is_solid(under) || !world.state(at).moving()) break;
    ++moving;
  }
  return std::nullopt;
}

Cell backdrop_at(const World& room, Index at) {
  const Ruleset& rules = room.rules();
  if (rules.is_airy(room.material(at))) return {};
  if (rules.is_solid(room.material(at))) return room.cell(at);
  const std::optional<Index> fluid = way_down(room, at);
  return fluid && rules.is_airy(room.material(*fluid)) ? Cell{} : room.cell(at);
}

Backdrop::Backdrop(Size size)
    : size_(size),
      stride_((size.width - 1) / block_cells + 3),
      occupied_(static_cast<size_t>(stride_) * ((size.height - 1) / block_cells + 3)),
      copied_(occupied_.size()) {}

void Backdrop::cover(Rect area) {
  area = area.within(size_);
  if (area.empty()) return;
  for (int y = area.top - area.top % block_cells; y < area.bottom; y += block_cells) {
    for (int x = area.left - area.left % block_cells; x < area.right; x += block_cells) {
      cover(Point{x, y});
    }
  }
}

void Backdrop::refresh(World& stage, const World& room) {
  const std::vector<uint8_t> before = copied_;
  const int blocks = static_cast<int>(copied_.size());
  std::fill(copied_.begin(), copied_.end(), 0);
  for (int block = 0; block < blocks; ++block) {
    if (std::exchange(occupied_[block], 0) == 0) continue;
    for (const int row : {-stride_, 0, stride_}) std::fill_n(&copied_[block + row - 1], 3, 1);
  }
  for (int block = 0; block < blocks; ++block) {
    if (copied_[block] != 0) {
      copy_block(stage, room, block);
    } else if (before[block] != 0) {
      clear_block(stage, block);
    }
  }
}

Rect Backdrop::area_of(int block) const {
  const int left = (block % stride_ - 1) * block_cells;
  const int top = (block / stride_ - 1) * block_cells;
  return Rect{left, top, left + block_cells, top + block_cells}.within(size_);
}

void Backdrop::copy_block(World& stage, const World& room, int block) const {
  const Rect area = area_of(block);
  if (area.empty()) return;
  static_assert(block_cells == 16);
  const uint64_t row = (uint64_t{1} << area.width()) - 1;
  const uint64_t left_side = copied_[block - 1] == 0 ? bit_of(0) : 0;
  const uint64_t right_side = copied_[block + 1] == 0 ? bit_of(area.width() - 1) : 0;
  const bool open_below = copied_[block + stride_] == 0;
  for (int y = area.top; y < area.bottom; ++y) {
    const Index first = room.layout().index({area.left, y});
    const uint64_t right_half = differences(stage, room, first + 8) << 8;
    const uint64_t different = differences(stage, room, first) | right_half;
    if (different == 0) continue;
    const uint64_t rim = open_below && y == area.bottom - 1 ? row : left_side | right_side;
    for_each_bit((different | rim) & row, [&](int bit) {
      const Index at = first + bit;
      if (has_grain(stage, at)) return;
      Cell cell = backdrop_at(room, at);
      if ((rim >> bit & 1) != 0 && room.rules().is_loose(cell.material))
        cell = {room.rules().named().wall};
      if (cell.material != stage.material(at)) put_untagged(stage, at, cell);
    });
  }
}

void Backdrop::clear_block(World& stage, int block) const {
  const Rect area = area_of(block);
  if (area.empty()) return;
  for (int y = area.top; y < area.bottom; ++y) {
    const Index first = stage.layout().index({area.left, y});
    for (Index at = first; at < first + area.width(); ++at) {
      if (stage.material(at) != Material::empty && !has_grain(stage, at))
        put_untagged(stage, at, {});
    }
  }
}

}  // namespace sandlot
