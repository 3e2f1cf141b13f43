#include "server/web/preview_card.hpp"

#include <boost/property_tree/detail/xml_parser_utils.hpp>

namespace sandlot {
namespace {

constexpr std::string_view invitation = "Pour sand, water and fire into one world, with friends.";

// `picture` is a route under /api.
std::string card(const Site& site, const Request& request, const std::string& title,
                 const std::string& description, const std::string& picture) {
  std::string root =
      site.options.public_url.empty() ? "http://" + request.host : site.options.public_url;
  while (root.ends_with('/')) root.pop_back();
  const std::string image = root + "/api/" + picture;
  std::string tags = R"(<meta name="twitter:card" content="summary_large_image" />)";
  for (const auto& [property, content] :
       std::initializer_list<std::pair<std::string, std::string>>{{"type", "website"},
                                                                  {"site_name", "Sandlot"},
                                                                  {"title", title},
                                                                  {"description", description},
                                                                  {"image", image}}) {
    tags += "\n    <meta property=\"og:" + property + "\" content=\"";
    tags += boost::property_tree::xml_parser::encode_char_entities(content) + "\" />";
  }
  return tags;
}

}  // namespace

std::string plain_card(const Site& site, const Request& request) {
  return card(site, request, "Sandlot", std::string(invitation), "starters/volcano/thumbnail.png");
}

std::string card_of_room(Site& site, const Request& request, const std::string& room) {
  try {
    const std::optional<StoredRoom> stored = site.rooms.store().room(room);
    if (stored && stored->settings.is_listed()) {
      const std::string& title = stored->settings.title;
      return card(site, request, title.empty() ? room : title, std::string(invitation),
                  "rooms/" + room + "/thumbnail.png");
    }
  } catch (const StoreError&) {
    // The page works without the database, and so must its card.
  }
  return plain_card(site, request);
}

std::string card_of_work(const Site& site, const Request& request, const PublishedWork& work) {
  return card(site, request, work.title + (work.author.empty() ? "" : ", by " + work.author),
              work.description.empty() ? "Touch it to make it your own." : work.description,
              "works/" + work.id + "/picture.png");
}

}  // namespace sandlot
