#include "server/web/page.hpp"

#include <array>

#include "server/access/secrets.hpp"
#include "server/host/room_names.hpp"
#include "server/web/assets.hpp"

namespace sandlot {
namespace {

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

std::string root_from(std::string_view path) {
  // A proxy that cuts off a sub-path may leave its slash, as well as adding its own.
  path.remove_prefix(std::min(path.find_first_not_of('/'), path.size()));
  std::string root = "./";
  for (const char c : path) root += c == '/' ? "../" : "";
  return root;
}

bool asks_to_watch(std::string_view query) {
  const std::string fields = "&" + std::string(query) + "&";
  return fields.find("&watch&") != std::string::npos || fields.find("&watch=") != std::string::npos;
}

}  // namespace

Response page(const PagePlan& plan, std::string_view target) {
  const size_t question = std::min(target.find('?'), target.size());
  const std::string nonce = random_letters(24);
  std::string html(find_asset("index.html")->plain);
  replace_all(html, "{{root}}", root_from(target.substr(0, question)));
  replace_all(html, "{{front}}", split_path(target).empty() ? "yes" : "");
  replace_all(html, "{{build}}", page_build());
  replace_all(html, "{{room}}", plan.room);
  replace_all(html, "{{work}}", plan.work);
  replace_all(html, "{{nonce}}", nonce);
  replace_all(html, "<!-- card -->", plan.card);  // last, since it has people's own text

  // A page for watching has nothing to click, so it alone may be framed.
  const bool framed =
      !plan.room.empty() && asks_to_watch(target.substr(std::min(question + 1, target.size())));
  const std::string policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' 'nonce-" +
                             nonce +
                             "'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
                             "base-uri 'none'; form-action 'none'";
  return {
      .content_type = "text/html; charset=utf-8",
      .body = std::move(html),
      .headers = {{"Content-Security-Policy", policy + (framed ? "" : "; frame-ancestors 'none'")},
                  {"Permissions-Policy", "camera=(), geolocation=(), microphone=()"}}};
}

Response no_such_room_page(std::string_view target) {
  const std::string_view path = target.substr(0, target.find('?'));
  std::string typed;
  for (const std::string& segment : split_path(path)) typed += "/" + segment;
  // A slug has only letters, digits and hyphens, so it is safe in HTML.
  const std::string guess = slug_of(percent_decoded(typed.substr(std::string_view("/r").size())));
  std::string html(find_asset("no-such-room.html")->plain);
  replace_all(html, "{{root}}", root_from(path));
  replace_all(html, "{{build}}", page_build());
  replace_all(html, "{{rule}}", room_name_rule);
  replace_all(html, "{{room}}", guess.empty() ? default_room : guess);
  return {.status = 404,
          .content_type = "text/html; charset=utf-8",
          .body = std::move(html),
          .headers = {{"Content-Security-Policy",
                       "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; "
                       "frame-ancestors 'none'"}}};
}

Response asset(std::string_view build, std::string_view name, std::string_view accepted_encodings) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> types{{
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".wasm", "application/wasm"},
      {".svg", "image/svg+xml"},
  }};
  const Asset* found = build == page_build() ? find_asset(name) : nullptr;
  for (const auto& [ending, type] : types) {
    if (found == nullptr || !name.ends_with(ending)) continue;
    Response response{.content_type = type,
                      .body = std::string(found->plain),
                      .cache_control = "public, max-age=31536000, immutable",
                      .headers = {{"Vary", "Accept-Encoding"}}};
    // A worker is under the policy that its script comes with.
    if (ending == ".js") {
      response.headers.emplace_back(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'wasm-unsafe-eval'; frame-ancestors 'none'");
    }
    for (const auto& [encoding, body] :
         {std::pair("br", found->brotli), {"gzip", found->gzipped}}) {
      if (accepted_encodings.find(encoding) == std::string_view::npos) continue;
      response.body = body;
      response.headers.emplace_back("Content-Encoding", encoding);
      break;
    }
    return response;
  }
  throw Refusal{Refusal::not_found, "no such file"};
}

}  // namespace sandlot
