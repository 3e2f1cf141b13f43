#include "common/passes/levelling/pressing.hpp"

#include "common/base/sort.hpp"
#include "common/passes/air/sources.hpp"
#include "common/passes/levelling/jets.hpp"

namespace sandlot {
namespace {

// An atmosphere holds up a column of water 96 cells high.
constexpr int pressure_per_row_of_water = atmosphere / 96;
// In rows. With any less, a surface would oscillate between two rows.
constexpr int min_pressing_head = 4;
constexpr int max_pressed_cells = 24;

// A place where a body meets air.
struct Contact {
  Mouth mouth;
  Index air = 0;
  int pressure = 0;
  int potential = 0;  // the pressure, less the weight of the liquid down to here
  bool gives = false;
};

Point way_out(const Donor& donor) { return donor.side == 0 ? Point{0, -1} : Point{donor.side, 0}; }

int felt_pressure(const StepContext& step, Index at, Point way) {
  const Air& air = *step.air;
  const std::optional<Point> cell =
      nearest_open_cell(step.world, step.world.layout().point(at), way);
  const int pressure = cell ? air.pressure_at(*cell) : 0;
  return std::abs(pressure) < least_pressure ? 0 : pressure;
}

// A cheap test for pressure near a mouth, which may give false positives.
bool may_be_pressed(const StepContext& step, const Mouth& mouth) {
  const Air& air = *step.air;
  Point p = step.world.layout().point(mouth.at) + mouth.way;
  for (int i = 0; i < 3 && step.world.layout().contains(p); ++i) {
    if (std::abs(air.pressure_at(p)) >= least_pressure) return true;
    p = p + Point{mouth.way.x * block_side, mouth.way.y * block_side};
  }
  return false;
}

void make_room(const StepContext& step, Index at, int cells) {
  if (const auto cell = nearest_open_cell(step.world, step.world.layout().point(at), {0, -1})) {
    add_pressure(step, *cell, -cells * pressure_per_cell);
    step.keep_awake(step.world.layout().index(*cell));
  }
}

}  // namespace

std::optional<Pressing> plan_pressing(const StepContext& step, Body body, const Survey& survey,
                                      std::span<const Donor> more_donors,
                                      std::span<const Mouth> mouths, AirSpaces& spaces) {
  if (!step.air->filled().any()) return std::nullopt;
  std::vector<Contact> contacts;
  for (const auto donors : {std::span<const Donor>(survey.open_donors), more_donors}) {
    for (const Donor& donor : donors) {
      contacts.push_back({.mouth = {donor.at, way_out(donor), false}, .gives = true});
    }
  }
  for (const Mouth& mouth : mouths)
    contacts.push_back({.mouth = undrowned(step, mouth), .gives = mouth.way.y > 0});
  if (std::none_of(contacts.begin(), contacts.end(),
                   [&](const Contact& c) { return may_be_pressed(step, c.mouth); })) {
    return std::nullopt;
  }

  const int per_row =
      std::max(pressure_per_row_of_water * step.rules.spec(survey.material).density / 1000 *
                   step.climate.gravity / normal_gravity,
               1);
  for (Contact& contact : contacts) contact.air = step.offset(contact.mouth.at, contact.mouth.way);
  std::erase_if(contacts, [&](const Contact& c) { return !step.is_airy(c.air); });
  for (Contact& contact : contacts) {
    contact.pressure = felt_pressure(step, contact.air, contact.mouth.way);
    contact.potential = contact.pressure - contact.mouth.at / step.world.stride() * per_row;
  }
  const auto head_between = [&](const Contact& from, const Contact& to) {
    return std::abs(from.pressure - to.pressure) < least_pressure
               ? 0
               : (from.potential - to.potential) / per_row;
  };
  const auto has_outlet = [&](const Contact& from) {
    return std::any_of(contacts.begin(), contacts.end(), [&](const Contact& to) {
      return head_between(from, to) >= min_pressing_head;
    });
  };
  const auto find_source = [&] {
    return std::max_element(
        contacts.begin(), contacts.end(), [](const Contact& a, const Contact& b) {
          return std::pair(a.gives, a.potential) < std::pair(b.gives, b.potential);
        });
  };
  if (contacts.empty() || !has_outlet(*find_source())) return std::nullopt;

  // What joins or parts two spaces may be far from the body, and would not wake it.
  step.keep_awake(body.front().first);
  std::erase_if(contacts,
                [&](const Contact& c) { return spaces.at(c.air).kind == AirSpace::bubble; });
  if (contacts.empty()) return std::nullopt;
  const Contact source = *find_source();
  Pressing pressing{.material = survey.material};
  for (const Contact& contact : contacts) {
    const Mouth& mouth = contact.mouth;
    if (spaces.at(contact.air).number == spaces.at(source.air).number) {
      if (contact.gives) pressing.donors.push_back({mouth.at, mouth.way.x});
    } else if (const int head = head_between(source, contact); head >= min_pressing_head) {
      pressing.outlets.push_back({mouth, head});
    }
  }
  if (pressing.donors.empty() || pressing.outlets.empty()) return std::nullopt;
  // Jets first, and then surfaces from the lowest.
  sort_by(pressing.outlets, [](const auto& outlet) {
    return -outlet.mouth.at - (int{outlet.mouth.opens_out} << 30);
  });
  return pressing;
}

void press(const StepContext& step, const Pressing& pressing) {
  World& world = step.world;
  const Odds flow = step.rules.spec(pressing.material).flow;
  auto donor = pressing.donors.begin();
  // Each cell that moves lets the air expand, so a small head moves few at a time, or it would
  // overshoot.
  int allowed = std::min(pressing.outlets.front().head / 2, max_pressed_cells);
  for (const auto& [mouth, head] : pressing.outlets) {
    if (mouth.way.y > 0) step.end_turn(mouth.at);
    Luck luck = step.dice.luck(mouth.at, Purpose::air);
    if (!luck.chance(flow)) continue;
    const int speed = torricelli_speed(head * step.climate.gravity / normal_gravity);
    Index to = step.offset(mouth.at, mouth.way);
    for (int cells = mouth.opens_out ? cells_at_speed(speed, luck) : 1;
         cells > 0 && allowed > 0 && step.is_airy(to);
         --cells, --allowed, to = step.offset(to, mouth.way)) {
      while (donor != pressing.donors.end() && world.material(donor->at) != pressing.material)
        ++donor;
      if (donor == pressing.donors.end()) return;
      const Index from = donor++->at;
      make_room(step, to, -1);
      if (mouth.opens_out) {
        const int fan = mouth.way.y < 0 ? luck.between(-1, 1) : 0;
        world.move(from, to,
                   world.state(from).at_speeds(mouth.way.x * speed + fan, mouth.way.y * speed),
                   Turn::continues);
      } else {
        world.move(from, to, world.state(from).at_speeds(0, 0));
      }
      make_room(step, from, 1);
    }
  }
}

}  // namespace sandlot
