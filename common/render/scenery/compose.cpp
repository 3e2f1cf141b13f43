// A row of a block is four pixels, which is one vector of 16 bytes. It is worked on as two vectors
// of 16-bit lanes, one for red and blue and one for green and alpha, so that products fit.
#include "common/render/scenery/compose.hpp"

#include "common/render/scenery/noise.hpp"

namespace sandlot {
namespace {

// Two lanes for each pixel. As a factor, both are the same, and 256 is 1.
using Lanes = int16_t __attribute__((vector_size(16)));
using UnsignedLanes = uint16_t __attribute__((vector_size(16)));

inline UnsignedLanes as_unsigned(Lanes lanes) { return __builtin_bit_cast(UnsignedLanes, lanes); }
inline Lanes shifted(Lanes lanes, int by) {
  return __builtin_bit_cast(Lanes, as_unsigned(lanes) >> by);
}
inline Lanes product(Lanes a, Lanes b) {
  return __builtin_bit_cast(Lanes, as_unsigned(a) * as_unsigned(b));
}
inline Lanes times(Lanes a, Lanes b) { return shifted(product(a, b), 8); }
inline Lanes at_most(Lanes lanes, int16_t most) { return lanes > most ? Lanes{} + most : lanes; }
inline Lanes at_least_0(Lanes lanes) { return lanes < 0 ? Lanes{} : lanes; }
inline Lanes clamped(Lanes lanes, int16_t most) { return at_most(at_least_0(lanes), most); }
inline Lanes first_of_each(Lanes a) {
  return __builtin_shufflevector(a, a, 0, 0, 2, 2, 4, 4, 6, 6);
}
inline Lanes second_of_each(Lanes a) {
  return __builtin_shufflevector(a, a, 1, 1, 3, 3, 5, 5, 7, 7);
}
// From 0 to 255, to from 0 to 256.
inline Lanes as_factor(Lanes lanes) { return lanes + (lanes >> 7); }

struct Quad {
  Lanes red_blue;
  Lanes green_alpha;

  static Quad of(Lanes bytes) { return {bytes & 255, shifted(bytes, 8)}; }
  static Quad load(const void* four) {
    Lanes bytes;
    std::memcpy(&bytes, four, sizeof bytes);
    return of(bytes);
  }
  static Quad all(Pixel pixel) {
    using Pixels4 = Pixel __attribute__((vector_size(16)));
    return of(__builtin_bit_cast(Lanes, Pixels4{} + pixel));
  }
  Lanes alpha() const { return second_of_each(green_alpha); }
  Quad operator+(Quad other) const {
    return {red_blue + other.red_blue, green_alpha + other.green_alpha};
  }
  Quad operator*(Lanes factor) const {
    return {times(red_blue, factor), times(green_alpha, factor)};
  }
  Quad limited() const { return {at_most(red_blue, 255), at_most(green_alpha, 255)}; }
  void store_opaque(Pixel* four) const {
    const Lanes bytes =
        red_blue | product(green_alpha | Lanes{0, 255, 0, 255, 0, 255, 0, 255}, Lanes{} + 256);
    std::memcpy(four, &bytes, sizeof bytes);
  }
};

// Blends one field of a block's four overlays, and gives its rows in turn.
class Bilinear {
 public:
  Bilinear(const Overlay* upper_left, int stride, Pixel Overlay::*field) {
    // In eighths, at the middle of each pixel.
    constexpr Lanes across{1, 1, 3, 3, 5, 5, 7, 7};
    const auto along = [&](const Overlay* left) {
      const Quad a = Quad::all(left[0].*field);
      const Quad b = Quad::all(left[1].*field);
      return Quad{(a.red_blue << 3) + (b.red_blue - a.red_blue) * across,
                  (a.green_alpha << 3) + (b.green_alpha - a.green_alpha) * across};
    };
    const Quad top = along(upper_left);
    const Quad bottom = along(upper_left + stride);
    const Quad rise{bottom.red_blue - top.red_blue, bottom.green_alpha - top.green_alpha};
    row_ = Quad{top.red_blue << 3, top.green_alpha << 3} + rise;
    step_ = rise + rise;
  }

