#include "common/characters/movement.hpp"

#include "common/characters/collision.hpp"
#include "common/passes/machines/actuators.hpp"
#include "common/state/marks.hpp"

namespace sandlot {
namespace {

// Speeds are in parts of a cell a tick, and rates in what a tick adds to a speed.
constexpr int run_speed = 218;
constexpr int jump_speed = 540;  // which clears 20 cells
constexpr int jet_speed = 300;
constexpr int climb_speed = 120;
constexpr int swim_speed = 150;
constexpr int floating_speed = 50;
constexpr int top_falling_speed = 1100;
constexpr int least_bouncing_speed = 300;
constexpr int rate_on_foot = 44;
constexpr int rate_on_ice = 4;
constexpr int rate_in_the_air = 20;
constexpr int rate_when_thrown = 2;
constexpr int rate_of_the_jet = 70;
constexpr int rate_in_liquid = 20;
constexpr int fall_rate_per_quarter = 7;
// Anything gentler is ignored, so that a character and the water round it can come to rest.
constexpr int least_current = 40;
constexpr int least_wind = 128;
constexpr int least_pull = 12;
// On its feet or in a liquid it slips at the speed that so many ticks of a pull would give it.
constexpr int slipping_ticks = 4;

constexpr int grace_ticks = 6;
constexpr int ticks_until_healing = 45;
constexpr int ticks_out = ticks_per_second;
constexpr int harm_of_crushing = 12;
// Of a character's 9 rows, so many are under the surface when it floats, and when it starts to
// swim.
constexpr int floating_rows = 6;
constexpr int swimming_rows = 5;

int towards(int value, int wanted, int rate) {
  return std::clamp(wanted, value - rate, value + rate);
}
int unless_under(int least, int speed) { return std::abs(speed) < least ? 0 : speed; }

class Mover {
 public:
  Mover(Character& character, const Environment& environment)
      : c_(character), around_(environment), ground_(environment.world) {}

  Contacts run() {
    if (!work_free(c_, ground_)) {
      c_.velocity = {};
      // One that cannot be hurt is squeezed upwards, and out of the top.
      if (!around_.climate.harmless)
        hurt(c_, harm_of_crushing, around_.climate);
      else if (c_.box().top > 0)
        c_.at.y -= parts_per_cell;
      else
        bring_back(c_, around_);
      return {};
    }
    contacts_ = ground_.contacts_at(c_.feet());
    if (c_.way() != 0) c_.faces_left = c_.way() < 0;
    c_.rides = false;
    footing_ = c_.velocity.y >= 0 ? footing_of(c_, ground_) : std::nullopt;

    if (contacts_.wet_rows >= swimming_rows)
      swim();
    else if (can_climb())
      climb();
    else
      walk();
    if (c_.stance != Stance::swim && c_.stance != Stance::climb) feel_wind();
    if (c_.stance != Stance::climb) feel_pull();
    const Point velocity = c_.velocity;
    travel();
    enter_any_portal(velocity);
    c_.jump_wanted = std::max(c_.jump_wanted - 1, 0);
    c_.grace = std::max(c_.grace - 1, 0);
    suffer();
    return contacts_;
  }

 private:
  // What a tick adds to a fall.
  int weight() const { return fall_rate_per_quarter * around_.climate.gravity; }
  int way_down() const { return int{c_.holds(go_down)} - int{c_.holds(go_up)}; }
  bool is_about_to_jump() const { return c_.jump_wanted > 0 && (c_.grace > 0 || footing_); }
  void get_a_hold() {
    c_.grace = grace_ticks + 1;
    c_.jet = full_jet;
  }
  void leap(int speed) {
    c_.velocity.y = -speed;
    c_.stance = Stance::leap;
    c_.grace = c_.jump_wanted = 0;
    footing_.reset();
  }
  // The velocity of the air or the flow, so far from its chest. Its body stands in the way of both.
  template <class Field>
  Point velocity_in(const Field& field, Point by) const {
    const auto [width, height] = around_.world.size();
    const Point p = c_.chest() + by;
    return field.velocity({std::clamp(p.x, 0, width - 1), std::clamp(p.y, 0, height - 1)});
  }

