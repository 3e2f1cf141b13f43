#include "server/formats/pack_text.hpp"

#include <toml++/toml.h>

#include <charconv>
#include <cmath>
#include <deque>
#include <map>
#include <set>

#include "common/base/spelling.hpp"
#include "common/base/unicode.hpp"
#include "common/rules/columns.hpp"
#include "common/rules/faults.hpp"

namespace sandlot {
namespace {

// The version of the text that people write, which is apart from that of the compiled pack.
constexpr int pack_text_version = 1;

// toml++ follows the parts of a key by recursion, with no limit of its own.
constexpr int max_dots_in_a_line = 200;

[[noreturn]] void fail_at(const toml::source_region& place, const std::string& cause) {
  const std::string file = place.path && !place.path->empty() ? *place.path + ", " : "";
  throw std::runtime_error(file + "line " + std::to_string(place.begin.line) + ": " + cause);
}

// As much of someone's word as a message can show.
std::string shown(std::string_view word) {
  std::u32string letters = decode_utf8(word).substr(0, 40);
  std::replace_if(letters.begin(), letters.end(), is_control, U'?');
  return in_quotes(encode_utf8(letters));
}

std::string in_small_letters(std::string_view name) {
  std::string small(name);
  for (char& c : small) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return small;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
  const std::string_view nearest = nearest_spelling(word, known);
  return nearest.empty() ? "" : "; did you mean " + in_quotes(nearest) + "?";
}

// Sets the columns of one row that its table gives.
class RowReader : public ColumnVisitor {
 public:
  RowReader(const toml::table& row, std::span<const std::string_view> material_names, int version)
      : ColumnVisitor(version), row_(row), material_names_(material_names) {}

  const toml::node* find(Key key) {
    keys_.push_back(key);
    return row_.at_path(key).node();
  }

  void number(Key key, int& value, int min, int max) override {
    const toml::node* node = find(key);
    if (node == nullptr) return;
    const std::optional<double> read = node->is_number() ? node->value<double>() : std::nullopt;
    if (!read || !(*read >= min && *read <= max) || *read != std::floor(*read)) {
      must_be(*node, key,
              "a whole number from " + std::to_string(min) + " to " + std::to_string(max));
    }
    value = static_cast<int>(*read);
  }

  void flag(Key key, bool& value) override {
    const toml::node* node = find(key);
    if (node != nullptr && !node->is_boolean()) must_be(*node, key, "true or false");
    if (node != nullptr) value = node->as_boolean()->get();
  }

  void odds(Key key, Odds& value) override {
    const toml::node* node = find(key);
    if (node == nullptr) return;
    double share = node->is_number() ? node->value_or(-1.0) / 100 : -1;
    constexpr std::string_view one_in = "1 in ";
    if (const std::string_view words = string_of(*node); words.starts_with(one_in)) {
      int n = 0;
      const auto read = std::from_chars(&words[one_in.size() - 1] + 1, words.end(), n);
      if (read.ptr == words.end() && n > 0) share = 1.0 / n;
    }
    if (!(share >= 0 && share <= 1))
      must_be(*node, key, "a percentage from 0 to 100, or odds such as \"1 in 60\"");
    value.value = std::max(static_cast<uint32_t>(share * always.value), share > 0 ? 1U : 0U);
  }

  void choice(Key key, int& value, std::span<const std::string_view> names) override {
    const toml::node* node = find(key);
    if (node == nullptr) return;
    const auto found = std::find(names.begin(), names.end(), in_small_letters(string_of(*node)));
    if (found == names.end()) {
      std::string list;
      for (const std::string_view name : names)
        list += (list.empty() ? "" : ", ") + in_quotes(name);
      must_be(*node, key, "one of " + list);
    }
    value = static_cast<int>(found - names.begin());
  }

  void text(Key key, std::string_view& value, size_t max_bytes) override {
    const toml::node* node = find(key);
    if (node == nullptr) return;
    value = string_of(*node);
    if (!node->is_string() || value.size() > max_bytes || !is_plain_text(value))
      must_be(*node, key, "one line of text, of at most " + std::to_string(max_bytes) + " bytes");
  }

  void colours(Key key, std::array<uint32_t, 2>& values) override {
    const toml::node* node = find(key);
    if (node == nullptr) return;
    const std::vector<const toml::node*> items = items_of(*node);
    for (size_t i = 0; i < values.size(); ++i) {
      const bool fits = !items.empty() && items.size() <= values.size();
      const std::string_view hex = fits ? string_of(*items[i % items.size()]) : "";
      if (hex.size() != 7 || hex[0] != '#' ||
          std::from_chars(&hex[1], hex.end(), values[i], 16).ptr != hex.end()) {
        must_be(*node, key, "one or two colours such as \"#40c040\"");
      }
    }
  }

