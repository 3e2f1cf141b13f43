#include "common/render/colours.hpp"

#include <array>
#include <cstdlib>

#include "common/state/marks.hpp"
#include "common/state/new_cell.hpp"

namespace sandlot {
namespace {

// The colour at `place`, in 256ths of the way from one stop to the next.
template <size_t count>
constexpr Pixel along(const std::array<uint32_t, count>& stops, int place) {
  const int stop = std::min<int>(place >> 8, count - 2);
  return blend(from_rgb(stops[stop]), from_rgb(stops[stop + 1]), std::min(place - stop * 256, 256));
}

constexpr std::array<uint32_t, 9> rainbow{0xff4d5e, 0xff9440, 0xffe95a, 0x7dff6b, 0x52f0e0,
                                          0x6aa8ff, 0xb583ff, 0xff7ae0, 0xffb3c8};
constexpr std::array<uint32_t, 5> incandescence{0x701008, 0xe0300c, 0xff8a1c, 0xffd666, 0xfffbe8};
constexpr int celsius_per_glow_stop = 400;

Pixel own_colour(const Cell& cell, const MaterialSpec& s, const std::array<Pixel, shades>& ramp) {
  const int shade = cell.state.shade;
  const int life = std::min<int>(cell.state.life, full_life);
  switch (s.look) {
    case Look::plain:
      return ramp[shade];
    case Look::fading:
      return ramp[std::min(life * 2 / 3, shades - 1)];
    case Look::flicker:
      if (s.lifetime.ticks > 0) {
        return ramp[std::min(life / 3 + (shade * 5 + life * 3) % 8, shades - 1)];
      }
      // Molten things dull as they near their setting point.
      return blend(from_rgb(0x5c1408), ramp[shade],
                   std::clamp(110 + (to_celsius(cell.heat) - s.cooled.celsius) / 3, 0, 256));
    case Look::hues:
      return along(rainbow, shade * 8 * 256 / (shades - 1));
    case Look::tinted:
      return from_rgb(0x11U * ((cell.state.life >> 4) << 16 | (cell.state.life & 15) << 8 | shade));
  }
  return 0;
}

Pixel with_pulse(Pixel colour, const Cell& cell, const MaterialSpec& s) {
  const int count = pulse_countdown(cell.state);
  switch (s.conducts) {
    case Conduction::lamp:
      return blend(colour, from_rgb(0xff5a6e), std::min(count * 24, 256));
    case Conduction::gate:
      return blend(colour, from_rgb(0x1c1638), std::min(count * 16, 180));
    default:
      return blend(colour, from_rgb(0xfff7a8), std::min(count * 256 / pulse_ticks, 256));
  }
}

// Under rules with circuits: whether a conductor has power, or a part of a circuit gives it.
bool is_live(const Cell& cell, const MaterialSpec& s) {
  const bool shows_output = s.behaviour == Behaviour::button || s.behaviour == Behaviour::toggle ||
                            (is_gate(s.behaviour) && s.behaviour != Behaviour::relay);
  if (shows_output) return gives_power(s.behaviour, cell.state);
  return s.conducts != Conduction::none && is_powered(cell.state);
}

Pixel with_power(Pixel colour, const MaterialSpec& s) {
  if (s.conducts == Conduction::lamp) return from_rgb(0xff5a6e);
  return blend(colour, from_rgb(0xfff2a0), s.phase == Phase::liquid ? 40 : 120);
}

// By the bits for red, yellow and blue, mixed as paints are.
constexpr std::array<uint32_t, 8> stains{0,        0xe8323c, 0xf7dc30, 0xf5871e,
                                         0x2f6be8, 0x9440d0, 0x38b848, 0x5a3c28};

Pixel with_marks(Pixel colour, const Cell& cell, const MaterialSpec& s) {
  if (const int stain = stain_of(cell.state); stain != 0) {
    const Pixel dye = blend(from_rgb(0), from_rgb(stains[stain]), 176 + cell.state.shade * 5);
    colour = blend(colour, dye, 215);
  }
  return s.behaviour == Behaviour::wet && is_damp(cell.state)
             ? blend(colour, from_rgb(0x301c08), 75)
             : colour;
}

Pixel with_glow(Pixel colour, const Cell& cell) {
  const int excess = to_celsius(cell.heat) - glow_from_celsius;
  if (excess <= 0) return colour;
  const Pixel glow = along(incandescence, excess * 256 / celsius_per_glow_stop);
  return blend(colour, glow, std::min(excess / 2, 232));
}

// How much of what is behind a cell it hides, in 256ths. A gas that is running out thins away.
int opacity_of(const Cell& cell, const MaterialSpec& s) {
  const int full = s.opacity * 256 / 100;
  if (s.phase != Phase::gas) return full;
  if (s.behaviour == Behaviour::lightning) return std::min(cell.state.life * 32, full);
  if (s.lifetime.ticks == 0 || s.lifetime.into.id != Material::empty) return full;
  const int fade = s.look == Look::fading ? 6 : 14;
  return full * std::min(cell.state.life + 1, fade) / fade;
}

constexpr std::array<uint32_t, 3> colder{0x262a38, 0x2f6fe0, 0xd8f4ff};
constexpr std::array<uint32_t, 6> warmer{0x262a38, 0x7a2c8f, 0xd63a4a,
                                         0xff8c1e, 0xffe25a, 0xffffff};

// The light that it gives goes with the square of this.
int glow_of(const Cell& cell, const MaterialSpec& s, bool has_circuits) {
  if (s.glows > 0) return is_switched_off(s, cell.state) ? 0 : (s.glows * max_glow + 99) / 100;
  if (s.behaviour == Behaviour::beam || s.flight.speed > 0) return 10;
  if (s.ignites) return s.phase == Phase::gas ? max_glow : 9;
  if (has_circuits && s.conducts == Conduction::lamp && is_powered(cell.state)) return 8;
  const int pulse =
      has_circuits || s.conducts == Conduction::none ? 0 : pulse_countdown(cell.state);
  if (pulse > 0) return s.conducts == Conduction::gate ? 0 : std::min(pulse + 2, 8);
  if (cell.heat <= from_celsius(glow_from_celsius) || s.phase <= Phase::gas) return 0;
  return std::min((to_celsius(cell.heat) - glow_from_celsius) / 90, 9);
}

}  // namespace

Matter matter_of(const Ruleset& rules, Material material) {
  const MaterialSpec& s = rules.spec(material);
  if (s.phase == Phase::air || material == rules.named().body) return Matter::air;
  if (s.phase == Phase::gas) {
    const bool is_cloud = material == rules.named().cumulus || material == rules.named().cloud;
    if (is_cloud) return Matter::cloud;
    if (!rules.sets().windborne.contains(material) || (s.ignites && s.lift <= 0))
      return Matter::speck;
    if (s.ignites) return Matter::flame;
    const bool passes_away = s.lifetime.ticks > 0 || material == rules.named().steam;
    return passes_away && s.lift > 0 ? Matter::vapour : Matter::gas;
  }
  if (s.ignites && s.flames) return Matter::burning;
  if (s.phase == Phase::liquid) return Matter::liquid;
  if (s.phase == Phase::powder) return Matter::powder;
  const bool is_thin = material == rules.named().wire || s.behaviour == Behaviour::plant ||
                       s.behaviour == Behaviour::vine;
  return s.opacity <= max_clear_opacity || is_thin || s.glows > 0 ? Matter::clear : Matter::solid;
}

State tinted_state(Pixel colour) {
  const auto nibble = [&](int shift) { return ((colour >> shift & 255) + 8) / 0x11; };
  return {.shade = static_cast<uint8_t>(nibble(16)),
          .life = static_cast<uint8_t>(nibble(0) << 4 | nibble(8))};
}

int nearest_stain(Pixel colour) {
  const auto is_nearer = [&](uint32_t a, uint32_t b) {
    return distance_between(from_rgb(a), colour) < distance_between(from_rgb(b), colour);
  };
  return static_cast<int>(std::min_element(stains.begin() + 1, stains.end(), is_nearer) -
                          stains.begin());
}

Pixel heat_colour(const Cell& cell) {
  // Each stop is about three times as far from the room's temperature as the last.
  const int degrees = std::abs(cell.heat) / heat_per_degree;
  int place = 0;
  for (int from = 0, to = 30; from < degrees; from = std::exchange(to, to * 3)) {
    place += std::min((degrees - from) * 256 / (to - from), 256);
  }
  const Pixel colour = cell.heat < 0 ? along(colder, place) : along(warmer, place);
  return cell.material == Material::empty ? blend(colour, from_rgb(0), 150) : colour;
}

Colours::Colours(const Ruleset& rules)
    : rules_(rules.shared_from_this()), ramps_(rules.material_count()), matters_(ramps_.size()) {
  for (const Material material : rules.materials()) {
    matters_[id_of(material)] = matter_of(rules, material);
    const auto& [first, last] = rules.spec(material).colours;
    for (int shade = 0; shade < shades; ++shade) {
      ramps_[id_of(material)][shade] =
          blend(from_rgb(first), from_rgb(last), shade * 256 / (shades - 1));
    }
  }
}

Pixel Colours::flat(Material material, Pixel behind) const {
  return material == Material::empty ? behind : ramps_[id_of(material)][shades * 2 / 3];
}

Finish Colours::finish(const Cell& cell) const {
  return finish_of(matters_[id_of(cell.material)],
                   glow_of(cell, rules_->spec(cell.material), rules_->features().circuits));
}

Pixel Colours::sky(int y, int height) const {
  const auto& [top, bottom] = rules_->spec(Material::empty).colours;
  return blend(from_rgb(top), from_rgb(bottom), y * 256 / height);
}

Pixel Colours::of(const Cell& cell, Pixel behind, int froth) const {
  const MaterialSpec& s = rules_->spec(cell.material);
  if (cell.material == Material::empty) return behind;
  Pixel colour = own_colour(cell, s, ramps_[id_of(cell.material)]);
  if (s.solvent) {
    const int shade = shades / 2;
    colour = blend(ramps_[id_of(s.solvent.id)][shade], ramps_[id_of(cell.material)][shade],
                   16 + 15 * strength_of(cell.state));
  }
  if (cell.state.drift != 0 && crack_stage_of(*rules_, cell) > 0)
    colour = blend(colour, from_rgb(0x0c0a10), 190);
  if (is_switched_off(s, cell.state)) colour = blend(colour, from_rgb(0x202430), 110);
  if (cell.state.life != 0 && rules_->sets().dyeable.contains(cell.material))
    colour = with_marks(colour, cell, s);
  if (s.opacity < 100 || s.phase == Phase::gas) colour = blend(behind, colour, opacity_of(cell, s));
  if (rules_->features().circuits) {
    if (is_live(cell, s)) colour = with_power(colour, s);
  } else if (s.conducts != Conduction::none && cell.state.life != 0) {
    colour = with_pulse(colour, cell, s);
  }
  if (s.ignites || s.holds_heat || s.phase == Phase::gas) return colour;
  // Without momentum, liquid in flight is spray, and paler.
  if (rules_->features().momentum) {
    // A liquid that splashes little has little foam.
    const int whiteness = 4 + static_cast<int>(s.bounce.value * 14 / always.value);
    if (froth > 0) colour = blend(colour, foam_colour, std::min(froth * whiteness, 200));
  } else if (s.phase == Phase::liquid && cell.state.flying()) {
    colour = blend(colour, from_rgb(0xffffff), 70);
  }
  return cell.heat > 0 ? with_glow(colour, cell) : colour;
}

}  // namespace sandlot
