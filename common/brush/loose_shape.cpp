#include "common/brush/loose_shape.hpp"

#include "common/brush/paste_piece.hpp"
#include "common/passes/solids/breaking.hpp"

namespace sandlot {

void LooseShape::apply(const Target& target) const {
  const Canvas canvas = target.canvas;
  const std::vector<Span> spans = spans_painted_by(canvas, *this, target.tick);
  Shape::apply(target);
  if (!canvas.world().rules().sets().structural.contains(material_painted_by(brush))) return;

  std::vector<Point> cells;
  for (const auto [y, left, right] : spans) {
    for (int x = left; x <= right && cells.size() <= max_piece_cells; ++x) cells.push_back({x, y});
  }
  if (cells.size() > max_piece_cells) return canvas.note(Snag::too_large);
  const size_t loose_before = target.pieces.total_cells();
  // With no origin among the cells, each group of them turns about its own middle.
  seat_pieces(canvas, target.pieces, cells, {{{-1, -1}}});
  if (!cells.empty() && target.pieces.total_cells() == loose_before)
    canvas.note(loose_before + cells.size() > max_loose_cells ? Snag::too_many : Snag::too_small);
}

}  // namespace sandlot
