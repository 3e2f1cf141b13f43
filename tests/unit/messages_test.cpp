#include "common/protocol/messages.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace sandlot {
namespace {

const Stroke stroke{{material_with_id(2), 6}, {-1, 3}, {100, 3}};
const FrameHeader header{
    .sequence = 9, .tick = 300, .resting = true, .checksum = 0x0102030405060708};

std::vector<Bytes> client_samples() {
  return {
      encode(Hello{7, {1, 2}, {"Ünï <b>", 0xff8800}}),
      encode(Input{300, stroke}),
      encode(Input{1, Pause{}}),
      encode(Hover{Point{1, 2}, stroke.brush}),
      encode(Ack{5}),
      encode(Ping{123456}),
      encode(Wish{false, Feed::cells}),
      encode(Repair{}),
      encode(Input{
          2,
          Shape{Figure::ellipse, true, {Material::empty, 3, Action::cool, true}, {1, 2}, {3, 4}}}),
      encode(Input{2, Paste{{-3, 4}, {5, 6}, true, {7, 8}}}),
      encode(Rename{{"b", 2}}),
      encode(Say{"שלום 🦀"}),
      encode(Mark{{1, 2}}),
      encode(Gaze{{1, 2}, {3, 4}}),
      encode(Follow{PlayerId{5}}),
      encode(Credentials{"a.b"}),
      encode(Propose{Pause{}}),
      encode(Ballot{3, true})};
}

std::vector<Bytes> server_samples() {
  return {encode(Welcome{"b", 1, 2, PlayerId{3}, true, 4, {5, 6}, 7, {"empty", "sand"}}),
          encode(Chunk{{1, 2, 3}}),
          encode(CellsFrame{header, true, 8, true, {{PlayerId{1}, stroke.brush, {4, 5}}}, {6}}),
          encode(StepFrame{header, {{PlayerId{1}, stroke}, {PlayerId{2}, Drop{}}}}),
          encode(Applied{3}),
          encode(FeedChange{Feed::stepped}),
          encode(Pong{1, 2}),
          encode(About{"a", false}),
          encode(Said{1, PlayerId{2}, {"a", 3}, "hi"}),
          encode(Marked{PlayerId{1}, {2, 3}}),
          encode(Gazed{PlayerId{1}, {{2, 3}, {4, 5}}}),
          encode(Notice{"no"}),
          encode(Standing{Role::owner, true, false, Right::by_vote, {material::sand}}),
          encode(Steps{2, 1}),
          encode(Poll{1, Motion::restore, {"a", 3}, Outcome::failed, 4, 5, 6, true}),
          encode(Trouble{"full"}),
          encode(Farewell{7}),
          encode(StepFrame{header, {{PlayerId{1}, Undo{}}, {the_room, Patch{{1, 2}}}}}),
          encode(Pace{40'000}),
          encode(Roster{{{PlayerId{1}, Profile{"a", 1}}, {PlayerId{2}, std::nullopt}}}),
          encode(Cursors{{{PlayerId{1}, {std::nullopt, stroke.brush}}}})};
}

TEST(Messages, BytesArePinned) {
  EXPECT_EQ(encode(Input{300, stroke}), (Bytes{1, 0xac, 2, 0, 2, 6, 0, 1, 6, 0xc8, 1, 6}));
  EXPECT_EQ(encode(StepFrame{header, {{PlayerId{4}, Drag{{-2, 1}}}}}),
            (Bytes{3, 9, 0xac, 2, 1, 1, 8, 7, 6, 5, 4, 3, 2, 1, 1, 4, 1, 3, 2}));
}

TEST(Messages, EachReadsBackAsWritten) {
  for (const Bytes& bytes : client_samples()) {
    const auto decoded = decode_client_message(bytes);
    EXPECT_EQ(decoded.error, "");
    EXPECT_EQ(encode(decoded.message), bytes);
  }
  for (const Bytes& bytes : server_samples()) {
    const auto decoded = decode_server_message(bytes);
    EXPECT_EQ(decoded.error, "");
    EXPECT_EQ(encode(decoded.message), bytes);
  }
}

TEST(Messages, ThatAreCutShortOrRunOnAreRefused) {
  for (Bytes bytes : client_samples()) {
    for (size_t size = 0; size < bytes.size(); ++size) {
      EXPECT_NE(decode_client_message(ByteView(bytes).first(size)).error, "");
    }
    bytes.push_back(0);
    EXPECT_EQ(decode_client_message(bytes).error, "the message has bytes left over");
  }
}

TEST(Messages, ErrorsNameTheField) {
  const auto error_of = [](const ClientMessage& message) {
    return decode_client_message(encode(message)).error;
  };
  EXPECT_EQ(error_of(Input{0, Stroke{{Material::empty, 65}, {}, {}}}),
            "the radius is out of range");
  EXPECT_EQ(error_of(Input{0, Stroke{{}, {}, {0, 1 << 20}}}), "y is out of range");
  EXPECT_EQ(error_of(Hello{0, {}, {"two\nlines", 0}}), "the name is not plain UTF-8 text");
  EXPECT_EQ(error_of(Hello{0, {}, {"\xc3\x28", 0}}), "the name is not plain UTF-8 text");
  EXPECT_EQ(decode_client_message(Bytes{99}).error, "the message type is out of range");
}

TEST(Messages, AnotherVersionIsToldApartWhateverFollowsIt) {
  const auto decoded = decode_client_message(Bytes{0, protocol_version + 1, 0xaa});
  EXPECT_TRUE(decoded.wrong_version);
  EXPECT_EQ(decoded.error, "this end speaks protocol version 1");
}

RC_GTEST_PROP(Messages, ThatAreDamagedAreRefusedOrAreOtherGoodOnes,
              (uint8_t which, uint8_t place, uint8_t value)) {
  Bytes bytes = server_samples()[which % server_samples().size()];
  bytes[place % bytes.size()] = value;
  const auto decoded = decode_server_message(bytes);
  RC_ASSERT(!decoded.error.empty() || decode_server_message(encode(decoded.message)).error.empty());
}

}  // namespace
}  // namespace sandlot