  // How fast the cell under its feet is going.
  Point speed_of(Point under) {
    const MaterialSpec& s = ground_.spec(under);
    if (s.behaviour == Behaviour::conveyor && !is_switched_off(s, ground_.cell(under).state))
      return {way_of(s).x * parts_per_cell / 2, 0};
    const Layout& layout = around_.world.layout();
    const Piece* piece =
        layout.contains(under) ? around_.pieces.piece_at(layout.index(under)) : nullptr;
    if (piece == nullptr || piece->awake_ticks == 0) return {};
    c_.rides = true;
    if (around_.is_frozen) return {};
    const Point arm = under - piece->laid.origin;
    // A whole turn sweeps 44/7 of the arm.
    const auto along = [&](int fine, int across) {
      const int64_t swept = int64_t{across} * piece->motion.spin * parts_per_cell * 44 / 7;
      return std::clamp(fine * parts_per_cell / fine_per_cell + static_cast<int>(swept / full_turn),
                        -max_character_speed, max_character_speed);
    };
    return {along(piece->motion.velocity.x, -arm.y), along(piece->motion.velocity.y, arm.x)};
  }

  void walk() {
    int rate = std::abs(c_.velocity.x) > run_speed && c_.way() * c_.velocity.x >= 0
                   ? rate_when_thrown
                   : rate_in_the_air;
    Point floor;
    if (footing_) {
      floor = speed_of(*footing_);
      const MaterialSpec& s = ground_.spec(*footing_);
      const bool is_ice =
          s.phase == Phase::solid && around_.world.rules().sets().waters.contains(s.heated.into.id);
      rate = is_ice ? rate_on_ice : rate_on_foot;
      get_a_hold();
      c_.carried = floor.x;
      c_.velocity.y = 0;
      c_.stance = c_.way() != 0 ? Stance::run : Stance::stand;
      sinking_cells_ = std::max(floor.y, 0) / parts_per_cell;
    }
    c_.velocity.x = towards(c_.velocity.x, c_.way() * run_speed, rate);
    if (is_about_to_jump()) return leap(jump_speed - std::min(floor.y, 0));
    if (!footing_) fly();
  }

  void fly() {
    const bool is_new_press = c_.jump_wanted == grace_ticks;
    const bool jets = around_.allows_jet && c_.jet > 0 && c_.holds(go_up) &&
                      (is_new_press || c_.stance == Stance::jet);
    const bool leaps = c_.stance == Stance::leap && c_.velocity.y < 0;
    c_.stance = jets ? Stance::jet : leaps ? Stance::leap : Stance::fall;
    int& down = c_.velocity.y;
    if (jets) {
      --c_.jet;
      down = std::min(down, towards(down, -jet_speed, rate_of_the_jet));
    } else if (around_.climate.gravity == 0) {
      down = towards(down, way_down() * run_speed, rate_in_the_air / 2);
    } else {
      // Letting go cuts a jump short.
      down = std::min(down + (leaps && !c_.holds(go_up) ? 3 : 1) * weight(), top_falling_speed);
    }
  }

  bool can_climb() const {
    if (is_about_to_jump() || c_.velocity.y < -climb_speed) return false;
    if (contacts_.has_ladder && !footing_ && c_.stance == Stance::climb) return true;
    return c_.holds(go_up) &&
           (contacts_.has_ladder ||
            (c_.way() != 0 && ground_.has_grip_in(column_ahead(c_.feet(), c_.way()))));
  }

  void climb() {
    get_a_hold();
    c_.stance = Stance::climb;
    c_.velocity = {c_.way() * climb_speed, way_down() * climb_speed};
    c_.carried = 0;
    footing_.reset();
  }

