#include "common/render/haze/mushroom.hpp"

#include <cmath>

#include "common/base/rotation.hpp"
#include "common/render/scenery/noise.hpp"
#include "common/render/scenery/sight.hpp"

namespace sandlot {
namespace {

constexpr int flash_steps = 8;
constexpr float max_radius = 22;
constexpr float ring_speed = 3;  // nodes a step
constexpr Rgba fire_tint{1, 0.55F, 0.2F, 1};
constexpr Rgba cap_smoke{0.42F, 0.37F, 0.37F, 1};
constexpr Rgba dust{0.58F, 0.5F, 0.42F, 1};

Point nearest(Rgba place) {
  return {static_cast<int>(std::rint(place[0])), static_cast<int>(std::rint(place[1]))};
}
Rgba place_of(Point node) { return Rgba{static_cast<float>(node.x), static_cast<float>(node.y)}; }
float radius_in_nodes(const Fireball& fireball) {
  return std::min(static_cast<float>(fireball.radius) / block_side + 0.5F, max_radius);
}

}  // namespace

Mushroom::Mushroom(const Fireball& fireball)
    : origin_(node_near(fireball.centre)),
      radius_(radius_in_nodes(fireball)),
      cap_(place_of(origin_)) {}

bool Mushroom::takes_in(const Fireball& fireball) {
  const float other = radius_in_nodes(fireball);
  const auto apart = static_cast<float>(length_of(node_near(fireball.centre) - origin_));
  if (steps_ > 2 * flash_steps || apart > (radius_ + other) * 1.2F) return false;
  radius_ = std::clamp((radius_ + other + apart) / 2, std::max(radius_, other), max_radius);
  return true;
}

float Mushroom::age() const { return static_cast<float>(steps_) / (30 + radius_ * 8); }
float Mushroom::ring_radius() const {
  return radius_ * 0.7F + ring_speed * static_cast<float>(steps_);
}

std::optional<Glare> Mushroom::flash() const {
  if (steps_ >= flash_steps) return std::nullopt;
  const float left = 1 - static_cast<float>(steps_) / flash_steps;
  return Glare{cell_of(origin_), static_cast<int>(radius_ * 6 * block_side),
               squared(left) * std::min(0.4F + radius_ / 12, 1.4F)};
}

bool Mushroom::advance(const NodeSurvey& survey, const Climate& climate, const Leave& leave) {
  ++steps_;
  const float buoyancy = static_cast<float>(climate.gravity) / normal_gravity;
  const Rgba next = cap_ + Rgba{static_cast<float>(climate.wind) * 0.03F,
                                -buoyancy * (0.15F + std::sqrt(radius_) * 0.17F) * (1.1F - age())};
  // It is stopped by a roof, but finds its own way out of the ground.
  const Grid<float>& is_open = survey.is_open();
  if (is_open.contains(nearest(next)) && next[1] > radius_ * 1.4F &&
      (is_open[nearest(next)] > 0 || is_open[nearest(cap_)] == 0))
    cap_ = next;

  for_each_in_ring(survey, [&](Point node, float strength) {
    const auto is_ground = [&](int down) {
      const Point under = node + Point{0, down};
      return !survey.gases().contains(under) || survey.gases()[under].is_ground;
    };
    if (is_ground(1) || is_ground(2) || is_ground(3)) leave(node, dust * (strength * 2.2F));
  });
  if (age() > 0.85F) {
    for_each_in_cap(
        survey, [&](Point node, const Puffs& puffs) { leave(node, puffs.smoke * (age() * 0.8F)); });
  }
  return age() < 1;
}

void Mushroom::draw(const NodeSurvey& survey, Grid<Puffs>& shown, NodeSet& nodes) const {
  const float left = saturated((1 - age()) / 0.15F);
  for_each_in_cap(survey, [&](Point node, const Puffs& puffs) {
    shown[node].flame = greatest(shown[node].flame, puffs.flame);
    shown[node].smoke = greatest(shown[node].smoke, puffs.smoke * left);
    nodes.add(node);
  });
  for_each_in_ring(survey, [&](Point node, float strength) {
    shown[node].gas += grey(strength * 0.3F);
    nodes.add(node);
  });
}

void Mushroom::for_each_in_ring(const NodeSurvey& survey,
                                const std::function<void(Point, float)>& visit) const {
  const float radius = ring_radius();
  const float left = 1 - radius / std::min<float>(radius_ * 5, max_sight_nodes - 2);
  if (left <= 0) return;
  for_each_in_sight(survey.is_open(), origin_, static_cast<int>(radius) + 2,
                    [&](Point node, float seen) {
                      const Rgba by = place_of(node - origin_);
                      const float behind = radius - std::sqrt(squared(by[0]) + squared(by[1]));
                      const float strength =
                          std::min(behind + 1, 1 - behind / ring_speed) * std::sqrt(left) * seen;
                      if (strength > 0 && survey.is_open()[node] > 0) visit(node, strength);
                    });
}

// The cap is a ring vortex, seen cut through: two rolls, which turn outwards over the top.
void Mushroom::for_each_in_cap(const NodeSurvey& survey,
                               const std::function<void(Point, const Puffs&)>& visit) const {
  const float grown =
      radius_ * std::min(0.7F + static_cast<float>(steps_) * 0.15F, 1.2F + age() * 0.4F);
  const float spread = saturated(age() * 2.2F);
  const float half_width = grown * (1 + spread * 0.55F + age() * 0.3F);
  const float half_height = grown * (1 - spread * 0.22F);
  const float heat = 1.3F * (1 - saturated(age() * 1.5F));
  const float stem_length = place_of(origin_)[1] - cap_[1];
  const Rotation roll(-static_cast<int>(static_cast<float>(steps_) * 900 / (radius_ + 3)));
  const int reach = static_cast<int>(std::max(half_width * 1.2F, stem_length * 1.3F)) + 1;
  for_each_in_sight(survey.is_open(), nearest(cap_), reach, [&](Point node, float seen) {
    const Rgba by = place_of(node) - cap_;
    const float aside = std::abs(by[0]);
    const Point in_noise{node.x * 2, node.y * 2 + steps_ / 2};
    // The underside is flatter than the top.
    const float lump = static_cast<float>(Noise::shared().at(in_noise).swell) / 255 - 0.6F;
    const float in_cap = 1 + lump - squared(aside / half_width) -
                         squared(by[1] / half_height * (by[1] > 0 ? 1 + spread * 0.7F : 1));
    const float down_stem = by[1] / (stem_length + 1);
    const float lean = (place_of(origin_)[0] - cap_[0]) * down_stem;
    const float stem_width =
        grown * (0.3F + lump * 0.3F + 2.5F * squared(squared(down_stem - 0.4F)));
    const float in_stem = by[1] > 0 && down_stem < 1.3F ? saturated((1.3F - down_stem) * 3) -
                                                              squared((by[0] - lean) / stem_width)
                                                        : 0;
    if (std::max(in_cap, in_stem) <= 0 || seen < 0.05F) return;

    const Point from_roll =
        nearest(Rgba{aside - half_width * 0.45F, by[1]} * (40 / (radius_ + 6)) + 64) -
        Point{64, 64};
    const float churn =
        static_cast<float>(
            Noise::shared().at(roll(from_roll) + Point{by[0] < 0 ? 40 : 0, origin_.x}).swell) /
        160;
    const float cap = saturated(in_cap);
    const float stem = saturated(in_stem);
    const float flame = heat * std::max(std::sqrt(cap) * (0.25F + squared(churn)) *
                                            (1 + by[1] / half_height * spread * 0.5F),
                                        stem * 0.5F * (1 - down_stem * 0.6F));
    visit(node,
          {.flame = fire_tint * (std::max(flame, 0.0F) * seen),
           .smoke = greatest(cap_smoke * (saturated(cap * 2.2F)),
                             mix(cap_smoke, dust, saturated(down_stem)) * saturated(stem * 1.5F)) *
                    seen});
  });
}

}  // namespace sandlot
