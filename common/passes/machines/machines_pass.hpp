// Circuits and the machines that move things. It comes last in a step and looks at every machine,
// so its rules may depend on cells at any distance.
#pragma once

#include <memory>

#include "common/passes/displacement.hpp"
#include "common/passes/machines/circuits.hpp"
#include "common/passes/pass.hpp"
#include "common/passes/rota.hpp"

namespace sandlot {

class MachinesPass final : public StepPass {
 public:
  explicit MachinesPass(const World& world)
      : rota_(world, world.rules().tuning().effort_per_pass / 4) {}

  void run(const StepContext& step, bool everywhere) override;
  bool idle() const override { return rota_.idle(); }
  void note_skip() override { rota_.note_skip(); }
  // The scratch goes with the last machine.
  void release_scratch(Rest /*rest*/) override {}

 private:
  struct Scratch {
    explicit Scratch(const Layout& layout)
        : parts(layout), inert(layout), marks(layout), outlets(layout), circuits(layout) {}

    Bitmap parts;  // every conductor and machine
    Bitmap inert;  // cells that were last seen to be nothing that a circuit feels
    Bitmap marks;  // for a rule's own use
    Outlets outlets;
    Circuits circuits;
  };
  Rota rota_;                       // of the machines that move things
  std::optional<Scratch> scratch_;  // only while the world has a part
};

}  // namespace sandlot
