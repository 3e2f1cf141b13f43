#include "common/brush/clip.hpp"

#include "common/state/cloners.hpp"

namespace sandlot {

World clip_of(const World& world, Rect area) {
  area = area.within(world.size());
  return clip_from(world.rules(), {area.width(), area.height()}, [&](Point p) {
    Cell cell = world.cell(p + Point{area.left, area.top});
    // A copy of what has grown or cracked is as good as drawn.
    if (!world.rules().sets().sprouts.contains(cell.material))
      cell.state.fall = cell.state.drift = 0;
    const bool is_left_out =
        cell.material == Material::empty || cell.material == world.rules().named().body;
    return is_left_out ? Cell{} : cell;
  });
}

MaterialSet materials_in(const World& clip) {
  MaterialSet found;
  for (Point p; p.y < clip.size().height; ++p.y) {
    for (p.x = 0; p.x < clip.size().width; ++p.x) {
      found.add(clip.cell(p).material);
      found.add(material_poured_by(clip.rules(), clip.cell(p)));
    }
  }
  return found;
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

std::variant<World, std::string> piece_of(const Paste& paste, const Ruleset& rules,
                                          const MaterialMap* map) {
  World piece(rules, paste.size);
  if (std::string error = apply_delta(piece, paste.delta, map); !error.empty()) return error;
  return piece;
}

void paste_into(Canvas canvas, const Paste& paste) {
  const World& world = canvas.world();
  const auto decoded = piece_of(paste, world.rules());
  const auto* piece = std::get_if<World>(&decoded);
  if (piece == nullptr) return;
  for (Point p; p.y < paste.size.height; ++p.y) {
    for (p.x = 0; p.x < paste.size.width; ++p.x) {
      const Cell cell = piece->cell(p);
      if (cell.material != Material::empty && world.layout().contains(paste.at + p)) {
        canvas.lay(world.layout().index(paste.at + p), cell);
      }
    }
  }
}

void Paste::apply(const Target& target) const { paste_into(target.canvas, *this); }

}  // namespace sandlot
