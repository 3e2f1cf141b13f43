// The route by which a teacher downloads a world file and a picture of each pupil's copy.
#include "server/formats/png.hpp"
#include "server/formats/world_file.hpp"
#include "server/formats/zip.hpp"
#include "server/priority.hpp"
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

Snapshot world_of_copy(Rooms& rooms, const std::string& room, const std::stop_token& abandoned) {
  try {
    if (const auto runner = rooms.find_loaded(room))
      return runner->ask([](Room& copy) { return snapshot_of(copy.simulation()); });
  } catch (const Elsewhere&) {
    // What that node has saved is at most a moment old.
  }
  const std::vector<Checkpoint> all = rooms.store().checkpoints(room);
  const auto last = std::find_if(all.rbegin(), all.rend(),
                                 [](const Checkpoint& c) { return c.keyframe_bytes > 0; });
  if (last == all.rend())
    throw Refusal{Refusal::unavailable, "a copy has not been saved yet; try again"};
  return snapshot_of(rooms.moments().at(room, last->id, last->ticks, abandoned)->simulation());
}

std::vector<NamedFile> files_of_class(Rooms& rooms, const std::string& id,
                                      const std::stop_token& abandoned) {
  std::vector<NamedFile> files;
  for (const Pupil& pupil : pupils_of(rooms.store(), id)) {
    require_wanted(abandoned);
    const Snapshot world = world_of_copy(rooms, pupil.room, abandoned);
    // Numbered, since two pupils may have one name.
    const std::string name = std::to_string(files.size() / 2 + 1) + " " + as_file_name(pupil.name);
    in_background([&] {
      files.push_back({name + ".sandlot", write_world_file(world)});
      files.push_back({name + ".png", to_png(world.world)});
    });
  }
  return files;
}

}  // namespace

Response download_class(const Call& call) {
  const std::vector<NamedFile> files =
      files_of_class(call.site.rooms, own_class(call).id, call.request.abandoned);
  if (files.empty()) throw Refusal{Refusal::not_found, "nobody has joined this class yet"};
  return {.content_type = "application/zip", .body = to_zip(files)};
}

}  // namespace sandlot
