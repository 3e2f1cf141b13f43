// The page's files and the packs that come with Sandlot, built into the program by
// cmake/embed_page.cmake.
#pragma once

#include <span>
#include <string_view>

namespace sandlot {

struct Asset {
  std::string_view name;
  std::string_view plain;
  std::string_view gzipped;
  std::string_view brotli;
};

std::span<const Asset> page_assets();

// Null if there is none of that name.
inline const Asset* find_asset(std::string_view name) {
  for (const Asset& asset : page_assets()) {
    if (asset.name == name) return &asset;
  }
  return nullptr;
}

// A hash of all the files. It is part of their addresses, so that they can be cached for good.
std::string_view page_build();

}  // namespace sandlot
