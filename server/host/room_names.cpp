#include "server/host/room_names.hpp"

#include <cctype>

#include "server/access/secrets.hpp"
#include "server/limits.hpp"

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

std::string name_for(std::string_view title, bool listed, int attempt) {
  std::string slug = slug_of(title);
  if (listed && attempt == 0 && !slug.empty() && slug != default_room) return slug;
  return (slug.empty() ? "room" : slug) + "-" + random_letters(listed ? 4 : 14);
}

}  // namespace sandlot
