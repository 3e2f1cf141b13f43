// The files that each release wrote, in tests/samples/release-1 and so on.
#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace sandlot {

inline std::filesystem::path released_path(int release, const std::string& name) {
  return std::filesystem::path(SANDLOT_SOURCE) /
         ("tests/samples/release-" + std::to_string(release)) / name;
}

inline std::string released_file(int release, const std::string& name) {
  std::ostringstream bytes;
  bytes << std::ifstream(released_path(release, name), std::ios::binary).rdbuf();
  return bytes.str();
}

inline std::vector<std::string> released_lines(int release, const std::string& name) {
  std::ifstream file(released_path(release, name));
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

}  // namespace sandlot