  void swim() {
    const bool is_at_surface = contacts_.has_air && contacts_.wet_rows <= floating_rows + 1;
    // A leap carries on until it is out.
    if (c_.stance == Stance::leap && c_.velocity.y < 0 && is_at_surface) return;
    get_a_hold();
    c_.carried = 0;
    footing_.reset();
    if (is_at_surface && c_.holds(go_up)) return leap(jump_speed * 4 / 5);

    const MaterialSpec& liquid = around_.world.rules().spec(contacts_.liquid);
    const int speed = liquid.flow.value < always.value ? swim_speed / 2 : swim_speed;
    const Point sum = velocity_in(around_.flow, {-4, 0}) + velocity_in(around_.flow, {4, 0});
    const Point fine{sum.x / 2, sum.y / 2};
    // A unit of a cell's speed is two fifths of a cell a tick.
    const auto current = [](int of) {
      return unless_under(least_current, of * parts_per_cell * 2 / (5 * fine_per_speed));
    };
    const int depth = contacts_.wet_rows - floating_rows;
    const int bobbing = depth < 0 ? floating_speed : depth > 1 ? -floating_speed : 0;
    const Point wanted{c_.way() * speed + current(fine.x),
                       (way_down() != 0 ? way_down() * speed : bobbing) + current(fine.y)};
    const auto ease = [](int from, int to) {
      return towards(from, to, std::max(rate_in_liquid, std::abs(to - from) / 6));
    };
    c_.velocity = {ease(c_.velocity.x, wanted.x), ease(c_.velocity.y, wanted.y)};
    c_.stance = Stance::swim;
  }

  void feel_wind() {
    const Point left = velocity_in(around_.air, {-4, 0});
    const Point right = velocity_in(around_.air, {4, 0});
    // A wind along the ground leaves a lull behind the body, and rises in front of it. So that is
    // felt over its head, and a draught only as far as it is on both sides.
    const Point air{velocity_in(around_.air, {0, -character_height}).x,
                    std::abs(left.y) < std::abs(right.y) ? left.y : right.y};
    const auto in_parts_a_tick = [](int speed) {
      return unless_under(least_wind, speed * parts_per_cell / air_cell_speed);
    };
    const Point wind{in_parts_a_tick(air.x), in_parts_a_tick(air.y)};
    if (wind.x != 0)
      c_.carried = footing_ ? c_.carried + wind.x / 4 : towards(c_.carried, wind.x / 2, 8);
    if (wind.y == 0 || (footing_ && wind.y > 0)) return;
    c_.velocity.y += (wind.y - c_.velocity.y) / 6;
    footing_.reset();
  }

  // That of black holes and their like.
  void feel_pull() {
    Point sum;
    for (const Attractor& each : around_.attractors) {
      if (each.pull->acts_on(around_.world.rules().named().body))
        sum = sum + each.acceleration_at(c_.chest());
    }
    const auto rate = [](int of) {
      return unless_under(least_pull,
                          of * fall_rate_per_quarter * normal_gravity / parts_per_gravity);
    };
    const Point pull{rate(sum.x), rate(sum.y)};
    if (pull == Point{}) return;
    if (!footing_ && c_.buttons == 0 && is_pressed_by(pull)) {
      c_.velocity = {};
      c_.carried = 0;
      return;
    }
    // Without some drag it would swing to and fro for ever.
    if (!footing_) c_.carried = towards(c_.carried, 0, std::abs(c_.carried) / 16 + 1);
    c_.carried += pull.x * (footing_ || c_.stance == Stance::swim ? slipping_ticks : 1);
    if (footing_ && pull.y + weight() >= 0) return;
    c_.velocity.y += pull.y + (footing_ ? weight() : 0);
    footing_.reset();
  }

  // Whether a pull holds it against a wall or a ceiling, harder than it weighs.
  bool is_pressed_by(Point pull) const {
    return (std::abs(pull.x) > weight() &&
            ground_.any_firm_in(column_ahead(c_.feet(), pull.x > 0 ? 1 : -1))) ||
           (-pull.y > weight() && ground_.any_firm_in(row_over(c_.feet())));
  }

