#include "common/sync/cast.hpp"

namespace sandlot {
namespace {

constexpr Tick max_own_lead_ticks = 120;
constexpr Tick max_others_lead_ticks = 15;
constexpr Tick longest_silence_ticks = ticks_per_second;
// One that is further out than this has come back or gone through a portal, and is not glided.
constexpr int furthest_glide_cells = 32;

Environment frozen(const Simulation& simulation) {
  Environment environment = simulation.environment();
  environment.is_frozen = true;
  return environment;
}

// Runs an actor on to a tick, with the Moves among `inputs` that are for its own tick or later.
Actor run_on(Actor actor, const Simulation& simulation, const Environment& environment, Tick until,
             const std::deque<PendingInput>& inputs = {}) {
  const bool opens_run =
      simulation.course().is_in(RunPhase::ready) && simulation.characters().all().size() == 1;
  bool moves = !simulation.paused();
  const auto run_to = [&](Tick tick) {
    actor.tick = std::max(actor.tick, tick - max_own_lead_ticks);
    for (; actor.tick < tick; ++actor.tick) {
      if (moves) move_character(actor.character, environment);
    }
  };
  const Tick from = actor.tick;
  for (const Input& input : inputs) {
    const auto* move = std::get_if<Move>(&input.command);
    if (move == nullptr || input.tick < from || input.tick > until) continue;
    run_to(input.tick);
    set_buttons(actor.character, move->buttons);
    moves = moves || (opens_run && move->buttons != 0);
  }
  run_to(until);
  return actor;
}

Point faded(Point lag) { return {lag.x * 3 / 4, lag.y * 3 / 4}; }

// Gives `actor` what is left of the lag of `foreseen`, and the gap between the two. Returns that
// gap in cells, or 0 if it is not glided.
int glide(Actor& actor, const Actor& foreseen) {
  const Point gap = foreseen.character.at - actor.character.at;
  const int cells = std::max(std::abs(gap.x), std::abs(gap.y)) / parts_per_cell;
  // A rider must stay on its piece as that is shown.
  const bool glides = cells <= furthest_glide_cells && !actor.character.rides;
  actor.lag = faded(foreseen.lag + (glides ? gap : Point{}));
  return glides ? cells : 0;
}

}  // namespace

const Actor* Cast::of(PlayerId player) const {
  const auto found = std::find_if(actors_.begin(), actors_.end(), [&](const Actor& actor) {
    return actor.character.player == player;
  });
  return found != actors_.end() ? &*found : nullptr;
}

Actor Cast::own_actor(Client& client, const Character& shown) {
  const Simulation& simulation = client.shown();
  const std::deque<PendingInput>& inputs = client.outbox().pending();
  Tick from = simulation.tick();
  Tick present = std::max(client.clock().input_tick(), client.shown_tick());
  bool is_placed_anew = false;
  for (const Input& input : inputs) {
    // The world that is shown has these already, even if they are for a later tick.
    if (is<Spawn>(input.command) || is<Restart>(input.command)) {
      from = std::max(from, input.tick);
      is_placed_anew = true;
    }
    if (is<Move>(input.command) && input.tick == present) ++present;
  }
  const Environment environment = frozen(simulation);
  Actor actor = run_on({shown, from}, simulation, environment, present, inputs);
  const Actor* last = of(shown.player);
  if (last == nullptr || is_placed_anew) return actor;
  if (const int cells = glide(actor, run_on(*last, simulation, environment, present, inputs));
      cells > 1) {
    ++corrections_.count;
    corrections_.furthest_cells = std::max(corrections_.furthest_cells, cells);
  }
  return actor;
}

Actor Cast::other_actor(Client& client, const Environment& environment, const Character& confirmed,
                        Tick until) const {
  const Simulation& room = client.confirmed().simulation();
  const Character* shown = client.shown().characters().of(confirmed.player);
  Actor actor = confirmed.rides && shown != nullptr
                    ? Actor{*shown, until}
                    : run_on({confirmed, room.tick()}, room, environment, until);
  if (const Actor* last = of(confirmed.player))
    glide(actor, run_on(*last, room, environment, until));
  actor.heard_at = room.tick();
  return actor;
}

void Cast::update(Client& client) {
  const PlayerId me = client.welcome().player;
  std::vector<Actor> actors;
  const Simulation& room = client.confirmed().simulation();
  const Tick until =
      std::clamp(client.clock().playback_tick(), room.tick(), room.tick() + max_others_lead_ticks);
  const Environment environment = frozen(room);
  for (const Character& character : room.characters().all()) {
    if (character.player != me)
      actors.push_back(other_actor(client, environment, character, until));
  }
  // A frame of cells that is not the last has only some of them.
  const bool may_lack_some =
      client.feed() == Feed::cells && !client.confirmed().last_frame().resting;
  for (const Actor& last : actors_) {
    const PlayerId player = last.character.player;
    if (!may_lack_some || player == me || room.characters().of(player) != nullptr ||
        std::abs(room.tick() - last.heard_at) > longest_silence_ticks)
      continue;
    actors.emplace_back(run_on(last, room, environment, until)).lag = faded(last.lag);
  }
  if (const Character* own = client.shown().characters().of(me))
    actors.push_back(own_actor(client, *own));
  actors_ = std::move(actors);
}

}  // namespace sandlot
