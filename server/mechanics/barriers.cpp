#include "server/mechanics/barriers.hpp"

namespace sandlot {
namespace {

// A piece's cells may be laid a little outside its body, so a barrier stands so far out.
constexpr int barrier_margin = 2;

// Fixtures of one positive group always collide, whatever their masks say.
int16_t group_of(PlayerId player) { return static_cast<int16_t>(static_cast<int>(player) + 1); }

PlayerId player_of(int16_t group) { return static_cast<PlayerId>(group - 1); }

b2PolygonShape box_of(Rect cells) {
  const b2Vec2 half = 0.5F * in_metres({cells.width(), cells.height()});
  b2PolygonShape box;
  box.SetAsBox(half.x, half.y,
               0.5F * in_metres({cells.left + cells.right - 1, cells.top + cells.bottom - 1}), 0);
  return box;
}

// Whether a body at `pose` comes within `margin` cells of any of `rects`.
bool comes_within(const b2Body& body, const b2Transform& pose, const std::vector<Rect>& rects,
                  int margin) {
  const b2Transform unmoved({0, 0}, b2Rot(0));
  return std::any_of(rects.begin(), rects.end(), [&](Rect rect) {
    const b2PolygonShape box = box_of(rect.grown(margin));
    for (const b2Fixture* part = body.GetFixtureList(); part != nullptr; part = part->GetNext()) {
      if (b2TestOverlap(part->GetShape(), 0, &box, 0, pose, unmoved)) return true;
    }
    return false;
  });
}

void join_group(b2Body& body, int16_t group) {
  for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr;
       fixture = fixture->GetNext()) {
    b2Filter filter = fixture->GetFilterData();
    if (std::exchange(filter.groupIndex, group) != group) fixture->SetFilterData(filter);
  }
}

// Gives `group` to a body, and to each that it is joined to or near enough to push, directly or
// through others.
void spread_group(b2Body* held, int16_t group, std::map<b2Body*, int16_t>& groups) {
  for (std::vector<b2Body*> waiting{held}; !waiting.empty();) {
    b2Body* body = waiting.back();
    waiting.pop_back();
    if (body->GetType() != b2_dynamicBody || !groups.try_emplace(body, group).second) continue;
    for (b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next)
      waiting.push_back(edge->other);
    for (b2JointEdge* edge = body->GetJointList(); edge != nullptr; edge = edge->next)
      waiting.push_back(edge->other);
  }
}

}  // namespace

void Barriers::update(const Simulation& simulation, Bodies& bodies) {
  const Pieces& pieces = simulation.pieces();
  starts_.clear();
  if (barriers_.empty() && pieces.grips().empty()) return;

  std::map<b2Body*, int16_t> groups;
  std::set<PlayerId> fenced;
  for (const Grip& grip : pieces.grips()) {
    const ClosedCells* closed = simulation.fences().of(grip.player);
    if (closed == nullptr || !bodies.contains(grip.piece)) continue;
    std::vector<Rect> rects = closed->rects();
    for (auto& [id, body] : bodies) {
      const std::vector<Index>& places = *pieces.find(id)->places;
      if (!closed->contains_any(places)) continue;
      rects.push_back(box_around(simulation.world().layout(), places));
      groups.try_emplace(&body.body(), 0);
    }
    spread_group(&bodies.at(grip.piece).body(), group_of(grip.player), groups);
    build(grip.player, std::move(rects));
    fenced.insert(grip.player);
  }
  // A piece that has been knocked away stays in the group, and passes it on, while the hand holds
  // on.
  for (auto& [id, body] : bodies) {
    const int16_t group = body.body().GetFixtureList()->GetFilterData().groupIndex;
    if (group > 0 && fenced.contains(player_of(group))) spread_group(&body.body(), group, groups);
  }
  for (auto& [id, piece] : bodies) {
    b2Body& body = piece.body();
    const int16_t group = groups[&body];
    join_group(body, group);
    if (group > 0) starts_.push_back({&body, body.GetTransform(), &barriers_.at(player_of(group))});
  }
  std::erase_if(barriers_, [&](const auto& entry) {
    if (!fenced.contains(entry.first)) world_.DestroyBody(entry.second.body);
    return !fenced.contains(entry.first);
  });
}

void Barriers::enforce() {
  std::set<const Barrier*> breached;
  for (const Start& start : starts_) {
    // One that began close, as on a protected floor, may stay as close and come no closer.
    const auto has_come_within = [&](int margin) {
      return comes_within(*start.body, start.body->GetTransform(), start.barrier->rects, margin) &&
             !comes_within(*start.body, start.pose, start.barrier->rects, margin);
    };
    if (has_come_within(1) || has_come_within(0)) breached.insert(start.barrier);
  }
  for (const auto& [body, pose, barrier] : starts_) {
    if (!breached.contains(barrier)) continue;
    body->SetTransform(pose.p, pose.q.GetAngle());
    body->SetLinearVelocity({0, 0});
    body->SetAngularVelocity(0);
  }
}

void Barriers::build(PlayerId player, std::vector<Rect> rects) {
  Barrier& barrier = barriers_[player];
  if (barrier.body != nullptr && barrier.rects == rects) return;
  if (barrier.body != nullptr) world_.DestroyBody(barrier.body);
  const b2BodyDef fixed;
  barrier = {std::move(rects), world_.CreateBody(&fixed)};
  for (const Rect rect : barrier.rects) {
    const b2PolygonShape box = box_of(rect.grown(barrier_margin));
    b2FixtureDef wall;
    wall.shape = &box;
    wall.filter.maskBits = 0;
    wall.filter.groupIndex = group_of(player);
    barrier.body->CreateFixture(&wall);
  }
}

}  // namespace sandlot
