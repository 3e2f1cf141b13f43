// What a chat shows for a link to a page, as Open Graph tags.
#pragma once

#include "server/web/api.hpp"

namespace sandlot {

// A room that is not listed, or that cannot be looked up, gets a card that says nothing of it.
std::string card_of_room(Site& site, const Request& request, const std::string& room);
std::string card_of_work(const Site& site, const Request& request, const PublishedWork& work);
std::string plain_card(const Site& site, const Request& request);

// The routes of the cards' pictures. Each is for whoever may see the picture that it is made from.
Response room_card_picture(const Call& call);
Response work_card_picture(const Call& call);

}  // namespace sandlot
