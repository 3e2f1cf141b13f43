// Copying, turning and pasting a part of a world, so that the copy works as the original did. A
// clip is a snapshot of a small world: its cells, its pieces and its joints.
#pragma once

#include "common/rules/turning.hpp"
#include "common/scene/snapshot.hpp"

namespace sandlot {

// The part of `area` that is inside the world, at rest. There must be such a part.
Snapshot copy_of(const Simulation& simulation, Rect area);

// What faces a way turns with the rest, and in a mirror a motor runs the other way. A material that
// cannot face the new way is at most mirrored, so to turn a clip twice, start from the original.
Snapshot turned(const Snapshot& clip, Orientation orientation);
// The materials of a clip that cannot face as they should in that orientation.
std::vector<Material> unturnable_in(const World& clip, Orientation orientation);

// The commands that give a clip its pieces and joints, once its cells lie with their top left at
// `corner`.
std::vector<Command> commands_to_rig(const Simulation& clip, Point corner, Size world);

// The commands that lay a clip with its top left at `corner`, or why there are none that can.
std::variant<std::vector<Command>, std::string> commands_to_paste(const Snapshot& clip,
                                                                  Point corner, Size world);

}  // namespace sandlot
