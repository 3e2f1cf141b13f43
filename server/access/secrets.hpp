// Who someone is. There are no accounts: a player is a random secret that their browser made up,
// and a link is a random key that the server made up.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sandlot {

// The hash of a player's secret, or of an address, in hex.
using Fingerprint = std::string;

// A key starts with the letter of its kind, so that a page can keep one of each kind.
enum class KeyKind : char { host = 'h', owner = 'o', draw = 'd', watch = 'w' };

std::string new_key(KeyKind kind);
// Lower-case letters and digits that are hard to mistake.
inline constexpr std::string_view random_alphabet = "abcdefghijkmnpqrstuvwxyz23456789";
// Letters of random_alphabet, from a secure source.
std::string random_letters(size_t count);
uint64_t random_number();

// Sent as if it were a key, by a client that shows no ballot.
inline constexpr std::string_view screen_mark = "screen";

// Whoever has sent a request or opened a socket.
struct Visitor {
  Fingerprint player{};  // empty for a request with no secret
  Fingerprint address{};
  std::vector<std::string> keys{};
  bool is_host = false;
  bool has_secret = false;      // of its own, so it will be the same player on another day
  bool takes_bundles = false;   // it has sent bundles_mark
  bool takes_receipts = false;  // it has sent receipts_mark
  bool is_screen = false;       // it has sent screen_mark, so no vote should wait for it

  bool holds(const std::string& key) const;
};

// The server's own secrets.
struct Keyring {
  std::string host_key;
  std::string salt;

  Fingerprint fingerprint(std::string_view text) const;
  // `credentials` is a secret and any keys, joined by dots. Too short a secret is ignored.
  Visitor visitor(std::string_view credentials, std::string_view address) const;
};

}  // namespace sandlot
