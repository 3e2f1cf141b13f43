// Writes files in The Powder Toy's format, for the reader to be tried on.
#pragma once

#include <bson/bson.h>
#include <bzlib.h>

#include <map>
#include <string>

#include "server/formats/powder_save.hpp"

namespace sandlot {

inline std::string powder_file_of(Size blocks, Bytes document) {
  std::string file{'O',
                   'P',
                   'S',
                   '1',
                   92,
                   powder_block_cells,
                   static_cast<char>(blocks.width),
                   static_cast<char>(blocks.height)};
  for (int shift = 0; shift < 32; shift += 8) file += static_cast<char>(document.size() >> shift);
  std::string plain(document.begin(), document.end());
  auto length = static_cast<unsigned>(plain.size() * 2 + 1000);
  std::string packed(length, '\0');
  BZ2_bzBuffToBuffCompress(packed.data(), &length, plain.data(), plain.size(), 1, 0, 0);
  return file + packed.substr(0, length);
}

struct PowderFile {
  Size blocks{2, 2};
  std::multimap<int, Bytes> particles{};  // by their place in reading order
  Bytes walls{};
  Bytes fans{};
  std::vector<PowderSign> signs{};
  std::map<std::string, int> palette{};

  Bytes document() const {
    Bytes places(size_t{3} * blocks.width * blocks.height * powder_block_cells *
                 powder_block_cells);
    Bytes parts;
    for (const auto& [place, bytes] : particles) {
      ++places[3 * place + 2];
      parts.insert(parts.end(), bytes.begin(), bytes.end());
    }
    bson_t* root = bson_new();
    for (const auto& [key, blob] : std::map<std::string, Bytes>{
             {"parts", parts}, {"partsPos", places}, {"wallMap", walls}, {"fanMap", fans}}) {
      if (!blob.empty())
        BSON_APPEND_BINARY(root, key.c_str(), BSON_SUBTYPE_USER, blob.data(), blob.size());
    }
    bson_t* sign_list = bson_new();
    for (const auto& [at, text] : signs) {
      bson_t* sign = bson_new();
      BSON_APPEND_UTF8(sign, "text", text.c_str());
      BSON_APPEND_INT32(sign, "x", at.x);
      BSON_APPEND_INT32(sign, "y", at.y);
      BSON_APPEND_DOCUMENT(sign_list, "sign", sign);
      bson_destroy(sign);
    }
    bson_t* numbers = bson_new();
    for (const auto& [name, number] : palette) BSON_APPEND_INT32(numbers, name.c_str(), number);
    BSON_APPEND_DOCUMENT(root, "signs", sign_list);
    BSON_APPEND_DOCUMENT(root, "palette", numbers);
    Bytes bytes(bson_get_data(root), bson_get_data(root) + root->len);
    for (bson_t* made : {root, sign_list, numbers}) bson_destroy(made);
    return bytes;
  }

  std::string bytes() const { return powder_file_of(blocks, document()); }
};

}  // namespace sandlot
