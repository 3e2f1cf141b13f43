#include "common/scene/legend.hpp"

#include <algorithm>

#include "common/base/spelling.hpp"
#include "common/base/unicode.hpp"

namespace sandlot {
namespace {

using Text = std::u32string_view;

constexpr char32_t lower(char32_t c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; }
// A pack may name a material in any script.
constexpr bool is_letter(char32_t c) { return (lower(c) >= 'a' && lower(c) <= 'z') || c >= 0xc0; }
constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_minus(char32_t c) { return c == '-' || c == U'−' || c == U'–'; }

size_t skip_spaces(Text line, size_t at) {
  while (at < line.size() && is_space(line[at])) ++at;
  return at;
}

SceneError error_at(size_t at, std::string message) {
  return {.column = static_cast<int>(at) + 1, .message = std::move(message)};
}

// "Salt Water" and "salt_water" are both salt-water.
std::string canonical_name(Text words) {
  std::u32string name;
  for (const char32_t c : words) {
    if (!is_space(c) && c != '_' && !is_minus(c)) {
      name += lower(c);
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return encode_utf8(name);
}

std::string unknown_material(const Ruleset& rules, const std::string& name) {
  const std::string shown = name.substr(0, 40);
  std::vector<std::string_view> names;
  for (const Material material : rules.materials()) names.push_back(rules.spec(material).name);
  const std::string nearest(nearest_spelling(shown, names));
  return "unknown material '" + shown + "'; " +
         (nearest.empty() ? "`sandlot materials` lists them" : "did you mean '" + nearest + "'?");
}

// A number of °C such as `90`, `-5`, `36.6` or `90 °C`, to the nearest degree.
std::optional<int> read_celsius(Text text) {
  size_t at = is_minus(text[0]) || text[0] == '+' ? 1 : 0;
  const size_t first_digit = at;
  int degrees = 0;
  for (; at < text.size() && is_digit(text[at]); ++at) {
    degrees = std::min(degrees * 10 + static_cast<int>(text[at] - '0'), 1'000'000);
  }
  if (at == first_digit) return std::nullopt;
  if (at + 1 < text.size() && (text[at] == '.' || text[at] == ',') && is_digit(text[at + 1])) {
    if (text[at + 1] >= '5') ++degrees;
    const size_t point = at++;
    while (at < text.size() && is_digit(text[at])) ++at;
    if (at - point > 3) return std::nullopt;  // 1,200 may be a thousand and more
  }
  at = skip_spaces(text, at);
  if (at < text.size() && text[at] == U'°') at = skip_spaces(text, at + 1);
  if (at < text.size() && lower(text[at]) == 'c') ++at;
  if (at != text.size()) return std::nullopt;
  return is_minus(text[0]) ? -degrees : degrees;
}

Text without_comment(Text line, size_t from) {
  line = line.substr(0, line.find(U"//", from));
  while (is_space(line.back())) line.remove_suffix(1);
  return line;
}

size_t end_of_word(Text line, size_t at) {
  while (at < line.size() && !is_space(line[at])) ++at;
  return at;
}

// Where the word `loose` is, after the first word from `name`, or 0.
size_t find_loose(Text line, size_t name) {
  for (size_t at = name; (at = skip_spaces(line, end_of_word(line, at))) < line.size();) {
    if (canonical_name(line.substr(at, end_of_word(line, at) - at)) == "loose") return at;
  }
  return 0;
}

std::optional<JointKind> kind_of_joint(Text line) {
  const size_t first = skip_spaces(line, 0);
  const size_t end = end_of_word(line, first);
  const auto* const word = std::find(joint_words.begin(), joint_words.end(),
                                     canonical_name(line.substr(first, end - first)));
  if (word == joint_words.end() || end == line.size()) return std::nullopt;
  return static_cast<JointKind>(word - joint_words.begin());
}

}  // namespace

bool looks_like_joint(Text line) { return kind_of_joint(line).has_value(); }

std::variant<JointEntry, SceneError> read_joint_line(Text line) {
  line = without_comment(line, 0);
  JointEntry entry{kind_of_joint(line).value_or(JointKind::rope), {}, {}};
  const size_t first = end_of_word(line, skip_spaces(line, 0));
  std::vector<int> numbers;
  for (size_t at = first; at < line.size(); ++at) {
    if (is_space(line[at]) || line[at] == ',') continue;
    if (!is_digit(line[at]))
      return error_at(at, "a joint's places are whole numbers, as in 'rope 10,4 30,4'");
    if (!is_digit(line[at - 1])) numbers.push_back(0);
    numbers.back() = std::min(numbers.back() * 10 + static_cast<int>(line[at] - '0'), 1'000'000);
  }
  if (numbers.size() != 4 && numbers.size() != (is_hinge(entry.kind) ? 2 : 5))
    return error_at(first + 1, "a joint has two places, as in 'rope 10,4 30,4'");
  entry.from = {numbers[0], numbers[1]};
  if (numbers.size() > 2) entry.to = Point{numbers[2], numbers[3]};
  if (numbers.size() > 4) entry.length = numbers[4];
  return entry;
}

bool looks_like_legend(Text line) {
  const size_t equals = skip_spaces(line, skip_spaces(line, 0) + 1);
  if (equals >= line.size() || line[equals] != '=') return false;
  const size_t name = skip_spaces(line, equals + 1);
  return name < line.size() && is_letter(line[name]);
}

std::variant<LegendEntry, SceneError> read_legend_line(const Ruleset& rules, Text line) {
  const size_t symbol = skip_spaces(line, 0);
  const size_t name = skip_spaces(line, skip_spaces(line, symbol + 1) + 1);
  line = without_comment(line, name);
  // A pack may have a material with that word in its name.
  const size_t word = find_loose(line, name);
  const bool loose = word != 0 && !rules.find(canonical_name(line.substr(name)));
  const size_t piece = loose ? skip_spaces(line, end_of_word(line, word)) : line.size();
  if (piece < line.size() && !is_letter(line[piece]))
    return error_at(piece, "write any temperature before 'loose', as in 'c = iron 200 loose'");
  const std::string piece_name = canonical_name(line.substr(piece));
  if (loose) line = without_comment(line.substr(0, word), name);

  size_t number = name;
  while (number < line.size() && !is_digit(line[number])) ++number;
  if (number < line.size() && (is_minus(line[number - 1]) || line[number - 1] == '+')) --number;

  const std::string wanted = canonical_name(line.substr(name, number - name));
  const std::optional<Material> material = rules.find(wanted);
  if (!material) return error_at(name, unknown_material(rules, wanted));
  if (line[symbol] == not_text || is_control(line[symbol])) {
    return error_at(symbol, "this is not a character; save the scene as UTF-8");
  }
  if (line[symbol] == '.' && material != Material::empty) {
    return error_at(symbol, "'.' is always empty; pick another character for " + wanted);
  }

  const std::optional<int> celsius =
      number < line.size() ? read_celsius(line.substr(number)) : rules.spec(*material).celsius;
  if (!celsius || *celsius < min_celsius || *celsius > max_celsius) {
    return error_at(number, "'" + encode_utf8(line.substr(number, 40)) +
                                "' is not a temperature; write a plain number of °C from " +
                                std::to_string(min_celsius) + " to " + std::to_string(max_celsius));
  }
  if (loose && !rules.features().pieces)
    return error_at(word, "loose pieces need the newest physics");
  if (loose && !rules.sets().structural.contains(*material))
    return error_at(word,
                    wanted + " cannot be loose; only a solid such as wood, stone or iron can");
  return LegendEntry{line[symbol], *material, from_celsius(*celsius), loose, piece_name};
}

}  // namespace sandlot
