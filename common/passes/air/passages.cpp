#include "common/passes/air/passages.hpp"

#include "common/passes/displacement.hpp"
#include "common/passes/vector/tile_scan.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// Cells within this much of the room's temperature do not warm or cool the air. So ice and warm
// water raise no draught, and a world with them in it can rest.
constexpr int least_glow = 40 * warmth_per_degree;
constexpr int hottest_glow = 750 * warmth_per_degree;

Strip first_strip(const World& world, Point tile) {
  return world.layout().strip(tile.x, tile.y * block_side);
}

// The columns in which a tile's rows, and `margin` more above and below, have any of `cells`.
uint64_t columns_with(const Bitmap& cells, int tile_row, int margin) {
  uint64_t columns = 0;
  for (int y = -margin; y < block_side + margin; ++y)
    columns |= cells.columns(tile_row * block_side + y);
  return columns;
}

bool is_near_heat(const World& world, Point tile) {
  const int down = world.layout().strip_stride();
  const Strip first = first_strip(world, tile);
  return (world.heated().cells_near(first) | world.heated().cells_near(first + 3 * down)) != 0;
}

}  // namespace

Passages::Passages(const BlockLayout& layout)
    : layout_(layout),
      tiles_(slot_of({0, layout.rows() + 1})),
      changed_(layout),
      stale_cells_(layout),
      stale_(layout),
      sources_(layout) {
  for (Plane<int16_t>* plane : {&ways_.room, &ways_.right, &ways_.down, &ways_.glow}) {
    plane->resize(layout.padded_blocks());
  }
  forget();
}

void Passages::forget() {
  stale_cells_.fill();
  stale_.fill();
  sources_.clear();
}

const TileSet& Passages::notice_changes(const World& world) {
  changed_.clear();
  const Rect rows = world.waking().changed_rows().united(world.waking().heat_stirred().rows());
  const int end = rows.empty() ? 0 : std::min(rows.bottom / block_side + 1, layout_.rows());
  for (int y = std::max(rows.top / block_side - 1, 0); y < end; ++y) {
    stale_cells_.add_row(y, columns_with(world.waking().stirred(), y, 0) |
                                columns_with(world.waking().moved(), y, 0));
    changed_.add_row(y, widened(columns_with(world.waking().heat_stirred(), y, 1)));
    // A change anywhere in a block can open or close the faces of those above it and to its left.
    const uint64_t cells =
        columns_with(world.waking().stirred(), y, 1) | columns_with(world.waking().moved(), y, 1);
    changed_.add_row(y, widened(cells));
    if (y > 0) changed_.add_row(y - 1, cells);
  }
  for (int y = 0; y < end; ++y) stale_.add_row(y, changed_.row(y));
  has_fans_ = world.holds_any(world.rules().sets().fans);
  has_grilles_ = world.holds_any(world.rules().sets().grilles);
  has_pumps_ = world.holds_any(world.rules().sets().pumps);
  return changed_;
}

void Passages::find_sources(const World& world) {
  for (int y = 0; y < layout_.rows(); ++y) {
    if (stale_.row(y) == 0) continue;
    const uint64_t suspects = has_fans_ || has_pumps_
                                  ? ~uint64_t{0}
                                  : sources_.row(y) | widened(columns_with(world.heated(), y, 1));
    for_each_bit(stale_.row(y) & suspects, [&](int x) { survey(world, {x, y}); });
  }
}

void Passages::survey_around(const World& world, const TileSet& wanted) {
  for (int y = 0; y < layout_.rows(); ++y) {
    for_each_bit(stale_.row(y) & wanted.row_near(y, 1), [&](int x) { survey(world, {x, y}); });
  }
}

const TileCells& Passages::open_cells(const World& world, Point tile) {
  TileCells& open = tiles_[slot_of(tile)].open;
  if (tile.y == layout_.rows() || !stale_cells_.contains(tile)) return open;
  stale_cells_.set(tile, false);
  Strip strip = first_strip(world, tile);
  for (uint64_t& row : open) {
    row = has_grilles_ ? porous_cells(world, strip) : airy_cells(world, strip);
    strip += world.layout().strip_stride();
  }
  close_lesser_parts(open);
  return open;
}

