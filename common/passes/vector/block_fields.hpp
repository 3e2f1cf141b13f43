// What the flow of liquids knows of each block, in planes that stencils run over.
#pragma once

#include "common/base/plane.hpp"
#include "common/base/tile_set.hpp"

namespace sandlot {

// What a block is to the pool that is being worked on.
enum Role : int16_t {
  no_role,
  outskirts,  // air that the surface may reach in this tick
  fringe,     // where the surface lies
  inside,     // full enough to carry pressure
};

// Cells of one kind can take each other's places unseen: the same liquid, with the same dye and as
// much dissolved in it.
using Kind = int16_t;
inline constexpr Kind air_kind = 0;
inline constexpr Kind several_kinds = -1;

struct BlockFields {
  using Field = Plane<int16_t>;

  // Along rows or along columns. A face is kept with the block before it. Speeds are in fine parts.
  struct Axis {
    int next = 0;    // how far it is to the block beyond a face
    Field aperture;  // of each face, in cells
    Field width;     // the same, but 0 unless the face is the pool's
    Field mobility;  // what a fall in pressure across it adds to its speed
    Field before;    // its speed, before gravity and pressure
    Field after;
    Field speed;  // of each block
  };

  explicit BlockFields(const BlockLayout& blocks) : layout(blocks) {
    across.next = 1;
    down.next = layout.stride();
    for (Axis* axis : {&across, &down}) {
      for (Field* field : {&axis->aperture, &axis->width, &axis->mobility, &axis->before,
                           &axis->after, &axis->speed})
        field->resize(layout.padded_blocks());
    }
    for (Field* field : {&fill, &lightness, &drag, &kind, &role, &pressure, &spare})
      field->resize(layout.padded_blocks());
  }

  BlockLayout layout;
  Axis across;
  Axis down;

  // These and the apertures last from tick to tick.
  Field fill;  // the sixteenths of its open cells that are wet
  Field lightness;
  Field drag;
  Field kind;  // of its liquid, if it has one kind and no air

  // Between pools, roles and widths are all 0.
  Field role;
  Field pressure;
  Field spare;
};

// A tile's share of a pool.
struct PoolTile {
  Point place;
  BlockIndex first = 0;
  BlockSet inside = 0;
  BlockSet fringe = 0;
  BlockSet outskirts = 0;
  BlockSet peeling = 0;  // inside, and coming away from a ceiling

  BlockSet bare = 0;    // of the fringe, with none of the pool's cells and so no speed of their own
  bool lively = false;  // set by measure_speeds()
  BlockSet changing = 0;  // set by advect_speeds(): those into which another kind of cell may flow

  BlockSet carried() const { return inside | fringe; }
};

struct PoolBlocks {
  std::vector<PoolTile> tiles;
  std::vector<BlockIndex> outskirts;  // ring by ring from the pool, with a 0 after each
  bool is_open = false;               // whether it has any fringe
  bool is_new = false;                // whether most of it has no pressure yet
};

}  // namespace sandlot
