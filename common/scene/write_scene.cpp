#include <algorithm>
#include <set>

#include "common/scene/scene.hpp"

namespace sandlot {
namespace {

// Without '.', which is empty, and '=' and '/', with which a row could pass for something else.
constexpr std::string_view spare_symbols =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!$%&()*+,-:;<>?@[]^_{|}~#'`\"\\";
static_assert(material_count <= spare_symbols.size());

using Kind = std::pair<Material, int>;  // and its °C

// With a `step` of 0, every cell counts as being at its material's own temperature.
Kind kind_of(const Cell& cell, int step) {
  const int own = spec(cell.material).celsius;
  if (step == 0 || cell.material == Material::empty) return {cell.material, own};
  const int off = to_celsius(cell.heat) - own;
  const int rounded = (off + (off < 0 ? -step : step) / 2) / step * step;
  return {cell.material, std::clamp(own + rounded, min_celsius, max_celsius)};
}

// Gives up, with one kind too many, as soon as the symbols would run out.
std::map<Kind, std::string> kinds_in(const World& world, int step) {
  std::map<Kind, std::string> kinds;
  for (int y = 0; y < world.size().height && kinds.size() <= spare_symbols.size(); ++y) {
    for (int x = 0; x < world.size().width; ++x) {
      const Cell cell = world.cell(Point{x, y});
      if (cell.material != Material::empty) kinds.try_emplace(kind_of(cell, step));
    }
  }
  return kinds;
}

// The scene's own choice comes first, then the table's, then whatever is left.
void assign_symbols(std::map<Kind, std::string>& kinds, const Symbols& chosen) {
  std::set<std::string> taken;
  const auto offer = [&](std::string& symbol, const std::string& candidate) {
    if (symbol.empty() && taken.insert(candidate).second) symbol = candidate;
  };
  for (auto& [kind, symbol] : kinds) {
    if (const auto own = chosen.find(kind.first); own != chosen.end()) offer(symbol, own->second);
  }
  for (auto& [kind, symbol] : kinds) offer(symbol, {spec(kind.first).symbol});
  for (auto& [kind, symbol] : kinds) {
    for (const char spare : spare_symbols) offer(symbol, {spare});
  }
}

}  // namespace

Picture draw_picture(const World& world, const Symbols& symbols, Temperatures temperatures) {
  int step = temperatures == Temperatures::kept ? 1 : 0;
  std::map<Kind, std::string> kinds = kinds_in(world, step);
  while (kinds.size() > spare_symbols.size()) {
    step = step > max_celsius ? 0 : step * 5;
    kinds = kinds_in(world, step);
  }
  assign_symbols(kinds, symbols);

  Picture picture;
  for (const auto& [kind, symbol] : kinds) {
    picture.legend.push_back({symbol, kind.first, kind.second});
  }
  for (int y = 0; y < world.size().height; ++y) {
    std::string& row = picture.rows.emplace_back();
    for (int x = 0; x < world.size().width; ++x) {
      const Cell cell = world.cell(Point{x, y});
      row += cell.material == Material::empty ? "." : kinds[kind_of(cell, step)];
    }
  }
  return picture;
}

std::string write_scene(const World& world, const Symbols& symbols) {
  const Picture picture = draw_picture(world, symbols, Temperatures::kept);
  std::string text;
  for (const Picture::Key& key : picture.legend) {
    text += key.symbol + " = " + std::string(spec(key.material).name);
    if (key.celsius != spec(key.material).celsius) text += " " + std::to_string(key.celsius);
    text += '\n';
  }
  text += '\n';
  for (const std::string& row : picture.rows) text += row + '\n';
  return text;
}

}  // namespace sandlot
