#include <iomanip>
#include <iostream>

#include "server/cli/commands.hpp"
#include "server/formats/json.hpp"

namespace sandlot {

int list_materials(bool as_json) {
  Json list = Json::array();
  for (const Material material : all_materials) {
    const MaterialSpec& s = spec(material);
    if (material == Material::empty) continue;
    if (as_json) {
      list.push_back(
          {{"name", s.name}, {"category", name_of(s.category)}, {"description", s.description}});
    } else {
      std::cout << std::left << std::setw(17) << s.name << std::setw(10) << name_of(s.category)
                << s.description << '\n';
    }
  }
  if (as_json) std::cout << list.dump(2) << '\n';
  return 0;
}

}  // namespace sandlot
