#include "server/formats/powder_world.hpp"

#include <algorithm>
#include <stdexcept>

#include "common/base/unicode.hpp"
#include "common/state/marks.hpp"
#include "common/state/new_cell.hpp"
#include "server/formats/powder_elements.hpp"

namespace sandlot {
namespace {

// That game's room is at 22 °C. What is about as warm is at our room's, so that it can sleep.
constexpr int their_room_celsius = 22;
constexpr int degrees_of_room = 3;

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// A sign may be a link or a button, as in "{c:12|Part two}", or show a reading.
Sign sign_of(const PowderSign& theirs, Size size) {
  std::string_view text = theirs.text;
  Sign sign{
      {std::clamp(theirs.at.x, 0, size.width - 1), std::clamp(theirs.at.y, 0, size.height - 1)}};
  if (is_among(text, {"{t}", "{temp}", "{p}", "{pres}"})) {
    sign.kind = text[1] == 't' ? SignKind::thermometer : SignKind::gauge;
    return sign;
  }
  if (const size_t bar = text.find('|');
      text.starts_with('{') && text.ends_with('}') && bar != std::string_view::npos)
    text = text.substr(bar + 1, text.size() - bar - 2);
  std::u32string letters = decode_utf8(text.substr(0, max_sign_bytes));
  std::erase_if(letters, [](char32_t c) { return is_control(c) || c == not_text; });
  sign.text = encode_utf8(letters);
  return sign;
}

class Builder {
 public:
  Builder(const PowderSave& save, World& world) : world_(world), dice_(0, world.seed()) {
    for (const auto& [number, identifier] : save.palette) {
      constexpr std::string_view prefix = "DEFAULT_PT_";
      const std::string_view name =
          std::string_view(identifier).substr(identifier.starts_with(prefix) ? prefix.size() : 0);
      const auto* found = std::find_if(powder_elements.begin(), powder_elements.end(),
                                       [&](const PowderKind& kind) { return kind.name == name; });
      renumbered_[number] = found != powder_elements.end() ? found : &unknown_powder_kind;
    }
  }

  void lay(const PowderWall& wall) {
    const PowderKind& kind = static_cast<size_t>(wall.kind) < powder_walls.size()
                                 ? powder_walls[wall.kind]
                                 : unknown_powder_kind;
    std::string_view name = kind.material;
    if (const auto [x, y] = wall.blows; name == "fan-right") {
      name = std::abs(x) >= std::abs(y) ? (x < 0 ? "fan-left" : "fan-right")
                                        : (y < 0 ? "fan-up" : "fan-down");
    }
    for (int i = 0; i < powder_block_cells * powder_block_cells; ++i) {
      const Point at = wall.corner + Point{i % powder_block_cells, i / powder_block_cells};
      world_.put(at, fresh(name, at));
      if (!kind.matches) ++replaced_[{kind.name, name}];
    }
  }

  // Returns whether it has a true match.
  bool lay(const PowderParticle& particle) {
    const PowderKind* kind = &element(particle.element);
    const PowderKind& held = element(particle.held);
    if (kind->name == "SPRK" && held.material != "empty") kind = &held;
    std::string name(kind->material);
    if (const std::string molten = "molten-" + std::string(held.material);
        kind->name == "LAVA" && rules().find(molten))
      name = molten;
    if (!kind->matches) ++replaced_[{kind->name, kind->material}];

    Cell cell = fresh(name, particle.at);
    const MaterialSpec& spec = rules().spec(cell.material);
    if (learns_a_material(spec.behaviour))
      cell.state.life = static_cast<uint8_t>(named(held.material));
    if (particle.colour >> 24 >= 128) paint(cell, *kind, particle.colour);
    if (spec.conductivity > 0 && !spec.holds_heat && cell.material != Material::empty) {
      const bool usual = std::abs(particle.celsius - their_room_celsius) <= degrees_of_room;
      const int celsius =
          usual ? room_celsius : std::clamp(particle.celsius, min_celsius, max_celsius);
      // A stand-in for what is solid at such a heat should not start by melting.
      const bool melts = !kind->matches && spec.heated.into && celsius >= spec.heated.celsius;
      if (!melts) cell.heat = heat_for(rules(), cell.material, from_celsius(celsius));
    }
    // Only one thing fits in a cell here, and light or a flame is the least worth keeping.
    if (!rules().is_airy(cell.material) || world_.cell(particle.at).material == Material::empty)
      world_.put(particle.at, cell);
    return kind->matches;
  }

