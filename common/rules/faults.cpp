#include "common/rules/faults.hpp"

#include <algorithm>
#include <optional>

namespace sandlot {
namespace {

// Any more would be rounded up by the counter that a life is kept in.
constexpr int min_lifetime_ticks = 24;
constexpr int first_version_with_packs = 2;

// The phase that a behaviour's code is written for, if it is only one.
std::optional<Phase> phase_for(Behaviour behaviour) {
  switch (behaviour) {
    case Behaviour::none:
    case Behaviour::shock:
    case Behaviour::virus:
    case Behaviour::dye:
      return std::nullopt;
    case Behaviour::lightning:
    case Behaviour::rocket:
    case Behaviour::vapour:
    case Behaviour::beam:
      return Phase::gas;
    case Behaviour::magma:
    case Behaviour::algae:
      return Phase::liquid;
    case Behaviour::seed:
    case Behaviour::wet:
    case Behaviour::soak:
    case Behaviour::fruit:
    case Behaviour::scrap:
      return Phase::powder;
    default:
      return Phase::solid;
  }
}

bool is_figure(std::string_view figure) {
  int rows = 1;
  int columns = 0;
  for (const char c : figure) {
    rows += c == ' ' ? 1 : 0;
    columns = c == ' ' ? 0 : columns + 1;
    if (std::max(rows, columns) > max_figure_side || std::string_view(" .ab").find(c) > 3)
      return false;
  }
  return true;
}

std::string_view fault_in_behaviour(const MaterialSpec& s) {
  const Behaviour b = s.behaviour;
  if (phase_for(b).value_or(s.phase) != s.phase) return "has a behaviour that needs another phase";
  if (is_gate(b) != (s.conducts == Conduction::gate))
    return "must have conducts = \"gate\" if its behaviour is a gate's, and not otherwise";
  if (b != Behaviour::none && !is_gate(b) && s.conducts != Conduction::none)
    return "cannot both conduct and have a behaviour";
  if (s.lifetime.ticks > 0 && (s.conducts != Conduction::none || learns_a_material(b)))
    return "cannot have a lifetime, since it keeps something else in its counter";
  if (b == Behaviour::shock && s.fuel.blast == 0) return "needs a fuel.blast, to feel shocks";
  if (b == Behaviour::magma && !s.cooled.into) return "needs a cooled.into, to be magma";
  if (b == Behaviour::cling && !s.debris) return "needs a debris, to fall as";
  if ((b == Behaviour::piston || b == Behaviour::laser || b == Behaviour::blossom ||
       b == Behaviour::vent) &&
      !s.makes)
    return "must say what it makes";
  return {};
}

std::string_view fault_in_columns(const MaterialSpec& s) {
  const bool solid = s.phase == Phase::solid;
  if ((s.phase == Phase::air) != (s.name == "empty")) return "cannot be air";
  if ((s.category == Category::tools) != (s.name == "empty")) return "cannot be among the tools";
  if (s.strength == unbreakable && s.name != "wall") return "cannot be as strong as wall";
  if (!s.flow) return "needs a flow of more than 0; to stay put, it must be a solid";
  if (s.lifetime.ticks > 0 && s.lifetime.ticks < min_lifetime_ticks)
    return "cannot have a lifetime of under 24 ticks";
  if (s.fuel.celsius > 0 && s.fuel.celsius < room_celsius)
    return "cannot have a fuel.celsius under the room's 20";
  if (s.heated.into && s.cooled.into && s.heated.celsius <= s.cooled.celsius)
    return "must have its heated.celsius above its cooled.celsius";
  if (!solid && (s.blows != Point{} || s.pumps != 0 || s.switched))
    return "must be a solid to blow, to pump or to be switched";
  if (s.switched && (s.conducts != Conduction::none || is_animal(s.behaviour) || s.solvent))
    return "cannot be switched, if it conducts, lives or dissolves";
  if (s.flight.speed > 0 && (s.phase != Phase::gas || s.behaviour != Behaviour::none))
    return "must be a gas with no behaviour, to have a flight.speed";
  if (s.smothered && s.lifetime.ticks == 0) return "needs a lifetime, to be smothered";
  if (!is_figure(s.figure)) return "needs a figure of up to 9 rows of up to 9 of '.', 'a' and 'b'";
  if (std::any_of(s.eats.begin(), s.eats.end(),
                  [](const Ref& food) { return food.name == "wall" || food.name == "empty"; }) ||
      s.solvent.name == "wall" || s.solvent.name == "empty" || s.makes.name == "wall") {
    return "cannot eat, make or dissolve in wall or empty";
  }
  return fault_in_behaviour(s);
}

}  // namespace

std::string fault_in_name(std::string_view name) {
  // A scene's legend takes a digit for the start of a temperature.
  const bool fits = !name.empty() && name.size() <= max_material_name_bytes &&
                    name.front() != '-' && name.back() != '-' && name.find("--") > name.size() &&
                    std::all_of(name.begin(), name.end(), [](char c) {
                      return (c >= 'a' && c <= 'z') || c == '-' || static_cast<uint8_t>(c) > 0x7f;
                    });
  return fits ? "" : "a name is up to 64 bytes of letters, with hyphens between its words";
}

std::string fault_in(const MaterialSpec& s) {
  if (std::string fault = fault_in_name(s.name); !fault.empty()) return fault;
  const std::string_view fault = fault_in_columns(s);
  return fault.empty() ? "" : in_quotes(s.name) + " " + std::string(fault);
}

std::string fault_in(const Reaction& r) {
  if (!r.actor || !r.with || !r.into || !r.with_into) return "a reaction needs an actor and a with";
  if (r.actor.name == "empty") return "air cannot be the actor of a reaction";
  // The world's edge is made of it.
  if (r.actor.name == "wall" || (r.with.name == "wall" && r.with_into.name != "wall"))
    return "no reaction can change wall";
  if (r.powered && !r.slow) return "a powered reaction must be slow";
  if (r.slow && r.blast > 0) return "a slow reaction cannot explode";
  if (r.when.over_celsius >= r.when.under_celsius || r.when.over_pressure >= r.when.under_pressure)
    return "a reaction's when can never be met, since its over is not below its under";
  return {};
}

std::string fault_in_change(const MaterialSpec& before, const MaterialSpec& after) {
  if (before.name == "empty" || before.name == "wall")
    return in_quotes(before.name) + " cannot be changed";
  // A room's pack may be older than the material, and have used its name for something else.
  if (before.since > first_version_with_packs) return {};
  if (before.phase != after.phase || before.behaviour != after.behaviour)
    return in_quotes(before.name) + " is built in, and must keep its phase and its behaviour";
  return {};
}

}  // namespace sandlot
