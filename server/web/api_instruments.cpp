// The routes for a room's signs, its instruments and its speed.
#include "server/web/api.hpp"

namespace sandlot {
namespace {

std::optional<int> speed_in(const JsonBody& body) {
  const Json* given = body.find("speed");
  if (given == nullptr) return std::nullopt;
  const double speed = given->is_number() ? given->get<double>() * normal_speed : 0;
  if (speed < 1 || speed > fastest_speed || speed != std::floor(speed))
    throw Refusal{Refusal::invalid, "speed must be from 0.125 to 4, in steps of 0.125"};
  return static_cast<int>(speed);
}

}  // namespace

Response list_signs(const Call& call) {
  return json_response(call.room->ask([](Room& room) { return signs_json(room.simulation()); }));
}

Response put_sign(const Call& call) {
  const JsonBody body(call.request, {"x", "y", "kind", "text"});
  const std::optional<int64_t> x = body.number("x", 0, max_world_side - 1);
  const std::optional<int64_t> y = body.number("y", 0, max_world_side - 1);
  if (!x || !y) throw Refusal{Refusal::invalid, "a sign needs an x and a y"};
  const PutSign put{{{static_cast<int>(*x), static_cast<int>(*y)},
                     static_cast<SignKind>(body.choice("kind", sign_kind_names).value_or(0)),
                     body.line("text", max_sign_bytes).value_or("")}};
  call.room->ask([&](Room& room) {
    room.controls().put_sign(call.visitor, put);
    room.hurry();
  });
  return {.status = status_once_saved(call, 204)};
}

Response count_cells(const Call& call) {
  return json_response(call.room->ask([&](Room& room) {
    const World& world = room.simulation().world();
    const std::vector<int32_t> counts = count_materials(world, area_in_query(call, world.size()));
    Json named = Json::object();
    for (const Material material : world.rules().materials()) {
      if (counts[id_of(material)] > 0)
        named[std::string(world.rules().spec(material).name)] = counts[id_of(material)];
    }
    return named;
  }));
}

Response set_pace(const Call& call) {
  const JsonBody body(call.request, {"paused", "speed"});
  const std::optional<bool> paused = body.flag("paused");
  const std::optional<int> speed = speed_in(body);
  const bool done = call.room->ask([&](Room& room) {
    Climate climate = room.simulation().climate();
    climate.speed = speed.value_or(climate.speed);
    const bool unvoted =
        (!speed || room.controls().propose(call.visitor, ChangeClimate{climate})) &&
        (!paused || room.controls().propose(call.visitor, Pause{*paused}));
    room.hurry();
    return unvoted;
  });
  return {.status = done ? status_once_saved(call, 204) : 202};
}

}  // namespace sandlot
