#include "server/url.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>
#include <boost/url/segments_view.hpp>

namespace sandlot {
namespace {

namespace urls = boost::urls;

// Boost.URL holds to RFC 3986, and browsers and people do not: they write | or é as it is. So all
// but these characters are escaped before parsing, and decoding a part gives back what was there.
// Dots are escaped too, or Boost 1.81 would take the host 1.2.3.4.example for an IPv4 address, and
// hide a "." at the start of a path.
constexpr auto plain_characters = urls::pchars + '/' - '.';
constexpr auto ipv6_characters = urls::pchars + urls::grammar::lut_chars("/[]");

std::optional<Url> parse_escaped_url(const std::string& escaped) {
  const auto url = urls::parse_uri_reference(escaped);
  // Boost 1.81 takes a port that is no number for the start of the path.
  if (!url || (!url->encoded_path().empty() && !url->is_path_absolute())) return std::nullopt;
  // Boost 1.81's encoded_authority() leaves out the port.
  const std::string port = url->port();
  return Url{.scheme = url->scheme(),
             .authority = url->host() + (port.empty() ? "" : ":" + port),
             .host = url->host_address(),
             .port = port,
             .path = url->path()};
}

}  // namespace

std::optional<Url> parse_url(std::string_view text) {
  std::string url(text.substr(0, text.find_first_of("?#")));
  if (url.find("://") == std::string::npos) url.insert(0, "//");
  const bool ipv6 = url.find("//[") != std::string::npos;
  return parse_escaped_url(urls::encode(url, ipv6 ? ipv6_characters : plain_characters));
}

UrlPath split_path(std::string_view target) {
  const std::string escaped = urls::encode(target.substr(0, target.find('?')), plain_characters);
  UrlPath path;
  for (std::string segment : urls::segments_view(escaped)) {
    if (!segment.empty()) path.push_back(std::move(segment));
  }
  return path;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    const auto escape = urls::make_pct_string_view(text.substr(0, 3));
    const bool is_escape = text.starts_with('%') && escape;
    decoded += is_escape ? escape->decode() : std::string(1, text.front());
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

std::string query_field(std::string_view target, std::string_view name) {
  const size_t question = target.find('?');
  if (question == std::string_view::npos) return {};
  const std::string escaped = "?" + urls::encode(target.substr(question + 1), plain_characters);
  const urls::url_view url(escaped);
  for (const urls::param& field : url.params()) {
    if (percent_decoded(field.key) == name) return percent_decoded(field.value);
  }
  return {};
}

}  // namespace sandlot
