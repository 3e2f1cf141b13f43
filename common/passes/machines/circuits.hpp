// Electricity, as power that fills a whole conductor at once. Only a gate takes time: one tick.
//
// A gate takes its input from iron and gives its output to wire, so it works whichever way round it
// is drawn. marks.hpp says what a cell's life holds.
#pragma once

#include "common/passes/machines/parts.hpp"

namespace sandlot {

class Circuits {
 public:
  explicit Circuits(const Layout& layout) : charged_(layout), fed_(layout), crossed_(layout) {}

  // Call it for each strip whose `parts` may have changed.
  void notice(const StepContext& step, Strip strip, uint64_t parts);
  // Works out again what has power, if any source has changed or the parts were `disturbed`.
  // Returns whether it did.
  bool run(const StepContext& step, const Bitmap& parts, bool disturbed);

 private:
  // A cell of a battery, a sensor or a gate, as far as the flood depends on it.
  struct Source {
    Index at = 0;
    Material material = Material::empty;
    bool gives = false;
    bool input = false;
    friend bool operator==(const Source&, const Source&) = default;
  };

  void store_power(const StepContext& step);

  std::vector<Source> sources_;  // at the last flood
  Bitmap charged_;               // conductors whose life is not 0
  Bitmap fed_;                   // conductors that the last flood reached
  Bitmap crossed_;               // what it passed through without powering
};

}  // namespace sandlot
