// What clients send, into a real room with an owner and a guest.
#include "common/brush/clip.hpp"
#include "server/room/room.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace sandlot {
namespace {

// Whatever the room is sent, what it sends must be readable.
struct Listener final : Peer {
  void send(SharedPacket packet) override {
    check(decode_server_message(unpack(packet->bytes()).value_or(Bytes{})).error.empty());
  }
  void close(CloseCode /*code*/, std::string /*reason*/) override {}
};

}  // namespace

void fuzz(ByteView input) {
  static const RoomOptions options{"build", true, std::make_shared<EgressBudget>(1'000'000)};
  static const Settings settings = [] {
    Settings voting;
    voting.unclaimed = true;
    voting.controls = Right::by_vote;
    return voting;
  }();
  Micros now = 0;
  Room room({std::make_unique<TaggedSimulation>(blank_world({70, 40})), settings}, 1, options,
            [&] { return now; });
  const std::array peers{std::make_shared<Listener>(), std::make_shared<Listener>()};
  for (const auto& peer : peers) room.connect(peer);
  size_t turn = 0;
  for (const Bytes& message : split(input)) {
    room.receive(*peers[turn++ % 2], message);
    now += normal_tick_us;
    room.update();
  }
  room.flush(false);
  check(room.checksum() == checksum(room.simulation().world()));
}

std::vector<Bytes> seed_inputs() {
  const Brush brush{material::wood, 3};
  const auto input = [](Command command) { return encode(Input{0, std::move(command)}); };
  const Bytes first = encode(Hello{0, {1, 1}, {"a", 1}});
  const Bytes second = encode(Hello{0, {2, 2}, {"é", 2}});
  return {joined({first,
                  second,
                  input(Stroke{brush, {1, 1}, {30, 9}}),
                  input(Shape{Figure::fill, false, {material::water}, {}, {5, 30}}),
                  input(Stir{8, {5, 30}, {20, 20}}),
                  input(Blow{9, {5, 30}, {20, 20}}),
                  input(ChangeClimate{{4, 1}}),
                  input(Handle{Handling::loosen, {9, 9}}),
                  input(Handle{Handling::grab, {9, 9}}),
                  input(Press{{9, 9}}),
                  input(Drag{{4, 4}}),
                  input(Undo{}),
                  input(PutSign{{{9, 9}, SignKind::gauge, "é"}}),
                  input(Lift{}),
                  input(Redo{}),
                  input(pastes_of(small_world(1), {2, 2}, {70, 40}).at(0)),
                  encode(Propose{Clear{}}),
                  encode(Ballot{1, true}),
                  input(Pause{}),
                  input(SingleStep{})}),
          joined({encode(Credentials{"0123456789abcdef.dkey"}), second, first, encode(Say{"hi"}),
                  encode(Rename{{"b", 3}}), encode(Mark{{1, 2}}), encode(Viewport{}),
                  encode(Follow{PlayerId{1}}), encode(Hover{Point{1, 2}, brush}), encode(Ack{1}),
                  encode(Ping{1}), encode(Subscription{}), encode(Repair{})})};
}

}  // namespace sandlot
