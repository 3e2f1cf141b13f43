// A pack: materials and reactions to add to a version of the rules, or to put in place of its own.
// People write one as TOML (docs/packs.md). Only the server reads that; what it stores and sends is
// compiled, with every column spelt out, so that the page needs no parser.
#pragma once

#include <string>
#include <variant>

#include "common/base/wire.hpp"
#include "common/rules/definition.hpp"

namespace sandlot {

// Version 1 has no other names, and does not say which rules it extends. It is used for every pack
// for `kinetic` that it can hold.
inline constexpr int pack_version = 2;
// The limits of a room's own pack.
inline constexpr size_t max_pack_text_bytes = size_t{64} << 10;
inline constexpr size_t max_pack_materials = 64;
inline constexpr size_t max_pack_reactions = 512;
// More than those can compile to.
inline constexpr size_t max_pack_bytes = size_t{384} << 10;

// Its words point into whatever it was read from.
struct Pack {
  int extends = 0;        // the version of the rules, which decides the columns that it has
  std::string_view text;  // as it was written, so that it can be edited again
  std::vector<MaterialSpec> materials;
  std::vector<Reaction> reactions;
};

Bytes encode_pack(Pack pack);
// The pack, or what is wrong with the bytes.
std::variant<Pack, std::string> decode_pack(ByteView bytes);

// A material takes the place of the one with its name, or else goes last in its category. A
// reaction takes the place of the one between the same two, and with no odds only removes that.
void add_pack(RulesDefinition& rules, const Pack& pack);

}  // namespace sandlot
