// Takes addresses apart with Boost.URL, whose headers are slow to compile and stay in url.cpp.
//
// Every part comes back as it was written. Percent escapes are not decoded, since no name that we
// serve needs one, and characters that should have been escaped are let through.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sandlot {

// The parts of "https://a.example:8/b?c".
struct Url {
  std::string scheme;     // "https", or empty if there is none
  std::string authority;  // "a.example:8"
  std::string host;       // "a.example"; an IPv6 address has no brackets
  std::string port;       // "8", or empty if there is none
  std::string path;       // "/b"
};

// Text with no scheme is taken to start with the host. Nothing if it is not a URL.
std::optional<Url> parse_url(std::string_view text);

// The segments of a path, without those that are empty.
using UrlPath = std::vector<std::string>;
// The path of a request's target, such as "/r/name?watch".
UrlPath split_path(std::string_view target);
// A % that begins no escape stays as it is.
std::string percent_decoded(std::string_view text);
// The value of a field in a target's query, which unlike the other parts is decoded. Empty if
// there is no such field.
std::string query_field(std::string_view target, std::string_view name);

}  // namespace sandlot
