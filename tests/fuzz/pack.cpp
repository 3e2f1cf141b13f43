#include "common/scene/snapshot.hpp"
#include "server/formats/world_file.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/random_packs.hpp"

namespace sandlot {

// The input is a pack as text, or else compiled.
void fuzz(ByteView input) {
  RulesOrFault read = rules_with_pack(latest_rules(), input);
  try {
    if (read.index() != 0) read = rules_with_pack_text(latest_rules(), as_text(input));
  } catch (const std::runtime_error&) {
    return;
  }
  const Ruleset& rules = *std::get<0>(read);
  std::vector<Material> palette{Material::empty, rules.named().water};
  for (const Material material : rules.materials()) {
    if (!latest_rules().find(rules.spec(material).name)) palette.push_back(material);
  }
  Random random(1);
  World world(rules, {70, 12});
  scatter_blocks(world, {0, 0, 70, 12}, palette, random);
  check(decode_snapshot(encode_snapshot(world)).index() == 0);
  step_if_small(std::move(world));
}

std::vector<Bytes> seed_inputs() {
  return {
      random_pack(1).rules->pack(), random_pack(2).rules->pack(),
      bytes_of("[material.slime]\nlike = \"honey\"\ncolours = [\"#40c040\"]\nflow = \"1 in 9\"\n"
               "heated = { celsius = 50, into = \"steam\" }\neats = [\"sand\"]\n\n"
               "[[reaction]]\nactor = \"slime\"\nwith = [\"salt\", \"water\"]\npercent = 2.5\n")};
}

}  // namespace sandlot
