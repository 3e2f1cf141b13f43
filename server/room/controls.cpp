#include "server/room/controls.hpp"

#include "common/rules/versions.hpp"

namespace sandlot {
namespace {

Motion motion_of(const Command& control) {
  if (const auto* pause = std::get_if<Pause>(&control)) {
    return pause->paused ? Motion::pause : Motion::play;
  }
  if (is_one_of<ChangeClimate>(control)) return Motion::change_climate;
  return is_one_of<Clear>(control) ? Motion::clear : Motion::single_step;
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
  require_unrestricted(settings_, visitor, command, world_.simulation().world());
}

void Controls::put_sign(const Visitor& visitor, const PutSign& put) {
  for (const Privilege needed : {Privilege::draw, Privilege::chat})
    moderation_.require(visitor, needed);
  require_possible(visitor, put);
  const Author author = people_.begin_visit(visitor, people_.profile_of(visitor));
  seats_.room_commands.push_back({the_room, author, put});
}

bool Controls::propose(const Visitor& visitor, const Command& control) {
  require_possible(visitor, control);
  const auto queue_command = [this, visitor, control] {
    world_.reserve_checkpoint_for(control, now_());
    Author author{};
    if (is_one_of<Clear>(control)) {
      clear_asked_by_ = visitor;
      // One that needed no vote is the visitor's own work, and can be removed with the rest.
      if (permissions_of(settings_, visitor, world_.rules()).controls == Right::yes) {
        author = people_.begin_visit(visitor, people_.profile_of(visitor));
      }
    }
    seats_.room_commands.push_back({the_room, author, control});
  };
  return decide(visitor, {motion_of(control), queue_command});
}

bool Controls::load(const Visitor& visitor, std::shared_ptr<const Snapshot> world) {
  moderation_.require(visitor, Privilege::control);
  require_fit(world->world.size(), world_.simulation().world().size());
  require_possible(visitor, Clear{});  // which is what loading does to the world that was there
  const auto barred = [this, visitor, world] {
    return why_barred(permissions_of(settings_, visitor, world->world.rules()), world->world);
  };
  const WorldReplacement replacement{
      Occasion::before_load, Occasion::loaded,
      [this, visitor, world = std::move(world)](TaggedSimulation& simulation) {
        // It was read under the room's rules, but those may have changed during a vote.
        const Ruleset& rules = world->world.rules();
        const bool brings_pack =
            is_owner(settings_, visitor) && rules.version() == world_.rules().version();
        if (rules.id() != world_.rules().id() && !brings_pack) {
          throw Refusal{Refusal::conflict, "the room's rules have changed; load that again"};
        }
        simulation.load(*world, people_.begin_visit(visitor, people_.profile_of(visitor)));
      }};
  return decide_replacement(visitor, Motion::load, replacement, barred);
}

bool Controls::restore(const Visitor& visitor, std::shared_ptr<const TaggedSimulation> past) {
  moderation_.require(visitor, Privilege::control);
  const auto barred = [this, visitor, past] {
    return why_restore_barred(permissions_of(settings_, visitor, past->world().rules()),
                              past->world(), world_.simulation().world());
  };
  const WorldReplacement replacement{
      Occasion::before_restore, Occasion::restored,
      [past = std::move(past)](TaggedSimulation& simulation) { simulation.go_back_to(*past); }};
  return decide_replacement(visitor, Motion::restore, replacement, barred);
}

bool Controls::move_to_latest_rules(const Visitor& visitor, bool common) {
  moderation_.require(visitor, common ? Privilege::control : Privilege::manage);
  if (world_.rules().version() == latest_rules().version()) return true;
  const WorldReplacement replacement{
      Occasion::before_rules, Occasion::rules_changed, [this](TaggedSimulation& simulation) {
        const AuthoredCommand change{the_room, {}, ChangeRules{latest_rules().version()}};
        world_.recorder().note(change, now_());
        simulation.apply(change);
      }};
  const auto carry_out = [this, visitor, replacement] {
    replace_world(replacement, [&] { announce(visitor, Motion::move_rules); });
  };
  if (!is_owner(settings_, visitor)) {
    return polls_.propose(visitor, people_.profile_of(visitor), {Motion::move_rules, carry_out});
  }
  carry_out();
  return true;
}

void Controls::change_pack(const Visitor& visitor, const Ruleset& rules,
                           const std::vector<Substitution>& substitutions) {
  moderation_.require(visitor, Privilege::manage);
  const World& world = world_.simulation().world();
  if (rules.version() != world.rules().version())
    throw Refusal{Refusal::conflict, "the room's rules have changed; try that again"};
  if (rules.id() == world.rules().id()) return;
  require_substitutions(world, rules, substitutions);
  std::vector<std::string> added;
  for (const std::string& name : rules.names_by_id()) {
    if (!world.rules().find(name)) added.push_back(name);
  }
  const AuthoredCommand change{the_room, {}, ChangePack{rules.pack(), substitutions}};
  const auto apply = [&](TaggedSimulation& simulation) {
    world_.recorder().note(change, now_());
    simulation.apply(change);
  };
  replace_world({Occasion::before_pack, Occasion::pack_changed, apply}, [] {});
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
  return recorder.checkpoint(
      {.occasion = Occasion::named, .label = label, .kept = is_owner(settings_, visitor)}, now_());
}

bool Controls::decide(const Visitor& visitor, Proposal proposal) {
  moderation_.require(visitor, Privilege::control);
  if (permissions_of(settings_, visitor, world_.rules()).controls != Right::yes) {
    return polls_.propose(visitor, people_.profile_of(visitor), std::move(proposal));
  }
  proposal.carry_out();
  return true;
}

bool Controls::decide_replacement(const Visitor& visitor, Motion motion,
                                  const WorldReplacement& replacement, const Objection& objection) {
  const auto require_allowed = [objection] {
    if (const auto why = objection()) throw Refusal{Refusal::forbidden, *why};
  };
  require_allowed();
  const auto carry_out = [this, visitor, motion, replacement, require_allowed] {
    require_allowed();  // an owner may have barred something during the vote
    replace_world(replacement, [&] { announce(visitor, motion); });
  };
  return decide(visitor, {motion, carry_out});
}

void Controls::announce_clear(const Seat* by) const {
  announce(by != nullptr ? by->visitor : clear_asked_by_, Motion::clear);
}

void Controls::announce(const Visitor& visitor, Motion motion) const {
  const std::optional<int64_t> checkpoint = world_.checkpoint_before();
  if (!checkpoint) return;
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
