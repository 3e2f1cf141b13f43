#include "common/state/signs.hpp"

#include <algorithm>

namespace sandlot {

Sign Signs::at(Point place) const {
  const auto found = std::find_if(signs_.begin(), signs_.end(),
                                  [&](const Sign& sign) { return sign.at == place; });
  return found != signs_.end() ? *found : Sign{place};
}

bool Signs::has_room_at(Point at) const {
  return signs_.size() < max_signs ||
         std::any_of(signs_.begin(), signs_.end(), [&](const Sign& sign) { return sign.at == at; });
}

void Signs::put(const Sign& sign) {
  if (!has_room_at(sign.at)) return;
  auto place = std::find_if(signs_.begin(), signs_.end(),
                            [&](const Sign& other) { return other.at == sign.at; });
  if (place != signs_.end()) place = signs_.erase(place);
  if (!sign.is_blank()) signs_.insert(place, sign);
  note_change();
}

void Signs::remove_those_of(Author author) {
  std::erase_if(signs_, [&](const Sign& sign) { return sign.author == author; });
  note_change();
}

void Signs::attribute_all_to(Author author) {
  for (Sign& sign : signs_) sign.author = author;
}

void Signs::copy_from(const Signs& source) {
  if (checksum_ != source.checksum_) *this = source;
}

void Signs::note_change() {
  Writer out;
  for (Sign& sign : signs_) sandlot::transfer(out, sign);
  checksum_ = signs_.empty() ? 0 : hash_bytes(out.take());
}

}  // namespace sandlot
