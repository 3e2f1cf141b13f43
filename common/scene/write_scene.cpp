#include <algorithm>
#include <set>

#include "common/base/unicode.hpp"
#include "common/scene/scene.hpp"

namespace sandlot {
namespace {

// Without '.', which is empty, and '=' and '/', with which a row could pass for something else.
constexpr std::string_view spare_symbols =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!$%&()*+,-:;<>?@[]^_{|}~#'`\"\\";
// A world with more materials than there are spare symbols goes on with the letters from here.
constexpr char32_t first_wide_symbol = U'Ā';

using Kind = std::pair<Material, int>;  // and its °C

// With a `step` of 0, every cell counts as being at its material's own temperature.
Kind kind_of(const Ruleset& rules, const Cell& cell, int step) {
  const int own = rules.spec(cell.material).celsius;
  if (step == 0 || cell.material == Material::empty) return {cell.material, own};
  const int off = to_celsius(cell.heat) - own;
  const int rounded = (off + (off < 0 ? -step : step) / 2) / step * step;
  return {cell.material, std::clamp(own + rounded, min_celsius, max_celsius)};
}

// Unless `step` is 0, this gives up as soon as there are more kinds than spare symbols.
std::map<Kind, std::string> kinds_in(const World& world, int step) {
  std::map<Kind, std::string> kinds;
  for (int y = 0; y < world.size().height; ++y) {
    if (step > 0 && kinds.size() > spare_symbols.size()) break;
    for (int x = 0; x < world.size().width; ++x) {
      const Cell cell = world.cell(Point{x, y});
      if (cell.material != Material::empty) kinds.try_emplace(kind_of(world.rules(), cell, step));
    }
  }
  return kinds;
}

// The scene's own choice comes first, then the table's, then whatever is left.
void assign_symbols(const Ruleset& rules, std::map<Kind, std::string>& kinds,
                    const Symbols& chosen) {
  std::set<std::string> taken;
  const auto offer = [&](std::string& symbol, const std::string& candidate) {
    if (symbol.empty() && taken.insert(candidate).second) symbol = candidate;
  };
  for (auto& [kind, symbol] : kinds) {
    if (const auto own = chosen.find(kind.first); own != chosen.end()) offer(symbol, own->second);
  }
  for (auto& [kind, symbol] : kinds) {
    if (const char own = rules.spec(kind.first).symbol) offer(symbol, {own});
  }
  char32_t wide = first_wide_symbol;
  for (auto& [kind, symbol] : kinds) {
    for (const char spare : spare_symbols) offer(symbol, {spare});
    for (; symbol.empty(); ++wide) offer(symbol, encode_utf8({&wide, 1}));
  }
}

}  // namespace

Picture draw_picture(const World& world, const Symbols& symbols, Temperatures temperatures) {
  int step = temperatures == Temperatures::kept ? 1 : 0;
  std::map<Kind, std::string> kinds = kinds_in(world, step);
  while (step > 0 && kinds.size() > spare_symbols.size()) {
    step = step > max_celsius ? 0 : step * 5;
    kinds = kinds_in(world, step);
  }
  assign_symbols(world.rules(), kinds, symbols);

  Picture picture;
  picture.degrees_step = step;
  for (const auto& [kind, symbol] : kinds) {
    picture.legend.push_back({symbol, kind.first, kind.second});
  }
  for (int y = 0; y < world.size().height; ++y) {
    std::string& row = picture.rows.emplace_back();
    for (int x = 0; x < world.size().width; ++x) {
      const Cell cell = world.cell(Point{x, y});
      row += cell.material == Material::empty ? "." : kinds[kind_of(world.rules(), cell, step)];
    }
  }
  return picture;
}

std::string write_scene(const World& world, const Symbols& symbols) {
  const Picture picture = draw_picture(world, symbols, Temperatures::kept);
  std::string text;
  if (picture.degrees_step == 0)
    text =
        "// There are too many temperatures to list, so all are left out. A world file keeps "
        "them.\n";
  if (picture.degrees_step > 1) {
    text = "// Temperatures are rounded to steps of " + std::to_string(picture.degrees_step) +
           " degrees, since there are too many to list. A world file keeps them.\n";
  }
  for (const Picture::Key& key : picture.legend) {
    text += key.symbol + " = " + std::string(world.rules().spec(key.material).name);
    if (key.celsius != world.rules().spec(key.material).celsius)
      text += " " + std::to_string(key.celsius);
    text += '\n';
  }
  text += '\n';
  for (const std::string& row : picture.rows) text += row + '\n';
  return text;
}

}  // namespace sandlot
