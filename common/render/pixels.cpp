#include "common/render/pixels.hpp"

#include "common/render/colours.hpp"

namespace sandlot {

Pixels::Pixels(const World& world)
    : size_(world.size()), pixels_(static_cast<size_t>(size_.width) * size_.height) {
  for (int y = 0; y < size_.height; ++y) {
    for (int column = 0; column < world.layout().columns(); ++column) {
      draw(world, column, y, world.layout().cells_inside(column));
    }
  }
}

Rect Pixels::update(World& world) {
  Bitmap& dirty = world.dirty();
  const Rect rows = dirty.rows();
  Rect drawn;
  for (int y = rows.top; y < rows.bottom; ++y) {
    for_each_bit(dirty.columns(y), [&](int column) {
      draw(world, column, y, dirty.cells(world.layout().strip(column, y)));
      const int left = column * strip_cells;
      drawn = drawn.united({left, y, std::min(left + strip_cells, size_.width), y + 1});
    });
  }
  dirty.clear();
  return drawn;
}

void Pixels::draw(const World& world, int column, int y, uint64_t cells) {
  const Pixel sky = sky_colour(y, size_.height);
  const Index first = first_cell(world.layout().strip(column, y));
  Pixel* row = &pixels_[y * size_.width + column * strip_cells];
  if (world.is_heated(strip_of(first))) {
    for_each_bit(cells, [&](int bit) { row[bit] = cell_colour(world.cell(first + bit), sky); });
    return;
  }
  for_each_bit(cells, [&](int bit) {
    const Material material = world.material(first + bit);
    row[bit] =
        material == Material::empty ? sky : cell_colour({material, world.state(first + bit)}, sky);
  });
}

}  // namespace sandlot
