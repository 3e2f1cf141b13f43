#include "server/host/classes.hpp"

namespace sandlot {
namespace {

// At most `bytes` of the text, cut between characters.
std::string start_of(const std::string& text, size_t bytes) {
  while (bytes < text.size() && (text[bytes] & 0xc0) == 0x80) --bytes;
  return text.substr(0, bytes);
}

void carry_out_orders(Room& room, const ClassState& state,
                      const std::shared_ptr<const Snapshot>& start) {
  std::optional<ClassCopy> copy = room.settings().copy;
  if (!copy) return;
  const Visitor teacher{.keys = {room.settings().owner_key}};
  if (copy->resets < state.resets && start) {
    room.controls().load(teacher, start);
    copy->resets = state.resets;
  }
  const bool pause_is_news = copy->pauses < state.pauses;
  if (pause_is_news) {
    room.controls().propose(teacher, Pause{state.paused});
    copy->pauses = state.pauses;
    copy->held = state.paused;
  }
  room.moderation().change_settings([&](Settings& settings) {
    settings.copy = copy;
    if (pause_is_news) settings.locked = state.paused;
  });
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
                    const std::string& address) {
  const NameLocks::Guard lock(joining_, lesson.id + visitor.player);
  const std::vector<Pupil> pupils = pupils_of(rooms_.store(), lesson.id);
  for (const Pupil& pupil : pupils) {
    if (pupil.player == visitor.player) return pupil;
  }
  if (pupils.size() >= max_pupils)
    throw Refusal{Refusal::full, "a class has at most " + std::to_string(max_pupils) + " pupils"};
  const ClassState state = state_of(lesson.id);
  Settings settings = state.limits;
  settings.title = start_of(name + " · " + lesson.title, max_title_bytes);
  settings.maker = lesson.maker;
  settings.owner_key = lesson.owner_key;
  settings.locked = state.paused;
  settings.copy = ClassCopy{lesson.id, state.paused ? 0 : state.pauses, state.resets, state.paused};
  Pupil pupil{visitor.player, name,
              rooms_.make(std::move(settings), works_.world(lesson.id, 0), address)};
  rooms_.wait_until_saved(pupil.room);
  put_pupil(rooms_.store(), lesson.id, pupil);
  return pupil;
}

void Classes::pause(const std::string& id, bool paused) {
  order_class_paused(rooms_.store(), id, paused);
  obey_everywhere(id);
}

void Classes::reset(const std::string& id) {
  order_class_reset(rooms_.store(), id);
  obey_everywhere(id);
}

void Classes::end(const std::string& id) {
  if (state_of(id).paused) pause(id, false);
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
