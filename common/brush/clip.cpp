#include "common/brush/clip.hpp"

#include <limits>

#include "common/render/colours.hpp"

namespace sandlot {
namespace {

template <class CellAt>
World drawn(Size size, CellAt cell_at) {
  World clip(size);
  for (Point p; p.y < size.height; ++p.y) {
    for (p.x = 0; p.x < size.width; ++p.x) clip.put(p, cell_at(p));
  }
  return clip;
}

// What a picture may be made of: nothing that would burn, melt or eat its neighbours.
constexpr auto picture_materials = std::to_array<std::string_view>(
    {"wall", "stone", "wood", "iron", "wax", "concrete", "coal", "tnt", "wire", "led", "switch",
     "plant", "flower", "sand", "salt", "honey", "water"});

Cell nearest_cell(Pixel colour) {
  Cell nearest;
  int least = std::numeric_limits<int>::max();
  for (const std::string_view name : picture_materials) {
    const Material material = material_named(name);
    for (uint8_t shade = 0; shade < shades; ++shade) {
      const Cell cell{material, {.shade = shade}};
      const Pixel own = cell_colour(cell, 0);
      // What would fall has to match better, so that most of a picture stays up.
      int distance = is_loose(material) ? 1500 : 0;
      for (const auto& [shift, weight] : {std::pair{0, 3}, {8, 4}, {16, 2}}) {
        const int by =
            static_cast<int>(own >> shift & 255) - static_cast<int>(colour >> shift & 255);
        distance += weight * by * by;
      }
      if (distance < std::exchange(least, std::min(least, distance))) nearest = cell;
    }
  }
  return nearest;
}

}  // namespace

World clip_of(const World& world, Rect area) {
  area = area.within(world.size());
  return drawn({area.width(), area.height()}, [&](Point p) {
    Cell cell = world.cell(p + Point{area.left, area.top});
    if (!is_solid(cell.material)) cell.state.fall = cell.state.drift = 0;
    return cell.material == Material::empty ? Cell{} : cell;
  });
}

World mirrored(const World& clip) {
  return drawn(clip.size(), [&](Point p) {
    return clip.cell(Point{clip.size().width - 1 - p.x, p.y});
  });
}

World turned_clockwise(const World& clip) {
  const Size size = clip.size();
  return drawn({size.height, size.width}, [&](Point p) {
    return clip.cell(Point{p.y, size.height - 1 - p.x});
  });
}

World clip_of_picture(std::span<const uint32_t> pixels, Size size) {
  // By four bits of each of red, green and blue.
  std::vector<Cell> nearest(1 << 12);
  return drawn(size, [&](Point p) {
    const Pixel pixel = pixels[p.y * size.width + p.x];
    if (pixel >> 24 < 128) return Cell{};
    Cell& cell = nearest[(pixel >> 4 & 0xf) | (pixel >> 8 & 0xf0) | (pixel >> 12 & 0xf00)];
    if (cell.material == Material::empty) cell = nearest_cell((pixel & 0xf0f0f0) | 0x080808);
    return cell;
  });
}

std::vector<Paste> pastes_of(const World& clip, Point corner, Size world) {
  std::vector<Paste> pastes;
  for (int chunk = clip.layout().chunks() - 1; chunk >= 0; --chunk) {
    const Rect area = clip.layout().chunk_rect(chunk);
    const Point at = corner + Point{area.left, area.top};
    if (Rect{at.x, at.y, at.x + area.width(), at.y + area.height()}.within(world).empty()) continue;
    const World piece = clip_of(clip, area);
    if (piece.is_empty()) continue;
    pastes.push_back({at, piece.size(), !pastes.empty(), encode_chunk(piece, 0)});
  }
  return pastes;
}

std::variant<World, std::string> piece_of(const Paste& paste, const MaterialMap& materials) {
  World piece(paste.size);
  if (std::string error = apply_delta(piece, paste.delta, materials); !error.empty()) return error;
  return piece;
}

void paste_into(World& world, const Paste& paste) {
  const auto decoded = piece_of(paste);
  const auto* piece = std::get_if<World>(&decoded);
  if (piece == nullptr) return;
  for (Point p; p.y < paste.size.height; ++p.y) {
    for (p.x = 0; p.x < paste.size.width; ++p.x) {
      const Cell cell = piece->cell(p);
      if (cell.material != Material::empty && world.layout().contains(paste.at + p)) {
        world.lay(world.layout().index(paste.at + p), cell);
      }
    }
  }
}

}  // namespace sandlot
