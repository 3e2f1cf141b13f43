#include "common/render/rigging.hpp"

#include "common/brush/spans.hpp"

namespace sandlot {
namespace {

// A light and a dark colour each, for a rope, a spring and a weld.
constexpr std::array<std::array<uint32_t, 2>, 3> colours{
    {{0xe0c088, 0x9c7440}, {0xd8e4f0, 0x8494a8}, {0xa0a8b4, 0x5c6470}}};
constexpr int cells_per_coil = 5;
constexpr int coil_half_width = 3;

}  // namespace

void Rigging::lift(std::span<const Joint> joints, Bitmap& dirty) {
  is_due_ =
      dirty.any() || !std::equal(joints.begin(), joints.end(), joints_.begin(), joints_.end());
  if (!is_due_) return;
  joints_.assign(joints.begin(), joints.end());
  for (const Index at : std::exchange(covered_, {})) dirty.set(at);
}

void Rigging::draw(const World& world, Layer& layer) {
  const Layout& layout = world.layout();
  for (size_t number = 0; number < joints_.size() && is_due_; ++number) {
    const Joint& joint = joints_[number];
    const std::vector<Point> path = joint.path();
    if (path.empty()) continue;
    const auto dot = [&](Point p, bool is_dark) {
      if (!layout.contains(p)) return;
      const auto& pair = colours[static_cast<int>(joint.kind) - static_cast<int>(JointKind::rope)];
      layer.put(p, from_rgb(pair[int{is_dark}]), Matter::speck);
      covered_.push_back(layout.index(p));
    };
    const Point by = joint.ends[1] - joint.ends[0];
    const Point aside = std::abs(by.x) > std::abs(by.y) ? Point{0, 1} : Point{1, 0};
    // It passes behind solids, but for its ends.
    const auto strand = [&](Point p, bool is_dark) {
      if (!can_hold_a_joint(world, p)) dot(p, is_dark);
    };
    if (joint.kind == JointKind::spring) {
      const int turns = 2 * (joint.length / cells_per_coil) + 2;
      Point last = path.front();
      for (int turn = 1; turn <= turns; ++turn) {
        const int out = turn == turns ? 0 : turn % 2 == 0 ? coil_half_width : -coil_half_width;
        const Point next =
            path[(path.size() - 1) * turn / turns] + Point{aside.x * out, aside.y * out};
        for_each_on_line(std::exchange(last, next), next,
                         [&](Point p) { strand(p, turn % 2 == 0); });
      }
    } else {
      for (size_t i = 0; i < path.size(); ++i) {
        const bool twists = joint.kind == JointKind::rope && i / 2 % 2 == 0;
        strand(path[i], twists);
        strand(path[i] + aside, !twists);
        if (joint.kind == JointKind::weld) strand(path[i] - aside, false);
      }
    }
    for (const Point end : joint.ends) {
      for (int i = 0; i < 9; ++i) dot(end + Point{i % 3 - 1, i / 3 - 1}, i == 4);
    }
  }
}

}  // namespace sandlot
