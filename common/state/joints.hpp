// What ties solids to each other. A part of a simulation's state.
//
// Each end of a joint is a cell. It goes where that cell goes, and the joint lasts for as long as
// both are solid. So a joint needs no mending when a piece splits, or when the ground comes loose.
#pragma once

#include <array>

#include "common/state/pieces.hpp"
#include "common/state/world.hpp"

namespace sandlot {

inline constexpr size_t max_joints = 512;
inline constexpr int max_joint_length = 600;
// A hinge or a weld that has been pulled so far out of true has come apart.
inline constexpr int max_strain_cells = 12;

// The first end of a pin or a motor is its hub, and the second is any cell of the other solid.
enum class JointKind : uint8_t { pin, clockwise_motor, anticlockwise_motor, rope, spring, weld };

constexpr bool is_hinge(JointKind kind) { return kind < JointKind::rope; }
constexpr bool is_motor(JointKind kind) { return is_hinge(kind) && kind != JointKind::pin; }

using JointId = int32_t;

struct Joint {
  JointId id = 0;
  JointKind kind = JointKind::rope;
  std::array<Point, 2> ends{};
  int length = 0;  // at rest

  // How far apart its ends now are, rounded up.
  int span() const {
    const Point by = ends[1] - ends[0];
    return by == Point{} ? 0 : square_root(by.x * by.x + by.y * by.y - 1) + 1;
  }
  // The cells that it passes over, from the first end. A slack rope sags, and a hinge has none.
  std::vector<Point> path() const;

  template <class Stream>
  friend void transfer(Stream& s, Joint& joint) {
    s.integer("a joint's id", joint.id, 0, INT32_MAX);
    s.integer("a joint's kind", joint.kind, 0, static_cast<int>(JointKind::weld));
    for (Point& end : joint.ends) {
      for (int* along : {&end.x, &end.y}) s.integer("a joint's end", *along, 0, max_world_side - 1);
    }
    s.integer("a joint's length", joint.length, 0, max_joint_length);
  }
  friend bool operator==(const Joint&, const Joint&) = default;
};

// Whether a joint can end at a point.
bool can_hold_a_joint(const World& world, Point at);

class Joints {
 public:
  const std::vector<Joint>& all() const { return all_; }
  std::vector<Joint>& all() { return all_; }
  // Null if there is none.
  const Joint* find(JointId id) const;
  Joint* find(JointId id) { return const_cast<Joint*>(std::as_const(*this).find(id)); }

  // These wake its ends. An id that is taken is changed, and past max_joints nothing is added.
  // Returns the id that it has got, or 0.
  JointId add(World& world, Joint joint);
  void remove(World& world, JointId id);

  static constexpr std::string_view name = "joints";
  void copy_from(const Joints& source) { all_ = source.all_; }
  template <class Stream>
  void mirror(Stream& s) {
    s.copy(all_);
  }
  static bool asleep() { return true; }
  void clear() { all_.clear(); }
  Checksum checksum() const;
  void transfer(Writer& out) const;
  void transfer(Reader& in);

 private:
  std::vector<Joint> all_;  // in the order of their ids
};

// The cell of a piece that an end of a joint is.
struct Fastening {
  int piece = -1;  // by its place in the list of pieces, or -1 for a fixed solid
  int cell = 0;    // by its place in the piece's shape
};
using Fastenings = std::vector<std::array<Fastening, 2>>;  // in the order of the joints

Fastenings fastenings_of(const Layout& layout, std::span<const Piece> pieces,
                         std::span<const Joint> joints);

// Pieces that joints tie together are an assembly. For each piece, the first of its assembly.
std::vector<int> assemblies_of(size_t pieces, const Fastenings& fastenings);

}  // namespace sandlot
