// The routes into a room's past.
#include <charconv>

#include "server/access/lineage.hpp"
#include "server/priority.hpp"
#include "server/store/film.hpp"
#include "server/store/replay_stream.hpp"
#include "server/web/api.hpp"

namespace sandlot {
namespace {

// The store, once what the room has not saved yet has been written to it.
Store& flushed_store(const Call& call) {
  call.site.rooms.save_now(call.room_name);
  return call.site.rooms.store();
}

int64_t id_in_path(const Call& call) {
  const std::string_view text = call.parameters[0];
  int64_t id = 0;
  if (std::from_chars(text.begin(), text.end(), id).ptr != text.end() || id <= 0) {
    throw Refusal{Refusal::not_found, "a checkpoint's id is a number"};
  }
  return id;
}

Response film_response(const Call& call, std::optional<int64_t> ticks) {
  const Size world = call.room->ask([](Room& room) { return room.simulation().world().size(); });
  FilmPlan plan{ticks, area_in_query(call, world),
                static_cast<int>(number_in_query(call, "width", 64, 1280).value_or(640))};
  if (call.request.shared)
    plan.report = [shared = call.request.shared](double share) { shared->progress = share; };
  Store& store = flushed_store(call);
  return {.content_type = "image/gif",
          .body = film_history(store, call.room_name, plan, call.request.abandoned)};
}

Response replay_response(const Call& call, std::vector<int64_t> checkpoints) {
  Response response = file_response({});
  const auto stream = std::make_shared<ReplayStream>(call.site.rooms.store(), call.room_name,
                                                     std::move(checkpoints));
  response.next_piece = [stream] { return stream->next(); };
  return response;
}

}  // namespace

std::shared_ptr<const TaggedSimulation> requested_moment(const Call& call, const JsonBody& body) {
  const std::optional<int64_t> id = body.number("checkpoint", 1, max_wire_integer);
  if (!id)
    throw Refusal{Refusal::invalid, "checkpoint must be the id of one in the room's history"};
  const int64_t ticks = body.number("ticks", 0, max_wire_integer).value_or(0);
  flushed_store(call);
  return call.site.rooms.moments().at(call.room_name, *id, ticks, call.request.abandoned);
}

Response list_checkpoints(const Call& call) {
  std::vector<api::Checkpoint> list;
  for (const Checkpoint& checkpoint : flushed_store(call).checkpoints(call.room_name)) {
    if (checkpoint.keyframe_bytes == 0) continue;
    list.push_back({.id = checkpoint.id,
                    .at = checkpoint.at,
                    .occasion = occasion_names[static_cast<size_t>(checkpoint.occasion)],
                    .label = checkpoint.label,
                    .kept = checkpoint.kept,
                    .ticks = checkpoint.ticks});
  }
  return json_response(list);
}

Response get_checkpoint(const Call& call) {
  const int64_t id = id_in_path(call);
  for (const Checkpoint& checkpoint : call.site.rooms.store().checkpoints(call.room_name)) {
    if (checkpoint.id == id && checkpoint.keyframe_bytes > 0) return replay_response(call, {id});
  }
  throw Refusal{Refusal::not_found, "that moment is no longer kept"};
}

Response name_checkpoint(const Call& call) {
  const std::string label = JsonBody(call.request, {"label"}).line("label").value_or("");
  if (label.empty()) throw Refusal{Refusal::invalid, "a checkpoint needs a label"};
  const std::vector<Checkpoint> all = flushed_store(call).checkpoints(call.room_name);
  call.site.rooms.require_disk_for("another checkpoint");
  const auto kept =
      std::count_if(all.begin(), all.end(), [](const Checkpoint& c) { return c.kept; });
  const int64_t id = call.room->ask([&](Room& room) {
    if (is_owner(room.settings(), call.visitor) && kept >= int{max_kept_checkpoints}) {
      throw Refusal{Refusal::conflict, "a room keeps " + std::to_string(max_kept_checkpoints) +
                                           " named checkpoints; let one go first"};
    }
    return room.controls().name_checkpoint(call.visitor, label);
  });
  return json_response(api::NewCheckpoint{id}, status_once_saved(call, 201));
}

Response unname_checkpoint(const Call& call) {
  const bool saved = call.site.rooms.write(
      call.room_name,
      [room = call.room_name, id = id_in_path(call)](Store& store) { store.unname(room, id); });
  return {.status = saved ? 204 : 202};
}

Response export_replay(const Call& call) {
  std::vector<int64_t> ids;
  for (const Checkpoint& checkpoint : flushed_store(call).checkpoints(call.room_name)) {
    ids.push_back(checkpoint.id);
  }
  if (ids.empty()) throw Refusal{Refusal::not_found, "nothing has been drawn in this room yet"};
  return replay_response(call, std::move(ids));
}

Response export_clip(const Call& call) {
  return film_response(
      call, number_in_query(call, "seconds", 1, max_clip_seconds).value_or(6) * ticks_per_second);
}

Response export_time_lapse(const Call& call) { return film_response(call, std::nullopt); }

// A GIF is known by its address, query and all.
Response film_progress(const Call& call) {
  std::string target = call.request.target;
  const size_t path_end = std::min(target.find('?'), target.size());
  const size_t last_part = target.rfind('/', path_end);
  target.erase(last_part, path_end - last_part);
  return json_response(api::FilmProgress{call.site.films.progress(target)});
}

Response fork_moment(const Call& call) {
  const JsonBody body(call.request, settings_fields_and({"listed", "checkpoint", "ticks"}));
  const auto past = requested_moment(call, body);
  Settings settings = call.room->ask(
      [&](Room& room) { return settings_of_fork(call.room_name, room.settings(), call.visitor); });
  apply_choices(body, call.visitor, *rules_for_settings(call), settings);
  return create_room_for(call, std::move(settings), anonymous_snapshot_of(past->simulation()));
}

Response restore_moment(const Call& call) {
  const JsonBody body(call.request, {"checkpoint", "ticks", "keep_drawing"});
  const WorkSince since =
      body.flag("keep_drawing").value_or(false) ? WorkSince::kept : WorkSince::dropped;
  const std::shared_ptr<const TaggedSimulation> past = requested_moment(call, body);
  const Replaced moment{body.number("checkpoint", 1, max_wire_integer).value_or(0),
                        body.number("ticks", 0, max_wire_integer).value_or(0)};
  const bool done = call.room->ask(
      [&](Room& room) { return room.controls().restore(call.visitor, past, moment, since); });
  return {.status = done ? status_once_saved(call, 204) : 202};
}

}  // namespace sandlot