  void material(Key key, Ref& value) override {
    if (const toml::node* node = find(key)) value.name = name_in(*node, key);
  }

  void materials(Key key, std::span<Ref> values) override {
    const toml::node* node = find(key);
    if (node == nullptr) return;
    const std::vector<const toml::node*> items = items_of(*node);
    if (items.size() > values.size())
      must_be(*node, key, "at most " + std::to_string(values.size()) + " materials");
    std::fill(values.begin(), values.end(), Ref{});
    for (size_t i = 0; i < items.size(); ++i) values[i].name = name_in(*items[i], key);
  }

  // An empty name takes away what a row has from the one that it is like.
  std::string_view name_in(const toml::node& node, Key key) const {
    if (!node.is_string()) must_be(node, key, "the name of a material, in quotes");
    const std::string name = in_small_letters(string_of(node));
    if (name.empty()) return {};
    const auto found = std::find(material_names_.begin(), material_names_.end(), name);
    if (found != material_names_.end()) return *found;
    fail_at(node.source(), "there is no material " + shown(string_of(node)) +
                               suggestion(name == "air" ? "empty" : name, material_names_));
  }

  // Call it once every column has been asked for.
  void refuse_other_keys() const { refuse_other_keys(row_, ""); }

  // A list's items, or anything else as a list of one.
  static std::vector<const toml::node*> items_of(const toml::node& node) {
    if (!node.is_array()) return {&node};
    std::vector<const toml::node*> items;
    for (const toml::node& item : *node.as_array()) items.push_back(&item);
    return items;
  }
  static std::string_view string_of(const toml::node& node) {
    return node.is_string() ? std::string_view(node.as_string()->get()) : std::string_view("");
  }

 private:
  [[noreturn]] static void must_be(const toml::node& node, Key key, const std::string& what) {
    fail_at(node.source(), std::string(key) + " must be " + what);
  }

  void refuse_other_keys(const toml::table& table, const std::string& prefix) const {
    for (const auto& [key, node] : table) {
      const std::string path = prefix + std::string(key.str());
      const bool dotted = key.str().find('.') != std::string_view::npos;
      if (!dotted && std::count(keys_.begin(), keys_.end(), path) > 0) continue;
      const auto inner = std::find_if(keys_.begin(), keys_.end(),
                                      [&](Key known) { return known.starts_with(path + "."); });
      if (inner == keys_.end())
        fail_at(key.source(), "there is no key " + shown(path) + suggestion(path, keys_));
      if (!node.is_table())
        fail_at(key.source(), path + " has parts, such as " + std::string(*inner));
      refuse_other_keys(*node.as_table(), path + ".");
    }
  }

  const toml::table& row_;
  std::span<const std::string_view> material_names_;
  std::vector<Key> keys_;  // that have been asked for
};

// A change that a row brings in must say when it happens: 0 °C, or never, is seldom what is meant.
void require_thresholds(const toml::table& row, const MaterialSpec& start, const MaterialSpec& s) {
  const auto require = [&](bool is_new, const std::string& table, const std::string& key) {
    if (is_new && !row[table][key])
      fail_at(row[table].node()->source(), table + " needs " + key + " as well as into");
  };
  require(s.heated.into && !start.heated.into, "heated", "celsius");
  require(s.cooled.into && !start.cooled.into, "cooled", "celsius");
  require(s.lifetime.into && !start.lifetime.into && s.lifetime.ticks == 0, "lifetime", "ticks");
}

void refuse_idle_keys(const toml::table& row, const MaterialSpec& start, const MaterialSpec& s) {
  const auto refuse = [&](bool is_idle, const std::string& key, const std::string& why) {
    if (is_idle && row[key]) fail_at(row[key].node()->source(), key + why);
  };
  const bool is_loose = s.phase == Phase::liquid || s.phase == Phase::powder;
  refuse(s.flight.speed == 0 && start.flight.speed == 0, "flight", " needs a speed");
  refuse(s.pull.strength == 0 && start.pull.strength == 0, "pull", " needs a strength");
  refuse(!is_loose && s.rebound > 0, "rebound", " is only for a liquid or a powder");
  refuse(!is_loose && s.sticks, "sticks", " is only for a liquid or a powder");
}

// Gathers the rows of some files, and then reads them, so that any may name any other.
class PackReader {
 public:
  PackReader(const RulesDefinition& base, bool built_in) : base_(base), built_in_(built_in) {
    for (const MaterialSpec& s : base.materials) names_.push_back(s.name);
  }

