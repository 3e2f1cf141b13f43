#include "common/render/pixels.hpp"

#include "common/passes/vector/tile_scan.hpp"
#include "common/state/marks.hpp"

namespace sandlot {

namespace {

// What is out of view is drawn once in so many updates, for the minimap and for the light it casts.
constexpr int bands = 16;
constexpr int drawn_margin_cells = 8;
constexpr int max_cells_per_update = 400'000;

bool has_froth(const World& world, View view) {
  return view == View::normal && world.rules().features().momentum;
}

}  // namespace

Pixels::Pixels(const World& world, View view, Bitmap& dirty)
    : colours_(world.rules()),
      size_(world.size()),
      view_(view),
      pixels_(static_cast<size_t>(size_.width) * size_.height),
      finishes_(pixels_.size()),
      due_(world.layout()),
      light_(size_),
      figures_(world.layout()),
      filled_(world.layout()) {
  for (int id = 0; id < world.rules().material_count(); ++id) {
    plain_.push_back(plain_look(material_with_id(id)));
  }
  for_each_strip_in(world.layout(), {0, 0, size_.width, size_.height},
                    [&](Strip strip, uint64_t cells) { dirty.add(strip, cells); });
}

Pixels::Pixels(const World& world, std::span<const Joint> joints)
    : Pixels(world, View::normal, due_) {
  update(world, due_, nullptr, {}, joints);
  motion_ = {};
}

void Pixels::take_due_cells(const Layout& layout, Bitmap& dirty, Rect view) {
  band_ = (band_ + 1) % bands;
  view = view.within(size_);
  const uint64_t columns =
      bits_between(0, view.left / strip_cells, (view.right + strip_cells - 1) / strip_cells);
  int cells = 0;
  for (int rows = 0; rows < size_.height && cells < max_cells_per_update; ++rows) {
    const int y = std::exchange(next_row_, (next_row_ + 1) % size_.height);
    const bool is_in_view = y >= view.top && y < view.bottom;
    const uint64_t due = y * bands / size_.height == band_ ? ~uint64_t{0}
                         : is_in_view                      ? columns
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
                    std::optional<Rect> view, std::span<const Joint> joints) {
  if (view) take_due_cells(world.layout(), all_dirty, view->grown(drawn_margin_cells));
  Bitmap& dirty = view ? due_ : all_dirty;
  rigging_.lift(joints, dirty);
  is_streaked_ = flow != nullptr && has_froth(world, view_) &&
                 (dirty.any() || !streaks_.is_current(world, *flow));
  Rect drawn = is_streaked_ || flow == nullptr ? streaks_.lift(pixels_) : Rect{};
  if (view_ == View::normal) figures_.lift(world, dirty);
  const Rect rows = dirty.rows();
  const int down = world.layout().strip_stride();
  const bool frothy =
      has_froth(world, view_) && (world.holds_any(world.rules().sets().runny) || filled_.any());
  const int reach = frothy && !rows.empty() ? 1 : 0;
  moving_ = {};
  for (int y = std::max(rows.top - reach, 0); y < std::min(rows.bottom + reach, size_.height);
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
    const int right = static_cast<int>(std::bit_width(columns)) * strip_cells;
    drawn = drawn.united(
        {std::countr_zero(columns) * strip_cells, y, std::min(right, size_.width), y + 1});
  }
  dirty.clear();
  drawn = drawn.united(figures_.draw(world, pixels_, finishes_));
  drawn = drawn.united(rigging_.draw(world, pixels_, finishes_));
  if (is_streaked_) drawn = drawn.united(streaks_.draw(world, *flow, pixels_, finishes_));
  light_.spread();

  const Ruleset& rules = world.rules();
  motion_ = {.cracked = std::exchange(cracked_, 0)};
  for (const Material material : rules.materials()) {
    if (rules.is_solid(material)) continue;
    (rules.is_airy(material)     ? motion_.blown
     : rules.is_liquid(material) ? motion_.drops
                                 : motion_.grains) += moving_[id_of(material)];
  }
  return drawn;
}

Pixels::Plain Pixels::plain_look(Material material) const {
  Plain plain{.usable = view_ == View::normal, .finish = colours_.finish({material})};
  plain.is_liquid = colours_.rules().is_liquid(material);
  if (material == Material::empty) return plain;
  plain.usable = plain.usable && glow_of(plain.finish) == 0 &&
                 colours_.rules().spec(material).look != Look::flicker;
  for (uint8_t shade = 0; shade < shades; ++shade) {
    for (int froth = 0; froth < froth_levels; ++froth) {
      plain.colours[froth][shade] = colours_.of({material, {.shade = shade}}, 0, froth);
    }
    const Pixel otherwise = colours_.of(
        {material, {.shade = shade, .fall = max_speed}, from_celsius(glow_from_celsius)},
        ~Pixel{0});
    plain.usable = plain.usable && otherwise == plain.colours[0][shade];
  }
  return plain;
}

void Pixels::begin_row(int y) {
  sky_ = view_ == View::heat ? heat_colour({}) : colours_.sky(y, size_.height);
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
  Pixel* pixels = &pixels_[y * size_.width + left];
  Finish* finishes = &finishes_[y * size_.width + left];
  for_each_bit(cells, [&](int bit) {
    const int id = id_of(materials[bit]);
    const State state = states[bit];
    moving_[id] += state.moving() ? 1 : 0;
    if (looks[id].is_liquid && is_streaked_ && state.moving()) streaks_.note_drop(first + bit);
    if (!looks[id].usable || (state.word() & unusual) != 0 || glow_of(finishes[bit]) > 0 ||
        (heats != nullptr && heats[bit] > from_celsius(glow_from_celsius))) [[unlikely]] {
      return draw_in_full(world.cell(first + bit), {left + bit, y}, sky);
    }
    pixels[bit] = looks[id].colours[0][state.shade];
    finishes[bit] = looks[id].finish;
  });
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
  Pixel* pixels = &pixels_[y * size_.width + left];
  Finish* finishes = &finishes_[y * size_.width + left];
  for_each_bit(liquid & (cells | over_or_under | refilled), [&](int bit) {
    const int id = id_of(materials[bit]);
    const State state = states[bit];
    const int froth = froth_of(state, (surface >> bit & 1) != 0);
    moving_[id] += froth > 1 && state.moving() ? 1 : 0;
    if (is_streaked_ && state.moving() && (surface >> bit & 1) != 0)
      streaks_.note_drop(first + bit);
    if (!looks[id].usable || state.life != 0 || glow_of(finishes[bit]) > 0 ||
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
  Pixel& pixel = pixels_[p.y * size_.width + p.x];
  Finish& finish = finishes_[p.y * size_.width + p.x];
  if (glow_of(finish) > 0) light_.add(p, pixel, -glow_of(finish));
  if (view_ == View::normal) {
    pixel = colours_.of(cell, sky, froth);
    finish = colours_.finish(cell);
    if (cell.state.drift != 0 && crack_stage_of(colours_.rules(), cell) > 0) ++cracked_;
    if (glow_of(finish) > 0) light_.add(p, pixel, glow_of(finish));
  } else {
    pixel = view_ == View::heat ? heat_colour(cell) : colours_.flat(cell.material, sky);
  }
}

}  // namespace sandlot
