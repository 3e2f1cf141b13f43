#include "server/access/lineage.hpp"

#include "server/access/rights.hpp"

namespace sandlot {
namespace {

// Past this no source is added, so that repeated forking cannot push an original out of the list.
constexpr size_t max_sources = 32;

}  // namespace

RoomId id_of_room(const std::string& name, const Settings& settings) {
  return name + " " + settings.nonce;
}

std::string name_of_room(const RoomId& id) { return id.substr(0, id.find(' ')); }

Lineage lineage_from(const std::string& name, const Settings& room, const Visitor& taker) {
  Lineage lineage = room.lineage;
  // The room is not recorded as a source if an owner takes from it, or if it is listed and lets
  // its guests publish.
  if (is_owner(room, taker) || (room.is_listed() && guests_may_publish(room))) return lineage;
  if (lineage.sources.size() < max_sources) lineage.sources.push_back(id_of_room(name, room));
  lineage.unpublishable = lineage.unpublishable || !guests_may_publish(room);
  return lineage;
}

Settings settings_of_fork(const std::string& name, const Settings& room, const Visitor& taker) {
  Settings fork;
  fork.lineage = lineage_from(name, room, taker);
  // A fork is never listed, nor more visible than its source. Its address is made from its title,
  // so the source's name stands in for a missing title only if that name is public.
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
