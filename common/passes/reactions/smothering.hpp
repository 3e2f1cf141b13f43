// Fire needs air. In a sealed space it turns the air to carbon dioxide, and then goes out.
#pragma once

#include <optional>

#include "common/passes/pass.hpp"

namespace sandlot {

// It looks only now and then, since it must search each fire's space for a way to the sky.
class SmotheringPass final : public StepPass {
 public:
  // What a search has reached. They are kept only for their memory.
  struct Marks {
    explicit Marks(const Layout& layout) : seen(layout), open(layout), flooded(layout) {}
    Bitmap seen;
    Bitmap open;
    Bitmap flooded;
  };

  void run(const StepContext& step, bool everywhere) override;
  void release_scratch(Rest rest) override {
    if (rest != Rest::none) marks_.reset();
  }

 private:
  std::optional<Marks> marks_;
};

}  // namespace sandlot
