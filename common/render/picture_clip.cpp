#include "common/render/picture_clip.hpp"

#include <limits>

#include "common/brush/clip.hpp"

namespace sandlot {
namespace {

// What a picture may be made of, best first: nothing that would burn, melt or eat its neighbours.
constexpr auto picture_materials = std::to_array<std::string_view>(
    {"mosaic",   "wall", "stone", "wood", "iron",   "wax",    "concrete",
     "coal",     "tnt",  "wire",  "led",  "switch", "plant",  "flower",
     "confetti", "sand", "salt",  "dirt", "ash",    "gravel", "honey"});

std::vector<Material> materials_for(const Ruleset& rules, PictureForm form,
                                    std::span<const Material> barred) {
  std::vector<Material> materials;
  for (const std::string_view name : picture_materials) {
    const std::optional<Material> material = rules.find(name);
    if (material && rules.is_loose(*material) == (form == PictureForm::loose) &&
        std::find(barred.begin(), barred.end(), *material) == barred.end()) {
      materials.push_back(*material);
    }
  }
  return materials;
}

Cell nearest_cell(const Colours& colours, std::span<const Material> materials, Pixel colour) {
  Cell nearest;
  int least = std::numeric_limits<int>::max();
  for (const Material material : materials) {
    for (uint8_t shade = 0; shade < shades; ++shade) {
      const Cell cell{material, {.shade = shade}};
      const int distance = distance_between(colours.of(cell, 0), colour);
      if (distance < std::exchange(least, std::min(least, distance))) nearest = cell;
    }
  }
  return nearest;
}

}  // namespace

World clip_of_picture(const Ruleset& rules, std::span<const Pixel> pixels, Size size,
                      PictureForm form, std::span<const Material> barred) {
  const std::vector<Material> materials = materials_for(rules, form, barred);
  if (materials.empty()) return {rules, size};
  const bool tinted = rules.spec(materials.front()).look == Look::tinted;
  const Colours colours(rules);
  // The cell for each colour met so far, by four bits of each of red, green and blue.
  std::vector<Cell> nearest(1 << 12);
  return clip_from(rules, size, [&](Point p) {
    const Pixel pixel = pixels[p.y * size.width + p.x];
    if (pixel >> 24 < 128) return Cell{};
    if (tinted) return Cell{materials.front(), tinted_state(pixel)};
    Cell& cell = nearest[(pixel >> 4 & 0xf) | (pixel >> 8 & 0xf0) | (pixel >> 12 & 0xf00)];
    if (cell.material == Material::empty)
      cell = nearest_cell(colours, materials, (pixel & 0xf0f0f0) | 0x080808);
    return cell;
  });
}

}  // namespace sandlot