  Quad next_row() {
    const Quad row = std::exchange(row_, row_ + step_);
    return {row.red_blue >> 6, row.green_alpha >> 6};
  }

 private:
  Quad row_;  // in 64ths
  Quad step_;
};

// A factor for each pixel, from the finishes of four cells.
inline Lanes widened_finishes(const Finish* four) {
  using Bytes16 = uint8_t __attribute__((vector_size(16)));
  using Words = uint32_t __attribute__((vector_size(16)));
  uint32_t word = 0;
  std::memcpy(&word, four, sizeof word);
  const auto bytes = __builtin_bit_cast(Bytes16, Words{word});
  return __builtin_bit_cast(
      Lanes, __builtin_shufflevector(bytes, bytes, 0, 4, 0, 4, 1, 4, 1, 4, 2, 4, 2, 4, 3, 4, 3, 4));
}

// Air has no colour of its own.
inline bool has_any_colour(const Pixel* four) {
  return (four[0] | four[1] | four[2] | four[3]) != 0;
}

// Dense smoke covers the whole of the noise's heap of balls, and thin smoke only their tops.
inline Quad behind_smoke(Quad behind, Quad smoke, Quad noise, Quad fine_noise) {
  const Lanes density = smoke.alpha();
  const Lanes billow = first_of_each(noise.red_blue) + (second_of_each(fine_noise.red_blue) >> 2);
  const Lanes edge = clamped(density * 2 + billow + (billow >> 1) - 290, 200);
  const Lanes cover = at_most(times(edge, at_most(density * 3, 255)) + (density >> 2), 245);
  const Lanes relief = 135 + times(first_of_each(noise.green_alpha), Lanes{} + 120);
  return behind * (256 - cover) + smoke * times(relief - 1, cover);
}

// The noise eats into the heat from its edge, which leaves tongues. What is left goes from red
// through the flame's tint to white.
inline Quad behind_flame(Quad behind, Quad flame, Quad noise, Quad slow_noise, Lanes solidity) {
  const Lanes tongues = second_of_each(noise.red_blue) + (second_of_each(slow_noise.red_blue) >> 1);
  const Lanes heat = flame.alpha();
  const Lanes left = clamped(times(heat, 30 + (tongues >> 1)) * 2 + (tongues >> 2) - 92, 255);
  const Lanes brightness = 50 + times(left, Lanes{} + 125);
  const Lanes white = at_least_0(left - 170) * 2 - 22;
  const Quad colour{clamped(shifted(product(flame.red_blue, brightness), 6) + white, 255),
                    clamped(shifted(product(flame.green_alpha, brightness), 6) + white, 255)};
  const Lanes cover = times(at_most(left * 7, 255), 256 - solidity);
  // Its thin edge adds light more than it hides what is behind.
  return (behind * (256 - times(cover, cover)) + colour * cover).limited();
}

// Four rows of four, which may be in a plane or in a small copy of one.
struct BlockPlanes {
  const Pixel* cells;
  const Finish* finishes;
  const Pixel* sky;
  Pixel* out;
  int stride;
};

void compose_whole_block(const Composition& parts, Point block, BlockPlanes planes) {
  const Overlay* overlay = &parts.overlays[block];
  const int stride = parts.overlays.stride();
  const auto has = [&](Pixel Overlay::*field) {
    const Overlay* lower = overlay + stride;
    return (overlay[0].*field | overlay[1].*field | lower[0].*field | lower[1].*field) >> 24 != 0;
  };
  const Noise& texels = Noise::shared();
  const bool has_smoke = has(&Overlay::smoke);
  const bool has_flame = has(&Overlay::flame);
  Bilinear on_matter(overlay, stride, &Overlay::on_matter);
  Bilinear in_air(overlay, stride, &Overlay::in_air);
  Bilinear smoke = has_smoke ? Bilinear(overlay, stride, &Overlay::smoke) : in_air;
  Bilinear flame = has_flame ? Bilinear(overlay, stride, &Overlay::flame) : in_air;
  const auto last_hidden = static_cast<int16_t>(parts.has_haze ? Matter::flame : Matter::air);
  for (int row = 0, first = 0; row < block_side; ++row, first += planes.stride) {
    const auto noise = [&](Point drift) {
      return Quad::load(&texels.at(cell_of(block) + Point{0, row} + drift));
    };
    const Quad light = on_matter.next_row();
    const Lanes open = as_factor(light.alpha());
    const Quad sky = Quad::load(planes.sky + first);
    Quad seen = (sky * open + in_air.next_row() * (256 - times(sky.alpha(), 256 - open))).limited();
    if (has_smoke) {
      seen =
          behind_smoke(seen, smoke.next_row(), noise(parts.smoke_drift), noise(parts.flame_drift));
    }

    Lanes solidity{};
    if (has_any_colour(planes.cells + first)) {
      const Lanes finish = widened_finishes(planes.finishes + first);
      const Lanes shown = ((finish & 15) > last_hidden) | (finish == 0);
      Quad cell = Quad::load(planes.cells + first);
      cell = {cell.red_blue & shown, cell.green_alpha & shown};
      solidity = as_factor(cell.alpha());
      // What glows has its own light.
      const Lanes glows = finish > 15;
      const auto lit = [&](Lanes colour, Lanes by) {
        return glows != 0 ? colour : shifted(product(colour, by), 7);
      };
      cell = {lit(cell.red_blue, light.red_blue), lit(cell.green_alpha, light.green_alpha)};
      seen = cell + seen * (256 - solidity);
    }
    seen = seen.limited();
    if (has_flame) {
      seen = behind_flame(seen, flame.next_row(), noise(parts.flame_drift),
                          noise(parts.smoke_drift), times(solidity, Lanes{} + 205));
    }
    seen.store_opaque(planes.out + first);
  }
}

// A block that the world's edge cuts is done in a copy.
void compose_cut_block(const Composition& parts, Point block, std::span<Pixel> picture) {
  std::array<Pixel, block_cells> cells{};
  std::array<Finish, block_cells> finishes{};
  std::array<Pixel, block_cells> sky{};
  std::array<Pixel, block_cells> out{};
  const Layer& layer = parts.layer;
  const auto for_each_inside = [&](auto visit) {
    for (int cell = 0; cell < block_cells; ++cell) {
      const Point p = cell_of(block) + Point{cell % block_side, cell / block_side};
      if (p.x < layer.size.width && p.y < layer.size.height) visit(cell, layer.place(p));
    }
  };
  for_each_inside([&](int cell, int place) {
    cells[cell] = layer.pixels[place];
    finishes[cell] = layer.finishes[place];
    sky[cell] = parts.sky[place];
  });
  compose_whole_block(parts, block,
                      {cells.data(), finishes.data(), sky.data(), out.data(), block_side});
  for_each_inside([&](int cell, int place) { picture[place] = out[cell]; });
}

}  // namespace

void compose(const Composition& parts, const NodeSet& blocks, std::span<Pixel> picture) {
  const Layer& layer = parts.layer;
  blocks.for_each([&](Point block) {
    const Point p = cell_of(block);
    if (p.x >= layer.size.width || p.y >= layer.size.height) return;
    if (p.x + block_side > layer.size.width || p.y + block_side > layer.size.height)
      return compose_cut_block(parts, block, picture);
    const int first = layer.place(p);
    compose_whole_block(parts, block,
                        {&layer.pixels[first], &layer.finishes[first], &parts.sky[first],
                         &picture[first], layer.size.width});
  });
}

}  // namespace sandlot
