// The routes that take someone's work out of a room, and put it back.
#include "server/pictures/png.hpp"
#include "server/web/api.hpp"

namespace sandlot {
namespace {

using Order = RemovalDraft::Order;

std::shared_ptr<RemovalDraft> new_draft(const Call& call, Order order) {
  Rooms& rooms = call.site.rooms;
  rooms.save_now(call.room_name);
  return std::make_shared<RemovalDraft>(rooms.store(), call.room_name, *call.room,
                                        std::move(order));
}

std::shared_ptr<RemovalDraft> previewed_draft(const Call& call) {
  auto draft =
      call.site.rooms.removal_drafts().find(call.room_name, Fingerprint(call.parameters[0]));
  if (!draft) throw Refusal{Refusal::conflict, "that removal has no preview yet"};
  return draft;
}

// Works until the draft is ready, or for so long. Returns whether it is ready.
bool work_until_ready(const Call& call, RemovalDraft& draft, Micros for_us) {
  for (const Micros deadline = steady_now() + for_us; steady_now() < deadline;) {
    if (draft.work(*call.room, rewrite_slice_us, call.request.abandoned).ready) return true;
  }
  return false;
}

void unname_checkpoints_of(const Call& call, const Fingerprint& player) {
  const std::vector<int64_t> ids =
      call.room->ask([&](Room& room) { return room.removals().take_named_checkpoints(player); });
  if (ids.empty()) return;
  call.site.rooms.write(call.room_name, [room = call.room_name, ids](Store& store) {
    for (const int64_t id : ids) store.unname(room, id);
  });
}

Response apply_draft(const Call& call, RemovalDraft& draft) {
  Rooms& rooms = call.site.rooms;
  if (!work_until_ready(call, draft, max_rewrite_wait_us)) {
    throw Refusal{Refusal::unavailable, "too much has happened since to play it all again now"};
  }
  draft.apply(*call.room, [&] { return rooms.wait_until_saved(call.room_name); });
  if (!draft.order().take_back) unname_checkpoints_of(call, draft.order().player);
  rooms.removal_drafts().forget(call.room_name);
  return {.status = status_once_saved(call, 204)};
}

Order order_in(const Call& call) {
  const JsonBody body(call.request, {"since", "method"});
  Order order{.player = Fingerprint(call.parameters[0]),
              .since = body.number("since", 0, max_wire_integer).value_or(0)};
  if (const auto best = body.choice("method", removal_method_names)) {
    order.methods.erase(order.methods.begin(),
                        order.methods.find(static_cast<RemovalMethod>(*best)));
  }
  return order;
}

}  // namespace

Response preview_removal(const Call& call) {
  RemovalDrafts& drafts = call.site.rooms.removal_drafts();
  const Order order = order_in(call);
  std::shared_ptr<RemovalDraft> draft = drafts.find(call.room_name, order.player);
  if (!draft || draft->order() != order ||
      !call.room->ask([&](Room& room) { return draft->is_current(room.settings()); })) {
    draft = new_draft(call, order);
    drafts.keep(call.room_name, draft);
  }
  const auto [ready, progress, method, start] =
      draft->work(*call.room, rewrite_slice_us, call.request.abandoned);
  return json_response(api::RemovalPreview{
      .ready = ready, .progress = progress, .method = method, .checkpoint = start});
}

Response removal_picture(const Call& call) {
  return png_response(to_png(previewed_draft(call)->world()));
}

Response apply_removal(const Call& call) {
  const std::shared_ptr<RemovalDraft> draft = previewed_draft(call);
  draft->keep_to_this_way();
  return apply_draft(call, *draft);
}

Response take_back_removal(const Call& call) {
  return apply_draft(call, *new_draft(call, {Fingerprint(call.parameters[0]), true}));
}

// It has no preview for the owner to confirm, so it never goes back to a checkpoint, which would
// lose other people's work.
Response remove_work(const Call& call) {
  const Fingerprint player(call.parameters[0]);
  if (!call.room->ask([&](Room& room) { return room.removals().remove_chat_of(player); })) {
    unname_checkpoints_of(call, player);
    return {.status = status_once_saved(call, 204)};
  }
  const auto draft =
      new_draft(call, {.player = player, .methods = {RemovalMethod::replay, RemovalMethod::cells}});
  if (!work_until_ready(call, *draft, max_rewrite_wait_us)) draft->skip_replays();
  return apply_draft(call, *draft);
}

}  // namespace sandlot
