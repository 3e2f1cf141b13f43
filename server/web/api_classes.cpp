// The routes by which pupils join a class, and its teacher runs it.
#include "common/base/unicode.hpp"
#include "server/web/api.hpp"

namespace sandlot {
namespace {

PublishedWork class_in_path(const Call& call) {
  std::optional<PublishedWork> work = call.site.works.find(call.parameters[0]);
  if (!work || !work->is_class)
    throw Refusal{Refusal::not_found, "there is no such class, or it has ended"};
  return std::move(*work);
}

}  // namespace

PublishedWork own_class(const Call& call) {
  PublishedWork lesson = class_in_path(call);
  if (!lesson.belongs_to(call.visitor))
    throw Refusal{Refusal::forbidden, "only the class's teacher can do that"};
  return lesson;
}

Response get_class(const Call& call) {
  const PublishedWork lesson = own_class(call);
  Store& store = call.site.rooms.store();
  std::map<std::string, int> players;
  for (const RoomActivity& room : call.site.rooms.loaded_anywhere())
    players[room.name] = room.players;
  std::vector<api::Copy> copies;
  for (const Pupil& pupil : pupils_of(store, lesson.id))
    copies.push_back({{pupil.name, pupil.room}, players[pupil.room]});
  const ClassState state = find_class(store, lesson.id).value_or(ClassState{});
  return json_response(api::ClassState{.title = lesson.title,
                                       .owner_key = lesson.owner_key,
                                       .paused = state.paused,
                                       .resets = state.resets,
                                       .copies = std::move(copies)});
}

Response join_class(const Call& call) {
  const PublishedWork lesson = class_in_path(call);
  const std::string name =
      JsonBody(call.request, {"name"}).line("name", max_name_bytes).value_or("");
  if (is_blank(name)) throw Refusal{Refusal::invalid, "a pupil needs a name"};
  if (call.visitor.player.empty())
    throw Refusal{Refusal::invalid,
                  "a pupil needs a secret of their own, in the Sandlot-Key header"};
  const Pupil pupil = call.site.classes.join(lesson, call.visitor, name, call.request.address);
  return json_response(api::Enrolment{pupil.name, pupil.room});
}

Response pause_class(const Call& call) {
  const PublishedWork lesson = own_class(call);
  call.site.classes.pause(lesson.id,
                          JsonBody(call.request, {"paused"}).flag("paused").value_or(true));
  return get_class(call);
}

Response reset_class(const Call& call) {
  call.site.classes.reset(own_class(call).id);
  return get_class(call);
}

}  // namespace sandlot
