// All that commands act on, and the code that applies them and steps.
//
// The server, a client's confirmed world and its prediction are each a Simulation, so all three run
// the very same code. A tick is its commands, in order, and then advance().
#pragma once

#include <functional>

#include <set>
#include "common/characters/movement.hpp"
#include "common/engine/fences.hpp"
#include "common/engine/held_brushes.hpp"
#include "common/engine/parts.hpp"
#include "common/passes/stepper.hpp"
#include "common/state/cells.hpp"

namespace sandlot {

// Which tick runs next, and whether the world will step in it. A part of a simulation's state.
struct TickState {
  Tick tick = 0;  // counts on through a pause, which the world's own tick does not
  bool paused = false;
  bool steps_once = false;

  void copy_from(const TickState& source) { *this = source; }
  bool asleep() const { return !steps_once; }
};

// The one list of the parts of the state. parts.hpp says what a part must offer.
using SimulationState = PartList<Cells, Air, Flow, Pieces, Joints, Climate, Signs, Characters,
                                 Course, TickState, HeldBrushes, Fences>;

class Simulation {
 public:
  explicit Simulation(World world, StepperKind kind = StepperKind::fast);

  template <class Part>
  Part& part() {
    return state_.get<Part>();
  }
  Cells& cells() { return state_.get<Cells>(); }
  World& world() { return cells().world(); }
  const World& world() const { return state_.get<Cells>().world(); }
  const Air& air() const { return state_.get<Air>(); }
  const Flow& flow() const { return state_.get<Flow>(); }
  const Pieces& pieces() const { return state_.get<Pieces>(); }
  const Joints& joints() const { return state_.get<Joints>(); }
  const Climate& climate() const { return state_.get<Climate>(); }
  Pull pull() const { return {climate().gravity, rules().tuning().top_piece_speed}; }
  Signs& signs() { return state_.get<Signs>(); }
  const Signs& signs() const { return state_.get<Signs>(); }
  const Characters& characters() const { return state_.get<Characters>(); }
  const Course& course() const { return state_.get<Course>(); }
  // What its characters move in.
  Environment environment() const {
    return {world(),
            air(),
            flow(),
            pieces(),
            climate(),
            attractors_in(world()),
            course().permits(&CoursePlan::jet),
            course().run.has_value()};
  }
  Fences& fences() { return state_.get<Fences>(); }
  const Fences& fences() const { return state_.get<Fences>(); }
  const Ruleset& rules() const { return world().rules(); }
  // The tick that runs next.
  Tick tick() const { return ticks().tick; }
  bool paused() const { return ticks().paused || course().holds_the_world(); }
  bool steps_once() const { return ticks().steps_once; }
  const std::vector<HeldBrush>& held_brushes() const { return state_.get<HeldBrushes>().all(); }
  // Null if the player's brush is not down.
  const HeldBrush* held_brush_of(PlayerId player) const {
    return state_.get<HeldBrushes>().of(player);
  }

  // The blasts of the last step.
  std::span<const Detonation> detonations() const { return stepper_.detonations(); }

  // The players for whom a Lift would change something: who hold a brush, a piece or a button,
  // or are fenced.
  std::set<PlayerId> active_players() const;
  // Whether ticks would change nothing but their number.
  bool resting() const {
    return state_.asleep(paused()) &&
           (paused() ? !course().is_in(RunPhase::countdown) : stepper_.idle());
  }
  // Of every physical part. While all but the cells are blank, it is the cells' own.
  Checksum checksum() { return state_.checksum(); }

  // What the command paints is noted in `record`, if there is one.
  void apply(PlayerId player, const Command& command, PaintRecord* record = nullptr);
  // Pours from each held brush, steps unless paused, and goes on to the next tick. `record_for` is
  // called before each player's brush pours, and says where to note that. Reactions are noted in
  // `mixtures`.
  void advance(const std::function<PaintRecord*(PlayerId)>& record_for = {},
               Mixtures* mixtures = nullptr);
  // What a brush does in one tick.
  void paint_line(Canvas canvas, Brush brush, Point from, Point to);
  // Makes every physical part blank, but for the climate.
  void clear();
  void set_climate(const Climate& climate);
  // Goes under the map's rules, as a ChangeRules or a ChangePack does.
  void change_rules(const MaterialMap& map);
  // Goes on to `tick` at once. Only where the ticks until then are known to change nothing.
  void skip_to(Tick tick);

  // Becomes the same as `source`, at the cost of what either has changed since they last were. The
  // two must have started blank under the same rules, and nothing else may copy from either.
  void copy_from(Simulation& source);
  // The same in two halves, for two that are in different threads. Either may write, once it has
  // read all that the other wrote. It costs what the writer has changed since then, and uses up its
  // dirty cells.
  void write_mirror(MirrorWriter& out);
  void read_mirror(MirrorReader& in);
  // The next step starts with no caches, so changes until then need not have woken their cells.
  void forget_steps() { has_missed_steps_ = true; }
  void release_grips() { state_.get<Pieces>().grips().clear(); }
  // Sets the parts that are not physical, as a frame or a checkpoint's header gives them.
  void resume_at(TickState ticks, Tick world_tick, const std::vector<HeldBrush>& held_brushes);
  // The physical parts other than the cells, as bytes. There are none while those are blank.
  Bytes save_parts() const { return state_.save(); }
  // Single parts, for whoever does not step the whole world. Their bytes can be joined.
  template <class... Parts>
  Bytes save_these() const {
    return SimulationState::save_only(state_.get<Parts>()...);
  }
  // Takes what any of those gave. Returns what is wrong with it, if anything.
  [[nodiscard]] std::string load_parts(ByteView saved);

  // The shortest command that does the same as `command` would now.
  Command abbreviated(PlayerId player, const Command& command) const;
  // A Drag as the Stroke that it stands for, or as a Lift if no brush is down. Any other command as
  // it is.
  Command spelt_out(PlayerId player, const Command& command) const;

 private:
  TickState& ticks() { return state_.get<TickState>(); }
  const TickState& ticks() const { return state_.get<TickState>(); }

  void fit_parts_to_rules();
  void notice_climate();
  void step(Mixtures* mixtures);

  SimulationState state_;
  Stepper stepper_;
  Climate last_climate_;           // of the last step
  bool has_missed_steps_ = false;  // so the stepper's caches are stale
};

}  // namespace sandlot
