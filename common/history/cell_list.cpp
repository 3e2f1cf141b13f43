#include "common/history/cell_list.hpp"

namespace sandlot {
namespace {

// A cell's first byte has its shade, and these bits to say what else differs from the cell before.
enum Differs : uint8_t { place = 16, tag = 32, matter = 64, heat = 128 };
static_assert(shades <= Differs::place);

// Added to the place of a cell whose bond follows.
constexpr Index bond_flag = 1 << 30;

uint8_t first_byte(const TaggedCell& next, const TaggedCell& last) {
  const Cell& a = next.cell;
  const Cell& b = last.cell;
  const bool same_matter = a.material == b.material && a.state.fall == b.state.fall &&
                           a.state.drift == b.state.drift && a.state.life == b.state.life;
  return a.state.shade | (next.at != last.at + 1 || next.bond.piece != 0 ? Differs::place : 0) |
         (next.tag != last.tag ? Differs::tag : 0) | (same_matter ? 0 : Differs::matter) |
         (a.heat != b.heat ? Differs::heat : 0);
}

// Writes what differs of a cell, or reads it into the cell before.
template <class Stream>
void transfer_differences(Stream& s, uint8_t differs, TaggedCell& cell) {
  if ((differs & Differs::place) != 0) {
    Index place = cell.at + (cell.bond.piece != 0 ? bond_flag : 0);
    s.integer("", place, 0, INT32_MAX);
    cell.at = place % bond_flag;
    if (place >= bond_flag) transfer(s, cell.bond);
  }
  if ((differs & Differs::tag) != 0) s.integer("", cell.tag, 0, UINT32_MAX);
  if ((differs & Differs::heat) != 0) s.integer("", cell.cell.heat, INT16_MIN, INT16_MAX);
  if ((differs & Differs::matter) == 0) return;
  s.integer("", cell.cell.material, 0, UINT8_MAX);
  s.integer("", cell.cell.state.fall, INT8_MIN, INT8_MAX);
  s.integer("", cell.cell.state.drift, INT8_MIN, INT8_MAX);
  s.integer("", cell.cell.state.life, 0, UINT8_MAX);
}

}  // namespace

void CellList::append(std::span<const TaggedCell> cells) {
  Writer out;
  for (TaggedCell cell : cells) {
    const uint8_t first = first_byte(cell, std::exchange(last_, cell));
    out.byte(first);
    transfer_differences(out, first, cell);
  }
  const Bytes packed = out.take();
  bytes_.insert(bytes_.end(), packed.begin(), packed.end());
  size_ += cells.size();
}

std::vector<TaggedCell> CellList::unpacked() const {
  std::vector<TaggedCell> cells;
  cells.reserve(size_);
  TaggedCell cell;
  for (Reader in(bytes_); in.room() > 0;) {
    const uint8_t first = in.raw("", 1)[0];
    ++cell.at;
    cell.bond = {};
    cell.cell.state.shade = first % shades;
    transfer_differences(in, first, cell);
    cells.push_back(cell);
  }
  return cells;
}

}  // namespace sandlot
