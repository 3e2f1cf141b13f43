#include "common/rules/definition.hpp"

#include "common/rules/pack.hpp"

namespace sandlot {
namespace {

// Writes columns in turn, whatever their types.
class ColumnWriter {
 public:
  template <class... Columns>
  void operator()(const Columns&... columns) {
    (write(columns), ...);
  }
  Bytes take() { return out_.take(); }

 private:
  template <class Number>
  void write(Number number) {
    out_.integer("", number, -1, 0);
  }
  void write(const Bytes& bytes) { out_.raw(bytes); }
  void write(Odds odds) { write(odds.value); }
  void write(std::string_view name) { out_.text("", std::string(name), 0); }
  void write(const Ref& ref) { write(ref.name); }
  void write(const Transition& t) { (*this)(t.celsius, t.into, t.latent, t.releases); }
  void write(const Lifetime& l) { (*this)(l.ticks, l.into, l.odds, l.or_into); }
  void write(const Fuel& f) {
    (*this)(f.catches, f.celsius, f.into, f.needs_air, f.blast, f.catches_in_air);
  }

  Writer out_;
};

// The first version's hash was pinned when the tables had only these columns.
void write_first_columns(ColumnWriter& write, const RulesDefinition& definition) {
  for (const MaterialSpec& s : definition.materials) {
    write(s.name, s.category, s.texture, s.paint);
    write(s.phase, s.density, s.flow, s.grip, s.bounce, s.roll, s.lift);
    write(s.celsius, s.holds_heat, s.conductivity, s.heated, s.cooled);
    write(s.fuel, s.ignites, s.flames, s.debris, s.strength, s.corrodes, s.conducts);
    write(s.lifetime, s.life, s.behaviour);
  }
  for (const Reaction& r : definition.reactions) {
    write(r.actor, r.with, r.into, r.with_into, r.odds, r.spent, r.blast);
  }
}

void write_every_column(ColumnWriter& write, const RulesDefinition& definition) {
  Pack tables{definition.version, {}, definition.materials, definition.reactions};
  for (MaterialSpec& s : tables.materials) {
    s.description = s.family = s.other_names = s.figure = {};
    s.colours = {};
    s.symbol = 0;
    s.in_palette = false;
  }
  const Tuning& tuning = definition.tuning;
  write(encode_pack(std::move(tables)), tuning.fill_covers_anything, tuning.solid_centre_line,
        tuning.shapes_vary_by_tick);
}

// The bindings stop compiling if a field is added and not written here. A released version keeps
// the id that is written beside it, whatever this gives.
void write_features_and_tuning(ColumnWriter& write, const RulesDefinition& definition) {
  const auto& [momentum, currents, splashes, displacement, air, climate, pieces, circuits,
               slow_changes, dyes, wildlife, keeps_released_matter, signs, packs, melting_cools,
               pins_on_posts, solid_hubs, support, cargo, fractures, joints, media,
               thorough_changes, weather, refuges, embers, craters, characters] =
      definition.features;
  write(momentum, currents, splashes, displacement, air, climate, pieces, circuits, slow_changes,
        dyes, wildlife, keeps_released_matter, signs, packs, melting_cools, pins_on_posts,
        solid_hubs, support, cargo, fractures, joints, media, thorough_changes, weather, refuges,
        embers, craters, characters);
  const auto& [fill, centre_line, shapes_vary, heating, cooling, ticks_of_heat, piece_speed,
               effort] = definition.tuning;
  write(fill, centre_line, shapes_vary, heating, cooling, ticks_of_heat, piece_speed, effort);
}

}  // namespace

Checksum hash_of(const RulesDefinition& definition) {
  ColumnWriter write;
  write(definition.version, definition.materials.size(), definition.reactions.size());
  (definition.version == 1 ? write_first_columns : write_every_column)(write, definition);
  for (const Pass pass : definition.passes) write(pass);
  if (definition.version > 2) write_features_and_tuning(write, definition);
  return hash_bytes(write.take());
}

}  // namespace sandlot
