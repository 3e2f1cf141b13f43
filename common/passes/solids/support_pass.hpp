// Only what a person drew may hang in the air. Any other solid, which has frozen, set or grown, or
// has been cut from what it was drawn on, must be held by what it touches.
//
// One that forms on a piece joins the piece. The rest are looked at a few times a second, and a
// lump of them that touches nothing drawn, and lies on nothing, comes loose.
#pragma once

#include "common/passes/pass.hpp"

namespace sandlot {

class SupportPass final : public StepPass {
 public:
  explicit SupportPass(const World& world);

  // It must come after the search for islands.
  void run(const StepContext& step, bool everywhere) override;
  void release_scratch(Rest rest) override {
    if (rest != Rest::none) scratch_.reset();
  }
  bool idle() const override { return !has_news_; }

 private:
  enum class Bed : uint8_t { holds, does_not_hold };
  struct Scratch {
    explicit Scratch(const Layout& layout) : seen(layout), held(layout) {}
    Bitmap seen;
    Bitmap held;
  };

  void watch_changes(const World& world);
  std::vector<Index> take_watched_cells(const StepContext& step, bool everywhere);
  void drop_unheld(const StepContext& step, const std::vector<Index>& suspects, Bed bed);
  std::vector<Index> unheld_lump(const StepContext& step, Index first, Bed bed);

  std::vector<uint64_t> changed_;  // by row, the strips that have changed since the last look
  bool has_news_;
  std::optional<Scratch> scratch_;
};

}  // namespace sandlot