  std::vector<StandIn> replaced() const {
    std::vector<StandIn> list;
    for (const auto& [names, cells] : replaced_)
      list.push_back({std::string(names.first), std::string(names.second), cells});
    std::stable_sort(list.begin(), list.end(),
                     [](const StandIn& a, const StandIn& b) { return a.cells > b.cells; });
    return list;
  }

 private:
  const Ruleset& rules() const { return world_.rules(); }
  Material named(std::string_view name) {
    const auto [known, is_new] = materials_.try_emplace(std::string(name));
    if (is_new) known->second = rules().find(name).value_or(Material::empty);
    return known->second;
  }

  const PowderKind& element(int number) const {
    if (const auto found = renumbered_.find(number); found != renumbered_.end())
      return *found->second;
    return static_cast<size_t>(number) < powder_elements.size() ? powder_elements[number]
                                                                : unknown_powder_kind;
  }

  Cell fresh(std::string_view name, Point at) {
    Luck luck = dice_.luck(world_.layout().index(at), Purpose::paint);
    return painted_cell(rules(), named(name), at, 0, luck);
  }

  // What is only there to be looked at takes the very colour. What does something takes a dye.
  void paint(Cell& cell, const PowderKind& kind, Pixel colour) {
    const bool solid = rules().is_solid(cell.material);
    if (is_among(kind.material, {"wall", "brick", "stone", "mosaic", "confetti"}) ||
        is_among(kind.name, {"DUST", "GOO", "QRTZ", "FILT"})) {
      cell = {named(solid ? "mosaic" : "confetti"), tinted_state(colour)};
    } else if (rules().sets().dyeable.contains(cell.material)) {
      cell.state.life |= nearest_stain(colour) << stain_shift;
    }
  }

  World& world_;
  Dice dice_;
  std::map<std::string, Material> materials_;
  std::map<int, const PowderKind*> renumbered_;
  std::map<std::pair<std::string_view, std::string_view>, int64_t> replaced_;
};

}  // namespace

std::string Conversion::describe() const {
  std::string text;
  for (const auto& [theirs, ours, cells] : replaced) {
    text += (text.empty() ? "" : ", ") + theirs +
            (ours == "empty" ? " was left out" : " became " + ours);
    text += " (" + std::to_string(cells) + (cells == 1 ? " cell)" : " cells)");
  }
  return text;
}

Snapshot world_of(const PowderSave& save, const Ruleset& rules, uint32_t seed,
                  Conversion& conversion) {
  if (!rules.features().circuits)
    throw std::runtime_error("a save of The Powder Toy needs the newest physics");
  World world(rules, save.size, seed);
  Builder builder(save, world);
  for (const PowderWall& wall : save.walls) builder.lay(wall);
  conversion = {std::ssize(save.particles), 0, {}};
  for (const PowderParticle& particle : save.particles)
    conversion.matched += builder.lay(particle) ? 1 : 0;
  conversion.replaced = builder.replaced();

  Simulation simulation(std::move(world));
  // Solids hang in the air in that game, and its builders count on that.
  simulation.apply(the_room, ChangeClimate{{.gravity = save.weightless ? 0 : normal_gravity,
                                            .solids_fall = false}});
  for (const PowderSign& sign : save.signs)
    simulation.apply(the_room, PutSign{sign_of(sign, save.size)});
  return snapshot_of(simulation);
}

}  // namespace sandlot
