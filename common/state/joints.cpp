#include "common/state/joints.hpp"

#include <bitset>
#include <numeric>

namespace sandlot {
namespace {

constexpr int joints_format_version = 1;

void wake_ends(World& world, const Joint& joint) {
  for (const Point end : joint.ends) {
    const Index at = world.layout().index(end);
    if (world.layout().contains(end)) world.waking().wake(strip_of(at), bit_of(at));
  }
}

}  // namespace

std::vector<Point> Joint::path() const {
  std::vector<Point> points;
  if (is_hinge(kind)) return points;
  const Point by = ends[1] - ends[0];
  const int slack = length * length - (span() + 1) * (span() + 1);
  const int sag = kind == JointKind::rope && slack > 0 ? square_root(slack) * 3 / 7 : 0;
  const int64_t steps = std::max({std::abs(by.x), std::abs(by.y) + 4 * sag, 1});
  for (int64_t i = 0; i <= steps; ++i) {
    const int64_t down = by.y * i + 4 * i * (steps - i) * sag / steps;
    const Point p =
        ends[0] + Point{static_cast<int>(by.x * i / steps), static_cast<int>(down / steps)};
    if (points.empty() || points.back() != p) points.push_back(p);
  }
  return points;
}

bool can_hold_a_joint(const World& world, Point at) {
  return world.layout().contains(at) && world.rules().sets().firm.contains(world.cell(at).material);
}

const Joint* Joints::find(JointId id) const {
  for (const Joint& joint : all_) {
    if (joint.id == id) return &joint;
  }
  return nullptr;
}

JointId Joints::add(World& world, Joint joint) {
  if (all_.size() == max_joints) return 0;
  while (joint.id == 0 || find(joint.id) != nullptr) joint.id = joint.id % INT32_MAX + 1;
  size_t place = all_.size();
  for (all_.push_back(joint); place > 0 && all_[place - 1].id > joint.id; --place)
    std::swap(all_[place - 1], all_[place]);
  wake_ends(world, joint);
  return joint.id;
}

void Joints::remove(World& world, JointId id) {
  const Joint* joint = find(id);
  if (joint == nullptr) return;
  wake_ends(world, *joint);
  all_.erase(all_.begin() + (joint - all_.data()));
}

Checksum Joints::checksum() const {
  if (all_.empty()) return 0;
  Writer out;
  transfer(out);
  return hash_bytes(out.take());
}

void Joints::transfer(Writer& out) const {
  out.varint(joints_format_version);
  std::vector<Joint> all = all_;
  transfer_list(out, "", all, max_joints);
}

void Joints::transfer(Reader& in) {
  in.ranged("the joints' version", 1, joints_format_version);
  transfer_list(in, "the number of joints", all_, max_joints);
  JointId last = 0;
  for (const Joint& joint : all_) {
    if (joint.id <= std::exchange(last, joint.id)) in.fail("a joint's id", "is out of order");
  }
  if (in.failed()) clear();
}

Fastenings fastenings_of(const Layout& layout, std::span<const Piece> pieces,
                         std::span<const Joint> joints) {
  Fastenings fastenings(joints.size());
  // A Bloom filter of the ends, which passes over nearly every other cell.
  constexpr int filter_bits = 32749;
  std::bitset<filter_bits> may_be_an_end;
  for (const Joint& joint : joints) {
    for (const Point end : joint.ends) may_be_an_end[layout.index(end) % filter_bits] = true;
  }
  for (int piece = 0; piece < std::ssize(pieces) && !joints.empty(); ++piece) {
    const std::vector<Index>& places = *pieces[piece].places;
    for (int cell = 0; cell < std::ssize(places); ++cell) {
      if (!may_be_an_end[places[cell] % filter_bits]) continue;
      const Point p = layout.point(places[cell]);
      for (size_t end = 0; end < 2 * joints.size(); ++end) {
        if (joints[end / 2].ends[end % 2] == p) fastenings[end / 2][end % 2] = {piece, cell};
      }
    }
  }
  return fastenings;
}

std::vector<int> assemblies_of(size_t pieces, const Fastenings& fastenings) {
  std::vector<int> firsts(pieces);
  std::iota(firsts.begin(), firsts.end(), 0);
  for (const auto& [a, b] : fastenings) {
    if (a.piece < 0 || b.piece < 0) continue;
    const int kept = std::min(firsts[a.piece], firsts[b.piece]);
    const int merged = std::max(firsts[a.piece], firsts[b.piece]);
    std::replace(firsts.begin(), firsts.end(), merged, kept);
  }
  return firsts;
}

}  // namespace sandlot
