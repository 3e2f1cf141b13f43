#include "server/formats/powder_world.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "common/base/unicode.hpp"
#include "common/passes/machines/parts.hpp"
#include "common/state/marks.hpp"
#include "common/state/new_cell.hpp"
#include "server/formats/powder_elements.hpp"

namespace sandlot {
namespace {

// That game's room is at 22 °C. What is about as warm is at our room's, so that it can sleep.
constexpr int their_room_celsius = 22;
constexpr int degrees_of_room = 3;

constexpr int life_when_on = 10;

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// These keep a channel, a delay, a threshold or a strength where others have a temperature.
bool keeps_a_setting(std::string_view element) {
  return is_among(element,
                  {"WIFI", "DLAY", "TSNS", "PSNS", "LSNS", "VSNS", "PSTN", "PUMP", "GPMP", "PRTI",
                   "PRTO", "FRAY", "RPEL", "FILT", "ARAY", "CRAY", "DRAY", "LDTC"});
}

bool can_be_switched(std::string_view element) {
  return is_among(element, {"PCLN", "PBCN", "PVOD", "PUMP"});
}

// A sign may be a link or a button, as in "{c:12|Part two}", or show a reading.
Sign sign_of(const PowderSign& theirs, Size size) {
  std::string_view text = theirs.text;
  Sign sign{
      {std::clamp(theirs.at.x, 0, size.width - 1), std::clamp(theirs.at.y, 0, size.height - 1)}};
  if (const size_t bar = text.find('|');
      text.starts_with('{') && text.ends_with('}') && bar != std::string_view::npos)
    text = text.substr(bar + 1, text.size() - bar - 2);
  // What is beside the reading is the instrument's label.
  std::string label;
  for (const std::string_view reading : {"{t}", "{temp}", "{p}", "{pres}"}) {
    const size_t at = text.find(reading);
    if (at == std::string_view::npos) continue;
    sign.kind = reading[1] == 't' ? SignKind::thermometer : SignKind::gauge;
    label = std::string(text.substr(0, at)).append(text.substr(at + reading.size()));
    text = std::string_view(label).substr(0, label.find_last_not_of(": =") + 1);
    break;
  }
  std::u32string letters = decode_utf8(text.substr(0, max_sign_bytes));
  std::erase_if(letters, [](char32_t c) { return is_control(c) || c == not_text; });
  sign.text = encode_utf8(letters);
  return sign;
}

class Builder {
 public:
  Builder(const PowderSave& save, World& world)
      : world_(world), dice_(0, world.seed()), sources_(world.layout().padded_cells()) {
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
      sources_[world_.layout().index(at)] = {kind.name, name, kind.matches};
    }
  }

  // Returns whether it has a true match.
  bool lay(const PowderParticle& particle) {
    const PowderKind kind = kind_of(particle);
    Cell cell = fresh(kind.material, particle.at);
    const MaterialSpec& spec = rules().spec(cell.material);
    if (learns_a_material(spec.behaviour))
      cell.state.life = static_cast<uint8_t>(named(element(particle.held).material));
    if (particle.colour >> 24 >= 128) paint(cell, kind, particle.colour);
    if (kind.name == "PRTI" || kind.name == "PRTO") cell.state.life = stain_for(particle);
    if (!rules().is_solid(cell.material) && cell.material != Material::empty)
      cell.state = cell.state.at_speeds(particle.speed.x * 5 / 32, particle.speed.y * 5 / 32);
    if (keeps_a_setting(kind.name)) {
      if (kind.matches && is_among(kind.name, {"DLAY", "TSNS", "PSNS"}))
        dropped_.insert("what its " + std::string(kind.name) + " is set to");
    } else {
      warm(cell, kind, particle.celsius);
    }

    // Only one thing fits in a cell here, and light or a flame is the least worth keeping.
    const Index at = world_.layout().index(particle.at);
    const bool is_taken = world_.material(at) != Material::empty;
    if (is_taken) dropped_.insert("particles that were stacked in one place");
    if (!is_taken || !rules().is_airy(cell.material)) {
      world_.put(at, cell);
      sources_[at] = kind;
      if (can_be_switched(kind.name) && spec.switched)
        switches_[at] = particle.life >= life_when_on;
    }
    return kind.matches;
  }

