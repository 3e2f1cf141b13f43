#include "common/engine/sign_command.hpp"

#include "common/engine/simulation.hpp"

namespace sandlot {

void PutSign::apply(const Target& target) const {
  const Layout& layout = target.canvas.world().layout();
  if (layout.contains(sign.at) && target.canvas.allows(layout.index(sign.at)))
    target.simulation.signs().put(sign);
}

void MoveSign::apply(const Target& target) const {
  const Layout& layout = target.canvas.world().layout();
  Signs& signs = target.simulation.signs();
  Sign sign = signs.at(from);
  const auto is_open = [&](Point p) {
    return layout.contains(p) && target.canvas.allows(layout.index(p));
  };
  if (sign.is_blank() || !is_open(from) || !is_open(to)) return;
  signs.put({from});
  sign.at = to;
  signs.put(sign);
}

}  // namespace sandlot
