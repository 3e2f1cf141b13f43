// Plays the solution of a course. tests/courses/README.md says how one is written.
#pragma once

#include <fstream>
#include <functional>
#include <sstream>

#include "common/engine/simulation.hpp"

namespace sandlot {

struct Runner {
  PlayerId player{};
  std::function<const Simulation&()> simulation;
  std::function<void(const Command&)> send;
  std::function<void()> run_a_tick;
};

// Returns where the character was after each line.
inline std::string play_solution(std::string_view course, const Runner& runner) {
  constexpr int longest_line_ticks = 30 * ticks_per_second;
  std::ifstream file(SANDLOT_SOURCE "/tests/courses/" + std::string(course) + ".txt");
  const auto own = [&] {
    const Character* character = runner.simulation().characters().of(runner.player);
    return character != nullptr ? *character : Character{};
  };
  std::string trail;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    Buttons buttons = 0;
    std::optional<Wield> wield;
    std::function<bool(int)> is_done;
    for (std::string word; words >> word;) {
      constexpr std::array ways{"left", "right", "up", "down"};
      constexpr std::array uses{"dig", "suck", "squirt"};
      for (size_t i = 0; i < ways.size(); ++i) buttons |= int{word == ways[i]} << i;
      for (size_t i = 0; i < uses.size(); ++i) {
        if (word == uses[i])
          words >> wield.emplace(Wield{static_cast<Wielding>(i), {}}).aim.x >> wield->aim.y;
      }
      int number = 0;
      if (word == "for" && words >> number)
        is_done = [number](int ticks) { return ticks >= number; };
      if (word == "standing")
        is_done = [&](int ticks) { return ticks > 1 && own().stance <= Stance::run; };
      if (std::string sign; (word == "x" || word == "y") && words >> sign >> number) {
        is_done = [&own, word, sign, number](int /*ticks*/) {
          const int along = word == "x" ? own().feet().x : own().feet().y;
          return sign == "<" ? along < number : along > number;
        };
      }
      if (Stroke stroke; word == "draw" && words >> word >> stroke.from.x >> stroke.from.y >>
                                               stroke.to.x >> stroke.to.y) {
        stroke.brush = {runner.simulation().rules().find(word).value_or(Material::empty), 1};
        runner.send(stroke);
        runner.send(Lift{});
        is_done = [](int ticks) { return ticks > 0; };
      }
    }
    if (buttons != own().buttons) runner.send(Move{buttons});
    for (int ticks = 0; ticks < longest_line_ticks && !(is_done && is_done(ticks)) &&
                        !runner.simulation().course().is_in(RunPhase::over);
         ++ticks) {
      if (wield && ticks % 4 == 0) runner.send(*wield);
      runner.run_a_tick();
    }
    trail += "\n" + line + ": " + std::to_string(own().feet().x) + ", " +
             std::to_string(own().feet().y) + ", health " + std::to_string(own().health) +
             ", air " + std::to_string(own().breath) + ", load " +
             std::to_string(own().load_cells) + ", tick " +
             std::to_string(runner.simulation().tick());
  }
  return trail;
}

}  // namespace sandlot
