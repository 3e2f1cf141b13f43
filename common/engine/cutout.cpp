#include "common/engine/cutout.hpp"

#include "common/passes/vector/tile_scan.hpp"

namespace sandlot {
namespace {

// A stack of moving cells that is deeper than this is a body, such as a wave, and not a shower.
constexpr int max_shower_cells = 16;
// Liquid that is deeper than this is a pool, even if there is air under it.
constexpr int max_blob_cells = 2 * max_brush_radius + 1;

// A piece that is slower than this, as a boat on a ripple is, can be landed on.
constexpr int max_speed_of_ground = fine_per_cell / 4;

Rect area_of_tile(Point tile) {
  const auto [x, y] = corner_of(tile);
  return {x, y, x + strip_cells, y + block_side};
}

}  // namespace

bool is_in_the_air(const World& world, Index at) {
  const Ruleset& rules = world.rules();
  for (int depth = 0; depth <= max_shower_cells; ++depth, at += world.stride()) {
    if (!rules.is_loose(world.material(at))) return rules.is_airy(world.material(at));
    if (depth > 0 && !world.state(at).moving()) break;
  }
  return false;
}

bool is_off_the_ground(const World& world, Index at) {
  const Ruleset& rules = world.rules();
  for (int depth = 0; depth < max_blob_cells; ++depth, at += world.stride()) {
    if (!rules.is_loose(world.material(at))) return rules.is_airy(world.material(at));
    if (depth > 0 && !world.state(at).moving() &&
        rules.is_powder(world.material(at - world.stride())) && rules.is_powder(world.material(at)))
      break;
  }
  return false;
}

Cutout::Cutout(const World& room)
    : simulation_(World(room.rules(), room.size(), room.seed())),
      tiles_(BlockLayout(room.size())),
      whole_tiles_(tiles_),
      moving_(room.layout()) {
  simulation_.world().keep_tags();
}

void Cutout::restart(const Simulation& room, const std::vector<HeldBrush>& held_brushes,
                     PieceId in_hand) {
  in_hand_ = in_hand;
  World& world = simulation_.world();
  simulation_.cells().changes().dirty().for_each_strip([&](Strip strip, uint64_t cells) {
    for_each_bit(cells, [&](int bit) {
      const Index at = first_cell(strip) + bit;
      if (world.material(at) != Material::empty || world.is_heated(strip)) world.put(at, {});
    });
  });
  simulation_.cells().changes().dirty().clear();
  simulation_.part<Flow>().copy_from(Flow(room.world().size()));
  simulation_.part<Pieces>().clear();
  tiles_.clear();
  whole_tiles_.clear();
  moving_found_at_.reset();
  find_moving_pieces(room);

  Climate climate = room.climate();
  climate.solids_fall = false;  // what holds them up may be outside
  simulation_.set_climate(climate);
  simulation_.resume_at({room.tick(), room.paused(), room.steps_once()}, room.world().tick(),
                        held_brushes);
}

void Cutout::find_moving_pieces(const Simulation& room) {
  if (std::exchange(moving_found_at_, room.tick()) == room.tick()) return;
  moving_.clear();
  for (const Piece& piece : room.pieces().all()) {
    const Point velocity = piece.motion.velocity;
    if (piece.id != in_hand_ && std::abs(velocity.x) + std::abs(velocity.y) <= max_speed_of_ground)
      continue;
    for (const Index at : *piece.places) moving_.set(at);
  }
}

void Cutout::take_in(Rect area, Depth depth, const Simulation& room) {
  find_moving_pieces(room);
  area = area.within(room.world().size());
  if (area.empty()) return;
  const uint64_t columns =
      bits_between(0, area.left / strip_cells, (area.right - 1) / strip_cells + 1);
  const TileSet& taken = depth == Depth::whole ? whole_tiles_ : tiles_;
  for (int row = area.top / block_side; row * block_side < area.bottom; ++row) {
    for_each_bit(columns & ~taken.row(row), [&](int column) {
      const Point tile{column, row};
      tiles_.add(tile);
      depth == Depth::whole ? copy_whole(tile, room) : copy_surface(tile, room.world());
    });
  }
}

void Cutout::copy_surface(Point tile, const World& room) {
  const Ruleset& rules = room.rules();
  const int down = room.layout().strip_stride();
  const auto firm_in = [&](Strip strip) {
    return solid_cells(room, strip) | cells_in_set(room, strip, rules.sets().powders);
  };
  for_each_strip_in(room.layout(), area_of_tile(tile), [&](Strip strip, uint64_t inside) {
    const uint64_t firm = firm_in(strip) & inside;
    if (firm == 0) return;
    const uint64_t buried = firm << 1 & firm >> 1 & firm_in(strip - down) & firm_in(strip + down);
    for_each_bit(firm & ~buried, [&](int bit) {
      const Index at = first_cell(strip) + bit;
      if (rules.is_solid(room.material(at)))
        return put_ground(at, {room.material(at), room.state(at)});
      if (!is_in_the_air(room, at)) put_ground(at, {rules.named().wall});
    });
  });
}

void Cutout::copy_whole(Point tile, const Simulation& room) {
  const World& world = room.world();
  const Cell wall{world.rules().named().wall};
  whole_tiles_.add(tile);
  for_each_strip_in(world.layout(), area_of_tile(tile).grown(1), [&](Strip strip, uint64_t cells) {
    const Point there = tile_at(world.layout().point(first_cell(strip)));
    if (there != tile && whole_tiles_.contains(there)) return;
    cells &= ~(airy_cells(world, strip) & airy_cells(simulation_.world(), strip));
    for_each_bit(cells, [&](int bit) {
      const Index at = first_cell(strip) + bit;
      put_ground(at, is_in_the_air(world, at) ? Cell{} : there == tile ? world.cell(at) : wall);
    });
  });
  if (room.flow().used().contains(tile))
    simulation_.part<Flow>().use(tile) = room.flow().tile(tile);
}

void Cutout::put_ground(Index at, Cell cell) {
  World& world = simulation_.world();
  if (world.material(at) != Material::empty && world.tag(at) != 0) return;
  world.put(at, moving_.test(at) ? Cell{} : cell);
  world.tags().set(at, 0);
}

void Cutout::advance(const Simulation& room) {
  simulation_.part<Air>().copy_from(room.air(), &tiles_);
  simulation_.advance();
}

bool Cutout::is_in_something_absent(Index at, const World& room) const {
  return moving_.test(at) ||
         (room.rules().is_liquid(room.material(at)) && !is_off_the_ground(room, at) &&
          !whole_tiles_.contains(tile_at(room.layout().point(at))));
}

}  // namespace sandlot
