// `sandlot materials` and `sandlot starters`.
#include <iomanip>
#include <iostream>

#include "common/rules/describe.hpp"
#include "common/scene/starters.hpp"
#include "server/cli/commands.hpp"
#include "server/formats/json.hpp"

namespace sandlot {
namespace {

// Every material but `empty`.
std::span<const Material> listed(const Ruleset& rules) { return rules.materials().subspan(1); }

void print_text(const Ruleset& rules) {
  for (const Material material : listed(rules)) {
    const MaterialSpec& s = rules.spec(material);
    std::cout << std::left << std::setw(16) << s.name << ' ' << std::setw(10) << name_of(s.category)
              << s.description << '\n';
  }
}

void print_json(const Ruleset& rules) {
  Json list = Json::array();
  for (const Material material : listed(rules)) {
    const MaterialSpec& s = rules.spec(material);
    list.push_back({{"name", s.name},
                    {"category", name_of(s.category)},
                    {"description", s.description},
                    {"symbol", s.symbol != 0 ? std::string(1, s.symbol) : ""},
                    {"in_palette", s.in_palette},
                    {"celsius", s.celsius},
                    {"changes", changes_of(rules, material)}});
  }
  std::cout << list.dump(2) << '\n';
}

void print_markdown(const Ruleset& rules) {
  std::cout << "# Materials\n\n"
               "`sandlot materials --markdown` writes this page from the tables; "
               "[packs.md](packs.md) says how to add\nmaterials. "
               "Names in italics arise in play and are not in the palette.\n";
  Category category = Category::tools;
  for (const Material material : listed(rules)) {
    const MaterialSpec& s = rules.spec(material);
    if (std::exchange(category, s.category) != s.category) {
      std::string title(name_of(category));
      title[0] = static_cast<char>(std::toupper(title[0]));
      std::cout << "\n## " << title
                << "\n\n| Name | Starts at | What it does | How it changes |\n|---|---|---|---|\n";
    }
    const std::string_view mark = s.in_palette ? "" : "*";
    std::cout << "| " << mark << s.name << mark << " | " << s.celsius << " °C | ";
    for (const char c : s.description) std::cout << (c == '|' || c == '<' ? "\\" : "") << c;
    std::cout << " | ";
    std::string_view separator;
    for (const std::string& change : changes_of(rules, material)) {
      std::cout << std::exchange(separator, "; ") << change;
    }
    std::cout << " |\n";
  }
}

}  // namespace

int list_materials(const Ruleset& rules, Listing listing) {
  if (listing == Listing::text) print_text(rules);
  if (listing == Listing::json) print_json(rules);
  if (listing == Listing::markdown) print_markdown(rules);
  return 0;
}

int list_starters() {
  for (const Starter& starter : starters()) {
    std::cout << std::left << std::setw(16) << starter.name << starter.description << '\n';
  }
  return 0;
}

}  // namespace sandlot
