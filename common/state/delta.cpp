#include "common/state/delta.hpp"

#include <algorithm>
#include <bit>

namespace sandlot {
namespace {

struct Selection {
  Strip strip = 0;
  uint64_t cells = 0;
};

// The four planes of state skip empty cells, which have none.
enum Field : uint8_t { shade, fall, drift, life, heat_low, heat_high, plane_count };

// On the wire, strips are numbered in reading order without the padding.
int strip_number(const Layout& layout, Strip strip) {
  const Point p = layout.point(first_cell(strip));
  return p.y * layout.columns() + p.x / strip_cells;
}

// A byte that says which bytes of the mask are not 0, then those. 0 stands for the whole strip.
void write_mask(Writer& out, uint64_t cells) {
  std::array<uint8_t, 9> bytes{};
  size_t used = 1;
  for (int i = 0; i < 8 && cells != ~uint64_t{0}; ++i) {
    bytes[used] = static_cast<uint8_t>(cells >> 8 * i);
    if (bytes[used] == 0) continue;
    bytes[0] |= static_cast<uint8_t>(1 << i);
    ++used;
  }
  out.raw(ByteView(bytes).first(used));
}

uint64_t read_mask(Reader& in) {
  const ByteView present = in.raw("a strip's mask", 1);
  if (present.empty()) return 0;
  if (present[0] == 0) return ~uint64_t{0};
  uint64_t cells = 0;
  for_each_bit(present[0], [&](int i) {
    for (const uint8_t byte : in.raw("a strip's mask", 1)) cells |= uint64_t{byte} << 8 * i;
  });
  return cells;
}

Bytes encode(const World& world, const std::vector<Selection>& selections) {
  Writer out;
  out.varint(selections.size());
  size_t count = 0;
  int next_number = 0;
  for (const auto& [strip, cells] : selections) {
    const int number = strip_number(world.layout(), strip);
    out.varint(number - std::exchange(next_number, number + 1));
    write_mask(out, cells);
    count += std::popcount(cells);
  }

  Bytes materials(count);
  std::array<Bytes, plane_count> planes;
  planes.fill(materials);
  size_t all = 0;
  size_t filled = 0;
  for (const auto& [strip, cells] : selections) {
    for_each_bit(cells, [&, first = first_cell(strip)](int bit) {
      const Cell cell = world.cell(first + bit);
      materials[all] = static_cast<uint8_t>(cell.material);
      planes[heat_low][all] = static_cast<uint8_t>(cell.heat);
      planes[heat_high][all++] = static_cast<uint8_t>(cell.heat >> 8);
      planes[shade][filled] = cell.state.shade;
      planes[fall][filled] = static_cast<uint8_t>(cell.state.fall);
      planes[drift][filled] = static_cast<uint8_t>(cell.state.drift);
      planes[life][filled] = cell.state.life;
      filled += cell.material != Material::empty ? 1 : 0;
    });
  }

  uint8_t present = 0;
  for (int plane = 0; plane < plane_count; ++plane) {
    Bytes& bytes = planes[plane];
    if (plane < heat_low) bytes.resize(filled);
    if (std::any_of(bytes.begin(), bytes.end(), [](uint8_t b) { return b != 0; })) {
      present |= 1 << plane;
    }
  }
  out.raw(materials);
  out.varint(present);
  for_each_bit(present, [&](int plane) { out.raw(planes[plane]); });
  return out.take();
}

std::vector<Selection> read_selections(Reader& in, const Layout& layout) {
  const int strips = layout.columns() * layout.height();
  std::vector<Selection> selections(in.ranged("the number of strips", 0, strips));
  int number = -1;
  for (Selection& selection : selections) {
    number += 1 + static_cast<int>(in.ranged("a strip's number", 0, strips));
    const int column = number % layout.columns();
    selection = {layout.strip(column, std::min(number, strips) / layout.columns()), read_mask(in)};
    if (number >= strips || (selection.cells & ~layout.cells_inside(column)) != 0) {
      in.fail("a cell", "is outside the world");
    }
    if (in.failed()) return {};
  }
  return selections;
}

// The cells of a delta, where they lie in its bytes.
class CellReader {
 public:
  CellReader(Reader& in, size_t count) : ids_(in.raw("the materials", count)), zeros_(ids_.size()) {
    const size_t filled = ids_.size() - std::count(ids_.begin(), ids_.end(), 0);
    planes_.fill(zeros_);
    for_each_bit(in.ranged("the planes", 0, (1 << plane_count) - 1), [&](int plane) {
      planes_[plane] = in.raw("a plane", plane < heat_low ? filled : count);
    });
  }