  void add_file(std::string_view text, const std::string& name) {
    for (const auto& [key, node] : documents_.emplace_back(parse(text, name))) {
      if (key == "material" && node.is_table()) {
        add_materials(*node.as_table());
      } else if (key == "reaction" && node.is_array()) {
        for (const toml::node& row : *node.as_array()) reaction_rows_.push_back(&table_of(row));
      } else if (key != "version") {
        fail_at(key.source(), "a pack has [material.NAME] and [[reaction]], not " + shown(key));
      } else if (node.value_or(0) != pack_text_version) {
        fail_at(key.source(), "this Sandlot reads packs of version 1");
      }
    }
  }

  Pack read() {
    Pack pack;
    for (const std::string_view name : order_) pack.materials.push_back(material(name));
    for (const toml::table* row : reaction_rows_) add_reactions(*row, pack.reactions);
    return pack;
  }

 private:
  struct Entry {
    const toml::table* row = nullptr;
    std::optional<MaterialSpec> spec{};
    bool begun = false;
  };

  static toml::table parse(std::string_view text, const std::string& name) {
    toml::source_region place{{1, 1}, {1, 1}, std::make_shared<const std::string>(name)};
    int dots = 0;
    for (const char c : text) {
      place.begin.line += c == '\n' ? 1 : 0;
      dots = c == '\n' ? 0 : dots + (c == '.' ? 1 : 0);
      if (dots > max_dots_in_a_line) fail_at(place, "a line may have at most 200 dots");
    }
    try {
      return toml::parse(text, std::string_view(name));
    } catch (const toml::parse_error& error) {
      fail_at(error.source(), std::string(error.description()));
    }
  }

  static const toml::table& table_of(const toml::node& node) {
    if (!node.is_table())
      fail_at(node.source(), "this belongs under [material.NAME] or [[reaction]]");
    return *node.as_table();
  }

  const MaterialSpec* in_base(std::string_view name) const {
    const auto found = std::find_if(base_.materials.begin(), base_.materials.end(),
                                    [&](const MaterialSpec& s) { return s.name == name; });
    return found == base_.materials.end() ? nullptr : &*found;
  }

  bool base_has_reaction(std::string_view first, std::string_view second) const {
    return std::any_of(base_.reactions.begin(), base_.reactions.end(), [&](const Reaction& r) {
      return r.actor.name == first && r.with.name == second;
    });
  }

  // In the order of their lines, which is that of the palette.
  void add_materials(const toml::table& table) {
    std::multimap<toml::source_position, std::pair<std::string_view, const toml::node*>> rows;
    for (const auto& [key, node] : table) rows.insert({key.source().begin, {key.str(), &node}});
    for (const auto& [position, row] : rows) {
      const toml::node* node = row.second;
      const std::string_view name = own_names_.emplace_back(in_small_letters(row.first));
      if (const std::string fault = fault_in_name(name); !fault.empty() || !is_plain_text(name))
        fail_at(node->source(), shown(name) + " will not do: " + fault_in_name(""));
      if (!entries_.emplace(name, Entry{&table_of(*node)}).second)
        fail_at(node->source(), "two materials are named " + in_quotes(name));
      if (!built_in_ && entries_.size() > max_pack_materials)
        fail_at(node->source(), "a pack may have at most 64 materials");
      order_.push_back(name);
      if (in_base(name) == nullptr) names_.push_back(name);
    }
  }

  // What a row has before its own keys are read.
  MaterialSpec starting_point(std::string_view name, RowReader& reader, const toml::table& row) {
    Ref like;
    reader.material("like", like);
    const MaterialSpec* own = in_base(name);
    if (own != nullptr && (!like || like.name == name)) return *own;
    MaterialSpec s{.symbol = 0, .colours = {0x808080, 0xb0b0b0}, .density = 2400};
    if (like) {
      if (like.name == "empty") fail_at(row.source(), "nothing can be like empty");
      s = entries_.contains(like.name) ? material(like.name) : *in_base(like.name);
      s.symbol = own != nullptr ? own->symbol : '\0';
      s.strength = std::min(s.strength, unbreakable - 1);
    }
    if (!built_in_) {
      s.category = Category::own;
      s.description = s.family = {};
      s.in_palette = true;
    }
    return s;
  }

