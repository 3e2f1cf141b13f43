// The picture on a link's card.
#pragma once

#include <string>
#include <string_view>

#include "common/base/geometry.hpp"

namespace sandlot {

// Open Graph's shape. WhatsApp asks for 300 pixels or more and under 600 kB, and even
// uncompressed this is 567 kB.
inline constexpr Size card_picture_size{600, 315};

// A PNG of that size, with all of `png` as large as fits. Throws if that is no PNG.
std::string to_card_picture(std::string_view png);

}  // namespace sandlot
