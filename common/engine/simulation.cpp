#include "common/engine/simulation.hpp"

namespace sandlot {

namespace {

SimulationState state_around(World world) {
  Air air(world.size());
  Pieces pieces(world.size());
  return SimulationState(Cells(std::move(world)), std::move(air), std::move(pieces), {}, {}, {}, {},
                         {});
}

}  // namespace

Simulation::Simulation(World world, StepperKind kind)
    : state_(state_around(std::move(world))), stepper_(this->world(), kind) {}

void Simulation::apply(PlayerId player, const Command& command, PaintRecord* record) {
  const Brush* brush = brush_of(command);
  if (brush != nullptr && !rules().has(brush->material)) return;
  if (is_one_of<Replaced>(command)) return;
  if (const auto* fence = std::get_if<Fence>(&command))
    return fences().put_up(player, *fence, world().layout());
  only_lifts(command) ? fences().take_down(player) : state_.get<Air>().release();
  const Canvas canvas(world(), record, fences().of(player));
  if (const auto* stroke = std::get_if<Stroke>(&command)) {
    paint_line(canvas, stroke->brush, stroke->from, stroke->to);
    state_.get<HeldBrushes>().hold({player, stroke->brush, stroke->to});
  } else if (is_one_of<Drag>(command)) {
    apply(player, spelt_out(player, command), record);
  } else if (only_lifts(command) || is_one_of<Undo, Redo, Retract>(command)) {
    state_.get<HeldBrushes>().lift(player);
    state_.get<Pieces>().release_grip(player);
  } else if (is_one_of<Clear>(command)) {
    const Climate kept = climate();
    state_.clear();
    state_.get<Climate>() = kept;
  } else if (const auto* pause = std::get_if<Pause>(&command)) {
    ticks().paused = pause->paused;
  } else if (is_one_of<SingleStep>(command)) {
    ticks().paused = ticks().steps_once = true;
  } else if (const auto* shape = std::get_if<Shape>(&command)) {
    paint(canvas, *shape, tick());
  } else if (const auto* stirring = std::get_if<Stir>(&command)) {
    stir(canvas, *stirring);
  } else if (const auto* blowing = std::get_if<Blow>(&command)) {
    if (rules().has_air()) blow(canvas, state_.get<Air>(), *blowing);
  } else if (const auto* setting = std::get_if<ChangeClimate>(&command)) {
    if (rules().has_air()) state_.get<Climate>() = setting->climate;
    notice_climate();
  } else if (const auto* handling = std::get_if<Handle>(&command)) {
    handle(canvas, state_.get<Pieces>(), player, *handling);
  } else if (const auto* steer = std::get_if<Steer>(&command)) {
    Pieces& pieces = state_.get<Pieces>();
    for (const Correction& correction : steer->corrections)
      correct(pieces, correction, climate().gravity);
    for (const Knock& knock : steer->knocks) crack(world(), pieces, knock);
  } else if (const auto* paste = std::get_if<Paste>(&command)) {
    paste_into(canvas, *paste);
  } else if (const auto* patch = std::get_if<Patch>(&command)) {
    // A bad one changes nothing, and the next checksum shows it.
    (void)apply_delta(world(), patch->delta);
  } else if (const auto* pressing = std::get_if<Press>(&command)) {
    press(world(), *pressing);
  } else if (const auto* put = std::get_if<PutSign>(&command)) {
    const Layout& layout = world().layout();
    if (rules().has_air() && layout.contains(put->sign.at) &&
        canvas.allows(layout.index(put->sign.at)))
      signs().put(put->sign);
  } else if (const std::optional<MaterialMap> map = change_of_rules(rules(), command)) {
    change_rules(*map);
  }
}

void Simulation::paint_line(Canvas canvas, Brush brush, Point from, Point to) const {
  if (!rules().has(brush.material)) return;
  // In a pause nothing would fall to fill the gaps in a sprinkle.
  paint(canvas, brush, from, to, tick(), paused() ? Coverage::full : Coverage::sprinkled);
}

void Simulation::change_rules(const MaterialMap& map) {
  state_.get<HeldBrushes>().translate(map);
  world().change_rules(map);
  stepper_ = Stepper(world(), stepper_.kind());
  // As after loading, since the cells under them may have become anything.
  (void)load_parts(save_parts());
}

void Simulation::fit_parts_to_rules() {
  if (!rules().has_pieces()) state_.get<Pieces>().clear();
  if (rules().has_air()) return;
  state_.get<Air>().clear();
  state_.get<Climate>().clear();
  signs().clear();
}

// What a new climate will move may be asleep, since nothing near it has changed.
void Simulation::notice_climate() {
  if (climate().wind != 0) state_.get<Air>().lively().fill();
  if (std::exchange(last_gravity_, climate().gravity) != climate().gravity) world().wake_all();
}

void Simulation::advance(const std::function<PaintRecord*(PlayerId)>& record_for,
                         Mixtures* mixtures) {
  for (const HeldBrush& held : held_brushes()) {
    PaintRecord* record = record_for ? record_for(held.player) : nullptr;
    paint_line({world(), record, fences().of(held.player)}, held.brush, held.at, held.at);
  }
  if (std::exchange(ticks().steps_once, false) || !paused()) {
    notice_climate();
    std::vector<Rect> fenced;
    for (const Grip& grip : pieces().grips()) {
      if (const ClosedCells* closed = fences().of(grip.player))
        fenced.insert(fenced.end(), closed->fence().closed.begin(), closed->fence().closed.end());
    }
    stepper_.step({world(), state_.get<Air>(), state_.get<Pieces>(), climate(), fenced}, mixtures);
  }
  fences().end_tick();
  ++ticks().tick;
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

void Simulation::copy_weather_from(const Simulation& source) {
  state_.get<Air>().copy_from(source.air());
  state_.get<Climate>() = {source.climate().wind, source.climate().gravity, false};
}

std::string Simulation::load_parts(ByteView saved) {
  std::string error = state_.load(saved);
  fit_parts_to_rules();
  notice_climate();
  return error;
}

std::set<PlayerId> Simulation::active_players() const {
  std::set<PlayerId> players;
  for (const HeldBrush& held : held_brushes()) players.insert(held.player);
  for (const Grip& grip : pieces().grips()) players.insert(grip.player);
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