  void travel() {
    for (int* speed : {&c_.velocity.x, &c_.velocity.y, &c_.carried})
      *speed = std::clamp(*speed, -max_character_speed, max_character_speed);
    const bool is_stopped = !slide_across(c_, ground_, c_.velocity.x + c_.carried);
    if (is_stopped) c_.velocity.x = c_.carried = 0;
    if (footing_) keep_to_ground(c_, ground_, sinking_cells_);
    const int falling = c_.velocity.y;
    if (!slide_down(c_, ground_, falling)) c_.velocity.y = -rebound_from(falling);
    force_through_powder(c_, ground_, is_stopped);
  }

  // `velocity` is what it had before it ran into anything.
  void enter_any_portal(Point velocity) {
    const std::optional<Point> portal =
        velocity == c_.velocity ? contacts_.portal : ground_.contacts_at(c_.feet()).portal;
    const std::optional<Point> exit = portal ? ground_.exit_of(*portal, velocity) : std::nullopt;
    if (!exit) return;
    c_.at = in_parts(*exit);
    c_.velocity = velocity;
  }

  // Rubber throws it back, and higher each time while the player holds the jump.
  int rebound_from(int falling) {
    const auto under = falling >= least_bouncing_speed ? footing_of(c_, ground_) : std::nullopt;
    if (!under || ground_.spec(*under).behaviour != Behaviour::spring) return 0;
    c_.jet = full_jet;
    c_.jump_wanted = 0;
    return std::min(falling * (c_.holds(go_up) ? 5 : 3) / 4, top_falling_speed);
  }

  void suffer() {
    c_.breath = std::clamp(c_.breath + (contacts_.has_air ? 8 : -1), 0, full_breath);
    if (c_.sore > 0)
      --c_.sore;
    else
      c_.health = std::min(c_.health + 1, full_health);
    hurt(c_, contacts_.harm + int{c_.breath == 0}, around_.climate);
  }

  Character& c_;
  const Environment& around_;
  Ground ground_;
  Contacts contacts_;
  std::optional<Point> footing_;  // a cell that it stands on
  int sinking_cells_ = 0;         // how far that goes down in a tick
};

}  // namespace

void set_buttons(Character& character, Buttons buttons) {
  if ((buttons & ~character.buttons & go_up) != 0) character.jump_wanted = grace_ticks;
  character.buttons = buttons;
  character.is_still = false;
}

void bring_back(Character& character, const Environment& environment) {
  const Ground ground(environment.world);
  // Within a pull it would be caught again at once.
  std::vector<Rect> pulls;
  for (const Attractor& each : environment.attractors) {
    if (each.pull->strength > 0 && each.pull->acts_on(environment.world.rules().named().body))
      pulls.push_back(each.area());
  }
  const std::optional<Point> place =
      environment.keeps_homes || (environment.climate.harmless && pulls.empty())
          ? ground.free_place_near(character.home)
          : ground.safe_place_near(character.home, pulls);
  character = {.player = character.player,
               .colour = character.colour,
               .home = character.home,
               .at = in_parts(place.value_or(character.home)),
               .buttons = character.buttons,
               .stance = place ? Stance::fall : Stance::out,
               .reached = character.reached};
}

void hurt(Character& character, int harm, const Climate& climate) {
  if (harm <= 0 || climate.harmless) return;
  character.health = std::max(character.health - harm, 0);
  character.sore = character.health > 0 ? ticks_until_healing : ticks_out;
  if (character.health == 0) character.stance = Stance::out;
}

Contacts move_character(Character& character, const Environment& environment) {
  if (character.stance != Stance::out) return Mover(character, environment).run();
  if (character.sore > 0)
    --character.sore;
  else
    bring_back(character, environment);
  return {};
}

}  // namespace sandlot
