#include "common/engine/simulation.hpp"

#include "common/characters/step.hpp"
#include "common/engine/run_rules.hpp"
#include "common/engine/runs.hpp"

namespace sandlot {

namespace {

SimulationState state_around(World world) {
  Air air(world.size());
  Flow flow(world.size());
  Pieces pieces(world.size());
  return SimulationState(Cells(std::move(world)), std::move(air), std::move(flow),
                         std::move(pieces), {}, {}, {}, {}, {}, {}, {}, {});
}

}  // namespace

Simulation::Simulation(World world, StepperKind kind)
    : state_(state_around(std::move(world))), stepper_(this->world(), kind) {}

void Simulation::apply(PlayerId player, const Command& command, PaintRecord* record) {
  const Brush* brush = brush_of(command);
  if (brush != nullptr && !rules().has(brush->material)) return;
  only_lifts(command) ? fences().take_down(player) : state_.get<Air>().release();
  if (ends_hold(command)) {
    state_.get<HeldBrushes>().lift(player);
    state_.get<Pieces>().release_grip(player);
  }
  if (!traits_of(command).need.is_met_by(rules().features())) return;
  if (!objection_in_run(course(), rules(), command).empty()) return;
  if (course().is_in(RunPhase::ready) && opens_a_run(command) && Stepper::has_seldom_passes) {
    open_run(*this, player);
    if (!objection_in_run(course(), rules(), command).empty()) return;
  }
  const Target target{player,
                      tick(),
                      {world(), record, fences().of(player)},
                      state_.get<Air>(),
                      state_.get<Pieces>(),
                      state_.get<Joints>(),
                      *this};
  std::visit([&](const auto& kind) { kind.apply(target); }, command);
  cut_dangling_joints(traits_of(command).undo != UndoStep::none ? target.canvas : world(),
                      target.joints);
}

void Simulation::clear() {
  const Climate kept = climate();
  state_.clear();
  state_.get<Climate>() = kept;
}

void Simulation::set_climate(const Climate& climate) {
  state_.get<Climate>() = climate;
  fit_parts_to_rules();
  notice_climate();
}

void Simulation::paint_line(Canvas canvas, Brush brush, Point from, Point to) {
  if (!rules().has(brush.material)) return;
  if (auto& run = state_.get<Course>().run) {
    const size_t ink = course().ink_named(rules().spec(brush.material).name);
    if (ink < course().plan.inks.size())
      paint(canvas.with_ink(run->ink_left[ink]), brush, from, to, tick());
    return;
  }
  // In a pause nothing would fall to fill the gaps in a sprinkle.
  paint(canvas, brush, from, to, tick(), paused() ? Coverage::full : Coverage::sprinkled);
  if (brush.tool() == Tool::erase) erase_joints(canvas, state_.get<Joints>(), brush, from, to);
  cut_dangling_joints(canvas, state_.get<Joints>());
}

void Simulation::change_rules(const MaterialMap& map) {
  state_.get<HeldBrushes>().translate(map);
  for (Character& character : state_.get<Characters>().all())
    character.load = map.ours(character.load);
  world().change_rules(map);
  stepper_ = Stepper(world(), stepper_.kind());
  // As after loading, since the cells under them may have become anything.
  (void)load_parts(save_parts());
}

void Simulation::fit_parts_to_rules() {
  const Features& features = rules().features();
  if (!features.pieces) state_.get<Pieces>().clear();
  if (!features.joints) state_.get<Joints>().clear();
  if (!features.air) state_.get<Air>().clear();
  if (!features.currents) state_.get<Flow>().clear();
  state_.get<Climate>() = climate().under(features);
  if (!features.signs) signs().clear();
  if (!features.characters) {
    state_.get<Characters>().clear();
    state_.get<Course>().clear();
  }
}

// What a new climate will move may be asleep, since nothing near it has changed.
void Simulation::notice_climate() {
  if (climate().wind != 0) state_.get<Air>().lively().fill();
  const Climate last = std::exchange(last_climate_, climate());
  const bool switched = last.switches() != climate().switches();
  if (last.gravity != climate().gravity || (switched && rules().features().support))
    world().waking().wake_all(world().layout());
}

void Simulation::advance(const std::function<PaintRecord*(PlayerId)>& record_for,
                         Mixtures* mixtures) {
  for (const HeldBrush& held : held_brushes()) {
    PaintRecord* record = record_for ? record_for(held.player) : nullptr;
    paint_line({world(), record, fences().of(held.player)}, held.brush, held.at, held.at);
  }
  if (std::exchange(ticks().steps_once, false) || !paused()) step(mixtures);
  if (course().run && Stepper::has_seldom_passes) judge_run(*this);
  fences().end_tick();
  ++ticks().tick;
}

void Simulation::step(Mixtures* mixtures) {
  if (std::exchange(has_missed_steps_, false)) stepper_ = Stepper(world(), stepper_.kind());
  notice_climate();
  std::vector<Rect> fenced;
  for (const Grip& grip : pieces().grips()) {
    if (const ClosedCells* closed = fences().of(grip.player))
      fenced.insert(fenced.end(), closed->rects().begin(), closed->rects().end());
  }
  stepper_.step({world(), state_.get<Air>(), state_.get<Flow>(), state_.get<Pieces>(),
                 state_.get<Joints>(), climate(), fenced},
                mixtures);
  if (rules().features().characters && Stepper::has_seldom_passes &&
      (!characters().all().empty() || world().count(rules().named().body) > 0))
    step_characters(state_.get<Characters>(), world(), environment(), detonations());
}

void Simulation::skip_to(Tick tick) {
  if (tick != this->tick()) stepper_.note_skip();
  if (!paused()) world().set_tick(world().tick() + tick - this->tick());
  ticks().tick = tick;
}

void Simulation::resume_at(TickState ticks, Tick world_tick,
                           const std::vector<HeldBrush>& held_brushes) {
  this->ticks() = ticks;
  world().set_tick(world_tick);
  state_.get<HeldBrushes>().assign(held_brushes);
}

void Simulation::copy_from(Simulation& source) {
  state_.copy_from(source.state_);
  if (!has_missed_steps_) return;
  // With no caches to bring up to date, the cells that were copied need not wake.
  world().waking().sleep();
  world().waking().wake_like(source.world().waking());
  last_climate_ = source.last_climate_;
}

void Simulation::write_mirror(MirrorWriter& out) {
  state_.mirror(out);
  out.copy(last_climate_);
}

void Simulation::read_mirror(MirrorReader& in) {
  state_.mirror(in);
  in.copy(last_climate_);
  forget_steps();
}

std::string Simulation::load_parts(ByteView saved) {
  std::string error = state_.load(saved);
  fit_parts_to_rules();
  std::erase_if(state_.get<Joints>().all(), [&](const Joint& joint) {
    return !world().layout().contains(joint.ends[0]) || !world().layout().contains(joint.ends[1]);
  });
  notice_climate();
  return error;
}

std::set<PlayerId> Simulation::active_players() const {
  std::set<PlayerId> players;
  for (const HeldBrush& held : held_brushes()) players.insert(held.player);
  for (const Grip& grip : pieces().grips()) players.insert(grip.player);
  for (const Character& character : characters().all()) {
    if (character.buttons != 0) players.insert(character.player);
  }
  for (const auto& [player, closed] : fences().standing()) players.insert(player);
  return players;
}

Command Simulation::abbreviated(PlayerId player, const Command& command) const {
  const auto* stroke = std::get_if<Stroke>(&command);
  const HeldBrush* held = held_brush_of(player);
  if (stroke != nullptr && held != nullptr && held->brush == stroke->brush &&
      held->at == stroke->from) {
    return Drag{stroke->to - stroke->from};
  }
  return command;
}

Command Simulation::spelt_out(PlayerId player, const Command& command) const {
  const auto* drag = std::get_if<Drag>(&command);
  if (drag == nullptr) return command;
  const HeldBrush* held = held_brush_of(player);
  if (held == nullptr) return Lift{};
  return Stroke{held->brush, held->at, within_margin(held->at + drag->by)};
}

}  // namespace sandlot
