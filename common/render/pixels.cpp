#include "common/render/pixels.hpp"

#include "common/passes/vector/tile_scan.hpp"
#include "common/state/marks.hpp"

namespace sandlot {

namespace {

// What is out of view is drawn once in so many updates, for the minimap and for its light.
constexpr int bands = 16;
constexpr int drawn_margin_cells = 8;
constexpr int max_cells_per_update = 400'000;
constexpr int least_splashing_speed = 3;

bool has_froth(const World& world, View view) {
  return view == View::normal && world.rules().features().momentum;
}

}  // namespace

Pixels::Pixels(const World& world, View view, Bitmap& dirty)
    : colours_(world.rules()),
      view_(view),
      layer_(world.size()),
      due_(world.layout()),
      figures_(world.layout()),
      filled_(world.layout()) {
  for (int id = 0; id < world.rules().material_count(); ++id) {
    plain_.push_back(plain_look(material_with_id(id)));
  }
  for_each_strip_in(world.layout(), {0, 0, layer_.size.width, layer_.size.height},
                    [&](Strip strip, uint64_t cells) { dirty.add(strip, cells); });
}

Pixels::Pixels(const World& world, std::span<const Joint> joints, std::vector<Dot> dots)
    : Pixels(world, View::normal, due_) {
  update(world, due_, nullptr, {}, joints, std::move(dots));
}

void Pixels::take_due_cells(const Layout& layout, Bitmap& dirty, Rect view) {
  band_ = (band_ + 1) % bands;
  view = view.within(layer_.size);
  const uint64_t columns =
      bits_between(0, view.left / strip_cells, (view.right + strip_cells - 1) / strip_cells);
  int cells = 0;
  for (int rows = 0; rows < layer_.size.height && cells < max_cells_per_update; ++rows) {
    const int y = std::exchange(next_row_, (next_row_ + 1) % layer_.size.height);
    const bool is_in_view = y >= view.top && y < view.bottom;
    const uint64_t due = y * bands / layer_.size.height == band_ ? ~uint64_t{0}
                         : is_in_view                            ? columns
                                                                 : 0;
    for_each_bit(dirty.columns(y) & due, [&](int column) {
      const Strip strip = layout.strip(column, y);
      cells += std::popcount(dirty.cells(strip));
      due_.add(strip, dirty.cells(strip));
      dirty.assign(strip, 0);
    });
  }
}

Rect Pixels::update(const World& world, Bitmap& all_dirty, const Flow* flow,
                    std::optional<Rect> view, std::span<const Joint> joints,
                    std::vector<Dot> dots) {
  layer_.touched.clear();
  sounds_ = {};
  if (view) take_due_cells(world.layout(), all_dirty, view->grown(drawn_margin_cells));
  Bitmap& dirty = view ? due_ : all_dirty;
  overlay_.set(std::move(dots), world.layout(), dirty);
  rigging_.lift(joints, dirty);
  is_streaked_ = flow != nullptr && has_froth(world, view_) &&
                 (dirty.any() || !streaks_.is_current(world, *flow));
  if (is_streaked_ || flow == nullptr) streaks_.lift(layer_);
  if (view_ == View::normal) figures_.lift(world, dirty);
  const Rect rows = dirty.rows();
  const int down = world.layout().strip_stride();
  const bool frothy =
      has_froth(world, view_) && (world.holds_any(world.rules().sets().runny) || filled_.any());
  const int reach = frothy && !rows.empty() ? 1 : 0;
  for (int y = std::max(rows.top - reach, 0); y < std::min(rows.bottom + reach, layer_.size.height);
       ++y) {
    const uint64_t columns = dirty.columns(y - reach) | dirty.columns(y) | dirty.columns(y + reach);
    if (columns == 0) continue;
    begin_row(y);
    for_each_bit(columns, [&](int column) {
      const Strip strip = world.layout().strip(column, y);
      uint64_t cells = dirty.cells(strip);
      if (frothy)
        cells = draw_liquid(world, column, y, cells,
                            dirty.cells(strip - down) | dirty.cells(strip + down));
      if (cells != 0) draw(world, column, y, cells);
    });
  }
  dirty.clear();
  figures_.draw(world, layer_);
  rigging_.draw(world, layer_);
  if (is_streaked_) streaks_.draw(world, *flow, layer_);
  overlay_.draw(layer_);
  fireballs_ = fireball_finder_.finish_frame();
  return cells_in(layer_.touched.bounds()).within(layer_.size);
}

Pixels::Plain Pixels::plain_look(Material material) const {
  Plain plain{.usable = view_ == View::normal, .finish = colours_.finish({material, {.shade = 1}})};
  plain.is_liquid = colours_.rules().is_liquid(material);
  plain.is_powder = colours_.rules().is_powder(material);
  if (material == Material::empty) return plain;
  plain.usable = plain.usable && glow_of(plain.finish) == 0 &&
                 colours_.rules().spec(material).look != Look::flicker;
  for (uint8_t shade = 0; shade < shades; ++shade) {
    for (int froth = 0; froth < froth_levels; ++froth) {
      plain.colours[froth][shade] = colours_.of({material, {.shade = shade}}, 0, froth);
    }
    const Pixel otherwise = colours_.of(
        {material, {.shade = shade, .fall = max_speed}, from_celsius(glow_from_celsius)}, 0);
    plain.usable = plain.usable && otherwise == plain.colours[0][shade];
  }
  return plain;
}

void Pixels::begin_row(int y) {
  if (view_ == View::normal) return;
  sky_ = view_ == View::heat ? heat_colour({}) : colours_.sky(y, layer_.size.height);
  plain_[id_of(Material::empty)].colours[0].fill(sky_);
}

void Pixels::draw(const World& world, int column, int y, uint64_t cells) {
  constexpr uint32_t unusual = flying_bits.word() | State{.life = UINT8_MAX}.word();
  const Pixel sky = sky_;
  const Plain* looks = plain_.data();
  const Index first = first_cell(world.layout().strip(column, y));
  const Material* materials = world.materials(first);
  const State* states = world.states(first);
  const Heat* heats = world.is_heated(strip_of(first)) ? world.heats(first) : nullptr;
  const int left = column * strip_cells;
  Pixel* pixels = &layer_.pixels[layer_.place({left, y})];
  Finish* finishes = &layer_.finishes[layer_.place({left, y})];
  int grains = 0;
  for_each_bit(cells, [&](int bit) {
    const int id = id_of(materials[bit]);
    const State state = states[bit];
    grains += int{state.moving()} & int{looks[id].is_powder};
    if (looks[id].is_liquid && state.moving()) note_drop(first + bit, left + bit, state);
    if (!looks[id].usable || (state.word() & unusual) != 0 ||
        (heats != nullptr && heats[bit] > from_celsius(glow_from_celsius))) [[unlikely]] {
      return draw_in_full(world.cell(first + bit), {left + bit, y}, sky);
    }
    pixels[bit] = looks[id].colours[0][state.shade];
    finishes[bit] = looks[id].finish;
  });
  sounds_.add(SoundKind::grains, left + strip_cells / 2, grains);
  layer_.touch(column, y, cells);
}

void Pixels::note_drop(Index at, int x, State state) {
  sounds_.add(state.fall <= -least_splashing_speed ? SoundKind::splash : SoundKind::drops, x, 1);
  if (is_streaked_) streaks_.note_drop(at);
}

// Runny liquid is whiter where it is fast or meets the air, so it changes with the cells
// `over_or_under` it too. A hole in it would flicker, and is drawn as foam. Returns the `cells`
// that are left to draw.
uint64_t Pixels::draw_liquid(const World& world, int column, int y, uint64_t cells,
                             uint64_t over_or_under) {
  const MaterialSet& runny = world.rules().sets().runny;
  const int down = world.layout().strip_stride();
  const Strip strip = world.layout().strip(column, y);
  const uint64_t liquid = cells_in_set(world, strip, runny);
  uint64_t holes = empty_under_runny(world, strip);
  if (holes != 0) holes &= cells_in_set(world, strip + down, runny) & liquid << 1 & liquid >> 1;
  const uint64_t unfilled = filled_.cells(strip) & ~holes;
  const uint64_t refilled = std::exchange(refilled_[column], filled_.cells(strip) ^ holes);
  filled_.assign(strip, holes);
  if ((liquid | holes) == 0) return cells | unfilled;

  const uint64_t surface = airy_cells(world, strip - down) & ~filled_.cells(strip - down);
  const Pixel sky = sky_;
  const Index first = first_cell(strip);
  const int left = column * strip_cells;
  const Plain* looks = plain_.data();
  const Material* materials = world.materials(first);
  const State* states = world.states(first);
  const bool heated = world.is_heated(strip);
  Pixel* pixels = &layer_.pixels[layer_.place({left, y})];
  Finish* finishes = &layer_.finishes[layer_.place({left, y})];
  const uint64_t due = liquid & (cells | over_or_under | refilled);
  layer_.touch(column, y, due | holes);
  for_each_bit(due, [&](int bit) {
    const int id = id_of(materials[bit]);
    const State state = states[bit];
    const int froth = froth_of(state, (surface >> bit & 1) != 0);
    if (state.moving() && (surface >> bit & 1) != 0) note_drop(first + bit, left + bit, state);
    if (!looks[id].usable || state.life != 0 ||
        (heated && world.heat(first + bit) > from_celsius(100))) [[unlikely]] {
      return draw_in_full(world.cell(first + bit), {left + bit, y}, sky, froth);
    }
    pixels[bit] = looks[id].colours[froth][state.shade];
    finishes[bit] = looks[id].finish;
  });
  for_each_bit(holes, [&](int bit) {
    const Cell beside = world.cell(first + bit - 1);
    draw_in_full(beside, {left + bit, y}, sky, froth_of(beside.state, false));
  });
  return (cells | unfilled) & ~(liquid | holes);
}

void Pixels::draw_in_full(const Cell& cell, Point p, Pixel sky, int froth) {
  const Finish finish = layer_.finishes[layer_.place(p)] = colours_.finish(cell);
  layer_.pixels[layer_.place(p)] = view_ == View::normal ? colours_.of(cell, sky, froth)
                                   : view_ == View::heat ? heat_colour(cell)
                                                         : colours_.flat(cell.material, sky);
  if (matter_of(finish) == Matter::flame || matter_of(finish) == Matter::burning)
    sounds_.add(SoundKind::flames, p.x, 1);
  if (matter_of(finish) == Matter::flame && cell.state.moving())
    fireball_finder_.note(p, {cell.state.drift, cell.state.fall});
  if (cell.state.drift != 0 && crack_stage_of(colours_.rules(), cell) > 0)
    sounds_.add(SoundKind::cracks, p.x, 1);
}

}  // namespace sandlot
