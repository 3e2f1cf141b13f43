#include <algorithm>
#include <set>
#include <unordered_map>

#include "common/base/unicode.hpp"
#include "common/passes/step_context.hpp"
#include "common/scene/legend.hpp"

namespace sandlot {
namespace {

// Without '.', which is empty, and '=' and '/', with which a row could pass for something else.
constexpr std::string_view spare_symbols =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!$%&()*+,-:;<>?@[]^_{|}~#'`\"\\";
// A world with more materials than there are spare symbols goes on with the letters from here.
constexpr char32_t first_wide_symbol = U'Ā';

using Kind = std::tuple<Material, int, int>;  // with its °C, and its piece's number
// By place, a number for each loose cell, such that pieces which touch have different ones.
using PieceNumbers = std::unordered_map<Index, int>;

PieceNumbers numbers_of(const World& world, const Pieces& pieces) {
  PieceNumbers numbers;
  for (const Piece& piece : pieces.all()) {
    std::set<int> touched;
    for (const Index at : *piece.places) {
      for (const Point by : around) {
        if (const auto next = numbers.find(at + by.x + by.y * world.stride());
            next != numbers.end())
          touched.insert(next->second);
      }
    }
    int number = 1;
    while (touched.contains(number)) ++number;
    for (const Index at : *piece.places) {
      if (world.rules().sets().structural.contains(world.material(at))) numbers[at] = number;
    }
  }
  return numbers;
}

// A scene has no characters, and so leaves out their bodies.
bool is_written(const World& world, Point at) {
  const Material material = world.cell(at).material;
  return material != Material::empty && material != world.rules().named().body;
}

// With a `step` of 0, every cell counts as being at its material's own temperature.
Kind kind_of(const World& world, Point at, const PieceNumbers& numbers, int step) {
  const Cell cell = world.cell(at);
  const auto number = numbers.find(world.layout().index(at));
  const int piece = number != numbers.end() ? number->second : 0;
  const int own = world.rules().spec(cell.material).celsius;
  if (step == 0 || cell.material == Material::empty) return {cell.material, own, piece};
  const int off = to_celsius(cell.heat) - own;
  const int rounded = (off + (off < 0 ? -step : step) / 2) / step * step;
  return {cell.material, std::clamp(own + rounded, min_celsius, max_celsius), piece};
}

// Unless `step` is 0, this gives up as soon as there are more kinds than spare symbols.
std::map<Kind, std::string> kinds_in(const World& world, const PieceNumbers& numbers, int step) {
  std::map<Kind, std::string> kinds;
  for (int y = 0; y < world.size().height; ++y) {
    if (step > 0 && kinds.size() > spare_symbols.size()) break;
    for (int x = 0; x < world.size().width; ++x) {
      if (is_written(world, {x, y})) kinds.try_emplace(kind_of(world, {x, y}, numbers, step));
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
    if (const auto own = chosen.find(std::get<Material>(kind)); own != chosen.end())
      offer(symbol, own->second);
  }
  for (auto& [kind, symbol] : kinds) {
    if (const char own = rules.spec(std::get<Material>(kind)).symbol) offer(symbol, {own});
  }
  char32_t wide = first_wide_symbol;
  for (auto& [kind, symbol] : kinds) {
    for (const char spare : spare_symbols) offer(symbol, {spare});
    for (; symbol.empty(); ++wide) offer(symbol, encode_utf8({&wide, 1}));
  }
}

Picture picture_of(const World& world, const PieceNumbers& numbers, const Symbols& symbols,
                   Temperatures temperatures) {
  int step = temperatures == Temperatures::kept ? 1 : 0;
  std::map<Kind, std::string> kinds = kinds_in(world, numbers, step);
  while (step > 0 && kinds.size() > spare_symbols.size()) {
    step = step > max_celsius ? 0 : step * 5;
    kinds = kinds_in(world, numbers, step);
  }
  assign_symbols(world.rules(), kinds, symbols);

  Picture picture;
  picture.degrees_step = step;
  for (const auto& [kind, symbol] : kinds) {
    picture.legend.push_back({symbol, std::get<0>(kind), std::get<1>(kind), std::get<2>(kind)});
  }
  for (int y = 0; y < world.size().height; ++y) {
    std::string& row = picture.rows.emplace_back();
    for (int x = 0; x < world.size().width; ++x) {
      row += is_written(world, {x, y}) ? kinds[kind_of(world, {x, y}, numbers, step)] : ".";
    }
  }
  return picture;
}

std::string joint_line(JointKind kind, std::initializer_list<Point> places) {
  std::string line(joint_words[static_cast<size_t>(kind)]);
  for (const Point p : places) line += " " + std::to_string(p.x) + "," + std::to_string(p.y);
  return line;
}

std::string joint_lines(const Simulation& simulation) {
  std::string text;
  for (const Piece& piece : simulation.pieces().all()) {
    const Point hub = piece.laid.origin;
    if (piece.mount != Mount::none && can_hold_a_joint(simulation.world(), hub) &&
        simulation.pieces().piece_at(simulation.world().layout().index(hub)) == &piece)
      text += joint_line(static_cast<JointKind>(static_cast<int>(piece.mount) - 1), {hub}) + "\n";
  }
  for (const auto& [id, kind, ends, length] : simulation.joints().all())
    text += joint_line(kind, {ends[0], ends[1]}) +
            (is_hinge(kind) ? "" : " " + std::to_string(length)) + "\n";
  return text;
}

std::string text_of(const World& world, const Picture& picture, const std::string& joints) {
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
    if (key.piece != 0) text += " loose p" + std::to_string(key.piece);
    text += '\n';
  }
  text += joints + '\n';
  for (const std::string& row : picture.rows) text += row + '\n';
  return text;
}

}  // namespace

Picture draw_picture(const World& world, const Symbols& symbols, Temperatures temperatures) {
  return picture_of(world, {}, symbols, temperatures);
}

std::string write_scene(const World& world, const Symbols& symbols) {
  return text_of(world, draw_picture(world, symbols, Temperatures::kept), "");
}

std::string write_scene(const Simulation& simulation, const Symbols& symbols) {
  const World& world = simulation.world();
  if (!world.rules().features().joints) return write_scene(world, symbols);
  const PieceNumbers numbers = numbers_of(world, simulation.pieces());
  return text_of(world, picture_of(world, numbers, symbols, Temperatures::kept),
                 joint_lines(simulation));
}

}  // namespace sandlot
