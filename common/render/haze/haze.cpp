// Speeds are in nodes a step, so 1 is two cells a tick.
#include "common/render/haze/haze.hpp"

#include "common/render/scenery/noise.hpp"

namespace sandlot {
namespace {

constexpr size_t max_mushrooms = 6;
constexpr float least_density = 0.012F;
constexpr float flame_rise = 0.62F;
constexpr float smoke_rise = 0.22F;
// In each step a flame loses this share of its heat, and this much besides.
constexpr float flame_cooling = 0.06F;
constexpr float least_flame_cooling = 0.02F;
constexpr float hottest_flame = 2.5F;  // so that it does not build up under a ceiling
constexpr float smoke_thinning = 0.005F;
constexpr Rgba soot{0.3F, 0.28F, 0.3F, 1};

// A few cells in a node look like much more than their share of it, and all 16 like `fullest`.
Rgba thickened(Rgba gas, float gain, float fullest) {
  return gas * (gain / (1 + alpha_of(gas) * gain / fullest));
}

// An eddying flow with no sources or sinks: the curl of the noise.
Rgba curl_at(Point place) {
  const auto swell = [&](Point by) { return int{Noise::shared().at(place + by).swell}; };
  return Rgba{static_cast<float>(swell({0, 1}) - swell({0, -1})),
              static_cast<float>(swell({-1, 0}) - swell({1, 0}))} /
         24;
}

// The shares of a node's haze that go right, down, left and up, at a `velocity`.
Rgba shares_leaving(Rgba velocity, float diffusion, Rgba is_open) {
  const Rgba ways{velocity[0], velocity[1], -velocity[0], -velocity[1]};
  const Rgba shares = (greatest(ways, Rgba{}) + diffusion) * is_open;
  // If all of it left, every other node would be empty in turn.
  return shares / std::max(shares[0] + shares[1] + shares[2] + shares[3], 0.85F) * 0.85F;
}

}  // namespace

Haze::Haze(Size nodes)
    : plumes_(nodes),
      carried_(nodes),
      blurs_(nodes),
      shown_(nodes),
      live_(nodes),
      shown_nodes_(nodes) {}

void Haze::set_off(const Fireball& fireball) {
  for (Mushroom& mushroom : mushrooms_) {
    if (mushroom.takes_in(fireball)) return;
  }
  if (mushrooms_.size() < max_mushrooms) mushrooms_.emplace_back(fireball);
  sparks_.burst(fireball);
}

std::vector<Glare> Haze::flashes() const {
  std::vector<Glare> flashes;
  for (const Mushroom& mushroom : mushrooms_) {
    if (const std::optional<Glare> flash = mushroom.flash()) flashes.push_back(*flash);
  }
  return flashes;
}

void Haze::advance(const NodeSurvey& survey, const Weather& weather, int steps, bool is_paused,
                   NodeSet& changed, NodeSet& blocks) {
  sparks_.mark(blocks);
  for (int step = 0; step < steps; ++step) {
    wipe(weather.erasers);
    feed(survey, is_paused);
    carry(survey, weather, is_paused);
    settle(survey);
    if (is_paused) continue;
    // The count wraps where every drift is a whole number of the noise's tiles.
    steps_ = (steps_ + 1) % (12 * Noise::side);
    blown_ = (blown_ + weather.climate.wind * 64) % (256 * Noise::side);
    sparks_.advance(survey, weather.climate);
    std::erase_if(mushrooms_, [&](Mushroom& mushroom) {
      return !mushroom.advance(survey, weather.climate, [&](Point node, Rgba smoke) {
        plumes_[node].smoke = greatest(plumes_[node].smoke, smoke);
        live_.add(node);
      });
    });
  }
  sparks_.mark(blocks);
  changed.add(shown_nodes_);
  show(survey);
  changed.add(shown_nodes_);
}

void Haze::wipe(std::span<const Eraser> erasers) {
  if (erasers.empty()) return;
  const auto is_wiped = [&](Point node) {
    return std::any_of(erasers.begin(), erasers.end(), [&](const Eraser& eraser) {
      const Point by = cell_of(node) - eraser.at;
      return by.x * by.x + by.y * by.y <= (eraser.radius + 2) * (eraser.radius + 2);
    });
  };
  live_.for_each([&](Point node) {
    if (is_wiped(node)) plumes_[node] = {};
  });
}

void Haze::feed(const NodeSurvey& survey, bool is_paused) {
  live_.add(survey.gassy());
  survey.gassy().for_each([&](Point node) {
    const Gases& gases = survey.gases()[node];
    const Point outlet =
        survey.is_open()[node] > 0 ? node : node + Point{gases.outlet_x, gases.outlet_y};
    if (survey.is_open()[outlet] == 0) return;
    Plume& plume = plumes_[outlet];
    live_.add(outlet);
    if (gases.flame != 0) {
      // Along a burning surface, some places flare while others sink.
      const float flare =
          static_cast<float>(Noise::shared().at({node.x * 3, steps_ + node.y}).swell) / 128;
      const Rgba flame =
          thickened(unpacked(gases.flame), 8, 2.2F) * (0.25F + squared(flare) * 0.75F);
      plume.flame = greatest(plume.flame, flame);
      if (!is_paused) sparks_.shed(outlet, alpha_of(flame));
    }
    if (gases.vapour > 0 && !is_paused) {
      const Rgba vapour = thickened(unpacked(gases.billow), 14, 1.1F);
      plume.smoke += vapour * (saturated(alpha_of(vapour) - alpha_of(plume.smoke)) * 0.3F /
                               (alpha_of(vapour) + 0.01F));
    }
  });
}

// Each node hands shares of its haze to its open neighbours. None is lost at a wall, so smoke
// gathers under a ceiling and creeps along it.
void Haze::carry(const NodeSurvey& survey, const Weather& weather, bool is_paused) {
  const int down = plumes_.stride();
  const float buoyancy = static_cast<float>(weather.climate.gravity) / normal_gravity;
  const bool has_air = weather.air != nullptr && weather.air->filled().any();
  const Size cells = has_air ? weather.air->layout().cells() : Size{};
  const Rgba steady_wind{static_cast<float>(weather.climate.wind) * 0.07F};
  live_.for_each([&](Point node) {
    const float* open = &survey.is_open()[node];
    auto [flame, smoke] = plumes_[node];
    const float heat = alpha_of(flame);
    if (*open == 0 || heat + alpha_of(smoke) == 0) return;
    Rgba wind = steady_wind;
    if (has_air) {
      const Point p = cell_of(node);
      const Point air =
          weather.air->velocity({std::min(p.x, cells.width - 1), std::min(p.y, cells.height - 1)});
      wind = Rgba{static_cast<float>(air.x), static_cast<float>(air.y)} * (0.4F / air_cell_speed);
    }
    // Haze leaves through the open sky.
    const Rgba is_open{open[1], open[down], open[-1], node.y == 0 ? 1 : open[-down]};
    const Rgba curl = curl_at({node.x + steps_ / 12, node.y + steps_ / 4});
    const auto hand_on = [&](Rgba Plume::*field, Rgba haze, Rgba shares) {
      Plume* to = &carried_[node];
      to[0].*field += haze * (1 - shares[0] - shares[1] - shares[2] - shares[3]);
      to[1].*field += haze * shares[0];
      to[down].*field += haze * shares[1];
      to[-1].*field += haze * shares[2];
      if (node.y > 0) to[-down].*field += haze * shares[3];
    };
    if (heat > 0) {
      // A blue flame is clean.
      if (!is_paused) smoke += soot * (saturated(flame[0] - flame[2]) * (0.02F + heat * 0.075F));
      flame *=
          std::min(saturated(1 - flame_cooling - least_flame_cooling / heat), hottest_flame / heat);
      hand_on(&Plume::flame, flame,
              shares_leaving(wind * 0.6F + curl * 0.15F - Rgba{0, flame_rise * buoyancy}, 0.02F,
                             is_open));
    }
    if (is_paused) return hand_on(&Plume::smoke, smoke, Rgba{});
    const float density = alpha_of(smoke);
    const float rise = (smoke_rise + std::min(heat, 0.4F)) * buoyancy;
    const float crowding = saturated(density - 0.8F);
    hand_on(&Plume::smoke, smoke * (1 - smoke_thinning - crowding * 0.012F),
            shares_leaving(wind + curl * 0.2F - Rgba{0, rise * (1 - crowding * (1 - is_open[3]))},
                           0.012F + crowding * 0.1F, is_open));
  });
}

void Haze::settle(const NodeSurvey& survey) {
  const int down = plumes_.stride();
  live_.grow_forwards();
  live_.grow_backwards();
  live_.for_each([&](Point node) {
    Plume& plume = plumes_[node] = std::exchange(carried_[node], {});
    const Gases* gases = &survey.gases()[node];
    const float* open = &survey.is_open()[node];
    const auto blur = [&](Pixel Gases::*field, Rgba& blurred) {
      const Pixel own = gases->*field;
      const Pixel any =
          own | gases[-1].*field | gases[1].*field | gases[-down].*field | gases[down].*field;
      blurred *= 0.75F;
      if (any == 0) return;
      // A wall takes up part of a shut node, and gas does not blur through it.
      Rgba sum = unpacked(own) * (*open > 0 ? 2.0F : 5.0F);
      for (const int by : {-1, 1, -down, down})
        sum += unpacked(open[by] * *open > 0 ? gases[by].*field : own);
      blurred += sum * (0.25F / 6);
    };
    Blur& blurred = blurs_[node];
    blur(&Gases::gas, blurred.gas);
    blur(&Gases::billow, blurred.billow);
    if (alpha_of(plume.flame + plume.smoke + (blurred.gas + blurred.billow) * 8) > least_density)
      return;
    plume = {};
    blurred = {};
    live_.remove(node);
  });
}

void Haze::show(const NodeSurvey& survey) {
  shown_nodes_.for_each([&](Point node) { shown_[node] = {}; });
  shown_nodes_ = live_;
  shown_nodes_.add(survey.gassy());
  shown_nodes_.for_each([&](Point node) {
    const Blur& blurred = blurs_[node];
    const Plume& plume = plumes_[node];
    const Point in_noise{node.x * 2 + steps_ / 6, node.y * 3 + steps_ / 4};
    const float wisp = static_cast<float>(Noise::shared().at(in_noise).swell) / 255;
    // A lone cell would show as a cross.
    const Rgba billow =
        thickened(blurred.billow * saturated(alpha_of(blurred.billow) * 30), 10, 1.2F);
    shown_[node] = {
        .flame = greatest(plume.flame, thickened(unpacked(survey.gases()[node].flame), 5, 1.1F)),
        .smoke = plume.smoke + billow * saturated(1 - alpha_of(plume.smoke)),
        .gas = thickened(blurred.gas, 8, 0.92F) * (0.7F + wisp * 0.6F)};
  });
  for (const Mushroom& mushroom : mushrooms_) mushroom.draw(survey, shown_, shown_nodes_);
  // Their neighbours need a colour to fade into.
  shown_nodes_.grow_forwards();
  shown_nodes_.grow_backwards();
}

Overlay Haze::overlay_at(Point node, Rgba on_matter, Rgba in_air) const {
  const Puffs* here = &shown_[node];
  const int down = shown_.stride();
  const auto colour_of = [&](Rgba Puffs::*field) {
    const Rgba sum = here->*field * 4 + here[-1].*field + here[1].*field + here[-down].*field +
                     here[down].*field;
    return sum / (alpha_of(sum) + 1e-6F);
  };
  const Rgba light = on_matter * 2;
  const float clear = saturated(1 - alpha_of(here->gas));
  Overlay overlay{packed(with_alpha(on_matter, alpha_of(on_matter) * clear)),
                  packed(in_air * clear + here->gas * light)};

  // Smoke is lighter where there is less of it above, and takes the colour of a fire beside it.
  const float density = saturated(alpha_of(here->smoke));
  const float exposed = std::clamp(
      1 + (density - saturated(alpha_of(here[-down].smoke))) * 0.7F - density * 0.15F, 0.7F, 1.3F);
  overlay.smoke =
      packed(with_alpha(colour_of(&Puffs::smoke) * light * exposed + in_air * 1.3F, density));

  Rgba tint = colour_of(&Puffs::flame);
  tint /= brightest_of(tint) + 1e-6F;
  overlay.flame = packed(with_alpha(tint * (tint * 0.6F + 0.4F), alpha_of(here->flame)));
  return overlay;
}

}  // namespace sandlot
