// The last lines of a room's chat.
#pragma once

#include <deque>

#include "common/protocol/messages.hpp"
#include "server/access/secrets.hpp"

namespace sandlot {

struct ChatLine {
  int64_t line = 0;
  int64_t id = 0;
  Fingerprint speaker;
  Profile profile;
  std::string text;
  PlayerId player = the_room;  // not stored, since seats last only while the room is loaded
};

// An owner removed this speaker's lines up to `last_line`. It is kept so that a page which was
// disconnected at the time can drop them too.
struct ChatRemoval {
  Fingerprint speaker;
  int64_t last_line = 0;
};

struct ChatLog {
  std::deque<ChatLine> lines;
  std::deque<ChatRemoval> removals;
  int64_t last_line = 0;
};

}  // namespace sandlot
