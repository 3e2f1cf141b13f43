// What moving air does to cells, and how cells move when little or nothing pulls them down.
#pragma once

#include "common/passes/air/air_pass.hpp"

namespace sandlot {

// The pass, which calls the three below. It must come after the air pass.
void blow_wind(const StepContext& step, bool everywhere);

// carried_gas.cpp. Moves every gas that is in a breeze, and ends its turn.
void carry_gases(const StepContext& step, const AirPass& air);

// gusts.cpp. Gives speed to the grains and drops that a breeze can get at.
void push_loose_cells(const StepContext& step, const AirPass& air);

// aloft.cpp. Moves the loose cells that do not fall in the usual way, and ends their turns: those
// that flutter, and all of them where gravity is weak or none.
void float_loose_cells(const StepContext& step, const AirPass& air, bool everywhere);

// The cells that air covers in a tick at `speed`, with a fraction as the chance of one more.
constexpr int cells_on_the_wind(int speed, Luck& luck) {
  const int cells = luck.divide(speed < 0 ? -speed : speed, air_cell_speed);
  return speed < 0 ? -cells : cells;
}

}  // namespace sandlot
