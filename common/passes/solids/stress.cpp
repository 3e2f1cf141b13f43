#include "common/passes/solids/stress.hpp"

#include "common/base/sort.hpp"
#include "common/passes/vector/tile_scan.hpp"
#include "common/state/climate.hpp"

namespace sandlot {
namespace {

// The moment that a section stands, for each cell of thickness and unit of strength.
constexpr int64_t moment_borne = 6000;
// A face that steps by more than this is the end of a member.
constexpr int max_step_cells = 2;
constexpr size_t min_sections = 4;
constexpr Point up{0, -1};
constexpr Point leftward{-1, 0};

int weight_at(const World& world, Index at) {
  return world.rules().spec(world.material(at)).density / 100;
}

class LoadSurvey {
 public:
  LoadSurvey(const World& world, const Pieces& pieces, const Joints& joints)
      : world_(world), rules_(world.rules()), pieces_(pieces), depths_(world.stride()) {
    find_feet(joints);
  }

  // In the order in which members run.
  std::vector<Section> sections(Point inward) {
    const Layout& layout = world_.layout();
    const bool of_beams = inward == up;
    std::vector<Section> found;
    for (int y = 0; y < layout.height(); ++y) {
      for (int column = 0; column < layout.columns(); ++column) {
        const Strip strip = layout.strip(column, y);
        uint64_t faces = cells_in_set(world_, strip, rules_.sets().structural);
        if (faces == 0) continue;
        faces &= of_beams
                     ? cells_in_set(world_, strip + layout.strip_stride(), rules_.sets().fluids)
                     : ~(solid_cells(world_, strip) >> 1 | solid_cells(world_, strip + 1) << 63 |
                         pieces_.cells(strip));
        for_each_bit(faces, [&](int bit) {
          const Index at = first_cell(strip) + bit;
          found.push_back(of_beams ? beam_section(at) : wall_section(at));
        });
      }
    }
    if (of_beams) sort_by(found, [](const Section& section) { return section.face.x; });
    return found;
  }

 private:
  struct Foot {
    Index on = 0;
    int load = 0;
  };
  // How much liquid lies over a cell of a column, as far down as has been asked.
  struct Depth {
    Index at = 0;
    int weight = 0;
  };

  bool is_structural(Index at) const {
    return rules_.sets().structural.contains(world_.material(at));
  }

  // The whole weight of an assembly goes through the cells that it stands on.
  void find_feet(const Joints& joints) {
    const std::vector<Piece>& all = pieces_.all();
    const std::vector<int> assemblies =
        assemblies_of(all.size(), fastenings_of(world_.layout(), all, joints.all()));
    std::vector<int> weights(all.size());
    std::vector<int> counts(all.size());
    for (size_t i = 0; i < all.size(); ++i) {
      for (const Index at : *all[i].places) {
        weights[assemblies[i]] += weight_at(world_, at);
        Index under = at + world_.stride();
        if (rules_.is_airy(world_.material(under))) under += world_.stride();
        if (!rules_.is_solid(world_.material(under)) || pieces_.holds(under)) continue;
        ++counts[assemblies[i]];
        feet_.push_back({under, assemblies[i]});
      }
    }
    for (Foot& foot : feet_) foot.load = weights[foot.load] / counts[foot.load];
    sort_by(feet_, [](const Foot& foot) { return foot.on; });
  }

  // Goes through the solid from `at`, and leaves that just beyond it.
  Section section_from(Index& at, int by) const {
    Section section{world_.layout().point(at)};
    const Material first = world_.material(at);
    // Nothing says where one piece ends and the next begins but their materials.
    const bool is_loose = pieces_.holds(at);
    for (; is_structural(at) && pieces_.holds(at) == is_loose &&
           (!is_loose || world_.material(at) == first);
         at += by) {
      ++section.thickness;
      section.strength += rules_.spec(world_.material(at)).strength + 1;
      section.load += weight_at(world_, at);
    }
    return section;
  }

  Section beam_section(Index at) const {
    const int stride = world_.stride();
    // Liquid on top weighs nothing if there is liquid underneath.
    const bool is_afloat = rules_.is_liquid(world_.material(at + stride));
    Section section = section_from(at, -stride);
    if (is_afloat && pieces_.holds(at + stride)) section.load = 0;
    if (rules_.is_solid(world_.material(at)) && !is_structural(at)) section.load = 0;  // it hangs
    const auto foot = std::partition_point(feet_.begin(), feet_.end(),
                                           [&](const Foot& each) { return each.on < at + stride; });
    const int stood_on = foot != feet_.end() && foot->on == at + stride ? foot->load : 0;
    int heap = 0;
    for (; rules_.is_loose(world_.material(at)) || pieces_.holds(at); at -= stride)
      heap += is_afloat && rules_.is_liquid(world_.material(at)) ? 0 : weight_at(world_, at);
    section.load += std::max(heap, stood_on);
    return section;
  }

