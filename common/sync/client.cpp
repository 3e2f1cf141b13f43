#include "common/sync/client.hpp"

#include <algorithm>

#include "common/engine/readings.hpp"
#include "common/engine/run_rules.hpp"

namespace sandlot {

Client::Client(ClientOptions options, std::function<Micros()> clock)
    : options_(std::move(options)), now_(std::move(clock)) {}

void Client::opened() {
  session_.open(now_());
  send_credentials();
  session_.send(Hello{options_.rules, options_.key, options_.profile});
  reports_.restart(now_());
  clock_.reset();
}

void Client::closed() {
  const bool was_connected = connected();
  session_.close(now_());
  posts_.interrupt();
  players_.clear();
  // The room drops the brush now, so what it pours from here on is a stroke of its own.
  if (was_connected && held_) submit(Stroke{held_->brush, held_->at, held_->at});
}

void Client::turned_away() {
  session_.turn_away(now_());
  held_.reset();
  outbox_.discard();
  posts_.discard();
  if (ready()) worlds_.predictor().note_mistake();
}

bool Client::timed_out() const {
  // A hidden page's timers, and so its pings, may come a minute apart.
  return watching_ && session_.is_silent(now_());
}

std::string Client::receive(ByteView bytes) {
  session_.hear(now_());
  if (is_from_a_newer_server(bytes)) return {};
  auto [message, error, wrong_version] = decode_server_message(bytes);
  if (!error.empty()) return error;
  if (session_.is_welcomed() == std::holds_alternative<Welcome>(message))
    return "a welcome comes first, once";
  std::visit([this](auto& kind) { this->handle(std::move(kind)); }, message);
  return {};
}

void Client::handle(Welcome welcome) {
  const Ruleset* rules = rules_with_id(welcome.rules);
  worlds_.expect(welcome, rules != nullptr ? *rules : latest_rules(),
                 rules != nullptr && can_step(options_.rules, *rules));
  // The seat may be one that we never heard of, if its first welcome was lost.
  if (welcome.resumed && welcome.epoch == welcome_.epoch &&
      welcome.inputs_received >= outbox_.applied()) {
    outbox_.resume(welcome.inputs_received);
  } else if (const auto doubt = outbox_.start_again(welcome.inputs_received, now_());
             doubt != Outbox::Doubt::none) {
    handle(Notice{doubt == Outbox::Doubt::drawn_again
                      ? "The room had not confirmed your last strokes, so they are drawn again."
                      : "The room had not confirmed all that you last did, and some may be lost."});
  }
  if (welcome.epoch != welcome_.epoch) posts_.doubt();
  welcome_ = std::move(welcome);
  session_.welcome();
  clock_.set_pace(normal_tick_us);
  if (restrictions_ != Restrictions{}) handle(Restrictions{});
}

// Until now the room's rules were unknown, and its world would have been only shown.
void Client::handle(const RoomPack& pack) {
  const RulesOrFault compiled = rules_of_pack(pack.compiled);
  const auto* rules = std::get_if<0>(&compiled);
  if (rules != nullptr && (*rules)->id() == welcome_.rules) worlds_.expect(welcome_, **rules, true);
}

void Client::handle(FeedChange change) {
  feed_ = change.feed;
  worlds_.receiving().receive(change);
}

void Client::handle(const Pace& pace) {
  clock_.advance(now_());
  // What was learnt of the link is in ticks, and a change of speed makes it several times wrong.
  if (std::max(pace.tick_us, clock_.tick_us()) >=
      std::min(pace.tick_us, clock_.tick_us()) * 19 / 10) {
    clock_.reset();
    reports_.relearn_link();
  }
  clock_.set_pace(pace.tick_us);
}

void Client::handle(const Cursors& cursors) {
  for (const auto& [player, hover] : cursors.entries) {
    players_.point(player, {hover.at, translated(hover.brush, worlds_.receiving().materials())});
  }
}

void Client::handle(StepFrame frame) {
  clock_.set_frames_delay(0);
  worlds_.receiving().receive(std::move(frame));
}

void Client::handle(Bundle bundle) {
  clock_.set_frames_delay(max_bundle_ticks - 1);
  for (StepFrame& frame : bundle.frames) worlds_.receiving().receive(std::move(frame));
  handle(bundle.cursors);
}

void Client::handle(Permissions permissions) {
  for (Material& material : permissions.barred)
    material = worlds_.receiving().materials().ours(material);
  std::erase(permissions.barred, Material::empty);
  permissions_ = permissions;
  if (held_ && !may_use(material_painted_by(held_->brush))) lift();
  add_news(std::move(permissions));
}

void Client::handle(Restrictions restrictions) {
  restrictions_ = restrictions;
  worlds_.set_fence(restrictions.fence());
  if (held_ && !restrictions.objection_to(Stroke{held_->brush, held_->at, held_->at}).empty())
    lift();
  add_news(std::move(restrictions));
}

void Client::handle(const Saved& saved) {
  outbox_.note_saved(saved.inputs);
  posts_.note_saved(saved.last_post);
}

void Client::handle(Byline byline) {
  posts_.note_heard(byline.id);
  add_news(byline);
}

void Client::handle(PostRefused refused) {
  posts_.note_refused(refused.id);
  add_news(refused);
}

void Client::add_news(News news) {
  if (news_.size() < max_unread_news) news_.push_back(std::move(news));
}

bool Client::is_unrestricted(const Command& command) {
  std::string objection = restrictions_.objection_to(command);
  if (objection.empty()) objection = objection_in_run(shown().course(), rules(), command);
  if (objection.empty()) return true;
  objection.front() = static_cast<char>(objection.front() - 'a' + 'A');
  handle(Notice{objection + "."});
  return false;
}

bool Client::may_use(Material material) const {
  return permissions_.may_draw &&
         std::count(permissions_.barred.begin(), permissions_.barred.end(), material) == 0;
}

bool Client::can_draw() const {
  return ready() && outbox_.pending().size() < max_pending_inputs && session_.takes_strokes(now_());
}

bool Client::stroke_to(Point to, Brush brush) {
  if (!can_draw() || !confirmed().materials().theirs(brush.material)) return false;
  if (!may_use(material_painted_by(brush))) return false;
  const Size size = confirmed().simulation().world().size();
  to = {std::clamp(to.x, -stroke_margin, size.width + stroke_margin),
        std::clamp(to.y, -stroke_margin, size.height + stroke_margin)};
  brush.radius = std::clamp(brush.radius, 0, max_brush_radius);
  if (held_ && held_->at == to && held_->brush == brush) return true;
  const Point from = held_ ? held_->at : to;
  if (!is_unrestricted(Stroke{brush, from, to})) {
    lift();
    return false;
  }
  held_ = HeldBrush{welcome_.player, brush, to};
  return command(Stroke{brush, from, to});
}

bool Client::lift() {
  if (!std::exchange(held_, std::nullopt)) return false;
  // Even when drawing must wait: the brush must not be left pouring.
  submit(Lift{});
  return true;
}

void Client::hold_buttons(Buttons buttons) {
  if (std::exchange(buttons_, buttons) != buttons) command(Move{buttons});
}

bool Client::command(const Command& command) {
  if (!can_draw() || !is_unrestricted(command)) return false;
  // What the room will not simply do is not predicted.
  if (controls_the_room(command) && permissions_.controls != Right::yes)
    return tell(Propose{command});
  const Brush* brush = brush_of(command);
  if (brush != nullptr ? !may_use(material_painted_by(*brush)) : !permissions_.allows(command))
    return false;
  if ((ends_hold(command) && !only_lifts(command)) || is<Restart>(command)) held_.reset();
  // The cells of a paste are in our own ids.
  if (std::holds_alternative<Paste>(command) && !confirmed().materials().is_identity())
    return false;
  submit(command);
  return true;
}

void Client::submit(const Command& command) {
  clock_.advance(now_());
  outbox_.add(std::max(clock_.input_tick(), shown_tick()), command, now_());
  send_inputs();
}

void Client::send_draft() {
  const std::vector<Command> draft = outbox_.take_draft();
  if (!draft.empty()) worlds_.predictor().note_mistake();
  for (const Command& command : draft) submit(command);
}

void Client::discard_draft() {
  if (outbox_.take_draft().empty()) return;
  held_.reset();
  worlds_.predictor().note_mistake();
}

void Client::hover(Hover hover) {
  hover.brush.radius = std::clamp(hover.brush.radius, 0, max_brush_radius);
  if (hover.at && !(ready() && confirmed().simulation().world().layout().contains(*hover.at))) {
    hover.at.reset();
  }
  reports_.hover(hover);
}

void Client::set_watching(bool watching) {
  if (!watching) lift();
  if (watching && !watching_) {
    // The room's clock stops while nobody looks, and ours may have too.
    clock_.reset();
    reports_.relearn_link();
    session_.hear(now_());
  }
  watching_ = watching;
}

void Client::rename(const Profile& profile) {
  options_.profile = profile;
  if (session_.is_open()) session_.send(Rename{profile});
}

void Client::present(std::string credentials) {
  options_.credentials = std::move(credentials);
  if (session_.is_open()) send_credentials();
}

void Client::send_credentials() {
  const std::string text =
      options_.credentials + "." + std::string(bundles_mark) + "." + std::string(receipts_mark);
  session_.send(Credentials{text.size() <= max_credentials_bytes ? text : options_.credentials});
}

bool Client::tell(ClientMessage message) {
  if (session_.is_welcomed()) session_.send(std::move(message));
  return session_.is_welcomed();
}

const Air& Client::shown_air() {
  const Air* sampled = confirmed().sampled_air();
  return sampled != nullptr ? *sampled : shown().air();
}

std::optional<int64_t> Client::shown_reading(const Sign& sign) {
  const std::optional<RoughCells>& rough = confirmed().rough();
  const bool is_sampled = sign.kind == SignKind::gauge && confirmed().sampled_air() != nullptr;
  const bool is_told = sign.kind == SignKind::thermometer && rough;
  if (!is_sampled && !is_told) return reading_of(shown().world(), shown_air(), sign);
  size_t number = 0;
  for (const Sign& known : confirmed().simulation().signs().all()) {
    if (known.kind != sign.kind) continue;
    if (known.at == sign.at && is_sampled) return reading_of(shown().world(), shown_air(), sign);
    if (known.at == sign.at && number < rough->millidegrees.size())
      return rough->millidegrees[number];
    ++number;
  }
  return std::nullopt;
}

std::vector<int32_t> Client::shown_counts(Rect area) {
  const World& world = shown().world();
  area = area.within(world.size());
  const bool is_whole = Size{area.width(), area.height()} == world.size();
  const auto asked = std::find_if(counted_.begin(), counted_.end(),
                                  [&](const auto& other) { return other.first == area; });
  if (asked != counted_.end()) {
    asked->second = now_();
  } else if (!is_whole && !area.empty() && counted_.size() < max_counted_areas) {
    counted_.emplace_back(area, now_());
  }

  std::vector<int32_t> counts = count_materials(world, area);
  if (!confirmed().rough()) return counts;
  for (const auto& [counted, told] : confirmed().rough()->counted) {
    if (counted != area) continue;
    // What the room counted, and what is predicted on top of that.
    const std::vector<int32_t> rough = count_materials(confirmed().simulation().world(), area);
    for (const auto& [material, cells] : told)
      counts[id_of(confirmed().materials().ours(material))] += cells;
    for (size_t id = 0; id < counts.size(); ++id) counts[id] = std::max(counts[id] - rough[id], 0);
    break;
  }
  return counts;
}

bool Client::busy() const {
  if (worlds_.has_frames_waiting()) return true;
  if (worlds_.is_arriving() || !ready()) return false;
  if (!connected()) return held_.has_value();
  return !worlds_.confirmed().last_frame().resting || !outbox_.pending().empty();
}

std::string Client::update(bool for_screen) {
  clock_.start_frame(now_());
  if (worlds_.is_arriving()) adopt_arriving();
  const bool predicting = options_.predicts && watching_;
  if (std::string error = worlds_.apply_frames(predicting); !error.empty()) return error;
  if (connected()) {
    outbox_.restamp_if_interrupted(std::max(clock_.input_tick(), confirmed().simulation().tick()));
  }
  if (ready()) {
    keep_brush_down();
    keep_buttons_down();
    if (predicting && for_screen) worlds_.predict();
  }
  if (session_.is_welcomed()) send_reports();
  return {};
}

// What the player was drawing carries over, even into a world whose ids differ. What was of a
// material that has gone is dropped.
void Client::adopt_arriving() {
  const std::shared_ptr<const Ruleset> before = rules().shared_from_this();
  if (!worlds_.adopt_arriving() || before.get() == &rules()) return;
  std::vector<std::string> names = before->names_by_id();
  std::replace_if(
      names.begin(), names.end(), [&](const std::string& name) { return !rules().find(name); },
      "empty");
  const MaterialMap map(names, rules());
  outbox_.translate(map);
  if (!held_) return;
  if (rules().find(before->spec(material_painted_by(held_->brush)).name)) {
    held_->brush = translated(held_->brush, map);
  } else {
    lift();
  }
}

// The room drops the brush of a player that it has not heard from. If ours is still down, say so.
void Client::keep_brush_down() {
  if (held_ && connected() && outbox_.pending().empty() &&
      confirmed().simulation().held_brush_of(welcome_.player) == nullptr) {
    command(Stroke{held_->brush, held_->at, held_->at});
  }
}

// The same for their buttons, which a new run also lets go of.
void Client::keep_buttons_down() {
  const Character* own = confirmed().simulation().characters().of(welcome_.player);
  if (own != nullptr && own->buttons != buttons_ && connected() && outbox_.pending().empty())
    command(Move{buttons_});
}

// An input is stamped for the tick that it will reach if it leaves now, so it waits for no update.
void Client::send_inputs() {
  if (!connected()) return;
  outbox_.send_new(clock_.input_tick(), [&](Input input) {
    if (Brush* brush = brush_of(input.command)) {
      brush->material = confirmed().materials().theirs(brush->material).value_or(Material::empty);
    }
    session_.send(input);
  });
}

void Client::send_reports() {
  const Micros now = now_();
  if (connected()) {
    send_inputs();
    // Until the room has lifted the brush, the strokes themselves say where it is.
    if (!held_ && outbox_.pending().empty()) reports_.send_hover(now, confirmed().materials());
    reports_.send_ack(now, confirmed().last_frame().sequence);
  }
  reports_.send_watch_air(watching_air_);
  std::erase_if(counted_,
                [&](const auto& asked) { return now - asked.second > counted_area_life_us; });
  WatchArea watched{view_, {}};
  for (const auto& [area, asked_at] : counted_) watched.counted.push_back(area);
  if (!view_.empty()) reports_.send_watch_area(now, watched);
  reports_.send_subscription({watching_, worlds_.affordable_feed()});
  // After any change of feed, so that the whole world comes on the new one.
  if (worlds_.take_repair_request()) session_.send(Repair{});
  reports_.send_ping(now, busy() && watching_);
}

}  // namespace sandlot
