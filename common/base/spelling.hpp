// Guesses what a mistyped word was meant to be.
#pragma once

#include <span>
#include <string_view>

namespace sandlot {

// The known word that is nearest to `word`, or nothing if none is within two slips of it.
std::string_view nearest_spelling(std::string_view word, std::span<const std::string_view> known);

}  // namespace sandlot
