// What a room sends, into a real client that is drawing.
#include "common/sync/client.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace sandlot {

void fuzz(ByteView input) {
  Micros now = 0;
  Client client({}, [&] { return now; });
  client.opened();
  for (const Bytes& message : split(input)) {
    // A large world would only slow the search.
    const ServerMessage decoded = decode_server_message(message).message;
    const auto* welcome = std::get_if<Welcome>(&decoded);
    if (welcome != nullptr && welcome->size.width * welcome->size.height > 10'000) return;

    now += normal_tick_us;
    if (!client.receive(message).empty() || !client.update().empty()) {
      client.closed();
      client.opened();
    }
    client.stroke_to({static_cast<int>(message.size() % 64), 3}, {material::sand, 1});
  }
}

std::vector<Bytes> seed_inputs() {
  const World world = small_world(2);
  const Stroke stroke{{material::water, 2}, {1, 1}, {9, 3}};
  const Bytes welcome = encode(Welcome{
      "b", latest_rules().id(), 1, {}, false, 0, world.size(), 2, latest_rules().names_by_id()});
  const Bytes whole = encode(
      CellsFrame{{1, 5, false, {}}, true, 5, false, {{PlayerId{1}, stroke.brush, {4, 4}}}, {}});
  return {joined({welcome, encode(Pong{0, 5000}), encode(Chunk{encode_chunk(world, 1)}),
                  encode(Applied{0}), whole,
                  encode(StepFrame{{2, 6, false, 7},
                                   {{{}, stroke},
                                    {PlayerId{1}, Drag{{1, 1}}},
                                    {the_room, Patch{encode_chunk(world, 1)}}}}),
                  encode(StepFrame{{3, 7, true, {}}, {{{}, Refused{}}}}), encode(Pace{40'000}),
                  encode(FeedChange{}), encode(Farewell{1})}),
          joined({encode(Welcome{"b", 1, 1, {}, true, 2, {9, 9}, 2, {"empty", "x"}}),
                  encode(Pong{}), whole, encode(Roster{{{PlayerId{1}, Profile{"a", 1}}}}),
                  encode(Cursors{{{PlayerId{1}, {Point{}, stroke.brush}}}}),
                  encode(Permissions{.barred = {material::sand}}), encode(RoomInfo{"a"}),
                  encode(Said{}), encode(Marked{}), encode(PlayerViewport{}), encode(Notice{"n"}),
                  encode(UndoDepth{}), encode(PollDetails{}), encode(Poll{}), encode(Saved{1, 2}),
                  encode(Trouble{})})};
}

}  // namespace sandlot
