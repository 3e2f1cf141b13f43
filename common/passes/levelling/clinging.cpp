#include "common/passes/levelling/clinging.hpp"

#include "common/passes/levelling/flowing_pools.hpp"

namespace sandlot {

void find_clinging(const StepContext& step, Body body, std::vector<Index>& cells) {
  for (const Run run : body) {
    for (Index at = run.first; at <= run.last; ++at) {
      const Index first = at;
      while (at <= run.last && step.is_airy(step.below(at))) ++at;
      if (at == first || at - first > max_pipe_cells || step.is_airy(step.below(at)) ||
          step.is_airy(step.below(first - 1)))
        continue;
      for (Index cell = first; cell < at; ++cell) cells.push_back(cell);
    }
  }
}

void cling(const StepContext& step, Index at) {
  if (!step.dice.luck(at, Purpose::flow).chance(step.spec(at).flow * one_in(3))) step.end_turn(at);
}

}  // namespace sandlot
