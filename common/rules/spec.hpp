// The columns of the material table and the reaction table, and the units that they are in.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "common/base/chance.hpp"
#include "common/rules/behaviour.hpp"

namespace sandlot {

// A material's id, which means something only under the Ruleset that gave it out.
enum class Material : uint8_t { empty = 0 };
// Air, and up to 255 materials.
inline constexpr int max_material_ids = 256;
inline constexpr size_t max_material_name_bytes = 64;

constexpr int id_of(Material material) { return static_cast<int>(material); }
constexpr Material material_with_id(int id) { return static_cast<Material>(id); }

// A temperature, in eighths of a degree above the room's, so that a world at rest is all zeros.
using Heat = int16_t;
inline constexpr int room_celsius = 20;
inline constexpr int min_celsius = -273;
inline constexpr int max_celsius = 3500;
inline constexpr int heat_per_degree = 8;

constexpr Heat from_celsius(int celsius) {
  return static_cast<Heat>((celsius - room_celsius) * heat_per_degree);
}
constexpr int to_celsius(Heat heat) {
  const int half = heat < 0 ? -heat_per_degree / 2 : heat_per_degree / 2;
  return room_celsius + (heat + half) / heat_per_degree;
}

// Another material, written in a table by name. A Ruleset fills in its id.
struct Ref {
  std::string_view name{};
  Material id = Material::empty;

  constexpr Ref() = default;
  constexpr Ref(const char* material_name) : name(material_name) {}  // NOLINT: tables read better
  constexpr explicit operator bool() const { return !name.empty(); }
};

enum class Phase : uint8_t { air, gas, liquid, powder, solid };
// The shelves of the palette, in order.
enum class Category : uint8_t {
  tools,
  powders,
  liquids,
  gases,
  solids,
  fire,
  life,
  machines,
  circuits,
  metals,
  lab,
  own,
};
inline constexpr auto category_names =
    std::to_array<std::string_view>({"tools", "powders", "liquids", "gases", "solids", "fire",
                                     "life", "machines", "circuits", "metals", "lab", "own"});

constexpr std::string_view name_of(Category category) {
  return category_names[static_cast<size_t>(category)];
}

// How a brush picks each new cell's shade.
enum class Texture : uint8_t { grains, smooth, planks, bricks, rock, brushed };

// How a cell's colour follows from its state.
enum class Look : uint8_t {
  plain,    // the shade picks between the two colours
  fading,   // the life that is left picks between them
  flicker,  // the shade and the life pick together
  hues,     // the shade picks a colour of the rainbow
  tinted,   // the life holds four bits each of red and green, and the shade four of blue
};

// A change of phase. Past `celsius` a cell holds that temperature, and each degree that it would
// have gone further is one chance in `latent` of changing.
struct Transition {
  int celsius = 0;
  Ref into{};
  int latent = 1;
  Ref releases{};  // into a free cell nearby
};

struct Fuel {
  Odds catches{};   // each tick that a flame touches it
  int celsius = 0;  // it also catches at this temperature
  Ref into{};
  bool needs_air = false;  // a flame lights it only at its surface
  int blast = 0;           // if not 0, it explodes with this radius instead of burning
  Odds catches_in_air{};   // the better odds of its surface, if it has any
};

// A life that runs out. It takes about `ticks`, at least 24, and ends as `into`, or by `odds` as
// `or_into`.
struct Lifetime {
  int ticks = 0;
  Ref into{};
  Odds odds{};
  Ref or_into{};
};

enum class Conduction : uint8_t {
  none,
  full,
  lossy,    // pulses fade with distance
  lamp,     // stays lit between pulses, and passes them only to its own kind
  pressed,  // only while something lies on top of it
  gate,     // like a lamp, but takes pulses only from iron
};

// The way that a machine works in, clockwise from the right.
enum class Facing : uint8_t { right, down, left, up };

struct Animal {
  Odds pace = one_in(3);  // each tick, of taking a step
  int hunger = 0;         // the ticks from a full belly to starving; with 0 it only dozes off
  int meals = 1;          // how many cells of food fill its belly
  Odds breeds{};          // at each meal that fills it
  int territory = 20;     // it does not breed with two more of its kind within so many cells
  bool climbs = false;
  bool swims = false;
  bool sips = false;  // its food is none the worse for it
};

// What a particle goes through, besides air. None goes through wall.
enum class Passes : uint8_t { gases, clear, matter };

// A gas with a speed is a particle, which flies in a straight line.
struct Flight {
  int speed = 0;  // in cells a tick
  Passes passes = Passes::gases;
  Odds bounces{};  // off what it cannot pass, which otherwise absorbs it
  int warms = 0;   // what absorbs it, in degrees
};

// What draws loose things towards itself, or with a negative strength drives them away.
struct Attraction {
  int strength = 0;  // at its greatest, in times gravity
  int reach = 48;
  std::array<Ref, 4> only{};  // with none, it acts on everything

  constexpr bool acts_on(Material material) const {
    return !only[0] || std::any_of(only.begin(), only.end(),
                                   [&](const Ref& ref) { return ref && ref.id == material; });
  }
};

inline constexpr int max_figure_side = 9;
inline constexpr int unbreakable = 255;
// Light passes a solid that is no more opaque than this.
inline constexpr int max_clear_opacity = 60;
// Any more, and heat would overshoot from cell to cell instead of evening out.
inline constexpr int max_conductivity = 127;

struct MaterialSpec {
  std::string_view name{};
  char symbol = '?';  // its character in scene text, unless the scene chose another; 0 for any
  Category category = Category::tools;
  std::string_view description{};
  bool in_palette = true;
  // Those that share one are a single entry in the palette. If they face different ways, a copy
  // that is turned exchanges them.
  std::string_view family{};
  std::string_view other_names{};  // that a search finds it by, with commas between them
  int since = 0;                   // the version of the rules that first had it, if a pack added it

