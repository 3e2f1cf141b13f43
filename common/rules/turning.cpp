#include "common/rules/turning.hpp"

namespace sandlot {
namespace {

// One of the eight neighbours. For a material with no direction it is the default, to the right.
Point way_faced_by(const MaterialSpec& s) {
  if (s.blows != Point{}) return {std::clamp(s.blows.x, -1, 1), std::clamp(s.blows.y, -1, 1)};
  return Orientation{false, static_cast<int>(s.facing)}({1, 0});
}

}  // namespace

bool faces_a_way(const MaterialSpec& s) {
  return s.blows != Point{} || s.behaviour == Behaviour::piston ||
         s.behaviour == Behaviour::conveyor || s.behaviour == Behaviour::laser;
}

// A family may have several members for each way, such as slow and fast. They pair off in order.
std::optional<Material> turned(const Ruleset& rules, Material material, Orientation orientation) {
  const MaterialSpec& s = rules.spec(material);
  const Point way = way_faced_by(s);
  if (orientation(way) == way) return material;
  if (s.family.empty()) return std::nullopt;
  const auto members_facing = [&](Point wanted) {
    std::vector<Material> members;
    for (const Material other : rules.materials()) {
      const MaterialSpec& member = rules.spec(other);
      if (member.family == s.family && member.behaviour == s.behaviour &&
          way_faced_by(member) == wanted)
        members.push_back(other);
    }
    return members;
  };
  const std::vector<Material> alike = members_facing(way);
  const std::vector<Material> wanted = members_facing(orientation(way));
  const size_t place = std::find(alike.begin(), alike.end(), material) - alike.begin();
  return place < wanted.size() ? std::optional(wanted[place]) : std::nullopt;
}

}  // namespace sandlot
