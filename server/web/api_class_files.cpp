// The route by which a teacher downloads a world file and a picture of each pupil's copy.
#include "server/formats/world_file.hpp"
#include "server/formats/zip.hpp"
#include "server/pictures/png.hpp"
#include "server/priority.hpp"
#include "server/store/history.hpp"
#include "server/web/api.hpp"

namespace sandlot {
namespace {

// Without what a file's name cannot have on some system.
std::string as_file_name(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](char c) { return std::string_view(R"(/\:*?"<>|)").find(c) != std::string_view::npos; },
      '_');
  return text;
}

// Loads no room. Nothing if the copy has been deleted.
std::optional<Snapshot> world_of_copy(Rooms& rooms, const std::string& room,
                                      const std::stop_token& abandoned) {
  try {
    if (const auto runner = rooms.find_loaded(room))
      return runner->ask([](Room& copy) { return snapshot_of(copy.simulation()); });
  } catch (const Elsewhere&) {
    // What that node has saved is at most a moment old.
  }
  Store& store = rooms.store();
  const std::vector<Checkpoint> all = store.checkpoints(room);
  const auto last = std::find_if(all.rbegin(), all.rend(),
                                 [](const Checkpoint& c) { return c.keyframe_bytes > 0; });
  const auto packed = last == all.rend() ? std::nullopt : store.read(room, last->id);
  if (!packed && !store.has_room(room)) return std::nullopt;
  if (!packed) throw Refusal{Refusal::unavailable, "a copy has not been saved yet; try again"};
  return in_background([&] {
    Playback playback = playback_of(*packed);
    while (playback.step()) require_wanted(abandoned);
    return snapshot_of(playback.simulation()->simulation());
  });
}

// The ZIP file, a pupil at a time.
struct ClassFiles {
  Rooms& rooms;
  std::vector<Pupil> pupils;
  std::stop_token abandoned;
  std::shared_ptr<ZipWriter> zip = std::make_shared<ZipWriter>();
  size_t done = 0;
  bool finished = false;

  std::string operator()() {
    while (done < pupils.size()) {
      const Pupil& pupil = pupils[done++];
      const std::optional<Snapshot> world = world_of_copy(rooms, pupil.room, abandoned);
      if (!world) continue;
      // Numbered, since two pupils may have one name.
      const std::string name = std::to_string(done) + " " + as_file_name(pupil.name);
      return in_background([&] {
        std::string piece = zip->add(name + ".sandlot", write_world_file(*world));
        piece += zip->add(name + ".png", to_png(*world));
        return piece;
      });
    }
    return std::exchange(finished, true) ? "" : zip->finish();
  }
};

}  // namespace

Response download_class(const Call& call) {
  std::vector<Pupil> pupils = pupils_of(call.site.rooms.store(), own_class(call).id);
  if (pupils.empty()) throw Refusal{Refusal::not_found, "nobody has joined this class yet"};
  return {.content_type = "application/zip",
          .next_piece = ClassFiles{call.site.rooms, std::move(pupils), call.request.abandoned}};
}

}  // namespace sandlot
