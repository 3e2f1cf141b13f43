#include "common/passes/levelling/survey.hpp"

namespace sandlot {
namespace {

constexpr int max_peak_cells = 64;
constexpr int ranks_per_row = 4096;
static_assert(ranks_per_row >= 2 * max_world_side,
              "every opening must rank before those of the row above");

// A gap with the body's own liquid just over it is a bubble, and is left to rise.
bool is_bubble(const StepContext& step, Index at, Material material) {
  for (int up = 1; up < body_reach_above; ++up) {
    const Material over = step.world.material(step.offset(at, {0, -up}));
    if (!step.rules.is_gas(over))
      return over == material && step.world.material(at) != Material::empty;
  }
  return false;
}

// How far a film would have to run along the floor to reach an edge, or 0 if none is near.
int distance_to_edge(const StepContext& step, Index from, int side) {
  for (int distance = 1; distance <= body_reach_sideways; ++distance) {
    const Index at = from + side * distance;
    if (!step.is_airy(at)) break;
    if (step.is_airy(step.below(at))) return distance;
  }
  return 0;
}

void find_run_offs(const StepContext& step, Run film, Survey& survey) {
  int left = distance_to_edge(step, film.first, -1);
  int right = distance_to_edge(step, film.last, 1);
  if (film.first == film.last && left > 0 && right > 0) {
    const int side = left == right ? step.dice.luck(film.first, Purpose::pressure).side()
                                   : (left < right ? -1 : 1);
    (side < 0 ? right : left) = 0;
  }
  if (left > 1) survey.run_offs.push_back({.at = film.first, .side = -1});
  if (right > 1) survey.run_offs.push_back({.at = film.last, .side = 1});
}

// The first cell beyond a run's `end` that is not its own liquid falling past it.
Index beyond(const World& world, Index end, int side) {
  Index at = end + side;
  for (int i = 1; i < body_reach_sideways; ++i, at += side) {
    if (world.material(at) != world.material(end)) break;
    if (const State state = world.state(at); state.fall <= 0 || state.drift != 0) break;
  }
  return at;
}

void find_shafts(const StepContext& step, Run run, Survey& survey) {
  const World& world = step.world;
  const auto closes_shaft = [&](Index at) {
    return !step.is_airy(at) && !world.state(at).moving();
  };
  const Index left = beyond(world, run.first, -1);
  const Index right = beyond(world, run.last, 1);
  if (left < run.first - 1 && closes_shaft(left)) {
    survey.shafts.push_back({left + 1, run.first - 1});
  }
  if (right > run.last + 1 && closes_shaft(right)) {
    survey.shafts.push_back({run.last + 1, right - 1});
  }
}

// Turns each row of a list in reading order around.
void mirror_rows(std::vector<Donor>& donors, int stride) {
  for (auto begin = donors.begin(); begin != donors.end();) {
    const Index next_row = (begin->at / stride + 1) * stride;
    const auto end = std::find_if(begin, donors.end(), [&](Donor d) { return d.at >= next_row; });
    std::reverse(begin, end);
    begin = end;
  }
}

void find_donors(const StepContext& step, const BodyFinder& finder, Body body, Survey& survey) {
  const World& world = step.world;
  const auto consider = [&](Index at, int side) {
    const Material next_to = world.material(side == 0 ? step.above(at) : at + side);
    if (!step.rules.yields_to(next_to, survey.material)) return;
    std::vector<Donor>& donors =
        step.rules.is_airy(next_to) ? survey.open_donors : survey.covered_donors;
    // A cell under its own kind can go only after that has, so it cannot be the first.
    if (donors.empty() && world.material(step.above(at)) == survey.material) return;
    donors.push_back({at, side});
  };
  for (const Run& run : body) {
    const int width = run.last - run.first + 1;
    if (width <= max_peak_cells && step.is_airy(beyond(world, run.first, -1)) &&
        step.is_airy(beyond(world, run.last, 1)) && !survey.open_donors.empty()) {
      survey.open_donors.push_back({run.first, -1, width});
      continue;
    }
    consider(run.first, -1);
    finder.for_each_surface_cell(run, [&](Index at) { consider(at, 0); });
    consider(run.last, 1);
  }
}

void find_openings(const StepContext& step, const BodyFinder& finder, Body body, Survey& survey) {
  const World& world = step.world;
  const auto row_under = [&](const std::vector<Donor>& donors) {
    return donors.empty() ? world.layout().padded_cells()
                          : (donors.front().at / world.stride() + 1) * world.stride();
  };
  const Index under_open = row_under(survey.open_donors);
  const Index under_covered = row_under(survey.covered_donors);
  const Index under_top = std::min(under_open, under_covered);

  const auto consider = [&](Index end, int side) {
    const Index at = side == 0 ? step.above(end) : beyond(world, end, side);
    if (at < under_top || !step.rules.yields_to(world.material(at), survey.material)) return;
    if (step.is_airy(at)) {
      if (!is_bubble(step, at, survey.material)) survey.openings.push_back({at, side, 0, end});
    } else if (at >= under_covered) {
      survey.openings.push_back({at, side, 0, end});
    } else if (const Index top = top_of_column(step, finder, at); top != 0) {
      survey.openings.push_back({at, side, top, end});
    }
  };
  for (const Run& run : body) {
    finder.for_each_surface_cell(run, [&](Index at) { consider(at, 0); });
    consider(run.first, -1);
    consider(run.last, 1);
  }
}

}  // namespace

Index top_of_column(const StepContext& step, const BodyFinder& finder, Index at) {
  for (; finder.is_still_liquid(at); at = step.above(at)) {
    const Material over = step.world.material(step.above(at));
    if (step.rules.is_airy(over)) return step.above(at);
    if (over > step.world.material(at)) break;
  }
  return 0;
}

bool survey_body(const StepContext& step, const BodyFinder& finder, Body body, Survey& survey,
                 std::span<const Donor> borrowed) {
  const World& world = step.world;
  survey.clear(world.material(body.front().first));
  if (body.size() == 1 && borrowed.empty()) {
    find_run_offs(step, body.front(), survey);
    return !survey.run_offs.empty();
  }

  for (const Run& run : body) find_shafts(step, run, survey);
  find_donors(step, finder, body, survey);
  if (!borrowed.empty()) {
    survey.open_donors.insert(survey.open_donors.end(), borrowed.begin(), borrowed.end());
    sort_by(survey.open_donors, [](const Donor& donor) { return donor.at; });
  }
  find_openings(step, finder, body, survey);
  if (survey.openings.empty()) return !survey.shafts.empty();

  // Lowest first. Within a row both lists are taken from one end, picked by chance, so that the
  // surface stays in one piece.
  const int direction = step.dice.luck(body.front().first, Purpose::pressure).side();
  for (Opening& opening : survey.openings) {
    const Point p = world.layout().point(opening.at);
    const int place = -p.y * ranks_per_row + p.x * direction;
    opening.rank = place * 4 + (opening.side == 0 ? 2 : opening.side * direction);
  }
  sort_by(survey.openings, [](const Opening& opening) { return opening.rank; });
  if (direction < 0) {
    mirror_rows(survey.open_donors, world.stride());
    mirror_rows(survey.covered_donors, world.stride());
  }
  return true;
}

}  // namespace sandlot
