#include "server/room/controls.hpp"

#include "common/rules/versions.hpp"
#include "server/room/carrying_over.hpp"

namespace sandlot {
namespace {

// What a ballot calls each command that a controller can send.
struct MotionOf {
  Motion operator()(const Clear& /*command*/) const { return Motion::clear; }
  Motion operator()(const Pause& pause) const {
    return pause.paused ? Motion::pause : Motion::play;
  }
  Motion operator()(const SingleStep& /*command*/) const { return Motion::single_step; }
  Motion operator()(const ChangeClimate& /*command*/) const { return Motion::change_climate; }
  template <class Other>
  Motion operator()(const Other& /*command*/) const {
    static_assert(Other::traits.sender != Sender::controller,
                  "a control needs a Motion for its vote");
    return {};
  }
};

// `climate`, with whatever differs between `from` and `to` as it is in `to`.
Climate with_changes(Climate climate, const Climate& from, const Climate& to) {
  if (to.wind != from.wind) climate.wind = to.wind;
  if (to.gravity != from.gravity) climate.gravity = to.gravity;
  for (const auto setting : Climate::all_switches()) {
    if (to.*setting != from.*setting) climate.*setting = to.*setting;
  }
  if (to.hour != from.hour) climate.hour = to.hour;
  if (to.speed != from.speed) climate.speed = to.speed;
  return climate;
}

void require_fit(Size world, Size room) {
  if (world.width <= room.width && world.height <= room.height) return;
  const auto text = [](Size size) {
    return std::to_string(size.width) + "×" + std::to_string(size.height);
  };
  throw Refusal{Refusal::invalid, "that world is " + text(world) + " and this room only " +
                                      text(room) + "; open it in a larger room"};
}

void require_substitutions(const World& world, const Ruleset& rules,
                           const std::vector<Substitution>& substitutions) {
  for (const auto& [removed, by] : substitutions) {
    if (!world.rules().find(removed) || !rules.find(by))
      throw Refusal{Refusal::invalid,
                    "replace must name a material of the room, and one that it will have"};
  }
  for (const Material material : world.rules().materials()) {
    const std::string name(world.rules().spec(material).name);
    const auto is_for_it = [&](const Substitution& s) { return s.removed == name; };
    if (world.count(material) == 0 || rules.find(name) ||
        std::any_of(substitutions.begin(), substitutions.end(), is_for_it)) {
      continue;
    }
    std::string why = "the room has " + std::to_string(world.count(material)) + " cells of " + name;
    why += "; say what they become with ?replace=" + name + ":empty, or another material";
    throw Refusal{Refusal::conflict, why};
  }
}

}  // namespace

void Controls::require_possible(const Visitor& visitor, const Command& command) const {
  if (const auto refusal = world_.why_impossible(command)) throw Refusal{*refusal};
  const std::string objection = restrictions_of(settings_, visitor).objection_to(command);
  if (!objection.empty()) throw Refusal{Refusal::forbidden, objection};
}

Author Controls::author_for(const Visitor& visitor, bool voted) {
  return voted ? Author{} : people_.begin_visit(visitor, people_.profile_of(visitor));
}

void Controls::put_sign(const Visitor& visitor, const PutSign& put) {
  for (const Privilege needed : {Privilege::draw, Privilege::chat})
    moderation_.require(visitor, needed);
  require_possible(visitor, put);
  const Author author = people_.begin_visit(visitor, people_.profile_of(visitor));
  seats_.room_commands.push_back({the_room, author, put});
}

void Controls::command_course(const Visitor& visitor, const Command& command) {
  moderation_.require(visitor, Privilege::manage);
  require_possible(visitor, command);
  seats_.room_commands.push_back({the_room, {}, command});
}

bool Controls::propose(const Visitor& visitor, const Command& control) {
  require_possible(visitor, control);
  if (const auto* change = std::get_if<ChangeClimate>(&control))
    return propose_climate(visitor, change->climate);
  const auto queue_command = [this, visitor, control](bool voted) {
    if (voted) require_possible(visitor, control);  // an owner may have protected something since
    world_.reserve_checkpoint_for(control, now_());
    if (is<Clear>(control)) clear_asked_by_ = visitor;
    seats_.room_commands.push_back(
        {the_room, is_work(control) ? author_for(visitor, voted) : Author{}, control});
  };
  return decide(visitor, {std::visit(MotionOf{}, control), queue_command});
}

// A vote changes only what its ballot names, and leaves what an owner has changed in the meantime.
bool Controls::propose_climate(const Visitor& visitor, const Climate& wanted) {
  moderation_.require(visitor, Privilege::control);
  const Climate before = world_.simulation().climate();
  const bool by_vote = permissions_of(settings_, visitor, world_.rules()).controls != Right::yes;
  if (by_vote && wanted == before) return true;
  const auto queue_command = [this, visitor, before, wanted](bool voted) {
    const ChangeClimate change{with_changes(world_.simulation().climate(), before, wanted)};
    if (voted) require_possible(visitor, change);
    seats_.room_commands.push_back({the_room, author_for(visitor, voted), change});
  };
  return decide(visitor, {Motion::change_climate, queue_command, {.from = before, .to = wanted}});
}

bool Controls::load(const Visitor& visitor, std::shared_ptr<const Snapshot> world,
                    Opening opening) {
  moderation_.require(visitor, Privilege::control);
  require_fit(world->world.size(), world_.simulation().world().size());
  const auto objection = [this, visitor, world] {
    // It was read under the room's rules, but those may have changed during a vote.
    const Ruleset& rules = world->world.rules();
    if (rules.id() != world_.rules().id() && !is_owner(settings_, visitor))
      throw Refusal{Refusal::conflict, "the room's rules have changed; load that again"};
    return why_barred(permissions_of(settings_, visitor, rules), world->world);
  };
  return decide_replacement(
      visitor, Motion::load, objection, {},
      [this, visitor, opening, world = std::move(world)](TaggedSimulation& simulation) {
        simulation.load(*world,
                        author_for(visitor, false));  // its cells are theirs, vote or no vote
        if (opening == Opening::paused) pause_before_next_step();
      });
}

void Controls::start_again(const Visitor& visitor, const Snapshot& start) {
  moderation_.require(visitor, Privilege::control);
  const auto note = [] { return AuthoredCommand{the_room, {}, Replaced{}}; };
  const auto apply = [&](TaggedSimulation& simulation) { simulation.load(start, {}); };
  replace_world({Occasion::before_load, Occasion::loaded, note, apply},
                [&] { announce(visitor, Motion::restore); });
  pause_before_next_step();
}

void Controls::pause_before_next_step() { seats_.room_commands.push_back({the_room, {}, Pause{}}); }

bool Controls::takes_back_a_guest(Replaced moment) const {
  return moment.ticks == 0 && world_.checkpoint_before() == moment.checkpoint &&
         before_a_guest_ == std::pair(moment.checkpoint, settings_.materials);
}

bool Controls::restore(const Visitor& visitor, std::shared_ptr<const TaggedSimulation> past,
                       Replaced moment, WorkSince since) {
  moderation_.require(visitor, Privilege::control);
  const auto objection = [this, visitor, past, moment]() -> std::optional<std::string> {
    const Ruleset& rules = past->world().rules();
    if (rules.pack() != world_.rules().pack() && !is_owner(settings_, visitor))
      return "the room had other materials then, and only its owner can change those";
    if (settings_.copy || takes_back_a_guest(moment)) return std::nullopt;
    return why_restore_barred(permissions_of(settings_, visitor, rules), past->world(),
                              world_.simulation().world());
  };
  return decide_replacement(visitor, Motion::restore, objection, moment,
                            [this, since, past = std::move(past)](TaggedSimulation& simulation) {
                              if (since == WorkSince::kept) {
                                for (AuthoredCommand& command : work_since(*past, simulation))
                                  seats_.room_commands.push_back(std::move(command));
                              }
                              simulation.go_back_to(*past);
                            });
}

bool Controls::move_to_latest_rules(const Visitor& visitor, bool common) {
  moderation_.require(visitor, common ? Privilege::control : Privilege::manage);
  if (world_.rules().version() == latest_rules().version()) return true;
  const WorldReplacement replacement{
      Occasion::before_rules, Occasion::rules_changed, [] {
        return AuthoredCommand{the_room, {}, ChangeRules{latest_rules().version()}};
      }};
  const auto carry_out = [this, visitor, replacement](bool) {
    const RulesOrFault moved = rules_moved_to(world_.rules(), latest_rules());
    if (const auto* fault = std::get_if<std::string>(&moved))
      throw Refusal{Refusal::conflict,
                    "the room's own materials do not fit the newest physics: " + *fault};
    replace_world(replacement, [&] { announce(visitor, Motion::move_rules); });
  };
  if (!is_owner(settings_, visitor)) {
    return polls_.propose(visitor, people_.profile_of(visitor), {Motion::move_rules, carry_out});
  }
  carry_out(false);
  return true;
}

void Controls::change_pack(const Visitor& visitor, const Ruleset& rules,
                           const std::vector<Substitution>& substitutions) {
  moderation_.require(visitor, Privilege::manage);
  const World& world = world_.simulation().world();
  if (rules.version() != world.rules().version())
    throw Refusal{Refusal::conflict, "the room's rules have changed; try that again"};
  if (rules.id() == world.rules().id()) return;
  require_possible(visitor, Pause{});  // which it is not in a run
  require_substitutions(world, rules, substitutions);
  std::vector<std::string> added;
  for (const std::string& name : rules.names_by_id()) {
    if (!world.rules().find(name)) added.push_back(name);
  }
  const auto change = [&] {
    return AuthoredCommand{the_room, {}, ChangePack{rules.pack(), substitutions}};
  };
  replace_world({Occasion::before_pack, Occasion::pack_changed, change}, [] {});
  // Where only some materials are allowed, the owner surely means these to be.
  if (!settings_.materials || added.empty()) return;
  moderation_.change_settings([&](Settings& settings) {
    if (settings.materials)
      settings.materials->insert(settings.materials->end(), added.begin(), added.end());
  });
}

int64_t Controls::name_checkpoint(const Visitor& visitor, const std::string& label) {
  moderation_.require(visitor, Privilege::chat);  // everyone reads the label
  Recorder& recorder = world_.recorder();
  recorder.reserve_checkpoint(now_());
  const int64_t id = recorder.checkpoint(
      {.occasion = Occasion::named, .label = label, .kept = is_owner(settings_, visitor)}, now_());
  people_.note_naming(visitor, id);
  return id;
}

bool Controls::decide(const Visitor& visitor, Proposal proposal) {
  moderation_.require(visitor, Privilege::control);
  if (permissions_of(settings_, visitor, world_.rules()).controls != Right::yes) {
    return polls_.propose(visitor, people_.profile_of(visitor), std::move(proposal));
  }
  proposal.carry_out(false);
  return true;
}

bool Controls::decide_replacement(const Visitor& visitor, Motion motion, const Objection& objection,
                                  Replaced source,
                                  const std::function<void(TaggedSimulation&)>& apply) {
  const auto require_allowed = [this, visitor, motion, objection] {
    // Every moment of a pupil's copy was reached within the teacher's limits.
    if (!settings_.copy || motion != Motion::restore) require_possible(visitor, Clear{});
    if (const auto why = objection()) throw Refusal{Refusal::forbidden, *why};
  };
  require_allowed();
  const auto carry_out = [this, visitor, motion, source, apply, require_allowed](bool voted) {
    require_allowed();  // an owner may have barred something during the vote
    const auto note = [&] { return AuthoredCommand{the_room, author_for(visitor, voted), source}; };
    const bool loads = motion == Motion::load;
    replace_world({loads ? Occasion::before_load : Occasion::before_restore,
                   loads ? Occasion::loaded : Occasion::restored, note, apply},
                  [&] { announce(visitor, motion); });
  };
  return decide(visitor, {motion, carry_out});
}

void Controls::announce_clear(const Seat* by) {
  announce(by != nullptr ? by->visitor : clear_asked_by_, Motion::clear);
}

void Controls::announce(const Visitor& visitor, Motion motion) {
  const std::optional<int64_t> checkpoint = world_.checkpoint_before();
  if (!checkpoint) return;
  before_a_guest_.reset();
  if (!is_owner(settings_, visitor)) before_a_guest_.emplace(*checkpoint, settings_.materials);
  const Profile by = people_.profile_of(visitor);
  for (const auto& [id, seat] : seats_) {
    seat.send(Announcement{motion, by, seat.visitor.player == visitor.player, *checkpoint});
  }
}

void Controls::replace_world(const WorldReplacement& replacement,
                             const std::function<void()>& tell_players) {
  const Micros now = now_();
  // The new world may move, and must not be made to run the ticks that the old one rested through.
  schedule_.pass_idle_time(now);
  const RulesId rules = world_.rules().id();
  world_.replace(replacement, now);
  tell_players();
  if (world_.rules().id() == rules) return;

  // Every id may have changed, and only a welcome tells a client those. It sends again, in the new
  // ids, the inputs that were waiting here.
  for (auto& [id, seat] : seats_) {
    seat.drop_inputs();
    seat.send(Farewell{seat.inputs_received});
  }
  connections_.start_epoch("the room's rules have changed");
}

}  // namespace sandlot
