#include "common/passes/registry.hpp"

#include "common/passes/air/air_pass.hpp"
#include "common/passes/blasts/blast.hpp"
#include "common/passes/flow/flow_pass.hpp"
#include "common/passes/forces/particles.hpp"
#include "common/passes/forces/pull.hpp"
#include "common/passes/forces/sticking.hpp"
#include "common/passes/heat/convection.hpp"
#include "common/passes/heat/heat_pass.hpp"
#include "common/passes/levelling/levelling_pass.hpp"
#include "common/passes/machines/machines_pass.hpp"
#include "common/passes/motion/impacts.hpp"
#include "common/passes/motion/landing.hpp"
#include "common/passes/reactions/embers.hpp"
#include "common/passes/reactions/smothering.hpp"
#include "common/passes/retired/cell_flow/cell_flow_pass.hpp"
#include "common/passes/retired/combined_sweep.hpp"
#include "common/passes/retired/pressure_pass.hpp"
#include "common/passes/slow/slow_pass.hpp"
#include "common/passes/solids/islands_pass.hpp"
#include "common/passes/solids/joints_pass.hpp"
#include "common/passes/solids/pieces_pass.hpp"
#include "common/passes/solids/stress_pass.hpp"
#include "common/passes/solids/support_pass.hpp"
#include "common/passes/sweep/sweeps.hpp"
#include "common/passes/weather/edges.hpp"
#include "common/passes/weather/weather.hpp"
#include "common/passes/wind/wind.hpp"

namespace sandlot {

// The switch has no default, so a Pass with no case does not compile.
std::unique_ptr<StepPass> make_pass(Pass pass, const World& world) {
  switch (pass) {
    case Pass::slow:
      return std::make_unique<SlowPass>(world);
    case Pass::pieces:
      return std::make_unique<PiecesPass>();
    case Pass::heat:
      return std::make_unique<HeatPass>(world.rules());
    case Pass::reactions:
      return std::make_unique<ReactionsPass>();
    case Pass::embers:
      return std::make_unique<StatelessPass>(tend_embers);
    case Pass::smothering:
      return std::make_unique<SmotheringPass>();
    case Pass::blasts:
      return std::make_unique<StatelessPass>(set_off_blasts);
    case Pass::air:
      return std::make_unique<AirPass>();
    case Pass::flow:
      return std::make_unique<FlowPass>(world.layout());
    case Pass::levelling:
      return std::make_unique<LevellingPass>(world);
    case Pass::impacts:
      return std::make_unique<StatelessPass>(dig_craters);
    case Pass::wind:
      return std::make_unique<StatelessPass>(blow_wind);
    case Pass::folding:
      return std::make_unique<StatelessPass>(fold_thick_streams);
    case Pass::motion:
      return std::make_unique<MotionPass>();
    case Pass::convection:
      return std::make_unique<StatelessPass>(convect);
    case Pass::stress:
      return std::make_unique<StressPass>(world);
    case Pass::support:
      return std::make_unique<SupportPass>(world);
    case Pass::joints:
      return std::make_unique<StatelessPass>(tend_joints);
    case Pass::islands:
      return std::make_unique<IslandsPass>();
    case Pass::machines:
      return std::make_unique<MachinesPass>(world);
    case Pass::particles:
      return std::make_unique<StatelessPass>(fly_particles);
    case Pass::pull:
      return std::make_unique<StatelessPass>(pull_loose_cells);
    case Pass::sticking:
      return std::make_unique<StatelessPass>(hold_sticky_cells);
    case Pass::weather:
      return std::make_unique<StatelessPass>(run_weather);
    case Pass::edges:
      return std::make_unique<StatelessPass>(empty_open_edges);
    case Pass::cell_flow:
      return std::make_unique<CellFlowPass>(world.layout());
    case Pass::combined_sweep:
      return std::make_unique<CombinedSweep>();
    case Pass::pressure:
      return std::make_unique<PressurePass>(world);
  }
  return nullptr;
}

}  // namespace sandlot
