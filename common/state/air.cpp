#include "common/state/air.hpp"

#include "common/base/mirror_stream.hpp"

namespace sandlot {

constexpr int air_format_version = 1;

void Air::set(Field field, Point cell, int value) {
  const BlockIndex at = layout_.block_at(cell);
  value = std::clamp(value, -limit_of(field), limit_of(field));
  if (value == get(field, at)) return;
  plane(field)[at] = static_cast<int16_t>(value);
  filled_.add(tile_at(cell));
  lively_.add(tile_at(cell));
}

int16_t* Air::plane(Field field) {
  values_.resize(fields.size() * layout_.padded_blocks());
  return &values_[place(field, 0)];
}

void Air::count_tick(bool cells_are_asleep) {
  if (!cells_are_asleep) return release();
  if (!is_held()) idle_ticks_ = lively_.any() && filled_.any() ? idle_ticks_ + 1 : 0;
}

void Air::copy_from(const Air& source, const TileSet* area) {
  for (int y = 0; y < layout_.rows(); ++y) {
    const uint64_t within = area != nullptr ? area->row(y) : ~uint64_t{0};
    const uint64_t filled = source.filled_.row(y) & within;
    for_each_bit(filled_.row(y) & ~filled, [&](int x) { zero({x, y}); });
    for_each_bit(filled, [&](int x) {
      const BlockIndex first = layout_.first_of({x, y});
      for (const Field field : fields) {
        std::memcpy(plane(field) + first, &source.values_[place(field, first)],
                    sizeof(PerBlock<int16_t>));
      }
    });
    filled_.set_row(y, filled);
    lively_.set_row(y, source.lively_.row(y) & within);
    strained_.set_row(y, source.strained_.row(y) & within);
  }
  idle_ticks_ = source.idle_ticks_;
}

template <class Stream>
void Air::mirror(Stream& s) {
  const TileSet before = filled_;
  for (TileSet* set : {&filled_, &lively_, &strained_}) set->mirror(s);
  s.copy(idle_ticks_);
  before.for_each([&](Point tile) {
    if (!filled_.contains(tile)) zero(tile);
  });
  if (!filled_.any()) return;
  for (const Field field : fields) {
    int16_t* values = plane(field);
    filled_.for_each([&](Point tile) { s.copy(values + layout_.first_of(tile), tile_blocks); });
  }
}
template void Air::mirror(MirrorWriter&);
template void Air::mirror(MirrorReader&);

void Air::zero(Point tile) {
  for (const Field field : fields)
    std::fill_n(plane(field) + layout_.first_of(tile), tile_blocks, 0);
}

bool Air::is_zero(Field field, Point tile) const {
  const int16_t* first = &values_[place(field, layout_.first_of(tile))];
  return std::all_of(first, first + tile_blocks, [](int16_t value) { return value == 0; });
}

std::vector<Point> Air::used_tiles() const {
  std::vector<Point> tiles;
  filled_.for_each([&](Point tile) {
    if (!std::all_of(fields.begin(), fields.end(), [&](Field f) { return is_zero(f, tile); })) {
      tiles.push_back(tile);
    }
  });
  return tiles;
}

Checksum Air::checksum() const {
  std::vector<int16_t> words;
  for (const Point tile : used_tiles()) {
    words.insert(words.end(), {static_cast<int16_t>(tile.x), static_cast<int16_t>(tile.y)});
    for (const Field field : fields) {
      const int16_t* first = &values_[place(field, layout_.first_of(tile))];
      words.insert(words.end(), first, first + tile_blocks);
    }
  }
  if (words.empty()) return 0;
  words.push_back(static_cast<int16_t>(idle_ticks_));
  return hash_bytes(
      {reinterpret_cast<const uint8_t*>(words.data()), words.size() * sizeof(int16_t)});
}

// Each tile that is in use: its place, a bit for each field that is not all zeros, and then each of
// those as the differences from block to block.
void Air::transfer(Writer& out) const {
  const std::vector<Point> tiles = used_tiles();
  out.varint(air_format_version);
  out.varint(idle_ticks_);
  out.varint(tiles.size());
  for (const Point tile : tiles) {
    unsigned present = 0;
    for (const Field field : fields) present |= unsigned{!is_zero(field, tile)} << field;
    out.varint(tile.x);
    out.varint(tile.y);
    out.varint(present);
    for_each_bit(present, [&](int field) {
      const int16_t* values = &values_[place(fields[field], layout_.first_of(tile))];
      for (int i = 0; i < tile_blocks; ++i) {
        out.integer("", values[i] - (i == 0 ? 0 : values[i - 1]), INT16_MIN, INT16_MAX);
      }
    });
  }
}

void Air::transfer(Reader& in) {
  in.ranged("the air's version", 1, air_format_version);
  in.integer("the air's idle ticks", idle_ticks_, 0, ticks_until_held);
  const int64_t most = int64_t{layout_.columns()} * layout_.rows();
  for (int64_t left = in.ranged("the air's tiles", 0, most); left > 0 && !in.failed(); --left) {
    Point tile;
    in.integer("a column of air", tile.x, 0, layout_.columns() - 1);
    in.integer("a row of air", tile.y, 0, layout_.rows() - 1);
    for_each_bit(in.ranged("a tile's fields", 0, (1 << fields.size()) - 1), [&](int field) {
      int value = 0;
      for (int i = 0; i < tile_blocks; ++i) {
        value += static_cast<int>(in.ranged("the air", INT16_MIN, INT16_MAX));
        if (std::abs(value) > limit_of(fields[field])) in.fail("the air", "is out of range");
        set(fields[field], corner_of(tile) + Point{i * block_side, 0}, value);
      }
    });
  }
}

}  // namespace sandlot
