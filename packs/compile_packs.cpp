// compile_packs OUTPUT VERSION FILE...: writes the built-in packs as the numbers of a C++ array.
#include <deque>
#include <fstream>
#include <iostream>
#include <sstream>

#include "server/formats/pack_text.hpp"

int main(int argc, char** argv) try {
  std::deque<std::string> texts;
  std::vector<sandlot::PackFile> files;
  for (int i = 3; i < argc; ++i) {
    std::ostringstream text;
    text << std::ifstream(argv[i]).rdbuf();
    files.push_back({argv[i], texts.emplace_back(text.str())});
  }
  const sandlot::Bytes bytes = sandlot::compile_built_in_packs(files, std::stoi(argv[2]));
  std::ofstream out(argv[1]);
  for (const int byte : bytes) out << byte << ",\n";
  return out.good() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
