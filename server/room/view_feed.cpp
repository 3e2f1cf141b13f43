#include "server/room/view_feed.hpp"

#include "common/engine/readings.hpp"
#include "common/state/delta.hpp"
#include "server/limits.hpp"

namespace sandlot {
namespace {

// About what a cell of an exact delta takes, once it is compressed.
constexpr int bytes_per_exact_cell = 2;
// What is out of view has one part in so many of a frame, for the minimap and for a quick pan.
constexpr int elsewhere_one_in = 8;
constexpr int view_margin_cells = 16;
constexpr int pointer_margin_cells = 2;
constexpr int frames_per_sure_mending = 4;
constexpr Micros calm_after_us = 300'000;

RoughCells::Counts counts_in(const World& world, Rect area) {
  RoughCells::Counts counted{area.within(world.size()), {}};
  const std::vector<int32_t> counts = count_materials(world, area);
  for (const Material material : world.rules().materials()) {
    if (counts[id_of(material)] > 0) counted.counts.push_back({material, counts[id_of(material)]});
  }
  return counted;
}

}  // namespace

ViewFeed::ViewFeed(Simulation& simulation, Micros now)
    : simulation_(simulation),
      blocks_(layout().size()),
      owed_(layout()),
      unsent_(layout()),
      exact_(layout()),
      bodies_(simulation.world()),
      rough_hashes_(blocks_.padded_blocks()),
      sent_at_(now) {}

void ViewFeed::note_changes(const Bitmap& dirty) {
  dirty.for_each_strip([&](Strip strip, uint64_t cells) {
    const uint64_t spared = bodies_.spare(strip, cells);
    for (Bitmap* due : {&owed_, &unsent_})
      due->assign(strip, (due->cells(strip) | cells) & ~spared);
  });
  if (simulation_.resting()) owed_.add(bodies_.cells());
}

void ViewFeed::note_changes_since(Revision revision) {
  for (int chunk = 0; chunk < layout().chunks(); ++chunk) {
    if (simulation_.cells().changes().chunk_revision(chunk) <= revision) continue;
    for_each_strip_in(layout(), layout().chunk_rect(chunk),
                      [&](Strip strip, uint64_t cells) { owe_anew(strip, cells); });
  }
  unsent_.add(owed_);
}

std::optional<ViewFeed::Update> ViewFeed::next(const WatchArea& watched,
                                               std::optional<Point> pointer, int lane, Micros now) {
  const Micros waited = now - sent_at_ + normal_tick_us / 2;
  const double earned =
      static_cast<double>((now - sent_at_) * view_feed_bytes_per_second) / micros_per_second;
  const double bytes = std::min(credit_bytes_ + earned, double{max_view_frame_bytes});
  const bool must = simulation_.resting();
  if (!must && (bytes <= 0 || now < uplink_free_at_ || waited < normal_tick_us << lane))
    return std::nullopt;
  const auto most_cells = static_cast<int64_t>(bytes) / bytes_per_exact_cell;
  const bool all_fit = must || owed_.count() <= most_cells;
  if (!all_fit && waited < rough_frame_interval_us << lane) return std::nullopt;
  credit_bytes_ = bytes;
  sent_at_ = now;

  const Rect world{0, 0, layout().width(), layout().height()};
  const Rect view = watched.view.grown(view_margin_cells).shared_with(world);
  RoughDeltaWriter rough(layout());
  if (all_fit) {
    send_exactly(world);
  } else {
    const auto most_blocks = static_cast<int>(bytes / bytes_per_block_);
    const int share = view == world ? 0 : most_blocks / elsewhere_one_in;
    owed_in(view) <= most_cells * 3 / 4
        ? send_exactly(view)
        : send_roughly(rough, view, most_blocks - share, next_row_in_view_);
    send_roughly(rough, world, rough.blocks() + share, next_row_elsewhere_);
    const double used = rough.blocks() * bytes_per_block_ / bytes_per_exact_cell;
    // Now and then one is mended even if nothing is left over, and the next frames pay for it.
    const int64_t least = ++rough_frames_ % frames_per_sure_mending == 0 ? 1 : 0;
    mend_calm_chunks(std::max(most_cells - static_cast<int64_t>(used) - exact_.count(), least),
                     view, now);
    if (pointer)
      send_exactly(
          Rect{pointer->x, pointer->y, pointer->x + 1, pointer->y + 1}.grown(pointer_margin_cells));
  }

  Update update;
  if (exact_.any()) update.exact = encode_cells(simulation_.world(), exact_);
  exact_.clear();
  last_blocks_ = rough.blocks();
  update.is_whole = all_fit && !bodies_.cells().any();
  if (all_fit) return update;
  update.rough = readings(watched, now);
  update.rough->delta = rough.take();
  return update;
}

void ViewFeed::note_sent(size_t bytes, size_t rough_bytes, Micros uplink_us) {
  constexpr int least_blocks_to_learn_from = 200;
  credit_bytes_ =
      std::max(credit_bytes_ - static_cast<double>(bytes), -double{view_feed_bytes_per_second});
  uplink_free_at_ = sent_at_ + uplink_us - normal_tick_us / 2;
  if (last_blocks_ >= least_blocks_to_learn_from)
    bytes_per_block_ += (static_cast<double>(rough_bytes) / last_blocks_ - bytes_per_block_) / 2;
}

// For cells in which the reader may have anything.
void ViewFeed::owe_anew(Strip strip, uint64_t cells) {
  owed_.add(strip, cells);
  bodies_.forget(strip, cells);
}

int64_t ViewFeed::owed_in(Rect area) const {
  int64_t cells = 0;
  for_each_strip_in(layout(), area, [&](Strip strip, uint64_t within) {
    cells += std::popcount(owed_.cells(strip) & within);
  });
  return cells;
}

void ViewFeed::send_exactly(Rect area) {
  for_each_strip_in(layout(), area, [&](Strip strip, uint64_t within) {
    const uint64_t cells = owed_.cells(strip) & within;
    if (cells == 0) return;
    exact_.add(strip, cells);
    bodies_.note_sent(strip, cells);
    owed_.remove(strip, cells);
    unsent_.remove(strip, cells);
    const BlockIndex first = blocks_.block_at(layout().point(first_cell(strip)));
    for_each_bit(blocks_with(cells), [&](int block) { rough_hashes_[first + block] = 0; });
  });
}

// Goes on from `next_row` of tiles until `out` has so many blocks, or every row has had its turn.
void ViewFeed::send_roughly(RoughDeltaWriter& out, Rect area, int most_blocks, int& next_row) {
  if (area.empty()) return;
  const int first = area.top / block_side;
  const int rows = (area.bottom - 1) / block_side + 1 - first;
  for (int turn = 0; turn < rows && out.blocks() < most_blocks; ++turn, ++next_row) {
    next_row %= rows;
    for (int column = area.left / strip_cells; column * strip_cells < area.right; ++column)
      send_tile(out, {column, first + next_row});
  }
}

void ViewFeed::send_tile(RoughDeltaWriter& out, Point tile) {
  const Point corner = corner_of(tile);
  const Rect area{corner.x, corner.y, corner.x + strip_cells, corner.y + block_side};
  Nibbles changed = 0;
  for_each_strip_in(layout(), area, [&](Strip strip, uint64_t) {
    changed |= unsent_.cells(strip);
    unsent_.assign(strip, 0);
  });
  BlockSet sent = 0;
  for_each_bit(blocks_with(changed), [&](int block) {
    const RoughBlock rough(simulation_.world(), layout().index(corner) + block * block_side);
    const uint32_t hash = rough.hash();
    if (std::exchange(rough_hashes_[blocks_.first_of(tile) + block], hash) == hash) return;
    out.add(tile, block, rough);
    sent |= 1U << block;
  });
  if (sent == 0) return;
  for_each_strip_in(layout(), area, [&](Strip strip, uint64_t inside) {
    owe_anew(strip, cells_of(sent) & inside);
  });
}

// Those in view go first.
void ViewFeed::mend_calm_chunks(int64_t most_cells, Rect view, Micros now) {
  const ChangeLog& changes = simulation_.cells().changes();
  if (now - revision_noted_at_ >= calm_after_us) {
    recent_revisions_ = {changes.revision(), recent_revisions_.front()};
    revision_noted_at_ = now;
  }
  for (const bool in_view : {true, false}) {
    for (int chunk = 0; chunk < layout().chunks() && most_cells > 0; ++chunk) {
      const Rect area = layout().chunk_rect(chunk);
      if (area.overlaps(view) != in_view ||
          changes.chunk_revision(chunk) > recent_revisions_.back())
        continue;
      const int64_t cells = owed_in(area);
      if (cells > 0) send_exactly(area);
      most_cells -= cells;
    }
  }
}

RoughCells ViewFeed::readings(const WatchArea& watched, Micros now) {
  const World& world = simulation_.world();
  if (now >= count_due_) {
    counted_.clear();
    int64_t cells = 0;
    for (const Rect area : watched.counted) {
      const Rect inside = area.within(world.size());
      if (inside.empty()) continue;
      counted_.push_back(counts_in(world, inside));
      cells += int64_t{inside.width()} * inside.height();
    }
    count_due_ = now + cells * micros_per_second / max_counted_cells_per_second;
  }
  RoughCells rough;
  rough.awake_cells = world.waking().stirred().count();
  rough.counted = counted_;
  rough.counted.insert(rough.counted.begin(), counts_in(world, anywhere));
  for (const Sign& sign : simulation_.signs().all()) {
    if (sign.kind == SignKind::thermometer)
      rough.millidegrees.push_back(static_cast<int32_t>(reading_of(simulation_, sign).value_or(0)));
  }
  return rough;
}

bool ViewFeed::owes_much() const {
  return owed_.count() > max_view_frame_bytes / bytes_per_exact_cell;
}

std::vector<bool> ViewFeed::take_owed_chunks() {
  std::vector<bool> chunks(layout().chunks());
  owed_.add(bodies_.cells());
  owed_.for_each_strip([&](Strip strip, uint64_t cells) {
    bodies_.note_sent(strip, cells);
    const Point p = layout().point(first_cell(strip));
    chunks[layout().chunk(p.x / strip_cells, p.y)] = true;
  });
  owed_.clear();
  unsent_.clear();
  std::fill(rough_hashes_.begin(), rough_hashes_.end(), 0);
  return chunks;
}

}  // namespace sandlot
