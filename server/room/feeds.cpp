#include "server/room/feeds.hpp"

#include <algorithm>
#include <functional>

#include "common/state/delta.hpp"

namespace sandlot {
namespace {

constexpr size_t slot(Feed feed) { return static_cast<size_t>(feed); }

}  // namespace

Feeds::Feeds(Simulation& simulation, const Seats& seats, bool offer_steps,
             std::shared_ptr<EgressBudget> budget, Metrics& metrics)
    : simulation_(simulation),
      seats_(seats),
      offer_steps_(offer_steps),
      budget_(std::move(budget)),
      metrics_(metrics),
      chunks_(simulation.world().layout().chunks()) {}

Feeds::~Feeds() { budget_->add_readers(-live_readers_[slot(Feed::cells)]); }

void Feeds::add(const Seat& seat, bool can_step) {
  FrameReader& reader = readers_[seat.id];
  reader.seat = &seat;
  reader.can_step = can_step;
  reader.takes_bundles = seat.visitor.takes_bundles;
}

void Feeds::remove(PlayerId player) {
  set_live(readers_.at(player), false);
  readers_.erase(player);
}

void Feeds::acknowledge(PlayerId player, Sequence sequence, Micros now) {
  FrameReader& reader = readers_.at(player);
  const std::optional<Micros> lag = reader.unacked.acknowledge(sequence, now);
  if (!lag || reader.feed != Feed::cells) return;
  reader.lane_choice.note_ack(*lag, reader.unacked.backlog(now),
                              reader.view_feed ? max_view_backlog_us : max_cells_backlog_us, now);
}

void Feeds::subscribe(PlayerId player, Subscription subscription, Micros now) {
  FrameReader& reader = readers_.at(player);
  reader.subscription = subscription;
  if (subscription.watching && feed_for(reader) == reader.feed) return;
  send_bundle();
  const bool was_live = reader.live;
  set_live(reader, false);
  if (was_live && subscription.watching && reader.feed == Feed::stepped && reader.watched &&
      !simulation_.resting())
    leave_steps(reader, now);
}

// A catch-up would wait for the reader to take all the steps that it has, which is what it cannot
// do.
void Feeds::leave_steps(FrameReader& reader, Micros now) {
  reader.feed = Feed::cells;
  reader.seat->peer->send(make_packet(FeedChange{Feed::cells}));
  reader.air_told = nullptr;
  reader.view_feed = std::make_unique<ViewFeed>(simulation_, now);
  reader.lane_choice = {};
  reader.lane = 0;
  reader.view_feed->note_changes_since(std::exchange(reader.unacked, {}).revision());
  set_live(reader, true);
}

void Feeds::watch_air(PlayerId player, bool everywhere) {
  FrameReader& reader = readers_.at(player);
  reader.watches_air = everywhere;
  // A resting room has no next frame to send the air with, so a catch-up brings it.
  if (everywhere && reader.feed == Feed::cells && simulation_.resting()) set_live(reader, false);
}

void Feeds::watch_area(PlayerId player, WatchArea area) {
  FrameReader& reader = readers_.at(player);
  reader.watched = std::move(area);
  if (reader.feed == Feed::cells && !reader.view_feed) set_live(reader, false);
}

void Feeds::repair(PlayerId player) {
  FrameReader& reader = readers_.at(player);
  set_live(reader, false);
  if (!std::exchange(reader.revision, std::nullopt)) return;
  ++counters_.repairs;
  metrics_.repaired();
}

void Feeds::mark_all_behind() {
  air_at_gauges_.invalidate();
  air_everywhere_.invalidate();
  send_bundle();
  for (auto& [player, reader] : readers_) set_live(reader, false);
}

Feed Feeds::feed_for(const FrameReader& reader) const {
  return offer_steps_ && reader.can_step ? reader.subscription.feed : Feed::cells;
}

void Feeds::set_live(FrameReader& reader, bool live) {
  if (std::exchange(reader.live, live) == live) return;
  const Feed feed = reader.feed.value_or(Feed::cells);
  live_readers_[slot(feed)] += live ? 1 : -1;
  if (feed == Feed::cells) budget_->add_readers(live ? 1 : -1);
  // A live reader of the stepped feed has been sent every tick so far.
  if (feed == Feed::stepped) reader.revision = changes().revision();
}

FrameHeader Feeds::next_header(std::optional<Checksum> checksum) {
  return {.sequence = ++sequence_,
          .tick = simulation_.tick(),
          .resting = simulation_.resting(),
          .checksum = checksum};
}

FrameHeader Feeds::next_header(Feed feed) {
  Tick& last = checksum_tick_[slot(feed)];
  const bool due = simulation_.resting() || simulation_.tick() - last >= checksum_interval_ticks;
  if (!due) return next_header(std::nullopt);
  last = simulation_.tick();
  return next_header(feed == Feed::stepped ? simulation_.checksum() : checksum());
}

CellsFrame Feeds::cells_frame(FrameHeader header) const {
  return {.header = header,
          .world_tick = simulation_.world().tick(),
          .paused = simulation_.paused(),
          .held_brushes = simulation_.held_brushes(),
          .delta = {}};
}

CellsFrame Feeds::moving_frame(FrameHeader header, Bytes delta) const {
  CellsFrame frame = cells_frame(header);
  frame.delta = std::move(delta);
  // Readers of cells are told of no fences, so they would predict such a brush pouring past its
  // own.
  std::erase_if(frame.held_brushes, [&](const HeldBrush& held) {
    return simulation_.fences().stood_in_last_tick(held.player);
  });
  return frame;
}

void Feeds::publish(std::vector<PlayerCommand> commands, Micros now) {
  published_at_ = now;
  if (live_readers_[slot(Feed::stepped)] > 0) publish_steps(std::move(commands), now);
  live_readers_[slot(Feed::cells)] > 0 ? publish_cells(now) : lanes_.reset();
}

void Feeds::publish_steps(std::vector<PlayerCommand> commands, Micros now) {
  if (most_steppers_lag(now)) bundling_for_lag_until_ = now + bundling_after_lag_us;
  const bool wants_bundles = readers_.size() > crowd_players || now < bundling_for_lag_until_;
  if (!wants_bundles) send_bundle();
  bundling_ = wants_bundles;
  StepFrame frame{next_header(Feed::stepped), std::move(commands)};
  const SharedPacket packet = make_packet(frame);
  for (auto& [player, reader] : readers_) {
    if (reader.live && reader.feed == Feed::stepped && !is_bundled(reader))
      send_frame(reader, packet, sequence_, now);
  }
  if (bundling_ && bundler_.add(std::move(frame), now)) send_bundle();
}

bool Feeds::most_steppers_lag(Micros now) const {
  const auto lagging = std::count_if(readers_.begin(), readers_.end(), [&](const auto& entry) {
    const FrameReader& reader = entry.second;
    return reader.live && reader.feed == Feed::stepped &&
           reader.unacked.backlog(now) > max_lag_without_bundles_us;
  });
  return 2 * lagging > live_readers_[slot(Feed::stepped)];
}

bool Feeds::is_bundled(const FrameReader& reader) const {
  return bundling_ && reader.takes_bundles && reader.feed == Feed::stepped;
}

// A live reader counts as having every tick, so this comes before any is put behind or made live.
void Feeds::send_bundle() {
  if (bundler_.empty()) return;
  Bundle bundle = bundler_.take();
  const Sequence last = bundle.frames.empty() ? 0 : bundle.frames.back().header.sequence;
  const SharedPacket packet = make_packet(std::move(bundle));
  for (auto& [player, reader] : readers_) {
    if (!reader.live || !is_bundled(reader)) continue;
    if (last == 0) {
      reader.seat->peer->send(packet);
    } else {
      send_frame(reader, packet, last, published_at_);
    }
  }
}

void Feeds::send_cursors(const Cursors& cursors) {
  const bool can_wait =
      bundling_ && !simulation_.resting() && live_readers_[slot(Feed::stepped)] > 0;
  if (can_wait) bundler_.add(cursors);
  const SharedPacket packet = make_packet(cursors);
  for (const auto& [player, reader] : readers_) {
    if (reader.live && !(can_wait && is_bundled(reader))) reader.seat->peer->send(packet);
  }
}

void Feeds::publish_cells(Micros now) {
  Bitmap& dirty = changes().dirty();
  if (!lanes_) lanes_.emplace(simulation_.world().layout());
  lanes_->note_changes(dirty);
  for (auto& [player, reader] : readers_) {
    if (!reader.live || !reader.view_feed) continue;
    reader.view_feed->note_changes(dirty);
    publish_view(reader, now);
  }
  dirty.clear();
  if (now >= cells_due_ || simulation_.resting()) publish_lanes(now);
}

void Feeds::publish_view(FrameReader& reader, Micros now) {
  ViewFeed& feed = *reader.view_feed;
  // No frame may follow this one, so it leaves nothing rough. Chunks are encoded once for all.
  if (simulation_.resting() && feed.owes_much())
    metrics_.caught_up(send_chunks(reader, changes().revision()));
  std::optional<ViewFeed::Update> update =
      feed.next(*reader.watched, reader.seat->hover.at, reader.lane, now);
  if (!update) return;

  size_t rough_bytes = 0;
  std::optional<Checksum> sum;
  if (update->rough) {
    const SharedPacket packet = make_packet(std::move(*update->rough));
    rough_bytes = packet->bytes().size();
    metrics_.sent(Feed::cells, rough_bytes);
    reader.seat->peer->send(packet);
  } else if (update->is_whole &&
             (simulation_.resting() ||
              simulation_.tick() - reader.checksum_tick >= checksum_interval_ticks)) {
    reader.checksum_tick = simulation_.tick();
    sum = checksum();
  }
  const SharedPacket frame = make_packet(moving_frame(next_header(sum), std::move(update->exact)));
  const size_t bytes = rough_bytes + frame->bytes().size();
  feed.note_sent(bytes, rough_bytes, budget_->time_for(bytes));
  ++counters_.cells_frames;
  send_cells(reader, frame, now);
}

void Feeds::publish_lanes(Micros now) {
  const FrameHeader header = next_header(Feed::cells);
  CellsLanes& lanes = *lanes_;
  // A frame with a checksum may be the last before a rest, so every lane gets it.
  lanes.next_frame(header.checksum.has_value());

  std::array<SharedPacket, cells_lane_count> packets;
  for (auto& [player, reader] : readers_) {
    if (!reader.live || reader.feed != Feed::cells || reader.view_feed ||
        !lanes.is_due(reader.lane))
      continue;
    SharedPacket& packet = packets[reader.lane];
    if (!packet) {
      packet = make_packet(
          moving_frame(header, encode_cells(simulation_.world(), lanes.changed(reader.lane))));
    }
    send_cells(reader, packet, now);
  }
  const auto fastest = std::find_if(packets.begin(), packets.end(), std::identity{});
  if (fastest != packets.end()) {
    cells_frame_bytes_ = (*fastest)->bytes().size();
    ++counters_.cells_frames;
  }
  // Frames leave only on ticks, so what is left of the last wait counts towards the next.
  cells_due_ = std::max(cells_due_, now - normal_tick_us) +
               budget_->time_for(cells_frame_bytes_ + std::exchange(air_bytes_, 0));
}

void Feeds::send_cells(FrameReader& reader, const SharedPacket& frame, Micros now) {
  send_parts(reader);
  send_air(reader, now);
  tell_inputs_applied(reader);
  reader.revision = changes().revision();
  send_frame(reader, frame, sequence_, now);
  if (!reader.live) reader.lane_choice.slow_down(now);
  reader.lane = reader.lane_choice.lane();
}

void Feeds::send_frame(FrameReader& reader, const SharedPacket& frame, Sequence sequence,
                       Micros now) {
  const Feed feed = reader.feed.value_or(Feed::cells);
  const size_t bytes = frame->bytes().size();
  metrics_.sent(feed, bytes);
  reader.seat->peer->send(frame);
  reader.unacked.add(sequence, changes().revision(), bytes, false, now);
  if (reader.unacked.too_many(feed, now)) set_live(reader, false);
}

size_t Feeds::send_parts(FrameReader& reader) const {
  if (!reader.can_step) return 0;
  const Checksum signs = simulation_.signs().checksum();
  if (std::exchange(reader.signs_told, signs) != signs)
    reader.seat->peer->send(make_packet(WorldSigns{simulation_.save_these<Signs>()}));
  Bytes parts = reader.feed == Feed::stepped ? simulation_.save_parts() : small_parts_for(reader);
  const size_t bytes = parts.size();
  if (bytes > 0) reader.seat->peer->send(make_packet(WorldParts{std::move(parts)}));
  return bytes;
}

Bytes Feeds::small_parts_for(FrameReader& reader) const {
  const Rect view = reader.watched ? reader.watched->view : anywhere;
  const Piece* piece = reader.view_feed ? piece_in_hand(reader) : nullptr;
  return SimulationState::save_only(
      simulation_.climate(), simulation_.joints(),
      piece != nullptr ? simulation_.pieces().only(*piece) : Pieces(simulation_.world().size()),
      reader.characters.take(simulation_, reader.seat->id, view),
      simulation_.course().without_origin());
}

const Piece* Feeds::piece_in_hand(FrameReader& reader) const {
  const PieceId held = simulation_.pieces().held_by(reader.seat->id);
  const Piece* piece = simulation_.pieces().find(held != 0 ? held : reader.piece_in_hand);
  const bool is_sent = piece != nullptr && (held != 0 || piece->motion.falls) &&
                       piece->size() <= max_view_feed_piece_cells;
  reader.piece_in_hand = is_sent ? piece->id : 0;
  return is_sent ? piece : nullptr;
}

void Feeds::send_air(FrameReader& reader, Micros now) {
  if (!reader.can_step || reader.feed != Feed::cells) return;
  AirSampler& sampler = reader.watches_air ? air_everywhere_ : air_at_gauges_;
  air_bytes_ += sampler.refresh(simulation_, now);
  if (std::exchange(reader.air_told, sampler.packet()) == sampler.packet()) return;
  const SharedPacket packet = sampler.packet() ? sampler.packet() : make_packet(AirSample{});
  metrics_.sent(Feed::cells, packet->bytes().size());
  reader.seat->peer->send(packet);
}

void Feeds::tell_inputs_applied(FrameReader& reader) {
  const int64_t applied = reader.seat->inputs_applied();
  if (std::exchange(reader.inputs_told, applied) != applied) {
    reader.seat->peer->send(make_packet(Applied{applied}));
  }
}

std::optional<Micros> Feeds::catch_up_readers(Micros now) {
  std::optional<Micros> retry_at;
  for (auto& [player, reader] : readers_) {
    if (reader.live || !reader.subscription.watching || !reader.unacked.empty()) continue;
    const Micros allowed_at =
        reader.caught_up_at ? *reader.caught_up_at + min_catch_up_interval_us : now;
    if (allowed_at <= now) {
      catch_up(reader, now);
    } else {
      retry_at = std::min(retry_at.value_or(allowed_at), allowed_at);
    }
  }
  return retry_at;
}

void Feeds::catch_up(FrameReader& reader, Micros now) {
  send_bundle();
  Peer& peer = *reader.seat->peer;
  const Feed feed = feed_for(reader);
  if (std::exchange(reader.feed, feed) != feed) {
    peer.send(make_packet(FeedChange{feed}));
    reader.air_told = nullptr;
  }

  const size_t bytes = send_chunks(reader, reader.revision.value_or(0));
  const bool by_view = feed == Feed::cells && reader.watched;
  reader.view_feed = by_view ? std::make_unique<ViewFeed>(simulation_, now) : nullptr;
  metrics_.caught_up(bytes + send_parts(reader));
  send_air(reader, now);
  tell_inputs_applied(reader);
  CellsFrame frame = cells_frame(next_header(checksum()));
  frame.from_empty = !reader.revision;
  peer.send(make_packet(std::move(frame)));
  peer.send(make_packet(seats_.all_cursors()));

  // With nobody on the cells feed, nothing else has been clearing the dirty cells.
  if (live_readers_[slot(Feed::cells)] == 0) changes().dirty().clear();
  reader.revision = changes().revision();
  reader.unacked.add(sequence_, changes().revision(), 0, true, now);
  reader.caught_up_at = now;
  set_live(reader, true);
  ++counters_.catch_ups;
}

size_t Feeds::send_chunks(FrameReader& reader, Revision since) {
  const int chunks = simulation_.world().layout().chunks();
  const std::vector<bool> owed =
      reader.view_feed ? reader.view_feed->take_owed_chunks() : std::vector<bool>(chunks);
  size_t bytes = 0;
  for (int chunk = 0; chunk < chunks; ++chunk) {
    if (changes().chunk_revision(chunk) <= since && !owed[chunk]) continue;
    const SharedPacket& packet = chunk_packet(chunk);
    bytes += packet->unpacked_bytes();
    reader.seat->peer->send(packet);
  }
  return bytes;
}

const SharedPacket& Feeds::chunk_packet(int chunk) {
  CachedChunk& cached = chunks_[chunk];
  const Revision revision = changes().chunk_revision(chunk);
  if (!cached.packet || cached.revision != revision) {
    cached = {revision, make_packet(Chunk{encode_chunk(simulation_.world(), chunk)})};
  }
  return cached.packet;
}

void Feeds::send_to_live(const SharedPacket& packet) const {
  for (const auto& [player, reader] : readers_) {
    if (reader.live) reader.seat->peer->send(packet);
  }
}

bool Feeds::anyone_watching() const {
  return std::any_of(readers_.begin(), readers_.end(),
                     [](const auto& entry) { return entry.second.subscription.watching; });
}

std::vector<Peer*> Feeds::stalled_peers(Micros now) const {
  std::vector<Peer*> peers;
  for (const auto& [player, reader] : readers_) {
    // A hidden page may be frozen. It is sent nothing, and the socket's pings find a dead one.
    if (reader.subscription.watching && reader.unacked.stalled(now))
      peers.push_back(reader.seat->peer);
  }
  return peers;
}

}  // namespace sandlot
