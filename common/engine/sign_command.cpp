#include "common/engine/sign_command.hpp"

#include "common/engine/simulation.hpp"

namespace sandlot {

void PutSign::apply(const Target& target) const {
  const Layout& layout = target.canvas.world().layout();
  if (layout.contains(sign.at) && target.canvas.allows(layout.index(sign.at)))
    target.simulation.signs().put(sign);
}

}  // namespace sandlot