  MaterialSpec material(std::string_view name) {
    Entry& entry = entries_.at(name);
    const toml::table& row = *entry.row;
    if (entry.spec) return *entry.spec;
    if (std::exchange(entry.begun, true))
      fail_at(row.source(), in_quotes(name) + " is like itself, in the end");

    RowReader reader(row, names_, base_.version);
    MaterialSpec s = starting_point(name, reader, row);
    s.name = name;
    const MaterialSpec start = s;
    visit_columns(s, reader);
    if (!built_in_ || in_base(name) == nullptr) s.other_names = {};
    reader.text("other-names", s.other_names, max_description_bytes);
    // Symbols are for the built-in materials, but a copy of one of their files must load too.
    std::string_view symbol;
    reader.text("symbol", symbol, 1);
    if (built_in_ && !symbol.empty()) s.symbol = symbol[0];
    reader.refuse_other_keys();
    require_thresholds(row, start, s);
    refuse_idle_keys(row, start, s);
    const MaterialSpec* before = in_base(name);
    std::string fault = before != nullptr ? fault_in_change(*before, s) : "";
    if (fault.empty()) fault = fault_in(s);
    if (!fault.empty()) fail_at(row.source(), fault);
    return entry.spec.emplace(s);
  }

  // A row's actor and its with may each be a list, which stands for a reaction with each.
  void add_reactions(const toml::table& row, std::vector<Reaction>& reactions) {
    std::array<std::vector<std::string_view>, 2> sides;
    for (const char* key : {"actor", "with"}) {
      if (!row.contains(key)) continue;
      for (const toml::node* item : RowReader::items_of(*row.get(key)))
        sides[key[0] == 'w' ? 1 : 0].push_back(
            RowReader(row, names_, base_.version).name_in(*item, key));
    }
    struct : RowReader {
      using RowReader::RowReader;
      void material(Key key, Ref& value) override {
        key == "actor" || key == "with" ? void(find(key)) : RowReader::material(key, value);
      }
    } reader(row, names_, base_.version);
    Reaction common;
    visit_columns(common, reader);
    reader.refuse_other_keys();
    if (sides[0].empty() || sides[1].empty()) fail_at(row.source(), fault_in(Reaction{}));

    for (const std::string_view actor : sides[0]) {
      for (const std::string_view with : sides[1]) {
        Reaction r = common;
        r.actor.name = actor;
        r.with.name = with;
        // Whoever takes a reaction away need not know which of the two acts.
        if (!r.odds && !base_has_reaction(actor, with) && base_has_reaction(with, actor))
          std::swap(r.actor, r.with);
        if (row["emitted"] && !r.emits) fail_at(row.source(), "emitted needs emits, to say what");
        if (!r.into) r.into = r.actor;
        if (!r.with_into) r.with_into = r.with;
        if (const std::string fault = fault_in(r); !fault.empty()) fail_at(row.source(), fault);
        if (!pairs_.emplace(actor, with).second) {
          fail_at(row.source(),
                  "there are two reactions of " + in_quotes(actor) + " with " + in_quotes(with));
        }
        reactions.push_back(r);
        if (!built_in_ && reactions.size() > max_pack_reactions)
          fail_at(row.source(), "a pack may have at most 512 reactions");
      }
    }
  }

  const RulesDefinition& base_;
  bool built_in_;
  std::deque<toml::table> documents_;  // which every other word points into
  std::deque<std::string> own_names_;
  std::vector<std::string_view> names_;
  std::vector<std::string_view> order_;
  std::map<std::string_view, Entry> entries_;
  std::vector<const toml::table*> reaction_rows_;
  std::set<std::pair<std::string_view, std::string_view>> pairs_;
};

}  // namespace

Bytes compile_pack(std::string_view bytes, const RulesDefinition& base) {
  const std::string text = bytes.size() > 2 * max_pack_text_bytes ? "" : text_file_as_utf8(bytes);
  if (bytes.size() > 2 * max_pack_text_bytes || text.size() > max_pack_text_bytes)
    throw std::runtime_error("a pack may be at most 64 KiB");
  PackReader reader(base, false);
  reader.add_file(text, "");
  Pack pack = reader.read();
  pack.extends = base.version;
  pack.text = text;
  return encode_pack(std::move(pack));
}

Bytes compile_built_in_packs(std::span<const PackFile> files, const RulesDefinition& base) {
  PackReader reader(base, true);
  for (const PackFile& file : files) reader.add_file(file.bytes, file.name);
  Pack pack = reader.read();
  pack.extends = base.version;
  return encode_pack(std::move(pack));
}

}  // namespace sandlot
