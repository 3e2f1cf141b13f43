#include "common/sync/stage.hpp"

#include <algorithm>

#include "common/brush/clip.hpp"

namespace sandlot {
namespace {

template <class Hands>
auto place_of(Hands& hands, PlayerId player) {
  return std::lower_bound(hands.begin(), hands.end(), player,
                          [](const Hand& hand, PlayerId id) { return hand.player < id; });
}

}  // namespace

Stage::Stage(World world, StepperKind kind)
    : world_(std::move(world)), stepper_(world_.layout(), kind) {}

const Hand* Stage::hand_of(PlayerId player) const {
  const auto hand = place_of(hands_, player);
  return hand != hands_.end() && hand->player == player ? &*hand : nullptr;
}

void Stage::apply(PlayerId player, const Command& command) {
  const Brush* brush = brush_of(command);
  if (brush != nullptr && id_of(brush->material) >= material_count) return;
  if (const auto* stroke = std::get_if<Stroke>(&command)) {
    draw(player, *stroke);
  } else if (std::holds_alternative<Drag>(command)) {
    apply(player, spelt_out(player, command));
  } else if (only_lifts(command) || is_one_of<Undo, Redo, Retract>(command)) {
    if (hand_of(player) != nullptr) hands_.erase(place_of(hands_, player));
  } else if (std::holds_alternative<Clear>(command)) {
    world_.clear();
  } else if (const auto* pause = std::get_if<Pause>(&command)) {
    paused_ = pause->paused;
  } else if (std::holds_alternative<SingleStep>(command)) {
    paused_ = true;
    step_once_ = true;
  } else if (const auto* shape = std::get_if<Shape>(&command)) {
    paint(world_, *shape, tick_);
  } else if (const auto* paste = std::get_if<Paste>(&command)) {
    paste_into(world_, *paste);
  } else if (const auto* patch = std::get_if<Patch>(&command)) {
    // A bad one changes nothing, and the next checksum shows it.
    (void)apply_delta(world_, patch->delta);
  }
}

void Stage::draw(PlayerId player, const Stroke& stroke) {
  paint_line(stroke.brush, stroke.from, stroke.to);
  auto hand = place_of(hands_, player);
  if (hand_of(player) == nullptr) hand = hands_.emplace(hand);
  *hand = {player, stroke.brush, stroke.to};
}

void Stage::paint_line(Brush brush, Point from, Point to) {
  if (id_of(brush.material) >= material_count) return;
  // In a pause nothing would fall to fill the gaps in a sprinkle.
  paint(world_, brush, from, to, tick_, paused_ ? Coverage::full : Coverage::sprinkled);
}

void Stage::advance(const std::function<void(PlayerId)>& before_pouring) {
  for (const Hand& hand : hands_) {
    if (before_pouring) before_pouring(hand.player);
    paint_line(hand.brush, hand.at, hand.at);
  }
  if (std::exchange(step_once_, false) || !paused_) stepper_.step(world_);
  ++tick_;
}

void Stage::skip_to(Tick tick) {
  if (!paused_) world_.set_tick(world_.tick() + tick - tick_);
  tick_ = tick;
}

void Stage::restore(Tick tick, Tick world_tick, bool paused, const std::vector<Hand>& hands) {
  tick_ = tick;
  world_.set_tick(world_tick);
  paused_ = paused;
  step_once_ = false;
  hands_ = hands;
}

Command Stage::abbreviated(PlayerId player, const Command& command) const {
  const auto* stroke = std::get_if<Stroke>(&command);
  const Hand* hand = hand_of(player);
  if (stroke != nullptr && hand != nullptr && hand->brush == stroke->brush &&
      hand->at == stroke->from) {
    return Drag{stroke->to - stroke->from};
  }
  return command;
}

Command Stage::spelt_out(PlayerId player, const Command& command) const {
  const auto* drag = std::get_if<Drag>(&command);
  if (drag == nullptr) return command;
  const Hand* hand = hand_of(player);
  if (hand == nullptr) return Lift{};
  return Stroke{hand->brush, hand->at, within_margin(hand->at + drag->by)};
}

}  // namespace sandlot
