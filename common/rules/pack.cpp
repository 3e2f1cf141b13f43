#include "common/rules/pack.hpp"

#include <algorithm>

#include "common/base/unicode.hpp"
#include "common/rules/columns.hpp"

namespace sandlot {
namespace {

constexpr size_t max_reactions = 4096;

void transfer_bytes(Writer& out, std::string_view /*key*/, std::string_view& value,
                    size_t /*most*/) {
  out.varint(value.size());
  out.raw({reinterpret_cast<const uint8_t*>(value.data()), value.size()});
}

void transfer_bytes(Reader& in, std::string_view key, std::string_view& value, size_t most) {
  const ByteView bytes = in.raw(key, in.ranged(key, 0, static_cast<int64_t>(most)));
  value = {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Writes or reads each column in turn.
template <class Stream>
class ColumnBytes : public ColumnVisitor {
 public:
  ColumnBytes(Stream& stream, int version) : ColumnVisitor(version), s_(stream) {}

  void number(Key key, int& value, int min, int max) override { s_.integer(key, value, min, max); }
  void flag(Key key, bool& value) override { transfer_flag(s_, key, value); }
  void odds(Key key, Odds& value) override { s_.integer(key, value.value, 0, always.value); }
  void choice(Key key, int& value, std::span<const std::string_view> names) override {
    number(key, value, 0, static_cast<int>(names.size()) - 1);
  }
  void text(Key key, std::string_view& value, size_t max_bytes) override {
    transfer_bytes(s_, key, value, max_bytes);
    if constexpr (std::is_same_v<Stream, Reader>) {
      if (!is_plain_text(value)) s_.fail(key, "is not plain UTF-8 text");
    }
  }
  void colours(Key key, std::array<uint32_t, 2>& values) override {
    for (uint32_t& value : values) s_.integer(key, value, 0, 0xffffff);
  }
  void material(Key key, Ref& value) override { text(key, value.name, max_material_name_bytes); }
  void materials(Key key, std::span<Ref> values) override {
    for (Ref& value : values) material(key, value);
  }

 private:
  Stream& s_;
};

template <class Stream, class Row>
void transfer_count_of(Stream& s, std::string_view key, std::vector<Row>& rows, size_t most) {
  size_t count = rows.size();
  s.integer(key, count, 0, static_cast<int64_t>(most));
  rows.resize(count);
}

template <class Stream>
void transfer_pack(Stream& s, Pack& pack) {
  constexpr int kinetic = 2;
  const bool has_other_names =
      std::any_of(pack.materials.begin(), pack.materials.end(),
                  [](const MaterialSpec& m) { return !m.other_names.empty(); });
  int version = pack.extends == kinetic && !has_other_names ? 1 : pack_version;
  s.integer("the version of the pack", version, 1, pack_version);
  if (version == 1) {
    pack.extends = kinetic;
  } else {
    s.integer("the version of the pack's rules", pack.extends, kinetic, INT32_MAX);
  }
  transfer_bytes(s, "the pack's text", pack.text, max_pack_text_bytes);
  ColumnBytes columns(s, pack.extends);
  transfer_count_of(s, "the number of materials", pack.materials, max_material_ids);
  for (MaterialSpec& material : pack.materials) {
    columns.text("a material's name", material.name, max_material_name_bytes);
    s.integer("the symbol", material.symbol, 0, '~');
    if (version > 1) columns.text("other-names", material.other_names, max_description_bytes);
    visit_columns(material, columns);
  }
  transfer_count_of(s, "the number of reactions", pack.reactions, max_reactions);
  for (Reaction& reaction : pack.reactions) visit_columns(reaction, columns);
}

}  // namespace

Bytes encode_pack(Pack pack) {
  Writer out;
  transfer_pack(out, pack);
  return out.take();
}

std::variant<Pack, std::string> decode_pack(ByteView bytes) {
  Reader in(bytes);
  Pack pack;
  transfer_pack(in, pack);
  if (std::string error = in.finish(); !error.empty()) return error;
  return pack;
}

void add_pack(RulesDefinition& rules, const Pack& pack) {
  std::vector<MaterialSpec>& rows = rules.materials;
  for (MaterialSpec added : pack.materials) {
    auto place = std::find_if(rows.begin(), rows.end(),
                              [&](const MaterialSpec& s) { return s.name == added.name; });
    added.since = place != rows.end() ? place->since : pack.extends;
    if (place != rows.end() && place->category == added.category) {
      *place = added;
      continue;
    }
    if (place != rows.end()) rows.erase(place);
    place = std::find_if(rows.begin(), rows.end(),
                         [&](const MaterialSpec& s) { return s.category > added.category; });
    rows.insert(place, added);
  }
  for (const Reaction& added : pack.reactions) {
    std::erase_if(rules.reactions, [&](const Reaction& r) {
      return r.actor.name == added.actor.name && r.with.name == added.with.name;
    });
    if (added.odds) rules.reactions.push_back(added);
  }
}

}  // namespace sandlot
