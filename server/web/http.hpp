// A request and its answer. Nothing in this folder knows how they travel.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sandlot {

struct Request {
  std::string method;
  std::string target;
  std::string body{};
  bool accepts_gzip = false;
  bool from_this_machine = false;
};

struct Response {
  int status = 200;
  std::string_view content_type = "text/plain; charset=utf-8";
  std::string body{};
  std::string_view cache_control = "no-store";
  bool gzipped = false;
};

// Thrown by a route, to be answered with this status and reason.
struct Refusal {
  int status = 400;
  std::string why;
};

// The parts between slashes, without the query.
using Path = std::vector<std::string_view>;

}  // namespace sandlot
