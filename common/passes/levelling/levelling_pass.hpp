// Levelling balances bodies of still liquid. It serves what flow leaves out: pipes, thick liquids,
// and the last few cells of a tilt. To the moves of pouring.hpp it adds that
//
// - the mouth of a pipe makes a jet (jets.hpp),
// - a pipe that dips into a flowing pool draws on that pool's surface, or feeds it,
// - liquid changes places only with the air that it came out of, so trapped air stays where it is,
// - air under pressure pushes liquid aside (pressing.hpp),
// - mercury gathers into beads (beads.hpp),
// - a wide body that is far from level is set flowing,
// - and a head of molten rock lifts its own crust (crust.hpp).
#pragma once

#include "common/passes/levelling/crust.hpp"
#include "common/passes/levelling/flowing_pools.hpp"
#include "common/passes/levelling/jets.hpp"
#include "common/passes/levelling/pressing.hpp"
#include "common/passes/pass.hpp"

namespace sandlot {

class LevellingPass final : public StepPass {
 public:
  explicit LevellingPass(const World& world) : finder_(world), watched_(world.layout()) {}

  void run(const StepContext& step, bool everywhere) override;
  void release_scratch(Rest rest) override;
  bool idle() const override { return finder_.rota().idle(); }
  void note_skip() override { finder_.rota().note_skip(); }

 private:
  // What one body is to do within one air space.
  struct Plan {
    Survey survey;
    std::vector<Mouth> jets;
    std::vector<Crust> crusts;
    std::vector<Index> clinging;
    Body body;
    bool fed = false;  // by a cloner
    Index rouse = 0;   // the cell to give a speed to, if any
  };

  // Wakes the bodies that trapped air has been holding back, if that air may have got out.
  void wake_held_bodies(World& world);
  void level(const StepContext& step, std::span<const Body> bodies);
  void plan_body(const StepContext& step, Body body);
  void borrow_surfaces(const StepContext& step, Material material);
  void offer_to_pools(const StepContext& step);
  void plan_space(const StepContext& step, Body body, int space, int covered_space);
  int space_at(Index at);

  BodyFinder finder_;
  AirSpaces air_;
  Bitmap watched_;  // trapped air beside a body that is out of balance

  // Of the body that is being planned.
  bool fed_ = false;
  Survey survey_;
  std::vector<Mouth> mouths_;
  std::vector<Donor> borrowed_;
  std::vector<Donor> under_trapped_air_;  // of the same pools, which only air pressure can draw on
  std::vector<Crust> crusts_;
  std::vector<Index> clinging_;
  std::vector<int> spaces_;

  std::vector<Plan> plans_;  // kept for their capacity
  size_t plans_made_ = 0;
  std::vector<Pressing> pressings_;
};

}  // namespace sandlot
