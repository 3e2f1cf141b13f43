#include "common/render/scenery/scenery.hpp"

namespace sandlot {
namespace {

// What is out of view is drawn once in so many updates.
constexpr int scenery_bands = 16;
// Haze goes on moving for so long after the last change to a cell, and is then left as it is, so
// that the page can rest. In a pause that is just long enough for a flame that was rubbed out to
// go.
constexpr int lingering_ticks = 15 * ticks_per_second;
constexpr int lingering_ticks_in_a_pause = 70;
constexpr int max_haze_steps_per_frame = 3;
constexpr int lantern_reach_cells = 72;

}  // namespace

Scenery::Scenery(Size cells)
    : size_(cells),
      survey_(nodes_of(cells)),
      light_(nodes_of(cells)),
      overlays_(nodes_of(cells)),
      stale_nodes_(nodes_of(cells)),
      stale_blocks_(nodes_of(cells)),
      due_(nodes_of(cells)),
      picture_(static_cast<size_t>(cells.width) * cells.height) {}

void Scenery::mark_all_stale() {
  stale_nodes_.add(Rect{0, 0, overlays_.size().width, overlays_.size().height});
  stale_blocks_.add(stale_nodes_);
}

void Scenery::clear_haze() {
  if (std::exchange(haze_, nullptr)) mark_all_stale();
}

bool Scenery::is_moving() const {
  const int lingering = is_paused_ ? lingering_ticks_in_a_pause : lingering_ticks;
  return light_is_stale_ || !light_.is_finished() || stale_nodes_.any() || stale_blocks_.any() ||
         (haze_ && haze_->any() && quiet_ticks_ < lingering);
}

Rect Scenery::update(const Layer& layer, const Weather& weather, const Framing& framing) {
  if (layer.touched.any()) {
    survey_.note(layer.touched);
    stale_blocks_.add(layer.touched);
    light_is_stale_ = true;
    quiet_ticks_ = 0;
  }
  if (!weather.erasers.empty()) quiet_ticks_ = 0;
  Framing now = framing;
  if (hour_ != weather.climate.hour) {
    hour_ = weather.climate.hour;
    sky_ = paint_sky(size_, weather.climate.hour);
    light_is_stale_ = now.is_alone = true;
    mark_all_stale();
  }
  if (std::exchange(is_paused_, now.is_paused) && !is_paused_) quiet_ticks_ = 0;
  if (now.has_haze) advance_haze(layer, weather, now);
  advance_light(layer, now);
  place_glares(now);

  const Size nodes = overlays_.size();
  const Rect view = now.view.value_or(Rect{0, 0, size_.width, size_.height}).within(size_);
  const Rect in_view = Rect{view.left / block_side, view.top / block_side, view.right / block_side,
                            view.bottom / block_side}
                           .grown(3);
  band_ = (band_ + 1) % scenery_bands;
  const Rect band{0, nodes.height * band_ / scenery_bands, nodes.width,
                  nodes.height * (band_ + 1) / scenery_bands};
  take_stale_nodes(in_view, now.is_alone ? 0 : now.most_nodes);
  stale_nodes_.move_to(due_, band);
  due_.for_each([&](Point node) {
    const Overlay overlay = overlay_at(node);
    // The noise in haze moves, even where its density does not.
    if (std::exchange(overlays_[node], overlay) == overlay && !overlay.is_hazy()) due_.remove(node);
  });
  due_.grow_backwards();
  stale_blocks_.add(due_);
  due_.clear();

  for (const Rect area : {in_view, band}) stale_blocks_.move_to(due_, area);
  compose({layer, sky_, overlays_, haze_ != nullptr, haze_ ? haze_->smoke_drift() : Point{},
           haze_ ? haze_->flame_drift() : Point{}},
          due_, picture_);
  if (haze_) haze_->sparks().draw(layer, due_, picture_);
  const Rect drawn = cells_in(due_.bounds()).within(size_);
  due_.clear();
  return drawn;
}

// Rows take turns if there are more than `most`.
void Scenery::take_stale_nodes(Rect view, int most) {
  view = view.within(overlays_.size());
  int taken = 0;
  int rows = 0;
  for (; rows < view.height() && (most == 0 || taken < most); ++rows) {
    next_row_ = next_row_ + 1 < view.bottom ? std::max(next_row_ + 1, view.top) : view.top;
    taken += stale_nodes_.move_to(due_, {view.left, next_row_, view.right, next_row_ + 1});
  }
  is_behind_ = rows < view.height();
}

void Scenery::advance_haze(const Layer& layer, const Weather& weather, const Framing& framing) {
  if (!haze_) {
    if (!weather.has_gas) return;
    haze_ = std::make_unique<Haze>(overlays_.size());
    haze_ticks_ = max_haze_steps_per_frame * Haze::ticks_per_step;
    mark_all_stale();
  }
  for (const Fireball& fireball : weather.fireballs) haze_->set_off(fireball);
  const int lingering = is_paused_ ? lingering_ticks_in_a_pause : lingering_ticks;
  if (quiet_ticks_ >= lingering || (!weather.has_gas && !haze_->any())) return;
  quiet_ticks_ += framing.ticks;
  haze_ticks_ += framing.ticks;
  const int steps = haze_ticks_ / Haze::ticks_per_step;
  if (!framing.is_alone && (is_behind_ || steps < (framing.most_nodes > 0 ? 2 : 1))) return;
  haze_ticks_ %= Haze::ticks_per_step;
  survey_.refresh(layer);
  const int most = framing.is_alone ? steps : framing.most_nodes > 0 ? 2 : max_haze_steps_per_frame;
  haze_->advance(survey_, weather, std::min(steps, most), is_paused_, stale_nodes_, stale_blocks_);
}

void Scenery::advance_light(const Layer& layer, const Framing& framing) {
  // Only firelight needs to be quick.
  const int interval = framing.most_nodes > 0 ? 10 : survey_.glowing().any() ? 1 : 3;
  if (++frames_without_light_ < interval && !framing.is_alone) return;
  frames_without_light_ = 0;
  do {
    if (light_.is_finished()) {
      if (!std::exchange(light_is_stale_, false)) return;
      survey_.refresh(layer);
    }
    light_.run_stage(survey_, palette_of(hour_.value_or(Hour::dusk)), stale_nodes_);
  } while (framing.is_alone);
}

void Scenery::place_glares(const Framing& framing) {
  std::vector<Glare> glares;
  if (haze_ && framing.has_flashes && framing.most_nodes == 0) glares = haze_->flashes();
  if (framing.lantern && hour_ == Hour::night)
    glares.push_back({*framing.lantern, lantern_reach_cells, 0.55F});
  if (glares == glares_) return;
  for (const std::vector<Glare>* list : {&glares, &glares_}) {
    for (const Glare& glare : *list)
      stale_nodes_.add(square_round(node_near(glare.at), glare.reach_cells / block_side + 1));
  }
  glares_ = std::move(glares);
}

Overlay Scenery::overlay_at(Point node) const {
  const Lighting& lighting = light_.at(node);
  if (glares_.empty() && !(haze_ && haze_->reaches(node)))
    return {lighting.on_matter, lighting.in_air};
  Rgba on_matter = unpacked(lighting.on_matter);
  Rgba in_air = unpacked(lighting.in_air);
  for (const Glare& glare : glares_) {
    const Point by = cell_of(node) - glare.at;
    const float far = static_cast<float>(by.x * by.x + by.y * by.y) /
                      squared(static_cast<float>(glare.reach_cells));
    const Rgba light = Rgba{1, 0.9F, 0.7F, 0} * (glare.strength * squared(saturated(1 - far)));
    on_matter += light * 0.5F;
    in_air += light * (0.25F * glare.strength);
  }
  return haze_ ? haze_->overlay_at(node, on_matter, in_air)
               : Overlay{packed(on_matter), packed(in_air)};
}

}  // namespace sandlot
