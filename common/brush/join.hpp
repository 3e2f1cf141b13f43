// Tying solids together, cutting them apart, and driving their motors.
#pragma once

#include "common/brush/brush.hpp"

namespace sandlot {

// Draws a rope, a spring or a weld between the solids that are nearest to its ends. One that
// `continues` a paste is laid just as it is given, and may be of any kind.
struct Join {
  JointKind kind = JointKind::rope;
  Point from;
  Point to;
  int length = 0;  // or 0 for as far as its ends are apart
  bool continues = false;

  static constexpr CommandTraits traits{Sender::drawer,      Hold::unchanged,
                                        UndoStep::continued, IfLost::sent_again,
                                        InRemoval::left_out, {&Features::joints, "joints need"}};
  static Join pasting(const Joint& joint) {
    return {joint.kind, joint.ends[0], joint.ends[1], joint.length, true};
  }
  Tools tools() const { return {continues ? Tool::paste : Tool::hand}; }
  static Rect reach() { return anywhere; }
  static int64_t cost(Size /*world*/) { return 4 * max_joint_length; }
  // The joint that it would make, with no id yet. If there is none, the canvas is told why.
  std::optional<Joint> plan(Canvas canvas, const Pieces& pieces, const Joints& joints) const;
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Join& join) {
    s.integer("the kind of joint", join.kind, 0, static_cast<int>(JointKind::weld));
    transfer(s, join.from);
    transfer(s, join.to);
    s.integer("the length", join.length, 0, max_joint_length);
    transfer_flag(s, "continues", join.continues);
  }
  friend bool operator==(const Join&, const Join&) = default;
};

// Runs a motor for most of a second, and with it any other that is on the same piece. So a client
// that goes on driving sends this again.
struct Drive {
  JointId joint = 0;  // or 0 for the motor that is mounted on the world at `hub`
  Point hub;
  int way = 0;  // 1 is clockwise, -1 the other way, and 0 stops it

  static constexpr CommandTraits traits{Sender::drawer,      Hold::unchanged,
                                        UndoStep::none,      IfLost::given_up,
                                        InRemoval::left_out, {&Features::joints, "driving needs"}};
  static Tools tools() { return {Tool::hand}; }
  static Rect reach() { return anywhere; }
  static int64_t cost(Size /*world*/) { return 4 * max_joint_length; }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Drive& drive) {
    s.integer("the joint", drive.joint, 0, INT32_MAX);
    transfer(s, drive.hub);
    s.integer("the way", drive.way, -1, 1);
  }
  friend bool operator==(const Drive&, const Drive&) = default;
};

// Adds a joint that a command has made. Its id comes from the command, and not from the other
// joints, so that it is the same in a replay which leaves some of those out.
void add_joint(const Target& target, Joint joint);
// Takes a joint away, so that an undo puts it back.
void cut_joint(Canvas canvas, Joints& joints, JointId id);
// Cuts those that have lost an end.
void cut_dangling_joints(Canvas canvas, Joints& joints);
// Cuts those that an eraser passes over.
void erase_joints(Canvas canvas, Joints& joints, Brush eraser, Point from, Point to);

}  // namespace sandlot
