// A ledger and its world's tags, as they are stored beside a snapshot.
#include "common/engine/commands.hpp"
#include "common/history/ledger.hpp"

namespace sandlot {
namespace {

// Positions are stored as the distance from the last, in reading order without the padding.
void write_cells(Writer& out, const Layout& layout, const std::vector<TaggedCell>& cells,
                 int version) {
  out.varint(cells.size());
  int last = 0;
  for (auto [at, tag, cell, bond] : cells) {
    const Point p = layout.point(at);
    const int place = p.y * layout.width() + p.x;
    out.integer("", place - std::exchange(last, place), -1, 0);
    out.varint(tag);
    for (const int field : {id_of(cell.material), int{cell.state.shade}, int{cell.state.life}}) {
      out.varint(field);
    }
    for (const int field : {int{cell.state.fall}, int{cell.state.drift}, int{cell.heat}}) {
      out.integer("", field, -1, 0);
    }
    if (version > 2) transfer(out, bond);
  }
}

std::vector<TaggedCell> read_cells(Reader& in, const Layout& layout, const MaterialMap& materials,
                                   int version) {
  const int area = layout.width() * layout.height();
  std::vector<TaggedCell> cells(
      in.ranged("the number of cells", 0, static_cast<int64_t>(in.room()) / 8));
  int place = 0;
  for (auto& [at, tag, cell, bond] : cells) {
    place += static_cast<int>(in.ranged("a cell's place", -area, area));
    if (place < 0 || place >= area) in.fail("a cell", "is outside the world");
    if (in.failed()) return {};
    at = layout.index({place % layout.width(), place / layout.width()});
    in.integer("a tag", tag, 0, UINT32_MAX);
    in.integer("a material", cell.material, 0, max_material_ids - 1);
    if (!materials.knows(cell.material)) in.fail("a material", "is out of range");
    in.integer("a shade", cell.state.shade, 0, shades - 1);
    in.integer("a life", cell.state.life, 0, UINT8_MAX);
    in.integer("a speed", cell.state.fall, -max_speed, max_speed);
    in.integer("a speed", cell.state.drift, -max_speed, max_speed);
    in.integer("a heat", cell.heat, from_celsius(min_celsius), from_celsius(max_celsius));
    cell = translated(cell, materials);
    if (version > 2) transfer(in, bond);
  }
  return cells;
}

void write_tags(Writer& out, const World& world) {
  Tag tag = 0;
  size_t run = 0;
  const auto end_run = [&] {
    if (run == 0) return;
    out.varint(std::exchange(run, 0));
    out.varint(tag);
  };
  for_each_filled(world, [&](Index at) {
    if (world.tag(at) != tag) end_run();
    tag = world.tag(at);
    ++run;
  });
  end_run();
}

void read_tags(Reader& in, World& world) {
  world.keep_tags();
  Tag tag = 0;
  int64_t run = 0;
  for_each_filled(world, [&](Index at) {
    if (run == 0) {
      run = in.ranged("a run of tags", 1, INT32_MAX);
      in.integer("a tag", tag, 0, UINT32_MAX);
    }
    world.tags().set(at, tag);
    --run;
  });
}

template <class Stream>
void transfer_mixture(Stream& s, Tag& tag, Mixture& mixture, int version) {
  s.integer("a mixture's tag", tag, 0, UINT32_MAX);
  for (Ingredient* ingredient : {&mixture.own, &mixture.other}) {
    s.integer("a tag", ingredient->tag, 0, Mixtures::first_tag - 1);
    s.integer("a material", ingredient->material, 0, max_material_ids - 1);
  }
  s.integer("a material", mixture.product, 0, max_material_ids - 1);
  if (version > 2) s.integer("a touch", mixture.touch, 0, static_cast<int>(Touch::hand));
}

// What version 3 added to a step, but for its lists of cells.
template <class Stream>
void transfer_rest(Stream& s, Edit& edit) {
  s.integer("a step's kind", edit.kind, 0, static_cast<int>(EditKind::hosed));
  transfer(s, edit.swept);
  transfer(s, edit.swept_to);

  size_t signs = edit.signs.size();
  s.integer("the number of signs", signs, 0, 2);
  edit.signs.resize(signs);
  for (SignChange& change : edit.signs) {
    for (Sign* sign : {&change.before, &change.after}) {
      transfer(s, *sign);
      s.integer("a sign's author", sign->author, 0, UINT32_MAX);
    }
  }

  std::vector<std::pair<PieceId, Seating>> seatings(edit.seatings.begin(), edit.seatings.end());
  size_t count = seatings.size();
  s.integer("the number of pieces", count, 0, static_cast<int64_t>(s.room()));
  seatings.resize(count);
  for (auto& [id, seating] : seatings) {
    s.integer("a piece's id", id, 1, INT32_MAX / 2);
    for (int* along : {&seating.pose.origin.x, &seating.pose.origin.y})
      s.integer("a piece's place", *along, -2 * piece_range_cells, 2 * piece_range_cells);
    s.integer("a piece's angle", seating.pose.angle, -full_turn, full_turn);
    s.integer("a piece's mount", seating.mount, 0, static_cast<int>(Mount::anticlockwise_motor));
    edit.seatings[id] = seating;
  }

  count = edit.joints.to_take.size();
  s.integer("the number of joints", count, 0, static_cast<int64_t>(s.room()));
  edit.joints.to_take.resize(count);
  for (JointId& id : edit.joints.to_take) s.integer("a joint's id", id, 1, INT32_MAX);
  count = edit.joints.to_put.size();
  s.integer("the number of joints", count, 0, static_cast<int64_t>(s.room()));
  edit.joints.to_put.resize(count);
  for (BondedJoint& bonded : edit.joints.to_put) {
    transfer(s, bonded.joint);
    for (Bond& bond : bonded.bonds) transfer(s, bond);
  }
}

// How many of an edit's lists() a version stores.
size_t lists_stored_by(int version) { return 2 * static_cast<size_t>(version); }

}  // namespace

Bytes Ledger::encode(const World& world) const {
  Writer out;
  out.varint(version_);
  std::vector<std::string> names = world.rules().names_by_id();
  transfer_material_names(out, names);
  out.varint(last_tag_);
  write_tags(out, world);

  out.varint(makers_.authors.size());
  for (const auto& [tag, author] : makers_.authors) {
    out.varint(tag);
    out.varint(static_cast<uint32_t>(author));
  }
  out.varint(pens_.size());
  for (const auto& [player, pen] : pens_) {
    out.varint(static_cast<uint32_t>(player));
    out.varint(static_cast<uint32_t>(pen.author));
    out.varint(pen.tag);
  }
  out.varint(edits_.size());
  for (const auto& [author, edits] : edits_) {
    out.varint(static_cast<uint32_t>(author));
    for (const auto* list : {&edits.done, &edits.undone, &edits.ended}) {
      if (list == &edits.ended && version_ < 3) continue;
      out.varint(list->size());
      for (const Edit& edit : *list) {
        out.varint(edit.tag);
        for (size_t i = 0; i < lists_stored_by(version_); ++i) {
          write_cells(out, world.layout(), edit.lists()[i]->unpacked(), version_);
        }
        if (version_ > 1) out.integer("", edit.heat_added, -1, 0);
        Edit rest{.kind = edit.kind,
                  .seatings = edit.seatings,
                  .signs = edit.signs,
                  .joints = edit.joints,
                  .swept = edit.swept,
                  .swept_to = edit.swept_to};
        if (version_ > 2) transfer_rest(out, rest);
      }
    }
  }
  if (version_ > 1) {
    out.varint(makers_.mixtures.all().size());
    for (std::pair<Tag, Mixture> entry : makers_.mixtures.all()) {
      transfer_mixture(out, entry.first, entry.second, version_);
    }
  }
  return out.take();
}

std::string Ledger::decode(World& world, ByteView bytes) {
  Reader in(bytes);
  const auto version = static_cast<int>(in.ranged("the version", 1, INT32_MAX));
  if (version > ledger_version) return "it needs a newer Sandlot";
  std::vector<std::string> names;
  transfer_material_names(in, names);
  if (names.empty()) return "it names no materials";
  const MaterialMap materials(names, world.rules());
  const auto number = [&] { return static_cast<uint32_t>(in.ranged("a number", 0, UINT32_MAX)); };
  const auto count = [&] { return in.ranged("a count", 0, static_cast<int64_t>(in.room())); };

  *this = Ledger(version);
  last_tag_ = number();
  read_tags(in, world);
  for (int64_t left = count(); left > 0; --left) {
    const Tag tag = number();
    makers_.authors[tag] = Author{number()};
  }
  for (int64_t left = count(); left > 0; --left) {
    PlayerId player{};
    transfer(in, player);
    pens_[player] = {Author{number()}, number()};
  }
  for (int64_t left = count(); left > 0; --left) {
    Edits& edits = edits_[Author{number()}];
    for (auto* list : {&edits.done, &edits.undone, &edits.ended}) {
      if (list == &edits.ended && version < 3) continue;
      list->resize(in.ranged("the number of steps", 0, max_undo_steps));
      for (Edit& edit : *list) {
        edit.tag = number();
        for (size_t i = 0; i < lists_stored_by(version); ++i) {
          *edit.lists()[i] = CellList(read_cells(in, world.layout(), materials, version));
        }
        if (version > 1) edit.heat_added = in.ranged("heat", -max_wire_integer, max_wire_integer);
        if (version > 2) transfer_rest(in, edit);
        const bool is_paired =
            edit.kind == EditKind::handled || (list != &edits.done && !edit.before.empty());
        if (is_paired && edit.before.size() != edit.after.size())
          in.fail("a step's cells", "are not in pairs");
      }
    }
  }
  for (int64_t left = version > 1 ? count() : 0; left > 0 && !in.failed(); --left) {
    Tag tag = 0;
    Mixture mixture;
    transfer_mixture(in, tag, mixture, version);
    makers_.mixtures.add(tag, translated(mixture, materials));
  }
  return in.finish();
}

}  // namespace sandlot
