// A request and its answer. Nothing in this folder knows how they travel.
#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "server/host/effort.hpp"
#include "server/memory_budget.hpp"
#include "server/refusal.hpp"
#include "server/url.hpp"

namespace sandlot {

class SharedAnswer;

struct Request {
  std::string method;
  std::string target;
  std::string body{};
  std::string address{};      // the client's, behind any proxy that is believed
  std::string credentials{};  // the Sandlot-Key header
  std::string cookies{};
  std::string origin{};
  std::string host{};
  // What a proxy says that it was asked. Anyone can forge these, so they only shape the answer.
  std::string original_target{};
  bool by_https = false;
  bool browser_says_same_origin = false;
  std::string accepted_encodings{};
  bool from_this_machine = false;
  std::stop_token abandoned{};  // set off when the client has gone, or the server is stopping
  std::shared_ptr<SharedAnswer> shared{};  // with the equal requests that waited beside it, if any
};

struct Response {
  int status = 200;
  std::string_view content_type = "text/plain; charset=utf-8";
  std::string body{};
  std::string_view cache_control = "no-store";
  std::vector<std::pair<std::string_view, std::string>> headers{};
  // If set, it gives the body a piece at a time, and then an empty one. It may wait for the store.
  std::function<std::string()> next_piece{};
  Reservation memory{};  // for the body, until it has been sent
};

}  // namespace sandlot