  int pressure_at(Index at) {
    Depth& known = depths_[at % world_.stride()];
    int weight = 0;
    Index over = at;
    for (; over != known.at && rules_.is_liquid(world_.material(over)); over -= world_.stride())
      weight += weight_at(world_, over);
    known = {at, weight + (over == known.at ? known.weight : 0)};
    return known.weight;
  }

  Section wall_section(Index at) {
    const int behind = pressure_at(at + 1);
    Section section = section_from(at, -1);
    section.load = rules_.is_solid(world_.material(at)) ? 0 : pressure_at(at) - behind;
    return section;
  }

  const World& world_;
  const Ruleset& rules_;
  const Pieces& pieces_;
  std::vector<Foot> feet_;
  std::vector<Depth> depths_;  // by column
};

// Whether there is solid beside a section, on the side that is `way` along its member.
bool is_held_beside(const World& world, const Section& section, Point inward, int way) {
  Point p = section.face - Point{inward.y * way, inward.x * way};
  for (int i = 0; i < section.thickness; ++i, p = p + inward) {
    if (world.rules().sets().firm.contains(world.cell(p).material)) return true;
  }
  return false;
}

// One that is held at neither end was drawn in the air, and counts as held at both.
void bend(Member& member, int gravity) {
  std::vector<Section>& sections = member.sections;
  const auto count = std::ssize(sections);
  const bool is_span = member.is_held[0] == member.is_held[1];
  // The moments of a cantilever, from its free end.
  const auto for_each_moment = [&](auto visit) {
    int64_t shear = 0;
    int64_t moment = 0;
    for (int64_t i = 0; i < count; ++i) {
      Section& section = sections[member.is_held[0] ? count - 1 - i : i];
      moment += shear += section.load;
      visit(section, i + 1, moment);
    }
    return moment;
  };
  const int64_t last = for_each_moment([](Section&, int64_t, int64_t) {});
  for_each_moment([&](Section& section, int64_t along, int64_t moment) {
    if (is_span) moment -= last * along / count;
    const int64_t borne = moment_borne * section.thickness * section.strength * normal_gravity;
    section.stress = static_cast<int>(
        std::min<int64_t>(std::abs(moment) * gravity * breaking_stress / borne, INT16_MAX));
  });
}

void add_members(const World& world, const Pieces& pieces, const std::vector<Section>& sections,
                 Point inward, int gravity, std::vector<Member>& members) {
  const auto along = [&](size_t i) {
    return inward == up ? sections[i].face.x : sections[i].face.y;
  };
  const auto across = [&](size_t i) {
    return inward == up ? sections[i].face.y : sections[i].face.x;
  };
  const auto is_loose = [&](size_t i) {
    return pieces.holds(world.layout().index(sections[i].face));
  };
  // The section that follows each, or 0.
  std::vector<size_t> next(sections.size());
  std::vector<bool> follows(sections.size());
  for (size_t i = 0, j = 0; i < sections.size(); ++i) {
    while (j < sections.size() &&
           (along(j) <= along(i) ||
            (along(j) == along(i) + 1 && across(j) < across(i) - max_step_cells)))
      ++j;
    if (j == sections.size() || along(j) != along(i) + 1 ||
        across(j) > across(i) + max_step_cells || is_loose(i) != is_loose(j))
      continue;
    follows[j] = true;
    next[i] = j++;
  }
  for (size_t first = 0; first < sections.size(); ++first) {
    if (follows[first]) continue;
    Member member{inward, {sections[first]}};
    for (size_t i = next[first]; i != 0; i = next[i]) member.sections.push_back(sections[i]);
    if (member.sections.size() < min_sections) continue;
    member.is_held = {is_held_beside(world, member.sections.front(), inward, -1),
                      is_held_beside(world, member.sections.back(), inward, 1)};
    if (is_loose(first) && !member.is_held[0] && !member.is_held[1]) continue;  // it is falling
    bend(member, gravity);
    members.push_back(std::move(member));
  }
}

}  // namespace

std::vector<Member> members_of(const World& world, const Pieces& pieces, const Joints& joints,
                               int gravity) {
  std::vector<Member> members;
  LoadSurvey survey(world, pieces, joints);
  for (const Point inward : {up, leftward}) {
    if (inward == up || world.holds_any(world.rules().sets().liquids))
      add_members(world, pieces, survey.sections(inward), inward, gravity, members);
  }
  return members;
}

}  // namespace sandlot
