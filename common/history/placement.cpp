#include "common/history/placement.hpp"

#include <algorithm>

#include "common/base/sort.hpp"

namespace sandlot {
namespace {

// Finds every cell its place before any is written, so that water in a hole can still find its way
// out of the wall that is about to close on it.
class Placement {
 public:
  struct Mover {
    TaggedCell cell;
    int number = -1;  // among the cells given; -1 for one that is in the world and is pushed aside
  };

  // With `every_one`, none is left out because its own place is closed or has a solid in it.
  Placement(const World& world, const Changes& changes, bool every_one)
      : world_(world), changes_(changes), every_one_(every_one), taken_(world.layout()) {}

  std::vector<Mover> plan(const std::vector<TaggedCell>& cells) {
    const auto is_left_out = [&](Index at) { return !changes_.allows(at) && !every_one_; };
    for (int i = 0; i < std::ssize(cells); ++i) {
      const TaggedCell& cell = cells[i];
      if (!world_.rules().is_solid(cell.cell.material) || is_left_out(cell.at)) continue;
      if (is_solid(cell.at) || taken_.test(cell.at)) {
        if (every_one_ || cell.bond.piece != 0 || has_drifted_to(cell.at))
          homeless_.push_back({cell, i});
        continue;
      }
      settle({cell, i}, cell.at);
      if (world_.material(cell.at) == Material::empty) continue;
      homeless_.push_back({{cell.at, world_.tag(cell.at), world_.cell(cell.at)}});
    }
    for (int i = 0; i < std::ssize(cells); ++i) {
      const TaggedCell& cell = cells[i];
      if (world_.rules().is_solid(cell.cell.material) || is_left_out(cell.at)) continue;
      is_free(cell.at) ? settle({cell, i}, cell.at) : homeless_.push_back({cell, i});
    }
    sort_by(homeless_, [](const Mover& mover) { return -mover.cell.at; });
    pile_up();
    spread_out();
    if (changes_.pieces != nullptr) break_out();
    return std::move(settled_);
  }

 private:
  static bool is_lower(const Mover& a, const Mover& b) { return a.cell.at > b.cell.at; }
  bool is_solid(Index at) const {
    return world_.rules().is_solid(world_.material(at)) || changes_.is_closed(at);
  }
  // A solid that is older than the step has not been drawn over its hole, but has moved into it.
  bool has_drifted_to(Index at) const {
    return !taken_.test(at) && changes_.predates_step && changes_.predates_step(world_.tag(at));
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
          place != space.end() ? settle(*mover, *place) : shut_in_.push_back(*mover);
        }
      }
    }
  }

  // What has no place in its own space takes the nearest one outside, rather than be lost.
  void break_out() {
    Bitmap reached(world_.layout());
    std::vector<Index> front;
    const auto reach = [&](Index at) {
      if (reached.test(at) || !world_.layout().contains(world_.layout().point(at))) return;
      reached.set(at);
      front.push_back(at);
    };
    for (const Mover& mover : shut_in_) reach(mover.cell.at);
    for (size_t next = 0; next < front.size() && !shut_in_.empty(); ++next) {
      const Index at = front[next];
      if (is_free(at)) {
        settle(shut_in_.back(), at);
        shut_in_.pop_back();
      }
      for (const int by : {world_.stride(), -1, 1, -world_.stride()}) reach(at + by);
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
  bool every_one_;
  Bitmap taken_;
  std::vector<Mover> homeless_;  // the lowest first
  std::vector<Mover> shut_in_;
  std::vector<Mover> settled_;
};

// Leaves each cell with the place that it has gone to, or 0.
void put_all(World& world, std::vector<TaggedCell>& cells, bool every_one, Bonding::Into into,
             Changes& changed) {
  if (cells.empty()) return;
  std::optional<Bonding> bonding;
  if (changed.pieces != nullptr) bonding.emplace(world, cells, into, changed);
  const std::vector<Placement::Mover> plan = Placement(world, changed, every_one).plan(cells);
  for (TaggedCell& cell : cells) cell.at = 0;
  for (const auto& [cell, number] : plan) {
    put_tagged(world, cell.at, cell, changed);
    if (number >= 0) cells[number].at = cell.at;
  }
  if (bonding) bonding->join(cells);
}

}  // namespace

std::vector<TaggedCell> put_back(World& world, std::vector<TaggedCell> cells, Changes& changed) {
  put_all(world, cells, false, Bonding::Into::pieces_that_lack_them, changed);
  std::erase_if(cells, [](const TaggedCell& cell) { return cell.at == 0; });
  Seatings unused;
  if (changed.pieces != nullptr) note_bonds(world, changed.pieces->all(), cells, unused);
  // In reading order they pack best.
  sort_by(cells, [](const TaggedCell& cell) { return cell.at; });
  return cells;
}

void put_every_one(World& world, std::vector<TaggedCell>& cells, Bonding::Into into,
                   Changes& changed) {
  put_all(world, cells, true, into, changed);
}

}  // namespace sandlot
