#include "common/protocol/messages.hpp"

#include "common/engine/commands.hpp"
#include "common/state/signs.hpp"

namespace sandlot {

// The templates in wire.hpp find each `transfer` by its arguments, so none can be in an unnamed
// namespace.

constexpr std::string_view version_field = "the protocol version";

template <class S>
static void transfer_version(S& s) {
  int version = protocol_version;
  s.integer(version_field, version, protocol_version, protocol_version);
}

template <class S>
static void transfer(S& s, Feed& feed) {
  s.integer("the feed", feed, 0, 1);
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
static void transfer(S& s, Subscription& subscription) {
  transfer_flag(s, "watching", subscription.watching);
  transfer(s, subscription.feed);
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
static void transfer(S& s, Viewport& viewport) {
  transfer(s, viewport.centre);
  s.integer("the width", viewport.extent.width, 1, max_world_side);
  s.integer("the height", viewport.extent.height, 1, max_world_side);
}

template <class S>
static void transfer(S& s, Follow& follow) {
  transfer_optional(s, "the follow flag", follow.player, [&](PlayerId& id) { transfer(s, id); });
}

template <class S>
static void transfer(S& s, Credentials& credentials) {
  s.text("the credentials", credentials.text, max_credentials_bytes);
}

template <class S>
static void transfer(S& s, Propose& propose) {
  transfer_variant(s, "the command", propose.command);
}

template <class S>
static void transfer(S& s, Ballot& ballot) {
  transfer_count(s, "the poll", ballot.poll);
  transfer_flag(s, "yes", ballot.yes);
}

template <class S>
static void transfer(S& s, Post& post) {
  transfer_count(s, "the id", post.id);
  s.text("the text", post.text, max_chat_bytes);
}

template <class S>
static void transfer(S& s, WatchAir& watch) {
  transfer_flag(s, "everywhere", watch.everywhere);
}

template <class S>
static void transfer(S& s, Copy& copy) {
  transfer_count(s, "the id", copy.id);
  transfer(s, copy.at);
  s.integer("the width", copy.size.width, 1, max_world_side);
  s.integer("the height", copy.size.height, 1, max_world_side);
}

template <class S>
static void transfer(S& s, WatchArea& watch) {
  transfer(s, watch.view);
  transfer_list(s, "the number of areas", watch.counted, max_counted_areas);
}

template <class S>
static void transfer(S& s, Copied& copied) {
  transfer_count(s, "the id", copied.id);
  s.rest(copied.snapshot);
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
  transfer_material_names(s, welcome.materials);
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
  transfer_list(s, "the number of hands", frame.held_brushes, max_player_id + 1);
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
  transfer_list(s, "the number of commands", frame.commands, max_commands_per_tick);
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
  s.integer("the pace", pace.tick_us, normal_tick_us * normal_speed / fastest_speed,
            10 * micros_per_second);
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
static void transfer(S& s, RoomInfo& info) {
  s.text("the title", info.title, max_title_bytes);
  transfer_flag(s, "listed", info.listed);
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
static void transfer(S& s, PlayerViewport& shared) {
  transfer(s, shared.player);
  transfer(s, shared.viewport);
}

template <class S>
static void transfer(S& s, Notice& notice) {
  s.text("the text", notice.text, max_chat_bytes);
}

template <class S>
static void transfer(S& s, Material& material) {
  s.integer("the material", material, 0, max_material_ids - 1);
}

template <class S>
static void transfer(S& s, Permissions& permissions) {
  s.integer("the role", permissions.role, 0, 2);
  transfer_flag(s, "may draw", permissions.may_draw);
  transfer_flag(s, "may chat", permissions.may_chat);
  s.integer("the controls", permissions.controls, 0, 2);
  transfer_list(s, "the number of materials", permissions.barred, max_material_ids);
}

template <class S>
static void transfer(S& s, UndoDepth& steps) {
  s.integer("the steps to undo", steps.undo, 0, INT32_MAX);
  s.integer("the steps to redo", steps.redo, 0, INT32_MAX);
}

template <class S>
static void transfer(S& s, Poll& poll) {
  transfer_count(s, "the poll", poll.id);
  s.integer("the motion", poll.motion, 0, static_cast<int>(Motion::change_climate));
  transfer(s, poll.proposer);
  s.integer("the outcome", poll.outcome, 0, 2);
  transfer_count(s, "the time left", poll.left_us);
  s.integer("the share for", poll.yes_percent, 0, 100);
  s.integer("the share against", poll.no_percent, 0, 100);
  transfer_flag(s, "may vote", poll.may_vote);
}

template <class S>
static void transfer(S& s, Trouble& trouble) {
  s.text("the text", trouble.text, max_chat_bytes);
}

template <class S>
static void transfer(S& s, Discovered& discovered) {
  s.text("the key", discovered.key, 2 * max_material_name_bytes + 1);
}

template <class S>
static void transfer(S& s, Farewell& farewell) {
  transfer_count(s, "the inputs kept", farewell.inputs_kept);
}

template <class S>
static void transfer(S& s, WorldParts& parts) {
  s.rest(parts.saved);
}

template <class S>
static void transfer(S& s, RoomPack& pack) {
  s.rest(pack.compiled);
}

template <class S>
static void transfer(S& s, Identity& entry) {
  transfer(s, entry.player);
  transfer_count(s, "the person", entry.person);
}

template <class S>
static void transfer(S& s, Identities& identities) {
  transfer_list(s, "the number of players", identities.entries, max_player_id + 1);
}

template <class S>
static void transfer(S& s, WorldSigns& signs) {
  s.rest(signs.saved);
}

template <class S>
static void transfer(S& s, AirSample& sample) {
  s.rest(sample.saved);
}

template <class S>
static void transfer(S& s, Tool& tool) {
  s.integer("the tool", tool, 0, tool_names.size() - 1);
}

template <class S>
static void transfer(S& s, Area& area) {
  transfer(s, area.cells);
  s.text("the holder", area.holder, max_name_bytes);
  transfer_flag(s, "open", area.open);
}

template <class S>
static void transfer(S& s, Restrictions& restrictions) {
  transfer_list(s, "the number of tools", restrictions.barred_tools, tool_names.size());
  transfer_list(s, "the number of areas", restrictions.areas, max_areas);
}

template <class S>
static void transfer(S& s, Byline& byline) {
  transfer_count(s, "the id", byline.id);
  transfer_count(s, "the person", byline.person);
}

template <class S>
static void transfer(S& s, PostRefused& refused) {
  transfer_count(s, "the id", refused.id);
}

template <class S>
static void transfer(S& s, Unsaid& unsaid) {
  transfer_count(s, "the person", unsaid.person);
  transfer_count(s, "the line", unsaid.last_line);
}

template <class S>
static void transfer(S& s, Announcement& announcement) {
  s.integer("the motion", announcement.motion, 0, static_cast<int>(Motion::change_climate));
  transfer(s, announcement.by);
  transfer_flag(s, "yours", announcement.yours);
  transfer_count(s, "the checkpoint", announcement.checkpoint);
}

template <class S>
static void transfer(S& s, Saved& saved) {
  transfer_count(s, "the inputs saved", saved.inputs);
  transfer_count(s, "the last post", saved.last_post);
}

template <class S>
static void transfer(S& s, PollDetails& details) {
  s.integer("the number for", details.yes, 0, max_player_id + 1);
  s.integer("the number against", details.no, 0, max_player_id + 1);
  s.integer("the sharing", details.lost_by, 0, static_cast<int>(Sharing::within_address));
  details.from.transfer(s);
  details.to.transfer(s);
}

template <class S>
static void transfer(S& s, RoughCells::Count& count) {
  transfer(s, count.material);
  s.integer("a count", count.cells, 0, max_world_side * max_world_side);
}

template <class S>
static void transfer(S& s, RoughCells::Counts& counted) {
  transfer(s, counted.area);
  transfer_list(s, "the number of materials", counted.counts, max_material_ids);
}

template <class S>
static void transfer(S& s, RoughCells& rough) {
  transfer_list(s, "the number of areas", rough.counted, max_counted_areas + 1);
  size_t readings = rough.millidegrees.size();
  s.integer("the number of thermometers", readings, 0, max_signs);
  rough.millidegrees.resize(readings);
  for (int32_t& reading : rough.millidegrees) s.integer("a reading", reading, INT32_MIN, INT32_MAX);
  transfer_count(s, "the awake cells", rough.awake_cells);
  s.rest(rough.delta);
}

// A frame's players come before its commands, each as the difference from the last. That list is
// much the same in every frame, and so packs to almost nothing.
template <class S>
static void transfer(S& s, Bundle& bundle) {
  size_t frames = bundle.frames.size();
  s.integer("the number of frames", frames, 0, max_bundle_ticks);
  bundle.frames.resize(frames);
  for (auto& [header, commands] : bundle.frames) {
    transfer(s, header);
    size_t count = commands.size();
    s.integer("the number of commands", count, 0,
              static_cast<int64_t>(std::min<size_t>(max_commands_per_tick, s.room())));
    commands.resize(count);
    int last = 0;
    for (PlayerCommand& command : commands) {
      int difference = static_cast<int>(command.player) - last;
      s.integer("the player", difference, -max_player_id, max_player_id);
      last = (last + difference) & max_player_id;
      command.player = static_cast<PlayerId>(last);
    }
    for (PlayerCommand& command : commands) transfer_variant(s, "the command", command.command);
  }
  transfer(s, bundle.cursors);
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
