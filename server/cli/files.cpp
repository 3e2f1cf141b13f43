#include "server/cli/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <stdexcept>

#include <filesystem>

#include "common/rules/pack.hpp"
#include "server/formats/world_file.hpp"
#include "server/web/assets.hpp"

namespace sandlot {
namespace {

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

File open_file(const std::string& path, const char* mode, FILE* standard) {
  if (path.empty() || path == "-") return {standard, [](FILE*) { return 0; }};
  return {std::fopen(path.c_str(), mode), std::fclose};
}

[[noreturn]] void fail_on_file(const std::string& what) {
  throw std::runtime_error(what + ": " + std::strerror(errno));
}

}  // namespace

std::string read_file(const std::string& path, size_t most) {
  const File file = open_file(path, "rb", stdin);
  if (!file) fail_on_file("cannot read " + path);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (bytes.size() < most) {
    const size_t read = std::fread(block.data(), 1, block.size(), file.get());
    if (read == 0) break;
    bytes.append(block.data(), read);
  }
  if (std::ferror(file.get()) != 0) fail_on_file("cannot read " + path);
  return bytes;
}

void write_file(const std::string& path, const std::string& bytes) {
  const File file = open_file(path, "wb", stdout);
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0) {
    fail_on_file("cannot write " + (path.empty() ? "the output" : path));
  }
}

std::shared_ptr<const Ruleset> rules_with_pack_file(const Ruleset& rules, const std::string& path) {
  if (path.empty()) return rules.shared_from_this();
  const Asset* shipped = std::filesystem::exists(path) ? nullptr : find_asset(path + ".toml");
  const std::string text =
      shipped != nullptr ? std::string(shipped->plain) : read_file(path, 4 * max_pack_text_bytes);
  try {
    return rules_with_pack_text(rules, text);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(path + ": " + error.what());
  }
}

}  // namespace sandlot
