// At least one of each message and command, by the release that brought it. That release's
// messages.txt has the bytes that it gave for these, so neither may change.
#pragma once

#include "common/protocol/messages.hpp"

namespace sandlot {

inline const Stroke sample_stroke{{material_with_id(2), 6}, {-1, 3}, {100, 3}};

inline std::vector<Bytes> client_samples() {
  const Stroke& stroke = sample_stroke;
  return {
      encode(Hello{7, {1, 2}, {"Ünï <b>", 0xff8800}}),
      encode(Input{300, stroke}),
      encode(Input{1, Pause{}}),
      encode(Hover{Point{1, 2}, stroke.brush}),
      encode(Ack{5}),
      encode(Ping{123456}),
      encode(Subscription{false, Feed::cells}),
      encode(Repair{}),
      encode(Input{
          2,
          Shape{Figure::ellipse, true, {Material::empty, 3, Action::cool, true}, {1, 2}, {3, 4}}}),
      encode(Input{2, Paste{{-3, 4}, {5, 6}, true, {7, 8}}}),
      encode(Rename{{"b", 2}}),
      encode(Say{"שלום 🦀"}),
      encode(Mark{{1, 2}}),
      encode(Viewport{{1, 2}, {3, 4}}),
      encode(Follow{PlayerId{5}}),
      encode(Credentials{"a.b"}),
      encode(Propose{Pause{}}),
      encode(Ballot{3, true}),
      encode(Hover{std::nullopt, stroke.brush}),
      encode(Follow{})};
}

inline std::vector<Bytes> server_samples() {
  const Stroke& stroke = sample_stroke;
  const FrameHeader header{
      .sequence = 9, .tick = 300, .resting = true, .checksum = 0x0102030405060708};
  std::vector<PlayerCommand> every_command;
  for (Command command : std::vector<Command>{
           stroke, Drag{{-2, 1}}, Lift{}, Drop{}, Clear{}, Pause{false}, SingleStep{},
           Shape{Figure::fill, false, stroke.brush, {1, 2}, {3, 4}},
           Paste{{1, 2}, {3, 4}, false, {5}}, Undo{}, Redo{}, Retract{}, Patch{{6}}, Refused{}}) {
    every_command.push_back({PlayerId{4}, std::move(command)});
  }
  return {encode(Welcome{"b", 1, 2, PlayerId{3}, true, 4, {5, 6}, 7, {"empty", "sand"}}),
          encode(Chunk{{1, 2, 3}}),
          encode(CellsFrame{header, true, 8, true, {{PlayerId{1}, stroke.brush, {4, 5}}}, {6}}),
          encode(StepFrame{header, {{PlayerId{1}, stroke}, {PlayerId{2}, Drop{}}}}),
          encode(Applied{3}),
          encode(FeedChange{Feed::stepped}),
          encode(Pong{1, 2}),
          encode(RoomInfo{"a", false}),
          encode(Said{1, PlayerId{2}, {"a", 3}, "hi"}),
          encode(Marked{PlayerId{1}, {2, 3}}),
          encode(PlayerViewport{PlayerId{1}, {{2, 3}, {4, 5}}}),
          encode(Notice{"no"}),
          encode(Permissions{Role::owner, true, false, Right::by_vote, {material_with_id(30)}}),
          encode(UndoDepth{2, 1}),
          encode(Poll{1, Motion::restore, {"a", 3}, Outcome::failed, 4, 5, 6, true}),
          encode(Trouble{"full"}),
          encode(Farewell{7}),
          encode(StepFrame{header, {{PlayerId{1}, Undo{}}, {the_room, Patch{{1, 2}}}}}),
          encode(Pace{40'000}),
          encode(Roster{{{PlayerId{1}, Profile{"a", 1}}, {PlayerId{2}, std::nullopt}}}),
          encode(Cursors{{{PlayerId{1}, {std::nullopt, stroke.brush}}}}),
          encode(StepFrame{{.sequence = 1, .tick = 2, .resting = false, .checksum = {}},
                           every_command})};
}

inline std::vector<Bytes> client_samples_of_release_2() {
  return {encode(Post{77, "hi"}),
          encode(Input{1, Stir{3, {1, 2}, {-3, 4}}}),
          encode(Input{2, Blow{4, {1, 2}, {3, -4}}}),
          encode(Input{3, ChangeClimate{{-2, 1, false, 16}}}),
          encode(Input{4, Handle{Handling::pin, {5, 6}}}),
          encode(Input{5, Press{{7, 8}}}),
          encode(Input{6, PutSign{{{1, 2}, SignKind::gauge, "圧"}}}),
          encode(Input{7, Stroke{{material_with_id(200), 6}, {1, 3}, {2, 3}}}),
          encode(Propose{ChangeClimate{{3}}})};
}

inline std::vector<Bytes> server_samples_of_release_2() {
  const Correction correction{2, {.at = {1, -2}, .angle = 3, .spin = -4, .falls = true}};
  const StepFrame frame{{.sequence = 1, .tick = 2, .resting = false, .checksum = {}},
                        {{the_room, Steer{{correction}, {{2, {3, 4}, 5}}}}}};
  StepFrame next{{.sequence = 2, .tick = 3, .resting = false, .checksum = 9},
                 {{PlayerId{1}, Drag{{1, -1}}}}};
  return {encode(frame),
          encode(WorldParts{{1, 2}}),
          encode(Identities{{{PlayerId{1}, 2}}}),
          encode(Byline{3, 4}),
          encode(PostRefused{5}),
          encode(Unsaid{6, 7}),
          encode(Announcement{Motion::move_rules, {"a", 3}, true, 8}),
          encode(Bundle{{frame, next}, {{{PlayerId{1}, {Point{4, 5}, sample_stroke.brush}}}}}),
          encode(RoomPack{{3, 4}}),
          encode(WorldSigns{{5, 6}}),
          encode(Restrictions{{Tool::erase, Tool::sign}, {{{1, 2, 3, 4}, "a", true}}}),
          encode(Poll{1, Motion::change_climate, {"a", 3}, Outcome::open, 4, 5, 6, false}),
          encode(Pace{4'167})};
}

inline std::vector<Bytes> client_samples_of_release_3() {
  Climate climate{.wind = 2};
  climate.set_switches(31);
  climate.hour = Hour::night;
  const CoursePlan plan{.start = Point{1, 2},
                        .checkpoints = {{3, 4}},
                        .goals = {{GoalKind::fill, {5, 6, 7, 8}, "sand", 9}},
                        .inks = {{"brick", 60}}};
  std::vector<Bytes> samples{encode(WatchAir{true}), encode(Copy{1, {2, 3}, {4, 5}}),
                             encode(WatchArea{{1, 2, 3, 4}, {{5, 6, 7, 8}}})};
  for (Command command : std::vector<Command>{
           ChangeClimate{climate},
           PastePiece::of({{1, 2}, {2, 2}, {2, 3}}, {{{2, 2}, 100}, Mount::pin}),
           LooseShape{{Figure::box, false, sample_stroke.brush, {1, 2}, {3, 4}}},
           MoveSign{{1, 2}, {3, 4}}, Cancel{}, Join{JointKind::spring, {1, 2}, {3, 4}, 5},
           Drive{1, {2, 3}, -1}, Spawn{{1, 2}, 0xff8a80}, Move{go_left | go_up},
           Wield{Wielding::suck, {-1, 2}, true}, Leave{}, MarkCourse{plan}, Restart{}, EndRun{}}) {
    samples.push_back(encode(Input{1, std::move(command)}));
  }
  return samples;
}

inline std::vector<Bytes> server_samples_of_release_3() {
  const StepFrame frame{
      {.sequence = 1, .tick = 2, .resting = false, .checksum = {}},
      {{PlayerId{1}, Fence{{{1, 2, 3, 4}}}},
       {the_room, Steer{{}, {}, {{2, {3, -4}, {{5, 6}, {7, 8}}}}, {{2, 9}}}},
       {the_room, PatchParts{{1}, {2}, {3}, {{{4, 5}, SignKind::clock, "a"}}, {6, 7, 8, 9}}},
       {the_room, Dismiss{PlayerId{1}}}}};
  return {encode(frame),
          encode(AirSample{{1, 2}}),
          encode(Copied{1, {2, 3}}),
          encode(Saved{4, 5}),
          encode(PollDetails{1, 2, Sharing::within_address, {1}, {-2}}),
          encode(RoughCells{{{{1, 2, 3, 4}, {{material_with_id(2), 5}}}}, {-6}, 7, {8}}),
          encode(Discovered{"sand+water"})};
}

}  // namespace sandlot
