#include "server/host/classes.hpp"

#include "server/access/rights.hpp"
#include "server/store/search.hpp"

namespace sandlot {
namespace {

// At most `bytes` of the text, cut between characters.
std::string start_of(const std::string& text, size_t bytes) {
  while (bytes < text.size() && (text[bytes] & 0xc0) == 0x80) --bytes;
  return text.substr(0, bytes);
}

std::string title_of_copy(const PublishedWork& lesson, const std::string& pupil) {
  return start_of(pupil + " · " + lesson.title, max_title_bytes);
}

const Pupil* pupil_named(const std::vector<Pupil>& pupils, const std::string& name) {
  const auto found = std::find_if(pupils.begin(), pupils.end(), [&](const Pupil& pupil) {
    return folded(pupil.name) == folded(name);
  });
  return found == pupils.end() ? nullptr : &*found;
}

[[noreturn]] void name_is_taken() {
  throw Refusal{Refusal::conflict, "another pupil has that name"};
}

void carry_out_orders(Room& room, const ClassState& state,
                      const std::shared_ptr<const Snapshot>& start) {
  std::optional<ClassCopy> copy = room.settings().copy;
  if (!copy) return;
  const Visitor teacher{.keys = {room.settings().owner_key}};
  if (copy->resets < state.resets && start) {
    room.controls().start_again(teacher, *start);
    room.hurry();
    copy->resets = state.resets;
    copy->was_running = false;
  }
  if (copy->pauses < state.pauses) {
    const bool running = !room.simulation().paused();
    const bool wants_to_run = running || copy->was_running || state.pace == PaceOrder::start;
    copy->pauses = state.pauses;
    copy->held = state.paused();
    copy->was_running = copy->held && wants_to_run;
    room.controls().propose(teacher, Pause{copy->held || !wants_to_run});
  }
  room.moderation().change_settings([&](Settings& settings) { settings.copy = copy; });
  room.hurry();
}

}  // namespace

Classes::Classes(Rooms& rooms, Works& works) : rooms_(rooms), works_(works) {
  scheduler_.repeat(micros_per_second / 2, [this] { obey_here(); });
}

ClassState Classes::state_of(const std::string& id) {
  std::optional<ClassState> state = find_class(rooms_.store(), id);
  if (!state) throw Refusal{Refusal::not_found, "there is no such class"};
  return std::move(*state);
}

Pupil Classes::join(const PublishedWork& lesson, const Visitor& visitor, const std::string& name,
                    Joining joining, const std::string& address) {
  const NameLocks::Guard player_lock(players_, lesson.id + visitor.player);
  const NameLocks::Guard name_lock(names_, lesson.id + folded(name));
  const std::vector<Pupil> pupils = pupils_of(rooms_.store(), lesson.id);
  for (const Pupil& pupil : pupils) {
    if (pupil.player != visitor.player) continue;
    if (joining == Joining::by_secret || folded(pupil.name) == folded(name)) return pupil;
  }
  const Pupil* namesake = pupil_named(pupils, name);
  Pupil pupil{visitor.player, name, ""};
  if (joining == Joining::returning) {
    if (namesake == nullptr) throw Refusal{Refusal::not_found, "no pupil has that name"};
    // A name is no secret, so it does not open a copy that is being worked in.
    if (is_occupied(namesake->room))
      throw Refusal{Refusal::conflict, "someone is in that copy now; close it there first"};
    pupil = {visitor.player, namesake->name, namesake->room};
  } else {
    if (joining == Joining::as_new && namesake != nullptr) name_is_taken();
    if (pupils.size() >= max_pupils)
      throw Refusal{Refusal::full, "a class has at most " + std::to_string(max_pupils) + " pupils"};
    pupil.room = make_copy(lesson, name, address);
  }
  put_pupil(rooms_.store(), lesson.id, pupil);
  return pupil;
}

std::string Classes::make_copy(const PublishedWork& lesson, const std::string& name,
                               const std::string& address) {
  const ClassState state = state_of(lesson.id);
  Settings settings = state.limits;
  settings.title = title_of_copy(lesson, name);
  settings.maker = lesson.maker;
  settings.owner_key = lesson.owner_key;
  settings.copy = ClassCopy{lesson.id, state.pauses, state.resets, state.paused()};
  std::string room =
      rooms_.make(std::move(settings), works_.world(lesson.id, 0), address, {}, Opening::paused);
  rooms_.wait_until_saved(room);
  return room;
}

bool Classes::is_occupied(const std::string& room) const {
  const std::vector<RoomActivity> loaded = rooms_.loaded_anywhere();
  return std::any_of(loaded.begin(), loaded.end(), [&](const RoomActivity& activity) {
    return activity.name == room && activity.players > 0;
  });
}

void Classes::rename(const PublishedWork& lesson, const std::string& room, RoomRunner& copy,
                     const Visitor& visitor, const std::string& name) {
  const NameLocks::Guard lock(names_, lesson.id + folded(name));
  const std::vector<Pupil> pupils = pupils_of(rooms_.store(), lesson.id);
  const bool is_its_pupil = std::any_of(pupils.begin(), pupils.end(), [&](const Pupil& pupil) {
    return pupil.room == room && pupil.player == visitor.player;
  });
  const Pupil* namesake = pupil_named(pupils, name);
  copy.ask([&](Room& asked) {
    if (!is_its_pupil && !is_owner(asked.settings(), visitor))
      throw Refusal{Refusal::forbidden, "only its pupil or the teacher can rename a copy"};
    if (namesake != nullptr && namesake->room != room) name_is_taken();
    asked.moderation().change_settings(
        [&](Settings& settings) { settings.title = title_of_copy(lesson, name); });
  });
  rename_pupil(rooms_.store(), lesson.id, room, name);
}

void Classes::order(const std::string& id, PaceOrder order) {
  order_class_pace(rooms_.store(), id, order);
  obey_everywhere(id);
}

void Classes::reset(const std::string& id) {
  order_class_reset(rooms_.store(), id);
  obey_everywhere(id);
}

void Classes::end(const std::string& id) {
  if (state_of(id).paused()) order(id, PaceOrder::resume);
  erase_work(rooms_.store(), id);
}

// It loads the copies that are not loaded, so that the teacher's wall and downloads show the order.
void Classes::obey_everywhere(const std::string& id) {
  const ClassState state = state_of(id);
  std::shared_ptr<const Snapshot> start;
  for (const Pupil& pupil : pupils_of(rooms_.store(), id)) obey(pupil.room, id, state, start);
}

void Classes::obey_here() {
  std::map<std::string, std::optional<ClassState>> states;
  std::map<std::string, std::shared_ptr<const Snapshot>> starts;
  for (const auto& [room, copy] : rooms_.class_copies_here()) {
    const auto [known, is_new] = states.try_emplace(copy.of_class);
    std::optional<ClassState>& state = known->second;
    if (is_new) state = find_class(rooms_.store(), copy.of_class);
    if (state && (copy.pauses < state->pauses || copy.resets < state->resets))
      obey(room, copy.of_class, *state, starts[copy.of_class]);
    // Ending a class resumes its copies, but it was deleted before this node saw that order.
    if (!state && copy.held)
      obey(room, copy.of_class, {.limits = {}, .pauses = copy.pauses + 1}, starts[copy.of_class]);
  }
}

void Classes::obey(const std::string& room, const std::string& id, const ClassState& state,
                   std::shared_ptr<const Snapshot>& start) {
  try {
    const std::shared_ptr<RoomRunner> runner = rooms_.find(room);
    if (!runner) return;
    if (!start && state.resets > 0) start = std::make_shared<const Snapshot>(works_.world(id, 0));
    runner->ask([&](Room& copy) { carry_out_orders(copy, state, start); });
  } catch (const Elsewhere&) {
    // That node will see the order for itself.
  } catch (const Refusal&) {
    // The copy is still behind, so it is tried again whenever it is loaded.
  }
}

}  // namespace sandlot
