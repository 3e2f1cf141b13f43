// The rooms that a server holds, by name. Every member is thread-safe.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "common/starters/starters.hpp"
#include "server/room/room_runner.hpp"

namespace sandlot {

inline constexpr std::string_view default_room = "commons";
inline constexpr std::string_view room_name_rule =
    "a room's name is 1 to 48 letters, digits, hyphens and underscores";
inline constexpr std::string_view no_room_left = "this server has no space for another room";

// The name in lower case, or nothing if it breaks the rule.
std::optional<std::string> room_name(std::string_view text);

struct RoomPlan {
  About about;
  Size size = default_room_size;
  const Starter* starter = nullptr;
};

class Rooms {
 public:
  explicit Rooms(RoomOptions options);

  std::shared_ptr<RoomRunner> find(const std::string& name) const;
  // Makes the room if it is new. Null if there are too many, and none is both empty and unused.
  std::shared_ptr<RoomRunner> open(const std::string& name);
  // Makes a room under a free name like its title, and returns that. An unlisted room's cannot be
  // guessed.
  std::optional<std::string> make(const RoomPlan& plan);
  std::map<std::string, std::shared_ptr<RoomRunner>> all() const;

 private:
  bool make_space();
  std::shared_ptr<RoomRunner> start(const std::string& name, const RoomPlan& plan);

  RoomOptions options_;
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<RoomRunner>> rooms_;
};

}  // namespace sandlot
