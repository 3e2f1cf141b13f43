// A player's end of a room. It is handed the room's messages and the player's gestures, and hands
// back messages to send and a world to show. It has no socket, and reads the time it is given, so
// the page, the bots and the network simulator all run this same code.
#pragma once

#include <string>

#include "common/rules/versions.hpp"
#include "common/sync/posts.hpp"
#include "common/sync/reports.hpp"
#include "common/sync/worlds.hpp"

namespace sandlot {

struct ClientOptions {
  SeatKey key{};
  Profile profile;
  RulesId rules = latest_rules().id();  // the latest that it says it has
  bool predicts = true;
  std::string credentials{};
};

// The messages that are for the player to see, and are nothing to do with the world.
using News = std::variant<RoomInfo, Said, Marked, PlayerViewport, Notice, Permissions, UndoDepth,
                          Poll, Trouble, Identities, Byline, PostRefused, Unsaid, Announcement,
                          Restrictions, PollDetails, Discovered>;

class Client {
 public:
  Client(ClientOptions options, std::function<Micros()> clock);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  // The thread that can take the confirmed world's steps. Each update() may make a job for it.
  WorkerLink& worker() { return worlds_.worker(); }

  // The socket has opened.
  void opened();
  // The socket has closed.
  void closed();
  // After closed(), if the room has said not to come back: drops what it has not applied.
  void turned_away();
  // Takes a message that is not packed. Returns what was wrong with it, if anything.
  [[nodiscard]] std::string receive(ByteView bytes);
  std::vector<Bytes> take_outgoing() { return session_.take_outgoing(); }
  // Whether the room has been silent for so long that the socket should be given up.
  bool timed_out() const;

  // Puts the brush down, or drags it on. Returns false if drawing must wait, or is not allowed.
  bool stroke_to(Point to, Brush brush);
  // Returns false if the brush was not down.
  bool lift();
  // Says which of their character's buttons the player holds from now on.
  void hold_buttons(Buttons buttons);
  // Sends and predicts a command, or proposes it if it needs a vote. Returns false if it did
  // neither.
  bool command(const Command& command);
  // Commands from now on are a draft: they are shown, and kept from the room until it is sent.
  void begin_draft() { outbox_.begin_draft(); }
  void send_draft();
  // Forgets the draft, as if its commands had never been made.
  void discard_draft();
  void hover(Hover hover);
  void set_watching(bool watching);
  // Whether the air view is on. Only then is the cells feed sent more air than the gauges read.
  void set_watching_air(bool watching) { watching_air_ = watching; }
  // The cells that are on screen. Once this has been said, the cells feed is sent to suit.
  void set_view(Rect view) { view_ = view.within({max_world_side, max_world_side}); }
  void rename(const Profile& profile);
  // Gives the room the player's secret and keys: now if there is a connection, and on each later
  // one.
  void present(std::string credentials);
  // Sends a line of chat, now or once there is a connection, and again if the room loses it. Its
  // id must not be 0.
  void post(Post post) { posts_.add(std::move(post)); }
  // Sends a Say, Mark, Viewport, Follow or Ballot. Returns false if there is no room to hear it.
  bool tell(ClientMessage message);
  std::vector<News> take_news() { return std::exchange(news_, {}); }
  // The room's last answer to a Copy, once.
  std::optional<Copied> take_copied() { return std::exchange(copied_, std::nullopt); }

  // Applies the frames that are due, predicts, and writes messages. Call it for every frame on
  // screen while busy(), and a few times a second otherwise. Returns what went wrong, if anything.
  // One that is not `for_screen` only keeps up with the room, and leaves shown() as it is.
  [[nodiscard]] std::string update(bool for_screen = true);
  bool busy() const;
  // Whether it is held back until the stepper has its seldom passes.
  bool lacks_passes() const { return worlds_.lacks_passes(); }