  Material highest_material() const { return material_with_id(greatest(ids_, 0)); }

  bool is_in_range() const {
    for (size_t i = 0; i < ids_.size(); ++i) {
      if (heat(i) < from_celsius(min_celsius) || heat(i) > from_celsius(max_celsius)) return false;
    }
    return greatest(planes_[shade], 0) < shades &&
           greatest(planes_[fall], max_speed) <= 2 * max_speed &&
           greatest(planes_[drift], max_speed) <= 2 * max_speed;
  }

  Cell next() {
    const size_t i = read_++;
    if (ids_[i] == 0) return {.heat = heat(i)};
    const size_t k = filled_read_++;
    return {material_with_id(ids_[i]),
            {planes_[shade][k], static_cast<int8_t>(planes_[fall][k]),
             static_cast<int8_t>(planes_[drift][k]), planes_[life][k]},
            heat(i)};
  }

 private:
  // The greatest of the bytes, once `added` has been added to each modulo 256.
  static uint8_t greatest(ByteView bytes, int added) {
    uint8_t most = 0;
    for (const uint8_t byte : bytes) most = std::max(most, static_cast<uint8_t>(byte + added));
    return most;
  }
  Heat heat(size_t i) const {
    return static_cast<Heat>(planes_[heat_high][i] << 8 | planes_[heat_low][i]);
  }

  ByteView ids_;
  Bytes zeros_;  // stands for each plane that is left out
  std::array<ByteView, plane_count> planes_;
  size_t read_ = 0;
  size_t filled_read_ = 0;
};

}  // namespace

Bytes encode_cells(const World& world, const Bitmap& cells) {
  std::vector<Selection> selections;
  cells.for_each_strip([&](Strip strip, uint64_t bits) {
    if (bits != 0) selections.push_back({strip, bits});
  });
  return encode(world, selections);
}

Bytes encode_chunk(const World& world, int chunk) {
  const Layout& layout = world.layout();
  const Rect rect = layout.chunk_rect(chunk);
  const int column = rect.left / strip_cells;
  std::vector<Selection> selections;
  for (int y = rect.top; y < rect.bottom; ++y) {
    selections.push_back({layout.strip(column, y), layout.cells_inside(column)});
  }
  return encode(world, selections);
}

std::string apply_delta(World& world, ByteView delta, const MaterialMap* map) {
  Reader in(delta);
  const std::vector<Selection> selections = read_selections(in, world.layout());
  size_t count = 0;
  for (const Selection& selection : selections) count += std::popcount(selection.cells);
  CellReader cells(in, count);
  const Material highest = cells.highest_material();
  const bool known = map != nullptr ? map->knows(highest) : world.rules().has(highest);
  if (!in.failed() && !(known && cells.is_in_range())) in.fail("a cell", "is out of range");
  if (std::string error = in.finish(); !error.empty()) return error;

  const bool translates = map != nullptr && !map->is_identity();
  for (const Selection& selection : selections) {
    for_each_bit(selection.cells, [&](int bit) {
      const Cell cell = cells.next();
      world.put(first_cell(selection.strip) + bit, translates ? translated(cell, *map) : cell);
    });
  }
  return {};
}

}  // namespace sandlot
