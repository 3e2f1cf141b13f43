#include "server/access/lineage.hpp"

#include "server/access/rights.hpp"

namespace sandlot {
namespace {

// Past this the oldest are kept, so that forking a fork over and over sheds none of them.
constexpr size_t max_sources = 32;

}  // namespace

RoomId id_of_room(const std::string& name, const Settings& settings) {
  return name + " " + settings.nonce;
}

std::string name_of_room(const RoomId& id) { return id.substr(0, id.find(' ')); }

Lineage lineage_from(const std::string& name, const Settings& room, const Visitor& taker) {
  Lineage lineage = room.lineage;
  // An owner needs nobody's leave, and what anyone could find and publish is free to build on.
  if (is_owner(room, taker) || (room.is_listed() && guests_may_publish(room))) return lineage;
  if (lineage.sources.size() < max_sources) lineage.sources.push_back(id_of_room(name, room));
  lineage.unpublishable = lineage.unpublishable || !guests_may_publish(room);
  return lineage;
}

Settings settings_of_fork(const std::string& name, const Settings& room, const Visitor& taker) {
  Settings fork;
  fork.lineage = lineage_from(name, room, taker);
  // It is no easier to find than its source. Its title goes into its address, and must not give
  // away a private one.
  fork.visibility = std::max(room.visibility, Visibility::unlisted);
  fork.title = room.title.empty() && room.is_listed() ? name : room.title;
  return fork;
}

Settings settings_of_class(const std::string& name, const Settings& room, const Visitor& teacher) {
  Settings copy;
  copy.lineage = lineage_from(name, room, teacher);
  copy.visibility = Visibility::unlisted;
  copy.controls = Right::yes;  // alone in a copy, a pupil pauses it and sets its speed
  copy.materials = room.materials;
  copy.barred_tools = room.barred_tools;
  copy.areas = room.areas;
  for (KeptArea& area : copy.areas) {
    if (area.holder != everyone) area.holder.clear();
  }
  return copy;
}

}  // namespace sandlot
