// Writes the C++ file that defines starter_pictures().
#include <fstream>
#include <iostream>

#include "common/rules/versions.hpp"
#include "common/scene/starters.hpp"
#include "server/mechanics/mechanics.hpp"
#include "server/pictures/photographer.hpp"
#include "server/pictures/png.hpp"

namespace sandlot {
namespace {

// A starter shows its best within this time.
constexpr Tick pictured_tick = Tick{3} * ticks_per_second;
constexpr int icon_pixels = 172;

Rendering picture_of(const Starter& starter) {
  Simulation simulation = simulation_of(starter_snapshot(latest_rules(), starter, 1));
  Mechanics mechanics;
  Photographer photographer;
  while (simulation.tick() < pictured_tick) {
    mechanics.advance(simulation);
    photographer.watch(simulation, pictured_tick - simulation.tick());
  }
  return photographer.shoot(simulation);
}

void write_literal(std::ostream& out, std::string_view bytes) {
  out << "{\"" << std::hex;
  for (const char byte : bytes) out << "\\x" << int{static_cast<uint8_t>(byte)};
  out << "\", " << std::dec << bytes.size() << "},\n";
}

void write_pictures(std::ostream& out) {
  out << "#include \"server/starter_pictures.hpp\"\n"
      << "static constexpr sandlot::StarterPictures all[] = {\n";
  for (const Starter& starter : starters()) {
    const Rendering picture = picture_of(starter);
    out << "{";
    write_literal(out, to_thumbnail(picture));
    write_literal(out, to_thumbnail(picture, icon_pixels));
    out << "},\n";
  }
  out << "};\nstd::span<const sandlot::StarterPictures> sandlot::starter_pictures() { return all; "
         "}\n";
}

}  // namespace
}  // namespace sandlot

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: draw_starters OUTPUT\n";
    return 2;
  }
  std::ofstream file(argv[1]);
  sandlot::write_pictures(file);
  return file.flush() ? 0 : 1;
}
