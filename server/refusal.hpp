// How any part of the server says no to a request.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>

namespace sandlot {

// Thrown where something that was asked for will not be done. web/ turns its kind into an HTTP
// status or a socket's close code, and a room turns its reason into a notice.
struct Refusal {
  enum Kind : uint8_t {
    invalid,      // the request makes no sense
    forbidden,    // whoever asked has no right to it
    not_found,    // what it names does not exist
    deleted,      // what it names has been deleted for good
    conflict,     // it clashes with the state of the room
    damaged,      // what it names was stored, and can no longer be read
    too_large,    // it is over a limit on size
    too_fast,     // it is over a limit on rate
    full,         // the server has no space for it
    unavailable,  // the server cannot do it now, and may later
    failed,       // the server went wrong
  };

  Kind kind = invalid;
  std::string reason;  // for the person who asked, in lower case and with no full stop
};

// A long job calls this often, and so stops once whoever asked has gone or the server is stopping.
inline void require_wanted(const std::stop_token& abandoned) {
  if (abandoned.stop_requested()) throw Refusal{Refusal::unavailable, "that was called off"};
}

}  // namespace sandlot
