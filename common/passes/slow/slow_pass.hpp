// What goes slowly: growth, rot, rust, soaking and mixing. Each tick visits one row in 32, so a
// cell has a turn about twice a second, and a meadow costs next to nothing.
#pragma once

#include "common/passes/pass.hpp"

namespace sandlot {

// A reaction between cells that are apart. It waits until every row has had its turn, since it may
// reach further than a turn may.
struct Soaking {
  const Reaction* reaction = nullptr;
  Index at = 0;
  Index with = 0;
};

class SlowPass final : public StepPass {
 public:
  explicit SlowPass(const World& world);

  // It must come first in a step, to see all that has changed since the last.
  void run(const StepContext& step, bool everywhere) override;
  void release_scratch(Rest /*rest*/) override {}
  // Whether it would do nothing more, at any tick, unless something else changes a cell.
  bool idle() const override { return ticks_left_ == 0; }
  // The rows whose turns were skipped may still have work, so the count of quiet turns starts
  // again.
  void note_skip() override;

 private:
  void notice(const Bitmap& changed, const Layout& layout);
  void visit_row(const StepContext& step, int y, bool everywhere);

  std::vector<uint64_t> watched_;  // by row, the strips whose cells may have something to do
  std::vector<Soaking> soakings_;
  int ticks_left_ = 0;  // until every row has had a turn in which nothing happened
};

}  // namespace sandlot