  // A machine here is on unless a wire without power touches it. So one that is off gets a wire.
  void wire_switches() {
    Bitmap seen(world_.layout());
    for (const auto& [first, is_on] : switches_) {
      if (seen.test(first) || !rules().spec(world_.material(first)).switched) continue;
      const std::vector<Index> machine = lump_at(world_, first, seen);
      Index beside = 0;
      bool is_wired = false;
      for (const Index at : machine) {
        for (const Point face : faces) {
          const Index next = at + face.x + face.y * world_.stride();
          is_wired = is_wired || world_.material(next) == rules().named().wire;
          if (!rules().is_solid(world_.material(next)) &&
              (beside == 0 || world_.material(next) < world_.material(beside)))
            beside = next;
        }
        if (!is_on) world_.put_state(at, {.shade = 0, .life = world_.state(at).life});
      }
      if (is_on && is_wired)
        dropped_.insert("which of its machines were on; one that a wire touches needs power");
      if (!is_on && !is_wired && beside != 0)
        world_.put(beside, fresh("wire", world_.layout().point(beside)));
    }
  }

  const std::set<std::string>& dropped() const { return dropped_; }

  std::vector<StandIn> replaced() const {
    std::map<std::pair<std::string_view, std::string_view>, int64_t> counts;
    for (const PowderKind& kind : sources_) {
      if (!kind.name.empty() && !kind.matches) ++counts[{kind.name, kind.material}];
    }
    std::vector<StandIn> list;
    list.reserve(counts.size());
    for (const auto& [names, cells] : counts)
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

  // With the material that it becomes, which may depend on its state and on the rules.
  PowderKind kind_of(const PowderParticle& particle) {
    PowderKind kind = element(particle.element);
    const PowderKind& held = element(particle.held);
    if (kind.name == "SPRK" && held.material != "empty") kind = held;
    if (const Material molten =
            kind.name == "LAVA" ? named("molten-" + std::string(held.material)) : Material::empty;
        molten != Material::empty)
      kind.material = rules().spec(molten).name;
    if (kind.name == "PUMP" && particle.celsius < 0) kind.material = "vacuum";
    if (kind.name == "SWCH" && particle.life >= life_when_on) kind.material = "wire";
    if (!kind.stand_in.empty() && named(kind.material) == Material::empty)
      kind = {kind.name, kind.stand_in};
    return kind;
  }

  void warm(Cell& cell, const PowderKind& kind, int celsius) const {
    const MaterialSpec& spec = rules().spec(cell.material);
    if (spec.conductivity == 0 || spec.holds_heat || cell.material == Material::empty) return;
    const bool usual = std::abs(celsius - their_room_celsius) <= degrees_of_room;
    celsius = usual ? room_celsius : std::clamp(celsius, min_celsius, max_celsius);
    // A stand-in for what can stand such a heat should not start by melting or burning.
    const bool melts = spec.heated.into && celsius >= spec.heated.celsius;
    const bool burns = spec.fuel.celsius > 0 && celsius >= spec.fuel.celsius;
    if (kind.matches || !(melts || burns))
      cell.heat = heat_for(rules(), cell.material, from_celsius(celsius));
  }

  // A portal's temperature is its channel, of which each hundred degrees is one. Here a dye is.
  uint8_t stain_for(const PowderParticle& portal) {
    constexpr size_t stains = 8;
    const size_t number =
        channels_.try_emplace((portal.celsius + 300) / 100, channels_.size()).first->second;
    if (number >= stains) dropped_.insert("its portals' channels past the eighth");
    return static_cast<uint8_t>(number % stains << stain_shift);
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
  std::vector<PowderKind> sources_;  // of each cell, by its index
  std::map<Index, bool> switches_;   // whether each cell that can be switched is on
  std::map<int, size_t> channels_;
  std::set<std::string> dropped_;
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
  conversion = {std::ssize(save.particles), 0, {}, save.lacking};
  for (const PowderParticle& particle : save.particles)
    conversion.matched += builder.lay(particle) ? 1 : 0;
  builder.wire_switches();
  conversion.replaced = builder.replaced();
  conversion.dropped.insert(conversion.dropped.end(), builder.dropped().begin(),
                            builder.dropped().end());
  if (save.void_edges && !rules.features().weather)
    conversion.dropped.emplace_back("its void edges");

  Simulation simulation(std::move(world));
  // Solids hang in the air in that game, and its builders count on that.
  simulation.apply(the_room, ChangeClimate{{.gravity = save.weightless ? 0 : normal_gravity,
                                            .solids_fall = false,
                                            .open_edges = save.void_edges}});
  for (const PowderSign& sign : save.signs)
    simulation.apply(the_room, PutSign{sign_of(sign, save.size)});
  return snapshot_of(simulation);
}

}  // namespace sandlot
