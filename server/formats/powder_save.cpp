#include "server/formats/powder_save.hpp"

#include <bson/bson.h>
#include <bzlib.h>

#include <algorithm>
#include <stdexcept>

#include "common/state/signs.hpp"
#include "server/formats/compression.hpp"

namespace sandlot {
namespace {

constexpr size_t header_bytes = 12;
constexpr Size largest_in_blocks{153, 96};
constexpr size_t max_particles = 612 * size_t{384};

[[noreturn]] void refuse(const std::string& why) {
  throw std::runtime_error("this save of The Powder Toy " + why);
}
[[noreturn]] void damaged(const std::string& what) { refuse("is damaged: " + what); }

// Takes bytes from the front of one of the save's fields.
class Cursor {
 public:
  Cursor(ByteView bytes, const char* name) : bytes_(bytes), name_(name) {}

  bool at_end() const { return bytes_.empty(); }
  ByteView take(size_t count) {
    if (count > bytes_.size()) damaged(std::string("its ") + name_ + " are cut short");
    return std::exchange(bytes_, bytes_.subspan(count)).first(count);
  }
  int byte() { return take(1)[0]; }
  int word() {
    const ByteView two = take(2);
    return two[0] | two[1] << 8;
  }

 private:
  ByteView bytes_;
  const char* name_;
};

// Which of a particle's fields are there. Those of no use here are only stepped over.
enum Has : int {
  exact_heat = 0x1,
  life = 0x2,
  long_life = 0x4,
  first_scratch = 0x8,
  longer_first_scratch = 0x10,
  held = 0x20,
  colour = 0x40,
  speed_across = 0x80,
  speed_down = 0x100,
  long_held = 0x200,
  second_scratch = 0x400,
  long_second_scratch = 0x800,
  longest_first_scratch = 0x1000,
  more_scratch = 0x2000,
  long_element = 0x4000,
  more_flags = 0x8000,
  long_more_scratch = 0x10000,
};

PowderParticle read_particle(Cursor& in, Point at) {
  PowderParticle particle{at, in.byte()};
  int flags = in.word();
  const auto has = [&](int wanted) { return (flags & wanted) == wanted; };
  const auto skip = [&](int wanted, size_t bytes) { in.take(has(wanted) ? bytes : 0); };
  if (has(long_element)) particle.element |= in.byte() << 8;
  particle.celsius = has(exact_heat) ? in.word() - 273 : 21 + static_cast<int8_t>(in.byte());
  if (has(more_flags)) flags |= in.byte() << 16;
  if (has(life)) particle.life = in.byte();
  skip(life | long_life, 1);
  skip(first_scratch, 1);
  skip(first_scratch | longer_first_scratch, 1);
  skip(first_scratch | longer_first_scratch | longest_first_scratch, 2);
  if (has(held)) particle.held = in.byte();
  // The other three bytes come from the highest down.
  if (has(held | long_held)) particle.held |= in.take(3)[2] << 8;
  if (has(colour)) {
    const ByteView argb = in.take(4);
    particle.colour = Pixel{argb[0]} << 24 | argb[3] << 16 | argb[2] << 8 | argb[1];
  }
  constexpr int still = 127;
  if (has(speed_across)) particle.speed.x = in.byte() - still;
  if (has(speed_down)) particle.speed.y = in.byte() - still;
  skip(second_scratch, 1);
  skip(second_scratch | long_second_scratch, 1);
  skip(more_scratch, 4);
  skip(more_scratch | long_more_scratch, 4);
  return particle;
}

void read_particles(PowderSave& save, Cursor counts, Cursor particles) {
  if (particles.at_end()) return;
  for (Point at; at.y < save.size.height; ++at.y) {
    for (at.x = 0; at.x < save.size.width; ++at.x) {
      const ByteView count = counts.take(3);
      for (int left = count[0] << 16 | count[1] << 8 | count[2]; left > 0; --left) {
        if (save.particles.size() == max_particles)
          damaged("it has more particles than that game holds");
        save.particles.push_back(read_particle(particles, at));
      }
    }
  }
}

// Early versions gave walls other numbers.
int kind_of_wall(int number) {
  constexpr std::array early{0,   122, 123, 124, 125, 127, 128, 129,
                             131, 132, 133, 134, 135, 140, 142, 145};
  if (number < early[1]) return number;
  return static_cast<int>((std::find(early.begin(), early.end(), number) - early.begin()) %
                          early.size());
}

// Walls lie row by row, and the fans' speeds column by column.
void read_walls(PowderSave& save, Cursor walls, Cursor fans) {
  constexpr int fan = 5;
  constexpr int still = 127;
  if (walls.at_end()) return;
  const Size blocks{save.size.width / powder_block_cells, save.size.height / powder_block_cells};
  const ByteView numbers = walls.take(static_cast<size_t>(blocks.width) * blocks.height);
  for (int x = 0; x < blocks.width; ++x) {
    for (int y = 0; y < blocks.height; ++y) {
      PowderWall wall{{x * powder_block_cells, y * powder_block_cells},
                      kind_of_wall(numbers[y * blocks.width + x])};
      if (wall.kind == fan && !fans.at_end()) {
        const ByteView speed = fans.take(2);
        wall.blows = {speed[0] - still, speed[1] - still};
      }
      if (wall.kind != 0) save.walls.push_back(wall);
    }
  }
}

template <class Visit>
void for_each_child(const bson_iter_t& parent, Visit visit) {
  bson_iter_t child;
  if (!bson_iter_recurse(&parent, &child)) return;
  while (bson_iter_next(&child)) visit(std::string_view(bson_iter_key(&child)), child);
}

int number_in(const bson_iter_t& field) {
  return BSON_ITER_HOLDS_INT32(&field) ? bson_iter_int32(&field) : 0;
}

PowderSign read_sign(const bson_iter_t& document) {
  PowderSign sign;
  for_each_child(document, [&](std::string_view key, const bson_iter_t& field) {
    if (key == "x") sign.at.x = number_in(field);
    if (key == "y") sign.at.y = number_in(field);
    if (key == "text" && BSON_ITER_HOLDS_UTF8(&field)) sign.text = bson_iter_utf8(&field, nullptr);
  });
  return sign;
}

void read_document(PowderSave& save, const std::vector<char>& bytes) {
  bson_iter_t field;
  if (bytes.size() < 5 || !bson_iter_init_from_data(
                              &field, as_bytes({bytes.data(), bytes.size()}).data(), bytes.size()))
    damaged("what it unpacks to is not BSON");
  std::map<std::string_view, ByteView> blobs;
  while (bson_iter_next(&field)) {
    const std::string_view key = bson_iter_key(&field);
    if (BSON_ITER_HOLDS_BINARY(&field)) {
      uint32_t length = 0;
      const uint8_t* data = nullptr;
      bson_iter_binary(&field, nullptr, &length, &data);
      blobs[key] = {data, length};
    } else if (key == "signs") {
      for_each_child(field, [&](std::string_view, const bson_iter_t& sign) {
        if (save.signs.size() <= max_signs) save.signs.push_back(read_sign(sign));
      });
    } else if (key == "palette") {
      for_each_child(field, [&](std::string_view name, const bson_iter_t& number) {
        save.palette[number_in(number) & 0xffff] = name;
      });
    } else if (key == "gravityMode") {
      save.weightless = number_in(field) == 1;
      if (number_in(field) > 1) save.lacking.emplace_back("gravity that does not point down");
    } else if (key == "edgeMode") {
      save.void_edges = number_in(field) == 0;
      if (number_in(field) > 1) save.lacking.emplace_back("edges that loop");
    } else if (key == "airMode" && number_in(field) != 0) {
      save.lacking.emplace_back("its setting for air");
    } else if (key == "gravityEnable" && bson_iter_as_bool(&field)) {
      save.lacking.emplace_back("Newtonian gravity");
    } else if (key == "legacyEnable" && bson_iter_as_bool(&field)) {
      save.lacking.emplace_back("heat being turned off");
    }
  }
  if (field.err_off != 0) damaged("its BSON breaks off");
  if (blobs.contains("pressMap")) save.lacking.emplace_back("the air's pressure and speed");
  if (blobs.contains("soapLinks")) save.lacking.emplace_back("the links of soap bubbles");
  if (save.signs.size() > max_signs) {
    save.signs.pop_back();
    save.lacking.push_back("signs past the first " + std::to_string(max_signs));
  }
  read_walls(save, {blobs["wallMap"], "walls"}, {blobs["fanMap"], "fans"});
  read_particles(save, {blobs["partsPos"], "particles' places"}, {blobs["parts"], "particles"});
}

}  // namespace

bool is_powder_save(std::string_view bytes) {
  // A scene may start with the same letters, but has no control character among its first few.
  const std::string_view start = bytes.substr(0, 3);
  return (start == "OPS" || start == "PSv" || start == "fuC") &&
         bytes.substr(0, header_bytes).find('\x04') != std::string_view::npos;
}

PowderSave read_powder_save(std::string_view bytes, size_t max_unpacked_bytes) {
  if (!bytes.starts_with("OPS")) {
    refuse("is in the older " + std::string(bytes.substr(0, 3)) +
           " format; open it in that game and save it again");
  }
  if (!bytes.starts_with("OPS1")) refuse("is in a newer format than OPS1");
  Cursor header(as_bytes(bytes), "first bytes");
  header.take(5);
  if (header.byte() != powder_block_cells) refuse("is from a version with another size of wall");
  const Size blocks{header.byte(), header.byte()};
  if (blocks.width == 0 || blocks.height == 0) damaged("it has no size");
  if (blocks.width > largest_in_blocks.width || blocks.height > largest_in_blocks.height)
    refuse("is larger than 612×384");
  auto length = static_cast<unsigned>(header.word());
  length |= static_cast<unsigned>(header.word()) << 16;
  if (length > max_unpacked_bytes)
    refuse("unpacks to over " + std::to_string(max_unpacked_bytes >> 20) + " MB");

  std::string packed(bytes.substr(header_bytes));
  std::vector<char> document(length);
  if (BZ2_bzBuffToBuffDecompress(document.data(), &length, packed.data(), packed.size(), 0, 0) !=
      BZ_OK)
    damaged("it cannot be unpacked, and may be cut short");
  document.resize(length);
  PowderSave save;
  save.size = {blocks.width * powder_block_cells, blocks.height * powder_block_cells};
  read_document(save, document);
  return save;
}

}  // namespace sandlot
