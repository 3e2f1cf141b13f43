#include "server/access/secrets.hpp"

#include <sodium.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "common/protocol/messages.hpp"

namespace sandlot {
namespace {

constexpr size_t key_letters = 26;  // 130 bits
constexpr size_t min_secret_bytes = 16;
constexpr size_t max_keys = 8;

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw std::runtime_error("the system has no source of random numbers");
}

}  // namespace

std::string random_letters(size_t count) {
  start_sodium();
  std::string text(count, ' ');
  for (char& c : text) c = random_alphabet[randombytes_uniform(random_alphabet.size())];
  return text;
}

uint64_t random_number() {
  start_sodium();
  uint64_t number = 0;
  randombytes_buf(&number, sizeof number);
  return number;
}

std::string new_key(KeyKind kind) { return static_cast<char>(kind) + random_letters(key_letters); }

bool Visitor::holds(const std::string& key) const {
  return !key.empty() && std::any_of(keys.begin(), keys.end(), [&](const std::string& held) {
    return held.size() == key.size() && sodium_memcmp(held.data(), key.data(), key.size()) == 0;
  });
}

Fingerprint Keyring::fingerprint(std::string_view text) const {
  start_sodium();
  const std::string salted = salt + std::string(text);
  std::array<unsigned char, 16> hash{};
  crypto_generichash(hash.data(), hash.size(),
                     reinterpret_cast<const unsigned char*>(salted.data()), salted.size(), nullptr,
                     0);
  std::array<char, 33> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), hash.data(), hash.size());
}

Visitor Keyring::visitor(std::string_view credentials, std::string_view address) const {
  const auto next = [&] {
    const std::string_view part = credentials.substr(0, credentials.find('.'));
    credentials.remove_prefix(std::min(part.size() + 1, credentials.size()));
    return part;
  };
  Visitor visitor{.address = fingerprint(address)};
  if (const auto secret = next(); secret.size() >= min_secret_bytes) {
    visitor.player = fingerprint(secret);
    visitor.has_secret = true;
  }
  while (!credentials.empty() && visitor.keys.size() < max_keys) visitor.keys.emplace_back(next());
  visitor.is_host = visitor.holds(host_key);
  visitor.is_screen = visitor.holds(std::string(screen_mark));
  visitor.takes_bundles = visitor.holds(std::string(bundles_mark));
  visitor.takes_receipts = visitor.holds(std::string(receipts_mark));
  return visitor;
}

}  // namespace sandlot
