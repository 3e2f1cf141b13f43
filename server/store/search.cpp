#include "server/store/search.hpp"

#include <utf8proc.h>

#include <boost/algorithm/string/replace.hpp>

#include <cstdlib>

namespace sandlot {

std::string folded(const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> mapped(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  if (!mapped) return text;  // it is not UTF-8
  std::string result = reinterpret_cast<const char*>(mapped.get());
  // Turkish pairs İ with i and I with ı, and a title does not say what language it is in.
  boost::replace_all(result, "i\u0307", "i");
  boost::replace_all(result, "ı", "i");
  return result;
}

std::string like_pattern_around(std::string_view text) {
  std::string pattern = "%";
  for (const char c : text) {
    if (c == '%' || c == '_' || c == '!') pattern += '!';
    pattern += c;
  }
  return pattern + "%";
}

void index_room(Store& store, const std::string& name, const std::string& title) {
  store.query(
      "INSERT INTO room_search VALUES ($1, $2) ON CONFLICT (room) DO UPDATE SET folded = $2 "
      "WHERE room_search.folded <> $2",
      {name, folded(name + " " + title)});
}

void index_work(Store& store, const std::string& id, const std::string& title,
                const std::string& description, const std::string& author) {
  store.query("INSERT INTO work_search VALUES ($1, $2) ON CONFLICT DO NOTHING",
              {id, folded(title + " " + description + " " + author)});
}

}  // namespace sandlot
