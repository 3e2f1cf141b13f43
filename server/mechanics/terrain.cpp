#include "server/mechanics/terrain.hpp"

#include "common/passes/vector/tile_scan.hpp"
#include "server/mechanics/outline.hpp"

namespace sandlot {
namespace {

b2Body* add_fixed_body(b2World& world, std::span<const b2PolygonShape> shapes) {
  const b2BodyDef definition;
  b2Body* body = world.CreateBody(&definition);
  for (const b2PolygonShape& shape : shapes) body->CreateFixture(&shape, 0)->SetFriction(0.7F);
  return body;
}

std::vector<b2PolygonShape> frame_around(Size size) {
  constexpr int thickness = 64;
  const Point across{size.width + thickness, 0};
  const Point down{0, size.height + thickness};
  const b2Vec2 middle = 0.5F * in_metres({size.width - 1, size.height - 1});
  std::vector<b2PolygonShape> sides;
  for (const float side : {-0.5F, 0.5F}) {
    sides.emplace_back().SetAsBox(in_metres(across).x, thickness * metres_per_cell / 2,
                                  middle + side * in_metres(down), 0);
    sides.emplace_back().SetAsBox(thickness * metres_per_cell / 2, in_metres(down).y,
                                  middle + side * in_metres(across), 0);
  }
  return sides;
}

}  // namespace

Terrain::Terrain(b2World& world, const Layout& layout)
    : world_(world),
      edges_(add_fixed_body(world, frame_around(layout.size()))),
      patches_(layout.chunks()) {}

void Terrain::cover(const Simulation& simulation, Rect area) {
  const World& world = simulation.world();
  const Layout& layout = world.layout();
  area = area.within(layout.size());
  const MaterialSet& fixed = world.rules().sets().firm;
  for (int top = area.top / chunk_rows * chunk_rows; top < area.bottom; top += chunk_rows) {
    for (int column = area.left / strip_cells; column * strip_cells < area.right; ++column) {
      const int chunk = layout.chunk(column, top);
      Patch& patch = patches_[chunk];
      if (std::exchange(patch.checked_at, simulation.tick()) == simulation.tick()) continue;
      std::array<uint64_t, chunk_rows> solids{};
      for (int y = top; y < layout.chunk_rect(chunk).bottom; ++y) {
        const Strip strip = layout.strip(column, y);
        solids[y - top] = cells_in_set(world, strip, fixed) & ~simulation.pieces().cells(strip) &
                          layout.cells_inside(column);
      }
      if (std::exchange(patch.solids, solids) != solids) rebuild(patch, layout.chunk_rect(chunk));
    }
  }
}

void Terrain::rebuild(Patch& patch, Rect area) {
  if (patch.body != nullptr) world_.DestroyBody(patch.body);
  std::vector<RowRun> runs;
  for (int y = 0; y < chunk_rows; ++y) {
    for (uint64_t cells = patch.solids[y]; cells != 0; cells &= cells + (cells & -cells)) {
      const int first = std::countr_zero(cells);
      runs.push_back(
          {area.top + y, area.left + first, area.left + first + std::countr_one(cells >> first)});
    }
  }
  patch.body = add_fixed_body(world_, trapezoids_over(runs, max_patch_trapezoids));
}

}  // namespace sandlot
