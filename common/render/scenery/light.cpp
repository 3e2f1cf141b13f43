#include "common/render/scenery/light.hpp"

#include <cmath>

#include "common/render/scenery/sight.hpp"

namespace sandlot {
namespace {

// What glows within a square of so many nodes is one lamp.
constexpr int lamp_spacing = 16;
// If all the lamps together would reach more nodes than this, each reaches less far.
constexpr float max_lit_nodes = 120'000;
constexpr uint32_t cave_wall = 0x484252;
// In flickering light, a change of so many levels in 255 is not worth drawing a block again for.
constexpr int unseen_change = 1;

struct Lamp {
  Rgba colour{};
  Rgba moment{};  // the sum of its nodes' x and y, each times its strength
  Point at{};
  float off_centre = 1e9;
  float reach = 0;
};

// Where a node's glow gets out into the open, if it does.
std::optional<Point> outlet_of(const Grid<float>& clearness, Point node) {
  for (const Point by : {Point{}, Point{0, -1}, Point{-1, 0}, Point{1, 0}, Point{0, 1}}) {
    if (clearness[node + by] > 0.5F) return node + by;
  }
  return std::nullopt;
}

// Each is at the outlet that is nearest to the middle of its glow, and so never inside a wall.
std::vector<Lamp> gather_lamps(const NodeSurvey& survey) {
  const Size nodes = survey.glow().size();
  const int across = nodes.width / lamp_spacing + 1;
  std::vector<Lamp> lamps(static_cast<size_t>(across) * (nodes.height / lamp_spacing + 1));
  for (const bool is_placing : {false, true}) {
    survey.glowing().for_each([&](Point node) {
      const std::optional<Point> outlet = outlet_of(survey.clearness(), node);
      if (!outlet) return;
      Lamp& lamp = lamps[node.y / lamp_spacing * across + node.x / lamp_spacing];
      const Rgba place{static_cast<float>(outlet->x), static_cast<float>(outlet->y)};
      if (!is_placing) {
        lamp.colour += survey.glow()[node];
        lamp.moment += place * alpha_of(survey.glow()[node]);
        return;
      }
      const Rgba off = place - lamp.moment / alpha_of(lamp.colour);
      if (const float far = squared(off[0]) + squared(off[1]); far < lamp.off_centre) {
        lamp.off_centre = far;
        lamp.at = *outlet;
      }
    });
  }
  std::erase_if(lamps, [](const Lamp& lamp) { return alpha_of(lamp.colour) == 0; });
  return lamps;
}

// Each node takes the brightest of what its neighbours pass on: in one sweep down and one up, each
// of which goes along every row both ways. `shares` says how much of that gets into each.
void spread(Grid<Rgba>& field, const Grid<Rgba>& shares, Rgba kept_going_down,
            Rgba kept_otherwise) {
  const auto [width, height] = field.size();
  // A diagonal step is √2 as long, and loses about that much more.
  const Rgba kept_slanting = 1 - (1 - kept_otherwise) * 1.41F;
  for (const int way : {1, -1}) {
    const Rgba kept_straight = way > 0 ? kept_going_down : kept_otherwise;
    for (int y = way > 0 ? 0 : height - 1; y >= 0 && y < height; y += way) {
      Rgba* row = &field[{0, y}];
      const Rgba* last = &field[{0, y - way}];
      const Rgba* entering = &shares[{0, y}];
      Rgba passed{};
      for (int x = 0; x < width; ++x) {
        const Rgba arriving =
            greatest(last[x] * kept_straight, greatest(last[x - 1], last[x + 1]) * kept_slanting);
        row[x] = passed = greatest(greatest(row[x], arriving * entering[x]),
                                   passed * (kept_otherwise * entering[x]));
      }
      for (int x = width - 1; x >= 0; --x)
        row[x] = passed = greatest(row[x], passed * (kept_otherwise * entering[x]));
    }
  }
}

bool looks_different(Pixel a, Pixel b) {
  const Rgba by = unpacked(a) - unpacked(b);
  const Rgba far = greatest(by, -by);
  return std::max(brightest_of(far), alpha_of(far)) > (unseen_change + 0.5F) / 255;
}

}  // namespace

void Light::run_stage(const NodeSurvey& survey, const Palette& palette, NodeSet& changed) {
  if (stage_ == 0) flood_the_air(survey);
  if (stage_ == 1) shine_lamps(survey);
  if (stage_ == 2) soak_solids(survey);
  if (stage_ == 3) publish(survey, palette, changed);
  stage_ = (stage_ + 1) % 4;
}

void Light::flood_the_air(const NodeSurvey& survey) {
  clearness_ = survey.clearness();
  // Some sky shows through a thin roof, and it reaches far under one but not under a thick one. So
  // a porch is bright, a house is dim and a cave is dark.
  const auto [width, height] = clearness_.size();
  std::vector<float> thinness(width, 1.25F);
  for (Point node; node.y < height; ++node.y) {
    for (node.x = 0; node.x < width; ++node.x) {
      const float clear = clearness_[node];
      if (clear == 0) thinness[node.x] -= 0.06F;
      entering_[node] = with_alpha(
          grey(clear), std::max(clear, 0.6F) * (0.94F + 0.06F * saturated(thinness[node.x])));
    }
  }
  in_air_.fill(Rgba{});
  for (int x = 0; x < in_air_.size().width; ++x) in_air_[{x, -1}] = Rgba{0, 0, 0, 1};
  survey.glowing().for_each([&](Point node) {
    const Rgba glow = survey.glow()[node];
    if (const std::optional<Point> outlet = outlet_of(clearness_, node))
      in_air_[*outlet] += with_alpha(glow * (0.3F / (alpha_of(glow) + 0.25F)), 0);
  });
  spread(in_air_, entering_, Rgba{0.88F, 0.86F, 0.84F, 1}, Rgba{0.88F, 0.86F, 0.84F, 0.993F});
}

void Light::shine_lamps(const NodeSurvey& survey) {
  std::vector<Lamp> lamps = gather_lamps(survey);
  float lit_nodes = 0;
  for (Lamp& lamp : lamps) {
    lamp.reach = std::min<float>(8 + 30 * std::sqrt(alpha_of(lamp.colour)), max_sight_nodes);
    lit_nodes += squared(2 * lamp.reach);
  }
  const float shortening = std::sqrt(max_lit_nodes / std::max(lit_nodes, max_lit_nodes));
  for (const Lamp& lamp : lamps) {
    const float reach = lamp.reach * shortening + 1;
    const float per_square = 1 / squared(reach);
    // Its strength levels off, so that a spark shows and a lake of lava does not white out.
    const Rgba colour = with_alpha(lamp.colour * (1.7F / (alpha_of(lamp.colour) + 1.2F)), 0);
    for_each_in_sight(
        survey.clearness(), lamp.at, static_cast<int>(reach), [&](Point node, float seen) {
          const Point by = node - lamp.at;
          const float far =
              std::min(static_cast<float>(by.x * by.x + by.y * by.y) * per_square, 1.0F);
          in_air_[node] += colour * (seen * squared(1 - far) / (1 + 4 * far));
        });
  }
}

void Light::soak_solids(const NodeSurvey& survey) {
  in_matter_ = in_air_;
  const auto [width, height] = clearness_.size();
  for (Point node; node.y < height; ++node.y) {
    for (node.x = 0; node.x < width; ++node.x)
      entering_[node] = grey(clearness_[node] < 0.5F ? 1 : 0);
  }
  survey.glowing().for_each([&](Point node) {
    in_matter_[node] = greatest(in_matter_[node], with_alpha(survey.glow()[node] * 2, 0));
  });
  const Rgba kept{0.8F, 0.8F, 0.8F, 0.96F};
  spread(in_matter_, entering_, kept, kept);
}

void Light::publish(const NodeSurvey& survey, const Palette& palette, NodeSet& changed) {
  const Rgba shade = rgba_of(palette.shade);
  const Rgba daylight = rgba_of(palette.daylight);
  const Rgba wall = rgba_of(cave_wall);
  const auto levelled = [&](Rgba glow) { return glow * palette.glow / (1 + glow * 0.7F); };
  const auto [width, height] = clearness_.size();
  const int down = clearness_.stride();
  const bool flickers = survey.glowing().any();
  for (Point node; node.y < height; ++node.y) {
    for (node.x = 0; node.x < width; ++node.x) {
      const Rgba* air = &in_air_[node];
      Rgba behind = *air;
      // Behind the edge of a solid is what is behind the air beside it.
      if (const float* clear = &clearness_[node]; *clear < 0.5F) {
        Rgba sum = in_matter_[node] * 0.01F;
        float weights = 0.01F;
        for (const int by : {-1, 1, -down, down}) {
          sum += air[by] * clear[by];
          weights += clear[by];
        }
        behind = sum / weights;
      }
      const Rgba inside = in_matter_[node];
      const float sun = saturated(alpha_of(inside) * 1.5F);
      const float sky = saturated(alpha_of(behind) * 1.7F - 0.15F);
      // Deep in a liquid it is darker than in a cave, and red is the first to go.
      const float wetness = clearness_[node] > 0.5F ? (1 - clearness_[node]) / lost_in_liquid : 0;
      const Rgba darkest = shade * mix(grey(1), Rgba{0.55F, 0.68F, 0.8F}, wetness);
      const Rgba on_matter =
          mix(darkest, daylight, sun) + levelled(inside) * (1.1F - 0.5F * sun * daylight);
      const Rgba glow = levelled(behind);
      const Rgba in_air =
          wall * (0.28F + shade * 0.42F + glow * Rgba{2.3F, 2.1F, 1.5F}) * (1 - sky) +
          glow * Rgba{1.15F, 0.8F, 0.45F} * (0.1F + 0.17F * sky);
      const Lighting now{packed(with_alpha(on_matter * (128.0F / 255), sky)),
                         packed(with_alpha(in_air, 0))};
      Lighting& was = lighting_[node];
      if (now == was || (flickers && !looks_different(now.on_matter, was.on_matter) &&
                         !looks_different(now.in_air, was.in_air)))
        continue;
      was = now;
      changed.add(node);
    }
  }
}

}  // namespace sandlot