  // Whether there is a world to show.
  bool ready() const { return worlds_.ready(); }
  // Changes when shown() becomes another world, perhaps of another size or under other rules.
  int generation() const { return worlds_.generation(); }
  // The rules whose ids this client takes and gives: those of the world shown, or else the latest.
  const Ruleset& rules() const { return worlds_.rules(); }
  // The rules whose ids the news has: those of the room as it last welcomed this client.
  const Ruleset& news_rules() {
    return welcome_.materials.empty() ? rules() : worlds_.receiving().simulation().rules();
  }
  // The world as the player should see it. Needs ready().
  Simulation& shown() {
    return options_.predicts ? worlds_.predictor().shown() : confirmed().simulation();
  }
  // The air that goes with it. Needs ready().
  const Air& shown_air();
  // What one of its signs reads. On the cells feed a gauge reads nothing until the room has it.
  // Needs ready().
  std::optional<int64_t> shown_reading(const Sign& sign);
  // How many cells of each material are shown in an area, by id. Needs ready().
  std::vector<int32_t> shown_counts(Rect area);
  // The room's own world, as of the last frame applied. Needs ready().
  Replica& confirmed() { return worlds_.confirmed(); }
  // The tick that the player's own doings are shown at. Needs ready().
  Tick shown_tick() { return options_.predicts ? worlds_.predictor().tick() : shown().tick(); }
  // How far that is ahead of confirmed(). Needs ready().
  Tick lead_ticks() {
    return confirmed().last_frame().resting
               ? 0
               : std::max<Tick>(shown_tick() - confirmed().simulation().tick(), 0);
  }

  bool connected() const { return session_.is_joined(); }
  // Whether the room has yet to take some input or line of chat.
  bool is_delivering() const { return !outbox_.pending().empty() || posts_.any_unanswered(); }
  bool can_draw() const;
  bool may_use(Material material) const;
  const Restrictions& restrictions() const { return restrictions_; }
  const Welcome& welcome() const { return welcome_; }
  const Permissions& permissions() const { return permissions_; }
  Feed feed() const { return feed_; }
  const ClockSync& clock() const { return clock_; }
  const Outbox& outbox() const { return outbox_; }
  const ClientCounters& counters() const { return worlds_.counters(); }
  const std::map<PlayerId, Player>& players() const { return players_.all(); }
  int roster_revision() const { return players_.revision(); }

 private:
  void handle(Welcome welcome);
  void handle(FeedChange change);
  void handle(const Pong& pong) { clock_.add(pong, now_()); }
  void handle(const RoomPack& pack);
  void handle(Copied copied) { copied_ = std::move(copied); }
  void handle(const Pace& pace);
  void handle(const Roster& roster) { players_.apply(roster); }
  void handle(const Cursors& cursors);
  void handle(StepFrame frame);
  void handle(Bundle bundle);
  void handle(Permissions permissions);
  void handle(Restrictions restrictions);
  void handle(const Saved& saved);
  void handle(Byline byline);
  void handle(PostRefused refused);
  // The next Welcome says what the room has kept, even if its last save failed.
  static void handle(Farewell /*farewell*/) {}
  template <class Message>
  void handle(Message message) {
    if constexpr (std::is_constructible_v<News, Message>) {
      add_news(std::move(message));
    } else {
      worlds_.receiving().receive(std::move(message));
    }
  }

  void add_news(News news);
  // Whether the restrictions allow it. If not, the player is told why.
  bool is_unrestricted(const Command& command);
  void send_credentials();
  void adopt_arriving();
  void keep_brush_down();
  void keep_buttons_down();
  void submit(const Command& command);
  void send_inputs();
  void send_reports();

  ClientOptions options_;
  std::function<Micros()> now_;
  Session session_;
  ClockSync clock_;
  Outbox outbox_;
  Posts posts_{session_};
  Players players_;
  Reports reports_{session_};
  Worlds worlds_{{session_, clock_, outbox_, players_, now_}};

  Welcome welcome_;
  Permissions permissions_;  // in our own ids
  Restrictions restrictions_;
  Feed feed_ = Feed::cells;
  std::vector<News> news_;
  std::optional<Copied> copied_;
  bool watching_ = true;
  bool watching_air_ = false;
  Rect view_;
  std::vector<std::pair<Rect, Micros>> counted_;  // and when each was last asked for
  Buttons buttons_ = 0;
  std::optional<HeldBrush> held_;  // where the player's brush is down
};

}  // namespace sandlot
