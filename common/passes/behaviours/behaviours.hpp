// The materials that have code of their own. Each function is one cell's turn, and keeps the
// promise in step_context.hpp. Their files say what each makes of its cell's life, shade and
// speeds.
#pragma once

#include "common/passes/step_context.hpp"

namespace sandlot {

// The behaviours that most worlds never have. Like the seldom passes, they are not in the page's
// first load.
void behave_seldom(const StepContext& step, Index at, Behaviour behaviour, Luck& luck);

// plants.cpp
void germinate(const StepContext& step, Index at, Luck& luck);
void take_root(const StepContext& step, Index at, bool tree, Luck& luck);
void grow_sprout(const StepContext& step, Index at, Luck& luck);
void grow_plant(const StepContext& step, Index at, Luck& luck);
void grow_vine(const StepContext& step, Index at, Luck& luck);

// creatures.cpp
void crawl(const StepContext& step, Index at, Luck& luck);
void swim(const StepContext& step, Index at, Luck& luck);
void infect(const StepContext& step, Index at, Luck& luck);
// Lets an animal fall. Returns whether there was air to fall through.
bool drop(const StepContext& step, Index at);
// For an animal that never starves: returns whether it is awake, and if so keeps it that way.
bool stays_awake(const StepContext& step, Index at, Luck& luck);
// The life at which it dozes. Below that a fish's life is its breath, and it has been out of water.
constexpr int dozing_life(const MaterialSpec& s) {
  return s.behaviour == Behaviour::fish ? 128 : 0;
}

// animals.cpp
void walk(const StepContext& step, Index at, Luck& luck);
void roam(const StepContext& step, Index at, Luck& luck);
// Eats what it touches, if it is hungry, and may breed. Returns whether it ate.
bool feed(const StepContext& step, Index at, Luck& luck);

// dye.cpp
void stain(const StepContext& step, Index at, Luck& luck);

// pyrotechnics.cpp
void feel_shock(const StepContext& step, Index at);
void strike(const StepContext& step, Index at, Luck& luck);
void climb(const StepContext& step, Index at, Luck& luck);

// plumbing.cpp
// Makes its life the id of a powder, liquid or gas that it touches, or that its neighbour has
// learnt.
void learn(const StepContext& step, Index at, Luck& luck);
inline constexpr Odds cloner_pours = one_in(3);
void clone(const StepContext& step, Index at, Luck& luck);
void swallow(const StepContext& step, Index at);

// vapour.cpp
void condense(const StepContext& step, Index at, Luck& luck);

// magma.cpp
void lose_heat(const StepContext& step, Index at, Luck& luck);

}  // namespace sandlot