void Passages::survey(const World& world, Point tile) {
  stale_.set(tile, false);
  const TileCells& open = open_cells(world, tile);
  const Nibbles right = apertures_to_right(open, open_cells(world, tile + Point{1, 0}));
  const Nibbles down = apertures_down(open, open_cells(world, tile + Point{0, 1}));
  const Nibbles room = in_any_row(open);
  const BlockIndex first = layout_.first_of(tile);
  for (int block = 0; block < tile_blocks; ++block) {
    ways_.room[first + block] = static_cast<int16_t>(nibble(room, block) != 0 ? -1 : 0);
    ways_.right[first + block] = static_cast<int16_t>(nibble(right, block) * conductance_per_cell);
    ways_.down[first + block] = static_cast<int16_t>(nibble(down, block) * conductance_per_cell);
  }
  const bool glows = find_glow(world, tile);
  sources_.set(tile, find_drives(world, tile) || glows);
}

bool Passages::find_glow(const World& world, Point tile) {
  int16_t* glows = &ways_.glow[layout_.first_of(tile)];
  const TileCells& open = tiles_[slot_of(tile)].open;
  std::fill_n(glows, tile_blocks, 0);
  if (in_any_row(open) == 0 || !is_near_heat(world, tile)) return false;
  int any = 0;
  for (const int warmth : warmth_of_blocks(world, first_strip(world, tile), open)) {
    const int felt = warmth - std::clamp(warmth, -least_glow, least_glow);
    *glows++ = static_cast<int16_t>(std::clamp(felt, -hottest_glow, hottest_glow));
    any |= felt;
  }
  return any != 0;
}

bool Passages::find_drives(const World& world, Point tile) {
  const TileCells& open = tiles_[slot_of(tile)].open;
  std::vector<AirDrive>& drives = tiles_[slot_of(tile)].drives;
  drives.clear();
  if ((!has_fans_ && !has_pumps_) || in_any_row(open) == 0) return false;
  const Ruleset& rules = world.rules();
  const int down = world.layout().strip_stride();
  const auto pumps_in = [&](Strip strip) { return cells_in_set(world, strip, rules.sets().pumps); };
  const auto working = [&](Point p) -> const MaterialSpec& {
    const MaterialSpec& s = rules.spec(world.cell(p).material);
    return is_switched_off(s, world.cell(p).state) ? rules.spec(Material::empty) : s;
  };
  TileCells driven{};
  Strip strip = first_strip(world, tile);
  for (int y = 0; y < block_side; ++y, strip += down) {
    if (has_fans_) driven[y] = cells_in_set(world, strip, rules.sets().fans);
    if (has_pumps_) {
      driven[y] |= widened(pumps_in(strip)) | pumps_in(strip - down) | pumps_in(strip + down) | 1 |
                   bit_of(63);
    }
    driven[y] &= open[y];
  }
  for_each_bit(blocks_with(in_any_row(driven)), [&](int block) {
    AirDrive drive{.cell = corner_of(tile) + Point{block * block_side, 0}};
    for_each_bit(gathered(driven, block), [&](int bit) {
      const Point cell = drive.cell + Point{bit % block_side, bit / block_side};
      if (const Point blows = working(cell).blows; blows != Point{}) drive.speed = blows;
      for (const Point face : faces) {
        if (const int pumps = working(cell + face).pumps) drive.pressure = pumps;
      }
    });
    if (drive.speed != Point{} || drive.pressure != 0) drives.push_back(drive);
  });
  return !drives.empty();
}

bool is_open_to_air(const World& world, Point p) {
  if (!world.layout().contains(p)) return false;
  const Point within{p.x % block_side, p.y % block_side};
  const Index corner = world.layout().index(p - within);
  BlockCells porous = 0;
  for (int bit = 0; bit < block_cells; ++bit) {
    const Index at = corner + bit / block_side * world.stride() + bit % block_side;
    porous |= BlockCells{lets_air_through(world, at)} << bit;
  }
  return (largest_joined_part(porous) >> (within.y * block_side + within.x) & 1) != 0;
}

std::optional<Point> nearest_open_cell(const World& world, Point p, Point way) {
  for (int i = 0; i < 2 * block_side && world.rules().is_airy(world.cell(p).material);
       ++i, p = p + way) {
    if (is_open_to_air(world, p)) return p;
  }
  return std::nullopt;
}

}  // namespace sandlot
