// These are plain loops, which the compiler turns into vectors for each instruction set. Extreme
// speeds in a narrow place can overflow them, so this file is built with -fwrapv, which gives the
// same result on every platform.
#include "common/passes/vector/multigrid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/passes/vector/multigrid.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sandlot::HWY_NAMESPACE {
namespace {

// The weight of a damped Jacobi sweep: four fifths, in 18 bits.
constexpr int relaxation = (1 << 18) * 4 / 5;
constexpr int step_bits = 8;
// A step that is much less than 1 shows that the coarse grids are unlike the fine one.
constexpr int trusted_step = (1 << step_bits) / 2;

using In = const int32_t* HWY_RESTRICT;
using Out = int32_t* HWY_RESTRICT;

int area(const PressureGrid& grid) { return grid.size.width * grid.size.height; }

HWY_INLINE int32_t relaxed(int32_t error, int32_t inverse) {
  return ((error >> 6) * inverse + (1 << 11)) >> 12;
}

template <class Visit>
HWY_INLINE void for_each_block(const PressureGrid& grid, Visit visit) {
  for (const auto& [first, last] : grid.spans) {
    for (ptrdiff_t at = first, end = last; at < end; ++at) visit(at);
  }
}

// Sets `out` to `finish(at, outflow)`, for the outflow of each block under `pressure`.
template <class Finish>
HWY_INLINE void with_outflows(const PressureGrid& grid, In pressure, Out out, Finish finish) {
  In right = grid.right.data();
  In down = grid.down.data();
  In total = grid.total.data();
  const ptrdiff_t row = grid.size.width;
  for (const auto& [first, last] : grid.spans) {
    for (ptrdiff_t at = first, end = last; at < end; ++at) {
      const int32_t inflow = right[at] * pressure[at + 1] + right[at - 1] * pressure[at - 1] +
                             down[at] * pressure[at + row] + down[at - row] * pressure[at - row];
      out[at] = finish(at, total[at] * pressure[at] - inflow);
    }
  }
}

// Sets each block of `coarse` to `gather(upper, lower)`, from the left cells of its four.
template <class Gather>
HWY_INLINE void coarsen(Size fine_size, const BlockField& fine, int width, BlockField& coarse,
                        Gather gather) {
  for (ptrdiff_t y = 0; y < fine_size.height / 2; ++y) {
    In upper = fine.data() + 2 * y * fine_size.width;
    In lower = upper + fine_size.width;
    Out out = coarse.data() + y * width;
    for (ptrdiff_t x = 0; x < fine_size.width / 2; ++x) {
      out[x] = gather(upper + 2 * x, lower + 2 * x);
    }
  }
}

void add_up_fours(Size fine_size, const BlockField& fine, int width, BlockField& coarse) {
  coarsen(fine_size, fine, width, coarse, [](In a, In b) { return a[0] + a[1] + b[0] + b[1]; });
}

void find_totals(PressureGrid& grid) {
  In right = grid.right.data();
  In down = grid.down.data();
  In vent = grid.vent.data();
  Out total = grid.total.data();
  const ptrdiff_t row = grid.size.width;
  const ptrdiff_t end = area(grid);
  for (ptrdiff_t at = 0; at < end; ++at) {
    total[at] = right[at] + right[at - 1] + down[at] + down[at - row] + vent[at];
  }
  // Vectors can divide only floats, which for numbers this small gives exactly the integer
  // quotient.
  Out inverse = grid.inverse.data();
  for (ptrdiff_t at = 0; at < end; ++at) {
    const float quotient = float{relaxation} / static_cast<float>(std::max(total[at], 1));
    inverse[at] = static_cast<int32_t>(quotient) & -int32_t{total[at] > 0};
  }
}

// A stream or a fountain fills little of the box around it. Returns whether that is worth using.
bool narrow_spans(PressureGrid& grid) {
  constexpr int step = 8;
  const int width = grid.size.width;
  if (width % step != 0) return false;
  const auto is_unused = [&](int first) {
    int32_t any = 0;
    for (int at = first; at < first + step; ++at) any |= grid.total[at] | grid.wanted[at];
    return any == 0;
  };
  std::vector<std::pair<int, int>> spans;
  int used = 0;
  for (int row = 0; row < area(grid); row += width) {
    int first = row;
    int last = row + width;
    while (first < last && is_unused(first)) first += step;
    while (first < last && is_unused(last - step)) last -= step;
    if (first < last) spans.emplace_back(first, last);
    used += last - first;
  }
  if (used > area(grid) * 2 / 3) return false;
  grid.spans = std::move(spans);
  for (BlockField* field : {&grid.guess, &grid.spare}) field->reset(grid.size);
  return true;
}

// Returns how many grids there are.
size_t make_coarser_grids(std::vector<PressureGrid>& grids, int vent_eighths) {
  for (size_t count = 1;; ++count) {
    find_totals(grids[count - 1]);
    const Size size = grids[count - 1].size;
    if (size.width <= 2 && size.height <= 2) return count;
    if (count == grids.size()) grids.emplace_back();
    const PressureGrid& fine = grids[count - 1];
    PressureGrid& coarse = grids[count];
    coarse.reset({(size.width + 2) / 4 * 2, (size.height + 2) / 4 * 2});
    // A face is twice as wide, and its blocks are twice as far apart.
    const int width = coarse.size.width;
    coarsen(size, fine.right, width, coarse.right,
            [](In a, In b) { return (a[1] + b[1] + 1) / 2; });
    coarsen(size, fine.down, width, coarse.down, [](In, In b) { return (b[0] + b[1] + 1) / 2; });
    coarsen(size, fine.vent, width, coarse.vent,
            [=](In a, In b) { return ((a[0] + a[1] + b[0] + b[1]) * vent_eighths + 4) >> 3; });
  }
}

void add_coarse_guess(const PressureGrid& coarse, PressureGrid& fine) {
  const ptrdiff_t width = fine.size.width;
  for (const auto& [first, last] : fine.spans) {
    for (ptrdiff_t y = first / width, left = first % width; y * width < last; ++y, left = 0) {
      In from = coarse.guess.data() + y / 2 * coarse.size.width;
      Out to = fine.guess.data() + y * width;
      for (ptrdiff_t x = left / 2, end = std::min(width, last - y * width) / 2; x < end; ++x) {
        to[2 * x] += from[x];
        to[2 * x + 1] += from[x];
      }
    }
  }
}

// Leaves in the first grid's `guess` a pressure that gives roughly what is `wanted`.
void cycle(PressureGrid* grids, size_t count) {
  PressureGrid& grid = grids[0];
  In wanted = grid.wanted.data();
  In inverse = grid.inverse.data();
  int32_t* guess = grid.guess.data();
  for_each_block(grid, [=](ptrdiff_t at) { guess[at] = relaxed(wanted[at], inverse[at]); });
  if (count > 1) {
    with_outflows(grid, guess, grid.spare.data(),
                  [=](ptrdiff_t at, int32_t outflow) { return wanted[at] - outflow; });
    add_up_fours(grid.size, grid.spare, grids[1].size.width, grids[1].wanted);
    cycle(grids + 1, count - 1);
    add_coarse_guess(grids[1], grid);
  }
  with_outflows(grid, guess, grid.spare.data(), [=](ptrdiff_t at, int32_t outflow) {
    const int32_t better = guess[at] + relaxed(wanted[at] - outflow, inverse[at]);
    return inverse[at] == 0 ? 0 : better;
  });
  std::swap(grid.guess, grid.spare);
}

// `count` is a multiple of 4.
int64_t dot(In a, In b, ptrdiff_t count) {
#if HWY_TARGET == HWY_WASM
  // The compiler would widen first, and multiplying such lanes takes ten instructions.
  v128_t sums = wasm_i64x2_splat(0);
  for (ptrdiff_t at = 0; at < count; at += 4) {
    const v128_t left = wasm_v128_load(a + at);
    const v128_t right = wasm_v128_load(b + at);
    sums = wasm_i64x2_add(sums, wasm_i64x2_add(wasm_i64x2_extmul_low_i32x4(left, right),
                                               wasm_i64x2_extmul_high_i32x4(left, right)));
  }
  return wasm_i64x2_extract_lane(sums, 0) + wasm_i64x2_extract_lane(sums, 1);
#else
  int64_t sum = 0;
  for (ptrdiff_t at = 0; at < count; ++at) sum += int64_t{a[at]} * b[at];
  return sum;
#endif
}

int64_t dot(In a, In b, const PressureGrid& grid) {
  int64_t sum = 0;
  for (const auto& [first, last] : grid.spans) sum += dot(a + first, b + first, last - first);
  return sum;
}

// The quotient of two sums that should be positive, in `step_bits`.
int32_t step_of(int64_t sum, int64_t by) {
  if (sum <= 0 || by >> step_bits <= 0) return 0;
  return static_cast<int32_t>(std::min<int64_t>(sum / (by >> step_bits), 4 << step_bits));
}

HWY_INLINE int32_t times(int32_t step, int32_t value) {
  return (step * value + (1 << (step_bits - 1))) >> step_bits;
}

}  // namespace

