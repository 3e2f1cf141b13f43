#include "server/room/rooms.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cctype>
#include <random>

namespace sandlot {
namespace {

// "Zoë's Beach!" is "zo-s-beach".
std::string slug_of(std::string_view title) {
  std::string slug;
  for (const unsigned char c : title.substr(0, 32)) {
    if (std::isalnum(c) != 0) {
      slug += static_cast<char>(std::tolower(c));
    } else if (!slug.empty() && slug.back() != '-') {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug;
}

std::string random_letters(int count) {
  constexpr std::string_view letters = "abcdefghijkmnpqrstuvwxyz23456789";
  std::random_device random;
  std::string text(count, ' ');
  for (char& c : text) c = letters[random() % letters.size()];
  return text;
}

}  // namespace

std::optional<std::string> room_name(std::string_view text) {
  if (text.empty() || text.size() > max_room_name_bytes) return std::nullopt;
  std::string name;
  for (const unsigned char c : text) {
    if (std::isalnum(c) == 0 && c != '-' && c != '_') return std::nullopt;
    name += static_cast<char>(std::tolower(c));
  }
  return name;
}

Rooms::Rooms(RoomOptions options) : options_(std::move(options)) {
  open(std::string(default_room));
}

std::shared_ptr<RoomRunner> Rooms::find(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  const auto found = rooms_.find(name);
  return found == rooms_.end() ? nullptr : found->second;
}

std::shared_ptr<RoomRunner> Rooms::open(const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (const auto found = rooms_.find(name); found != rooms_.end()) return found->second;
  return make_space() ? start(name, {}) : nullptr;
}

std::optional<std::string> Rooms::make(const RoomPlan& plan) {
  const std::lock_guard lock(mutex_);
  if (!make_space()) return std::nullopt;
  const std::string slug = slug_of(plan.about.title);
  std::string name = plan.about.listed ? slug : "";
  while (name.empty() || rooms_.contains(name)) {
    name = (slug.empty() ? "room" : slug) + "-" + random_letters(plan.about.listed ? 4 : 14);
  }
  start(name, plan);
  return name;
}

std::shared_ptr<RoomRunner> Rooms::start(const std::string& name, const RoomPlan& plan) {
  std::random_device random;
  const uint32_t seed = random();
  const uint64_t epoch = uint64_t{random()} << 32 | random();
  World world =
      plan.starter != nullptr ? starter_world(*plan.starter, seed) : World(plan.size, seed);
  spdlog::info("room {} opened", name);
  return rooms_[name] = std::make_shared<RoomRunner>(std::move(world), plan.about, epoch, options_);
}

std::map<std::string, std::shared_ptr<RoomRunner>> Rooms::all() const {
  const std::lock_guard lock(mutex_);
  return rooms_;
}

bool Rooms::make_space() {
  if (rooms_.size() < max_rooms) return true;
  // Only this map hands out references, and only under the lock, so a count of one stays one.
  const auto spare = std::find_if(rooms_.begin(), rooms_.end(), [](const auto& entry) {
    return entry.first != default_room && entry.second.use_count() == 1 && entry.second->blank();
  });
  if (spare == rooms_.end()) return false;
  spdlog::info("room {} closed, to make space", spare->first);
  rooms_.erase(spare);
  return true;
}

}  // namespace sandlot
