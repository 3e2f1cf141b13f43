// A run of a course, from the world that it begins with to its result.
#pragma once

#include "common/engine/simulation.hpp"

namespace sandlot {

// Why the plan cannot be marked in this world, or nothing if it can.
std::string fault_in_plan(const CoursePlan& plan, const World& world);
// Why the world's course cannot be run, or nothing if it can.
std::string why_not_runnable(const Simulation& simulation);

// The player has made the first input of a run that is ready. With several characters in it, a
// countdown comes first.
void open_run(Simulation& simulation, PlayerId player);
// Call it in every tick of a run, after any step.
void judge_run(Simulation& simulation);

// How many cells of its material are in a goal's area.
int cells_for(const Goal& goal, const World& world);
int ink_used(const Course& course);
// The same for two runs only if they have the same plan, rules, luck and first world.
Checksum key_of_course(const Simulation& simulation);

}  // namespace sandlot