void conjugate_gradients(Multigrid& multigrid, Effort effort) {
  const size_t grid_count = make_coarser_grids(multigrid.grids, effort.vent_eighths);
  PressureGrid& grid = multigrid.grids.front();
  const bool is_sparse = narrow_spans(grid);
  for (BlockField* field : {&multigrid.pressure, &multigrid.direction})
    is_sparse ? field->reset(grid.size) : field->resize(grid.size);
  int32_t* pressure = multigrid.pressure.data();
  int32_t* wanted = grid.wanted.data();
  int64_t last_error = 0;
  for (int round = 1;; ++round) {
    cycle(&grid, grid_count);
    int32_t* guess = grid.guess.data();
    const int64_t error = dot(wanted, guess, grid);
    const int32_t kept = step_of(error, std::exchange(last_error, error));
    const int32_t* last = multigrid.direction.data();
    if (kept != 0) for_each_block(grid, [=](ptrdiff_t at) { guess[at] += times(kept, last[at]); });
    std::swap(multigrid.direction, grid.guess);

    const int32_t* direction = multigrid.direction.data();
    int32_t* outflows = grid.spare.data();
    with_outflows(grid, direction, outflows, [](ptrdiff_t, int32_t outflow) { return outflow; });
    const int32_t step = step_of(error, dot(direction, outflows, grid));
    const int32_t so_far = round == 1 ? 0 : -1;
    for_each_block(grid, [=](ptrdiff_t at) {
      pressure[at] = (pressure[at] & so_far) + times(step, direction[at]);
    });
    if (round == effort.most_rounds || (round >= effort.least_rounds && step >= trusted_step))
      return;
    for_each_block(grid, [=](ptrdiff_t at) { wanted[at] -= times(step, outflows[at]); });
  }
}

}  // namespace sandlot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandlot {

HWY_EXPORT(conjugate_gradients);

void solve_pressure(Multigrid& multigrid, Effort effort) {
  HWY_DYNAMIC_DISPATCH(conjugate_gradients)(multigrid, effort);
}

}  // namespace sandlot
#endif