  std::array<uint32_t, 2> colours{};  // the first and last shade, as 0xRRGGBB
  Texture texture = Texture::grains;
  Look look = Look::plain;
  int opacity = 100;  // percent
  int glows = 0;      // percent of the light of a flame, unless it is switched off
  // What is drawn over each cell: rows of '.', and of 'a' and 'b' for the two colours, with spaces
  // between them. The cell is in the middle of the last.
  std::string_view figure{};
  Odds paint = always;  // the share of a brush's cells that it fills each tick

  Phase phase = Phase::solid;
  int density = 0;     // kg/m³, or g/m³ for a gas; the heavier of two sinks
  Odds flow = always;  // of sliding or levelling when it can; low is viscous
  int grip = 0;        // quarters of a powder's grains that hold on a steep slope
  Odds bounce{};       // of scattering after a hard landing
  Odds roll{};         // of running on after a slide, which flattens a pile
  int lift = 0;        // the percentage of a gas's moves that go up, or if negative down
  int cohesion = 0;    // how many cells deep a bead of a liquid stands; a powder with any clumps
  int drag = 0;        // the 1024ths of its speed that a pool of it loses in a tick, up to 255
  int rebound = 0;     // the percentage of its speed that it keeps when it bounces
  Odds sticks{};       // each tick, of hanging on to a solid when it could fall
  Odds erodes{};       // twice a second, of a stream carrying it off
  Flight flight{};
  Attraction pull{};

  // These count only under rules with air. Speeds and pressures are in the air's units.
  int flutter = 0;  // if not 0, a powder goes with the air, and sinks through it at this speed
  int swell = 0;    // how many cells of air it pushes aside, beyond its own, when it forms
  Point blows{};    // the speed that a fan gives the air, which passes through it
  int thrust = 0;   // how many cells of water each open face of it can lift, on a loose piece
  int pumps = 0;    // the pressure that it brings the air beside it to

  int celsius = room_celsius;  // when painted
  bool holds_heat = false;     // stays at that temperature
  int conductivity = 10;       // 1024ths of a difference that cross a face each tick, up to 127
  Transition heated{};
  Transition cooled{};

  Fuel fuel{};
  bool ignites = false;   // it lights the fuel that it touches
  Odds flames{};          // each tick, of shedding a flame into the air
  Ref smothered{};        // if it burns only with air, what it becomes without
  Ref chars{};            // if it is burning timber, what the core of a beam is left as
  bool oxidises = false;  // it does for a fire what air does
  Ref debris{};           // what a blast leaves of a solid
  int strength = 0;       // how much of a blast a solid stands, in cells of the blast's radius
  bool brittle = false;   // cracks run through it, and a knock shatters it
  Odds corrodes{};        // each tick that acid touches it
  Ref solvent{};          // if it is a solution, what thins it; its shade is then its strength
  Conduction conducts = Conduction::none;
  bool switched = false;  // while a wire touches it, it works only with power
  Facing facing = Facing::right;
  Ref makes{};       // a piston's rod, a laser's beam or a blossom's fruit
  Ref magnetised{};  // if a magnet draws it, what it is while it clings

  Lifetime lifetime{};
  int life = 0;  // a new cell's counter, for a material with a behaviour and no lifetime
  Behaviour behaviour = Behaviour::none;
  std::array<Ref, 6> eats{};  // an animal's food, or the soil of what grows
  Animal animal{};
};

// In hundredths of an atmosphere, above the room's.
inline constexpr int max_pressure_percent = 900;

// What must be so of a reaction's actor, or of the cell that a particle strikes.
struct Conditions {
  int over_celsius = min_celsius;
  int under_celsius = max_celsius;
  int over_pressure = -max_pressure_percent;
  int under_pressure = max_pressure_percent;
  bool airless = false;  // it touches no air, nor anything that does for air

  friend constexpr bool operator==(const Conditions&, const Conditions&) = default;
};

// When `actor` touches `with`, side to side, they may become `into` and `with_into`. Only the actor
// looks, so name the rarer of the two first: then a lake costs nothing for what it could do.
struct Reaction {
  Ref actor{};
  Ref with{};
  Ref into{};
  Ref with_into{};
  Odds odds = always;    // each tick
  Odds spent = always;   // of the actor changing too, when they react
  int blast = 0;         // if not 0, the actor explodes with this radius instead of becoming `into`
  int warms = 0;         // degrees that are added to what it makes
  int shade = -1;        // of what the actor becomes, or -1 for any
  bool slow = false;     // it is tried twice a second, which costs next to nothing
  bool powered = false;  // only while the actor has power
  Conditions when{};
  int through = 96;  // how many cells of what it makes may lie between the two, under rules with
                     // thorough changes
  Ref emits{};       // a particle
  int emitted = 1;
};

enum class Cause : uint8_t { touch, heat, cold, flame };

// Names a reaction, a change of phase, or a catching fire.
struct Change {
  Cause cause = Cause::touch;
  Material material = Material::empty;
  Material with = Material::empty;  // what it touches, if that is the cause

  friend constexpr bool operator==(Change, Change) = default;
};

}  // namespace sandlot
