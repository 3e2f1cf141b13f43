#include "server/web/preview_card.hpp"

#include <algorithm>
#include <boost/property_tree/detail/xml_parser_utils.hpp>

#include "server/pictures/card_picture.hpp"

namespace sandlot {
namespace {

constexpr std::string_view invitation = "Pour sand, water and fire into one world, with friends.";

// The sub-path that a proxy has cut off, as "/sand", or nothing.
std::string path_cut_off(const Request& request) {
  const UrlPath asked = split_path(request.original_target);
  const UrlPath passed = split_path(request.target);
  if (asked.size() < passed.size() || !std::equal(passed.rbegin(), passed.rend(), asked.rbegin()))
    return {};
  std::string path;
  for (size_t i = 0; i < asked.size() - passed.size(); ++i) path += "/" + asked[i];
  return path;
}

// Where the reader of the card reaches this server, with no slash at its end.
std::string public_root(const Site& site, const Request& request) {
  std::string root = site.options.public_url;
  if (root.empty())
    root = (request.by_https ? "https://" : "http://") + request.host + path_cut_off(request);
  while (root.ends_with('/')) root.pop_back();
  return root;
}

Response as_card_picture(Response picture) {
  picture.body = to_card_picture(picture.body);
  return picture;
}

// `picture` is a route under /api.
std::string card(const Site& site, const Request& request, const std::string& title,
                 const std::string& description, const std::string& picture) {
  const std::string image = public_root(site, request) + "/api/" + picture;
  std::string tags = R"(<meta name="twitter:card" content="summary_large_image" />)";
  for (const auto& [property, content] : std::initializer_list<std::pair<std::string, std::string>>{
           {"type", "website"},
           {"site_name", "Sandlot"},
           {"title", title},
           {"description", description},
           {"image", image},
           {"image:width", std::to_string(card_picture_size.width)},
           {"image:height", std::to_string(card_picture_size.height)}}) {
    tags += "\n    <meta property=\"og:" + property + "\" content=\"";
    tags += boost::property_tree::xml_parser::encode_char_entities(content) + "\" />";
  }
  return tags;
}

}  // namespace

std::string plain_card(const Site& site, const Request& request) {
  return card(site, request, "Sandlot", std::string(invitation), "works/volcano/card.png");
}

std::string card_of_room(Site& site, const Request& request, const std::string& room) {
  try {
    const std::optional<StoredRoom> stored = site.rooms.store().room_without_lists(room);
    if (stored && stored->settings.is_listed()) {
      const std::string& title = stored->settings.title;
      return card(site, request, title.empty() ? room : title, std::string(invitation),
                  "rooms/" + room + "/card.png");
    }
  } catch (const StoreError&) {
    // The page works without the database, and so must its card.
  }
  return plain_card(site, request);
}

std::string card_of_work(const Site& site, const Request& request, const PublishedWork& work) {
  return card(site, request, work.title + (work.author.empty() ? "" : ", by " + work.author),
              work.description.empty() ? "Touch it to make it your own." : work.description,
              "works/" + work.id + "/card.png");
}

Response room_card_picture(const Call& call) { return as_card_picture(room_thumbnail(call)); }
Response work_card_picture(const Call& call) { return as_card_picture(work_picture(call)); }

}  // namespace sandlot
