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

PublishedWork class_of_room(const Call& call) {
  const std::optional<ClassCopy> copy =
      call.room->ask([](Room& room) { return room.settings().copy; });
  std::optional<PublishedWork> lesson = copy ? call.site.works.find(copy->of_class) : std::nullopt;
  if (!lesson) throw Refusal{Refusal::conflict, "this room is not in a class, or that has ended"};
  return std::move(*lesson);
}

// Without the spaces round it, so that a stray one makes no second pupil.
std::string pupils_name_in(const JsonBody& body) {
  const std::string name = body.line("name", max_name_bytes).value_or("");
  if (is_blank(name)) throw Refusal{Refusal::invalid, "a pupil needs a name"};
  const size_t first = name.find_first_not_of(' ');
  return name.substr(first, name.find_last_not_of(' ') + 1 - first);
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
                                       .paused = state.paused(),
                                       .resets = state.resets,
                                       .copies = std::move(copies)});
}

Response join_class(const Call& call) {
  const PublishedWork lesson = class_in_path(call);
  const JsonBody body(call.request, {"name", "returning"});
  const std::string name = pupils_name_in(body);
  Joining joining = Joining::by_secret;
  if (const std::optional<bool> returning = body.flag("returning"))
    joining = *returning ? Joining::returning : Joining::as_new;
  if (call.visitor.player.empty())
    throw Refusal{Refusal::invalid,
                  "a pupil needs a secret of their own, in the Sandlot-Key header"};
  const Pupil pupil =
      call.site.classes.join(lesson, call.visitor, name, joining, call.request.address);
  return json_response(api::Enrolment{pupil.name, pupil.room});
}

Response pause_class(const Call& call) {
  const PublishedWork lesson = own_class(call);
  const bool paused = JsonBody(call.request, {"paused"}).flag("paused").value_or(true);
  call.site.classes.order(lesson.id, paused ? PaceOrder::pause : PaceOrder::start);
  return get_class(call);
}

Response resume_class(const Call& call) {
  call.site.classes.order(own_class(call).id, PaceOrder::resume);
  return get_class(call);
}

Response reset_class(const Call& call) {
  call.site.classes.reset(own_class(call).id);
  return get_class(call);
}

Response start_copy_again(const Call& call) {
  const Snapshot start = call.site.works.world(class_of_room(call).id, 0);
  call.room->ask([&](Room& room) {
    room.controls().start_again(call.visitor, start);
    room.hurry();
  });
  return {.status = status_once_saved(call, 204)};
}

Response rename_copy(const Call& call) {
  const std::string name = pupils_name_in(JsonBody(call.request, {"name"}));
  call.site.classes.rename(class_of_room(call), call.room_name, *call.room, call.visitor, name);
  return json_response(api::Enrolment{name, call.room_name}, status_once_saved(call, 200));
}

std::optional<api::CopyOfClass> about_copy(const Call& call, const ClassCopy& copy, bool owner) {
  std::optional<api::CopyOfClass> about;
  bool in_class = owner;
  for (const Pupil& pupil : pupils_of(call.site.rooms.store(), copy.of_class)) {
    const bool asks = pupil.player == call.visitor.player;
    in_class = in_class || asks;
    if (pupil.room == call.room_name) about = {pupil.name, asks, copy.held, std::nullopt};
  }
  if (about && in_class) about->class_ = copy.of_class;
  return about;
}

}  // namespace sandlot
