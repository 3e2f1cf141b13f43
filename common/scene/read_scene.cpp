#include <algorithm>
#include <span>

#include "common/base/unicode.hpp"
#include "common/scene/legend.hpp"
#include "common/scene/scene.hpp"
#include "common/scene/scene_rig.hpp"
#include "common/state/new_cell.hpp"

namespace sandlot {
namespace {

using Text = std::u32string_view;
using Legend = std::map<char32_t, LegendEntry>;

// Comments, blank lines and the legend, before the first row.
constexpr int max_lines_before_rows = 65'536;

// Hands out a scene's lines one at a time, so that what is past a limit is never looked at. Lines
// end in LF, CRLF or CR. Spaces at their ends are dropped, since editors add and remove them, and
// so are blank lines at the end of the file.
class Lines {
 public:
  explicit Lines(std::string_view utf8) : rest_(trimmed(utf8)) {}

  bool at_end() const { return rest_.empty(); }
  // That of the next line, from 1.
  int number() const { return number_; }

  // A line that is longer than any row may be is cut short, to no less than one character too many.
  std::u32string next() {
    const auto end =
        std::find_if(rest_.begin(), rest_.end(), [](char c) { return c == '\r' || c == '\n'; });
    const std::string_view line = rest_.substr(0, end - rest_.begin());
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<size_t>(rest_.size(), 1));
    ++number_;
    return decode_utf8(trimmed(line).substr(0, 4 * (max_world_side + size_t{1})));
  }

 private:
  static std::string_view trimmed(std::string_view text) {
    while (!text.empty()) {
      const char last = text.back();
      const bool blank = last == ' ' || last == '\t' || last == '\r' || last == '\n';
      if (!blank && !text.ends_with("\u00a0")) break;
      text.remove_suffix(blank ? 1 : 2);
    }
    return text;
  }

  std::string_view rest_;
  int number_ = 1;
};

// A character that the legend lacks may stand in it in the other letter case.
const LegendEntry* look_up(const Legend& legend, char32_t c) {
  static const LegendEntry empty;
  auto found = legend.find(c);
  if (found == legend.end() && (c | 0x20) >= 'a' && (c | 0x20) <= 'z') {
    found = legend.find(c ^ 0x20);
  }
  if (found != legend.end()) return &found->second;
  return c == '.' || c == ' ' || c == 0xa0 ? &empty : nullptr;
}

bool could_be_row(const Legend& legend, Text line) {
  return std::all_of(line.begin(), line.end(), [&](char32_t c) { return look_up(legend, c); });
}

std::string unknown_character(char32_t c) {
  if (c == not_text) return "this is not a character; save the scene as UTF-8";
  if (c == '\t') return "a tab in a row; use '.' or spaces for empty cells";
  if (is_control(c)) return "a control character (code " + std::to_string(c) + ") in a row";
  const std::string shown = encode_utf8({&c, 1});
  return "unknown character '" + shown + "'; add a line such as '" + shown +
         " = sand' to the legend";
}

std::optional<SceneError> check_version(Text comment) {
  constexpr Text prefix = U"// sandlot scene ";
  if (!comment.starts_with(prefix)) return std::nullopt;
  const std::string version = encode_utf8(comment.substr(prefix.size()));
  if (version.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
  if (version.size() < 9 && std::stoi(version) <= scene_format_version) return std::nullopt;
  return SceneError{.column = static_cast<int>(prefix.size()) + 1,
                    .message = "scene format " + version + " needs a newer Sandlot"};
}

std::optional<SceneError> add_to_legend(const Ruleset& rules, Legend& legend, Text line) {
  const auto read = read_legend_line(rules, line);
  if (const auto* error = std::get_if<SceneError>(&read)) return *error;
  const LegendEntry& entry = *std::get_if<LegendEntry>(&read);
  const LegendEntry& kept = legend.emplace(entry.symbol, entry).first->second;
  if (kept == entry) return std::nullopt;
  return SceneError{.column = static_cast<int>(line.find(entry.symbol)) + 1,
                    .message = "'" + encode_utf8({&entry.symbol, 1}) + "' already stands for " +
                               std::string(rules.spec(kept.material).name)};
}

std::variant<Scene, SceneError> read_rows(const Ruleset& rules,
                                          std::span<const std::u32string> rows, int first_line,
                                          const Legend& legend, SceneRig& rig, uint32_t seed) {
  const std::string limit = "a scene has at most " + std::to_string(max_world_side);
  if (rows.empty()) return SceneError{first_line, 1, "the scene has no rows"};
  if (rows.size() > max_world_side) {
    return SceneError{first_line + max_world_side, 1, "too many rows; " + limit + " rows"};
  }
  Size size{1, static_cast<int>(rows.size())};
  for (int y = 0; y < size.height; ++y) {
    if (rows[y].size() > max_world_side) {
      return SceneError{first_line + y, max_world_side + 1,
                        "this row is too long; " + limit + " columns"};
    }
    size.width = std::max(size.width, static_cast<int>(rows[y].size()));
  }

  Scene scene{World(rules, size, seed), {}};
  const Dice dice(0, seed);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < static_cast<int>(rows[y].size()); ++x) {
      const LegendEntry* entry = look_up(legend, rows[y][x]);
      if (entry == nullptr) return SceneError{first_line + y, x + 1, unknown_character(rows[y][x])};
      Luck luck = dice.luck(scene.world.layout().index({x, y}), Purpose::paint);
      Cell cell =
          painted_cell(rules, entry->material, {x, y}, Tick{size.height - y} * 6 + 105, luck);
      cell.heat = entry->heat;
      scene.world.put(Point{x, y}, cell);
      if (entry->is_loose) rig.add_cell(*entry, {x, y}, first_line + y);
    }
  }
  for (const auto& [symbol, entry] : legend) {
    scene.symbols.emplace(entry.material, encode_utf8({&symbol, 1}));
  }
  if (std::optional<SceneError> error = rig.build(scene)) return *error;
  return scene;
}

}  // namespace

std::variant<Scene, SceneError> read_scene(const Ruleset& rules, std::string_view bytes,
                                           uint32_t seed) {
  const std::string text = text_file_as_utf8(bytes);
  Lines lines(text);
  Legend legend;
  SceneRig rig;
  std::vector<std::u32string> rows;
  while (!lines.at_end() && rows.empty()) {
    const int number = lines.number();
    if (number > max_lines_before_rows) {
      return SceneError{number, 1,
                        "too many lines before the first row; a scene has at most " +
                            std::to_string(max_lines_before_rows)};
    }
    const std::u32string line = lines.next();
    if (line.empty()) continue;
    const size_t indent = std::min(line.find_first_not_of(U" \t\u00a0"), line.size());
    const bool comment = Text(line).substr(indent).starts_with(U"//");
    if (could_be_row(legend, line) ||
        !(comment || looks_like_legend(line) || looks_like_joint(line))) {
      rows.push_back(line);
    } else if (auto error = comment                   ? check_version(line)
                            : looks_like_legend(line) ? add_to_legend(rules, legend, line)
                                                      : rig.add_joint(line, number)) {
      error->line = number;
      return *error;
    }
  }
  const int first_row = lines.number() - static_cast<int>(rows.size());
  while (!lines.at_end() && rows.size() <= max_world_side) rows.push_back(lines.next());
  return read_rows(rules, rows, first_row, legend, rig, seed);
}

}  // namespace sandlot
