#include "common/protocol/messages.hpp"

#include "common/protocol/delta.hpp"

namespace sandlot {

// The templates in wire.hpp find these by their arguments, so they cannot be in an unnamed
// namespace.

constexpr std::string_view version_field = "the protocol version";
constexpr int max_coordinate = max_world_side + stroke_margin;
constexpr size_t max_commands_per_frame = 1 << 16;

template <class S>
static void transfer_version(S& s) {
  int version = protocol_version;
  s.integer(version_field, version, protocol_version, protocol_version);
}

template <class S>
static void transfer_count(S& s, std::string_view name, int64_t& value) {
  s.integer(name, value, 0, max_wire_integer);
}

template <class S>
static void transfer_flag(S& s, std::string_view name, bool& value) {
  s.integer(name, value, 0, 1);
}

template <class S>
static void transfer(S& s, PlayerId& player) {
  s.integer("the player", player, 0, max_player_id);
}

template <class S>
static void transfer(S& s, Feed& feed) {
  s.integer("the feed", feed, 0, 1);
}

template <class S>
static void transfer(S& s, Point& p) {
  s.integer("x", p.x, -stroke_margin, max_coordinate);
  s.integer("y", p.y, -stroke_margin, max_coordinate);
}

// Whoever applies a brush checks its material: the two ends' tables may differ.
template <class S>
static void transfer(S& s, Brush& brush) {
  s.integer("the material", brush.material, 0, 127);
  s.integer("the radius", brush.radius, 0, max_brush_radius);
  int style = static_cast<int>(brush.action) * 2 + (brush.square ? 1 : 0);
  s.integer("the brush's style", style, 0, 7);
  brush.action = static_cast<Action>(style / 2);
  brush.square = style % 2 == 1;
}

template <class S>
static void transfer(S& s, Stroke& stroke) {
  transfer(s, stroke.brush);
  transfer(s, stroke.from);
  transfer(s, stroke.to);
}

template <class S>
static void transfer(S& s, Drag& drag) {
  constexpr int longest = max_coordinate + stroke_margin;
  s.integer("dx", drag.by.x, -longest, longest);
  s.integer("dy", drag.by.y, -longest, longest);
}

template <class S>
static void transfer(S& s, Pause& pause) {
  transfer_flag(s, "paused", pause.paused);
}

template <class S>
static void transfer(S& s, Shape& shape) {
  s.integer("the figure", shape.figure, 0, 3);
  transfer_flag(s, "outline", shape.outline);
  transfer(s, shape.brush);
  transfer(s, shape.from);
  transfer(s, shape.to);
}

template <class S>
static void transfer(S& s, Paste& paste) {
  transfer(s, paste.at);
  s.integer("the width", paste.size.width, 1, strip_cells);
  s.integer("the height", paste.size.height, 1, chunk_rows);
  transfer_flag(s, "continues", paste.continues);
  s.blob("the cells", paste.delta, max_chunk_delta_bytes);
}

template <class S>
static void transfer(S& s, Hand& hand) {
  transfer(s, hand.player);
  transfer(s, hand.brush);
  transfer(s, hand.at);
}

template <class S>
static void transfer(S& s, Profile& profile) {
  s.text("the name", profile.name, max_name_bytes);
  s.integer("the colour", profile.colour, 0, 0xffffff);
}

template <class S>
static void transfer(S& s, Hello& hello) {
  transfer_version(s);
  s.fixed64("the rules", hello.rules);
  for (uint64_t& half : hello.key) s.fixed64("the key", half);
  transfer(s, hello.profile);
}

template <class S>
static void transfer(S& s, Input& input) {
  transfer_count(s, "the tick", input.tick);
  transfer_variant(s, "the command", input.command);
}

template <class S>
static void transfer(S& s, Hover& hover) {
  transfer_optional(s, "the hover flag", hover.at, [&](Point& at) { transfer(s, at); });
  transfer(s, hover.brush);
}

template <class S>
static void transfer(S& s, Ack& ack) {
  transfer_count(s, "the sequence", ack.sequence);
}

template <class S>
static void transfer(S& s, Ping& ping) {
  transfer_count(s, "the time", ping.sent);
}

template <class S>
static void transfer(S& s, Wish& wish) {
  transfer_flag(s, "watching", wish.watching);
  transfer(s, wish.feed);
}

template <class S>
static void transfer(S& s, Rename& rename) {
  transfer(s, rename.profile);
}

template <class S>
static void transfer(S& s, Say& say) {
  s.text("the text", say.text, max_chat_bytes);
}

template <class S>
static void transfer(S& s, Mark& mark) {
  transfer(s, mark.at);
}

template <class S>
static void transfer(S& s, Gaze& gaze) {
  transfer(s, gaze.centre);
  s.integer("the width", gaze.extent.width, 1, max_world_side);
  s.integer("the height", gaze.extent.height, 1, max_world_side);
}

template <class S>
static void transfer(S& s, Follow& follow) {
  transfer_optional(s, "the follow flag", follow.player, [&](PlayerId& id) { transfer(s, id); });
}

template <class S>
static void transfer(S& s, std::string& material_name) {
  s.text("a material's name", material_name, 64);
}

template <class S>
static void transfer(S& s, Welcome& welcome) {
  transfer_version(s);
  s.text("the build", welcome.build, 64);
  s.fixed64("the rules", welcome.rules);
  s.fixed64("the epoch", welcome.epoch);
  transfer(s, welcome.player);
  transfer_flag(s, "resumed", welcome.resumed);
  transfer_count(s, "the inputs received", welcome.inputs_received);
  s.integer("the width", welcome.size.width, 1, max_world_side);
  s.integer("the height", welcome.size.height, 1, max_world_side);
  s.integer("the seed", welcome.seed, 0, UINT32_MAX);
  transfer_list(s, "the number of materials", welcome.materials, 128);
}

template <class S>
static void transfer(S& s, Chunk& chunk) {
  s.rest(chunk.delta);
}

template <class S>
static void transfer(S& s, FrameHeader& header) {
  transfer_count(s, "the sequence", header.sequence);
  transfer_count(s, "the tick", header.tick);
  transfer_flag(s, "resting", header.resting);
  transfer_optional(s, "the checksum flag", header.checksum,
                    [&](Checksum& checksum) { s.fixed64("the checksum", checksum); });
}

template <class S>
static void transfer(S& s, CellsFrame& frame) {
  transfer(s, frame.header);
  transfer_flag(s, "from empty", frame.from_empty);
  transfer_count(s, "the world's tick", frame.world_tick);
  transfer_flag(s, "paused", frame.paused);
  transfer_list(s, "the number of hands", frame.hands, max_player_id + 1);
  s.rest(frame.delta);
}

template <class S>
static void transfer(S& s, PlayerCommand& command) {
  transfer(s, command.player);
  transfer_variant(s, "the command", command.command);
}

template <class S>
static void transfer(S& s, StepFrame& frame) {
  transfer(s, frame.header);
  transfer_list(s, "the number of commands", frame.commands, max_commands_per_frame);
}

template <class S>
static void transfer(S& s, Applied& applied) {
  transfer_count(s, "the inputs applied", applied.inputs);
}

template <class S>
static void transfer(S& s, FeedChange& change) {
  transfer(s, change.feed);
}

template <class S>
static void transfer(S& s, Pong& pong) {
  transfer_count(s, "the time", pong.sent);
  transfer_count(s, "the clock", pong.clock);
}

template <class S>
static void transfer(S& s, Pace& pace) {
  s.integer("the pace", pace.tick_us, normal_tick_us, 10 * micros_per_second);
}

template <class S>
static void transfer(S& s, Roster::Entry& entry) {
  transfer(s, entry.player);
  transfer_optional(s, "the presence flag", entry.profile, [&](Profile& p) { transfer(s, p); });
}

template <class S>
static void transfer(S& s, Roster& roster) {
  transfer_list(s, "the number of players", roster.entries, max_player_id + 1);
}

template <class S>
static void transfer(S& s, Cursors::Entry& entry) {
  transfer(s, entry.player);
  transfer(s, entry.hover);
}

template <class S>
static void transfer(S& s, Cursors& cursors) {
  transfer_list(s, "the number of cursors", cursors.entries, max_player_id + 1);
}

template <class S>
static void transfer(S& s, About& about) {
  s.text("the title", about.title, max_title_bytes);
  transfer_flag(s, "listed", about.listed);
}

template <class S>
static void transfer(S& s, Said& said) {
  transfer_count(s, "the line", said.line);
  transfer(s, said.player);
  transfer(s, said.profile);
  s.text("the text", said.text, max_chat_bytes);
}

template <class S>
static void transfer(S& s, Marked& marked) {
  transfer(s, marked.player);
  transfer(s, marked.at);
}

template <class S>
static void transfer(S& s, Gazed& gazed) {
  transfer(s, gazed.player);
  transfer(s, gazed.gaze);
}

template <class S>
static void transfer(S& s, Notice& notice) {
  s.text("the text", notice.text, max_chat_bytes);
}

template <class Message>
static Bytes encode_message(Message& message) {
  Writer writer;
  transfer_variant(writer, "the message type", message);
  return writer.take();
}

template <class Message>
static Decoded<Message> decode_message(ByteView bytes) {
  Decoded<Message> decoded;
  Reader reader(bytes);
  transfer_variant(reader, "the message type", decoded.message);
  decoded.error = reader.finish();
  if (decoded.error == std::string(version_field) + " is out of range") {
    decoded.wrong_version = true;
    decoded.error = "this end speaks protocol version " + std::to_string(protocol_version);
  }
  return decoded;
}

Bytes encode(ClientMessage message) { return encode_message(message); }
Bytes encode(ServerMessage message) { return encode_message(message); }

Decoded<ClientMessage> decode_client_message(ByteView bytes) {
  return decode_message<ClientMessage>(bytes);
}
Decoded<ServerMessage> decode_server_message(ByteView bytes) {
  return decode_message<ServerMessage>(bytes);
}

}  // namespace sandlot
