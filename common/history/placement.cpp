#include "common/history/placement.hpp"

#include <algorithm>

#include "common/base/sort.hpp"
#include "common/history/edit.hpp"

namespace sandlot {
namespace {

// Finds every cell its place before any is written, so that water in a hole can still find its way
// out of the wall that is about to close on it.
class Placement {
 public:
  struct Mover {
    TaggedCell cell;
    bool pushed_aside = false;  // it is in the world already
  };

  Placement(const World& world, const Changes& changes)
      : world_(world), changes_(changes), taken_(world.layout()) {}

  std::vector<Mover> plan(const std::vector<TaggedCell>& cells) {
    for (const TaggedCell& cell : cells) {
      if (!world_.rules().is_solid(cell.cell.material) || !changes_.allows(cell.at) ||
          is_solid(cell.at))
        continue;
      if (taken_.test(cell.at)) continue;
      settle({cell}, cell.at);
      if (world_.material(cell.at) == Material::empty) continue;
      homeless_.push_back({{cell.at, world_.tag(cell.at), world_.cell(cell.at)}, true});
    }
    for (const TaggedCell& cell : cells) {
      if (world_.rules().is_solid(cell.cell.material) || !changes_.allows(cell.at)) continue;
      is_free(cell.at) ? settle({cell}, cell.at) : homeless_.push_back({cell});
    }
    sort_by(homeless_, [](const Mover& mover) { return -mover.cell.at; });
    pile_up();
    spread_out();
    return std::move(settled_);
  }

 private:
  static bool is_lower(const Mover& a, const Mover& b) { return a.cell.at > b.cell.at; }
  bool is_solid(Index at) const {
    return world_.rules().is_solid(world_.material(at)) || changes_.is_closed(at);
  }
  bool is_free(Index at) const {
    return world_.material(at) == Material::empty && !taken_.test(at) && !changes_.is_closed(at);
  }

  void settle(Mover mover, Index at) {
    mover.cell.at = at;
    taken_.set(at);
    settled_.push_back(mover);
  }

  void pile_up() {
    // How far up each column has been searched, so that no part of it is searched twice.
    std::vector<Index> searched_to(world_.size().width, world_.layout().padded_cells());
    std::erase_if(homeless_, [&](const Mover& mover) {
      Index& at = searched_to[world_.layout().point(mover.cell.at).x];
      if (mover.cell.at <= at) {
        at = mover.cell.at;
        while (is_solid(at) && world_.layout().point(at).y > 0) at -= world_.stride();
      }
      while (!is_free(at) && !is_solid(at)) at -= world_.stride();
      if (!is_free(at)) return false;
      settle(mover, at);
      return true;
    });
  }

  // Floods each space that has homeless cells in it, and gives them its nearest free places.
  void spread_out() {
    Bitmap reached(world_.layout());
    for (const Mover& first : homeless_) {
      if (reached.test(first.cell.at)) continue;
      const std::vector<Index> space = flood_from(first.cell.at, reached);
      auto place = space.begin();
      for (const Index at : space) {
        const auto [begin, end] =
            std::equal_range(homeless_.begin(), homeless_.end(), Mover{{at, 0, {}}}, is_lower);
        for (auto mover = begin; mover != end; ++mover) {
          place = std::find_if(place, space.end(), [&](Index p) { return is_free(p); });
          if (place != space.end()) settle(*mover, *place);
        }
      }
    }
  }

  std::vector<Index> flood_from(Index start, Bitmap& reached) const {
    std::vector<Index> space{start};
    reached.set(start);
    for (size_t next = 0; next < space.size(); ++next) {
      for (const int by : {world_.stride(), -1, 1, -world_.stride()}) {
        const Index at = space[next] + by;
        if (is_solid(at) || reached.test(at)) continue;
        reached.set(at);
        space.push_back(at);
      }
    }
    return space;
  }

  const World& world_;
  const Changes& changes_;
  Bitmap taken_;
  std::vector<Mover> homeless_;  // the lowest first
  std::vector<Mover> settled_;
};

}  // namespace

std::vector<TaggedCell> put_back(World& world, const std::vector<TaggedCell>& cells,
                                 Changes& changed) {
  std::vector<TaggedCell> put;
  for (const auto& [cell, pushed_aside] : Placement(world, changed).plan(cells)) {
    put_tagged(world, cell.at, cell, changed);
    if (!pushed_aside) put.push_back(cell);
  }
  // In reading order they pack best.
  sort_by(put, [](const TaggedCell& cell) { return cell.at; });
  return put;
}

}  // namespace sandlot
