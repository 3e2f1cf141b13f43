// compile_packs OUTPUT (--version FILE...)...: writes the packs of the last version that is given
// as the numbers of a C++ array. The first is version 2, and each adds to those before it.
#include <deque>
#include <fstream>
#include <iostream>
#include <sstream>

#include "server/formats/pack_text.hpp"

int main(int argc, char** argv) try {
  using namespace sandlot;
  std::deque<std::string> texts;
  std::vector<std::vector<PackFile>> versions;
  for (int i = 2; i < argc; ++i) {
    if (std::string_view(argv[i]) == "--version") {
      versions.emplace_back();
      continue;
    }
    std::ostringstream text;
    text << std::ifstream(argv[i]).rdbuf();
    versions.back().push_back({argv[i], texts.emplace_back(text.str())});
  }
  RulesDefinition rules;
  rules.version = 1;
  std::deque<Bytes> compiled;  // which the words of `rules` point into
  for (const std::vector<PackFile>& files : versions) {
    ++rules.version;
    compiled.push_back(compile_built_in_packs(files, rules));
    add_pack(rules, std::get<Pack>(decode_pack(compiled.back())));
  }
  std::ofstream out(argv[1]);
  for (const int byte : compiled.back()) out << byte << ",\n";
  return out.good() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
