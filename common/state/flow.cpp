#include "common/state/flow.hpp"

namespace sandlot {

constexpr int flow_format_version = 1;

bool Flow::stop(Point cell) {
  if (velocity(cell) == Point{}) return false;
  Tile& nearby = use(tile_at(cell));
  nearby.rightward[block_of(cell)] = nearby.downward[block_of(cell)] = 0;
  return true;
}

void Flow::rouse(int y, int left, int right) {
  for (Point place = tile_at({left, y}); place.x <= right / strip_cells; ++place.x)
    use(place).ticks_left = lively_ticks;
}

void Flow::drop_all_but(const TileSet& kept) {
  used_.for_each([&](Point place) {
    if (!kept.contains(place)) drop(place);
  });
}

void Flow::copy_from(const Flow& source) {
  drop_all_but(source.used_);
  source.used_.for_each([&](Point place) { use(place) = source.tile(place); });
}

Checksum Flow::checksum() const {
  static_assert(std::has_unique_object_representations_v<Tile>);
  Checksum sum = 0;
  used_.for_each([&](Point place) {
    const ByteView bytes{reinterpret_cast<const uint8_t*>(&tile(place)), sizeof(Tile)};
    sum += hash_bytes(bytes) * (2 * static_cast<Checksum>(number_of(place)) + 1);
  });
  return sum;
}

// For each row of tiles, a bit for each that is in use, and then those. A tile is its ticks, its
// blocks, and each field of those as the differences from block to block.
void Flow::transfer(Writer& out) const {
  out.varint(flow_format_version);
  for (Point place; place.y < layout_.rows(); ++place.y) {
    out.varint(used_.row(place.y));
    for_each_bit(used_.row(place.y), [&](int column) {
      const Tile& saved = tile({column, place.y});
      out.varint(saved.ticks_left);
      out.varint(saved.blocks);
      for (const auto* field : {&saved.rightward, &saved.downward, &saved.pressure}) {
        int last = 0;
        for_each_bit(saved.blocks, [&](int block) {
          out.integer("", (*field)[block] - last, -UINT16_MAX, UINT16_MAX);
          last = (*field)[block];
        });
      }
    });
  }
}

void Flow::transfer(Reader& in) {
  in.ranged("the flow's version", 1, flow_format_version);
  const int64_t every_column = (int64_t{1} << layout_.columns()) - 1;
  for (int y = 0; y < layout_.rows() && !in.failed(); ++y) {
    for_each_bit(in.ranged("a row of the flow", 0, every_column), [&](int column) {
      Tile& loaded = use({column, y});
      loaded.ticks_left = static_cast<uint16_t>(in.ranged("the flow's ticks", 0, lively_ticks));
      loaded.blocks = static_cast<uint16_t>(in.ranged("the flow's blocks", 0, UINT16_MAX));
      for (auto* field : {&loaded.rightward, &loaded.downward, &loaded.pressure}) {
        const int limit = field == &loaded.pressure ? INT16_MAX : max_fine_speed;
        int value = 0;
        for_each_bit(loaded.blocks, [&](int block) {
          value += static_cast<int>(in.ranged("the flow", -UINT16_MAX, UINT16_MAX));
          if (value < -limit - 1 || value > limit) in.fail("the flow", "is out of range");
          (*field)[block] = static_cast<int16_t>(value);
        });
      }
    });
  }
}

}  // namespace sandlot
