// Each folder of common/ and server/ includes only from itself and those before it in the list.
// Within common/passes/, vector code and retired code are kept apart.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

namespace sandlot {
namespace {

const std::vector<std::string> layers{
    "common/base",       "common/rules",    "common/state",   "common/passes",   "common/brush",
    "common/characters", "common/engine",   "common/scene",   "common/protocol", "common/replica",
    "common/sync",       "common/history",  "common/render",  "server",          "server/mechanics",
    "server/access",     "server/pictures", "server/formats", "server/room",     "server/store",
    "server/host",       "server/web",      "server/net",     "server/bots",     "server/cli",
    "server/tools"};

// The place in the list of the folder that a path such as "common/base/wire.hpp" is in, or past the
// end if that is not listed.
size_t layer_of(const std::string& path) {
  const size_t first = path.find('/');
  const size_t second = path.find('/', first + 1);
  const std::string folder = path.substr(0, second == std::string::npos ? first : second);
  return std::find(layers.begin(), layers.end(), folder) - layers.begin();
}

// Calls `visit(path, included)` for each of the project's own headers that a file in `folder`
// includes. Returns how many there were.
template <class Visit>
int for_each_include(const std::string& folder, Visit visit) {
  const std::filesystem::path root = SANDLOT_SOURCE;
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
    if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
    const std::string path = entry.path().lexically_relative(root);
    EXPECT_LT(layer_of(path), layers.size()) << path << " is in no layer";
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with("#include \"")) continue;
      visit(path, line.substr(line.find('"') + 1));
      ++includes;
    }
  }
  return includes;
}

TEST(Layers, NoIncludePointsUpwards) {
  const auto check = [](const std::string& path, const std::string& included) {
    EXPECT_LE(layer_of(included), layer_of(path)) << path << " includes " << included;
  };
  for (const char* top : {"common", "server"}) EXPECT_GT(for_each_include(top, check), 100);
}

TEST(Layers, VectorCodeDoesNotIncludeItsCallers) {
  const auto check = [](const std::string& path, const std::string& included) {
    EXPECT_TRUE(!included.starts_with("common/passes/") ||
                included.starts_with("common/passes/vector/"))
        << path << " includes " << included;
  };
  EXPECT_GT(for_each_include("common/passes/vector", check), 10);
}

TEST(Layers, OnlyTheRegistryIncludesRetiredCode) {
  static constexpr std::string_view retired = "common/passes/retired/";
  std::set<std::string> includers;
  for (const char* top : {"common", "server"}) {
    for_each_include(top, [&](const std::string& path, const std::string& included) {
      if (included.starts_with(retired) && !path.starts_with(retired)) includers.insert(path);
    });
  }
  EXPECT_EQ(includers, std::set<std::string>{"common/passes/registry.cpp"});
}

}  // namespace
}  // namespace sandlot
