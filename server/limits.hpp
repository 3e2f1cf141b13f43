// The server's limits and timings. docs/hosting.md says what happens past each.
#pragma once

#include <cstddef>

#include "server/token_bucket.hpp"

namespace sandlot {

inline constexpr Size default_room_size{1024, 576};
inline constexpr int min_room_side = 64;
inline constexpr size_t max_room_name_bytes = 48;

// The limits that a host can change.
struct Limits {
  int64_t players = 512;  // in a room
  int64_t rooms = 128;    // loaded at once
  int64_t connections = 10'000;
  int64_t connections_per_address = 300;
  int64_t new_connections_per_second = 100;  // for an address
  int64_t memory_mb = 0;                     // 0 is a share of the machine's
  int64_t new_rooms_per_hour = 300;          // for an address, which may make them all at once
  int64_t works_per_hour = 60;               // for an address: works published and classes begun
  int64_t exports_per_minute = 1500;         // for an address, of each kind of costly request
  int64_t commands_per_second = 1'200;
  int64_t cells_per_second = 16'000'000;
  int64_t chat_per_minute = 120;  // with marks and changes of name
  int64_t world_width = 2048;
  int64_t world_height = 1152;
  int64_t message_kb = 16;
  int64_t upload_mb = 16;
  int64_t unpacked_mb = 40;
  int64_t disk_mb = 10'240;
  int64_t history_mb = 32;  // for a room
  int64_t handshake_seconds = 15;
  int64_t idle_seconds = 40;  // a ping goes out half-way
  int64_t linger_seconds = 30;
  int64_t expire_days = 0;  // 0 is never

  Size usual_room_size() const {
    return {std::min(default_room_size.width, static_cast<int>(world_width)),
            std::min(default_room_size.height, static_cast<int>(world_height))};
  }
  Size largest_room_size() const {
    return {static_cast<int>(world_width), static_cast<int>(world_height)};
  }
  // An address can open all the connections that it may hold, and ten seconds' worth more, at once.
  Rate new_connection_rate() const {
    return {static_cast<double>(new_connections_per_second),
            static_cast<double>(10 * new_connections_per_second + connections_per_address)};
  }
  // A player's rates. The last argument is how many seconds' worth they can save up.
  Rate command_rate() const { return Rate::of(commands_per_second, 1, 4); }
  Rate cell_rate() const { return Rate::of(cells_per_second, 1, 3); }
  Rate chat_rate() const { return Rate::of(chat_per_minute, 60, 10); }
};

constexpr int64_t megabytes(int64_t count) { return count << 20; }

// HTTP and the socket.
inline constexpr uint32_t max_request_header_bytes = 16 * 1024;
inline constexpr size_t max_json_body_bytes = 16 * size_t{1024};
inline constexpr int max_uploads_at_once = 24;
inline constexpr int max_uploads_per_address = 6;
// An upload past those limits waits for a place, unless those in its way have stood still so long.
inline constexpr Micros stalled_upload_us = 2'000'000;
inline constexpr size_t download_piece_bytes = size_t{512} << 10;
inline constexpr Micros transfer_timeout_us = 60'000'000;  // for a body, in either direction
// For which a node waits on the one that has the room. An export may be queued behind others.
inline constexpr Micros node_answer_us = 20'000'000;
inline constexpr Micros node_export_us = 600'000'000;
inline constexpr Micros close_timeout_us = 3'000'000;
inline constexpr size_t max_unsent_messages = 16'384;  // to one client
inline constexpr size_t max_unsent_bytes = size_t{48} << 20;
inline constexpr int max_unread_messages = 4'096;  // from one client
// Messages of any kind that a client may send, on top of its commands.
inline constexpr int64_t other_messages_per_second = 2'000;

// The threads that answer requests. Jobs are queued by key: a room, or one kind of job for a room.
struct JobLimits {
  size_t threads;
  size_t threads_per_key;
  size_t waiting_per_key = 1'024;
  size_t waiting = 16'384;
};
inline constexpr JobLimits opening_limits{.threads = 256, .threads_per_key = 2};
inline constexpr JobLimits light_job_limits{.threads = 256, .threads_per_key = 4};
inline constexpr JobLimits heavy_job_limits{.threads = 12, .threads_per_key = 1};
inline constexpr JobLimits picture_limits{.threads = 4, .threads_per_key = 1};
inline constexpr JobLimits export_limits{.threads = 4, .threads_per_key = 2};
// Moments of history that have been worked out are kept for others who ask for the same.
inline constexpr size_t max_moments_kept = 3;
inline constexpr int64_t max_moment_cells_kept = int64_t{2048} * 1152;
inline constexpr Micros moment_kept_us = 20'000'000;

// Removing someone's work by replaying the journal without them. Past so many ticks, or so much
// processor time, a removal falls back on restoring a checkpoint.
inline constexpr int64_t max_rewrite_ticks = int64_t{60} * 60 * ticks_per_second;
inline constexpr Micros max_rewrite_cost_us = 120'000'000;
inline constexpr Micros rewrite_slice_us = 400'000;         // between two reports of progress
inline constexpr Micros max_rewrite_wait_us = 20'000'000;   // in a request that reports none
inline constexpr Micros last_rewrite_slice_us = 2'000'000;  // for which the room may stand still
inline constexpr size_t max_removal_drafts = 8;
inline constexpr Micros removal_draft_kept_us = 90'000'000;
inline constexpr size_t max_removals_kept = 32;
// Someone who draws again after so long has begun another visit, as they do by joining afresh.
inline constexpr Micros visit_gap_us = int64_t{30} * 60 * micros_per_second;
inline constexpr size_t max_visits_kept = 8;

// Memory. The limit is this much of what the machine or container has, unless --max-memory-mb says
// otherwise.
inline constexpr double usual_memory_share = 0.75;
// An eighth of the limit, up to a cap, is set aside for jobs that players wait on, and as much for
// exports. A sixteenth is for saving.
inline constexpr int64_t job_shares_in_memory = 8;
inline constexpr int64_t max_job_share_bytes = megabytes(256);

// Published works, classes and films.
inline constexpr size_t max_work_description_bytes = 1000;
inline constexpr int max_work_ticks = 20 * ticks_per_second;
// Of processor time, which each remix may have to spend again.
inline constexpr Micros max_work_cost_us = 1'500'000;
inline constexpr int64_t max_works_listed = 48;
inline constexpr int64_t max_times_kept = 20;  // for each course
// Of one work. A household or a few pupils share an address.
inline constexpr int64_t max_likes_per_address = 5;
inline constexpr int64_t max_reports_listed = 200;
inline constexpr size_t max_pupils = 100;
inline constexpr int64_t max_clip_seconds = 20;
inline constexpr Micros max_film_cost_us = 180'000'000;
inline constexpr size_t max_film_bytes = size_t{24} << 20;

// Seats and their inputs.
inline constexpr int owners_places = 4;  // kept for owners in a room that is full
inline constexpr Micros seat_kept_us = 600'000'000;
// Of the seats that last drew or spoke.
inline constexpr size_t max_receipts_kept = 1024;
inline constexpr Micros silent_brush_timeout_us = 1'500'000;
// A character waits so long for a player whose connection is lost.
inline constexpr Micros absent_character_timeout_us = 5 * micros_per_second;
inline constexpr size_t max_queued_inputs = 4'096;
inline constexpr size_t max_queued_paste_bytes = size_t{20} << 20;
inline constexpr int max_inputs_per_tick = 32;
// A player's inputs past this many cells wait for the next tick.
inline constexpr int64_t max_cells_per_player_tick = 400'000;
inline constexpr Tick max_stamp_ahead_ticks = 60;
inline constexpr Micros repeat_refusal_us = 2'000'000;
inline constexpr size_t chat_lines_kept = 50;
inline constexpr size_t chat_removals_kept = 20;

// Cursors go out in batches, each player in turn, so that a crowd costs no more than this.
inline constexpr Micros cursor_interval_us = 50'000;
inline constexpr size_t max_cursors_per_batch = 32;
// A room with more connections than this sends ticks in bundles, fewer cursors, and batched
// rosters.
inline constexpr size_t crowd_players = 48;
inline constexpr size_t max_cursors_per_crowd_batch = 16;
inline constexpr Micros crowd_roster_interval_us = 250'000;
// Such a room reads its messages in batches this far apart, since each wake-up visits every seat.
inline constexpr Micros crowd_read_interval_us = 3'000;
// Any room sends bundles for a while once most of its readers are this far behind, as they all are
// when the host has too little time to write a message for every tick.
inline constexpr Micros max_lag_without_bundles_us = 1'000'000;
inline constexpr Micros bundling_after_lag_us = 10'000'000;

// Frames.
inline constexpr Tick checksum_interval_ticks = 30;
inline constexpr int64_t max_cells_feed_bytes_per_second = 680'000;  // to one client
// To one that has said what it has on screen. Its rough frames are so far apart.
inline constexpr int64_t view_feed_bytes_per_second = 125'000;
inline constexpr int max_view_frame_bytes = 8'000;
inline constexpr size_t max_view_feed_piece_cells = 4'000;  // a larger one is not predicted there
inline constexpr Micros rough_frame_interval_us = 2 * normal_tick_us;
inline constexpr int64_t max_counted_cells_per_second = 2'000'000;  // for its instruments
// A reader of cells gets a lower frame rate when its queueing delay passes this. The higher rate is
// tried again after a wait, with exponential backoff between the two bounds.
inline constexpr Micros max_cells_backlog_us = 200'000;
inline constexpr Micros max_view_backlog_us =
    500'000;  // its frames are small, and quickly caught up
inline constexpr Micros min_lane_trial_wait_us = 4'000'000;
inline constexpr Micros max_lane_trial_wait_us = 32'000'000;
// Samples of the air are at least this far apart, and further if they would pass the rate.
inline constexpr Micros min_air_sample_interval_us = 100'000;
inline constexpr int64_t max_air_bytes_per_second = 50'000;
// A reader stops getting frames when it is this far behind, until it has caught up.
inline constexpr Micros max_cells_lag_us = 1'000'000;
// Cells that may be on their way beyond what a link has shown that it carries. A whole second of
// them could take a thin link most of a minute.
inline constexpr size_t max_untried_cells_bytes = size_t{256} * 1024;
inline constexpr Micros max_stepped_stall_us = 5'000'000;
inline constexpr size_t max_unacked_stepped_bytes = size_t{512} * 1024;
inline constexpr Micros min_catch_up_interval_us = 250'000;
inline constexpr Rate repair_rate{.per_second = 0.5, .burst = 10};
// A reader is dropped when it has acknowledged nothing for this long.
inline constexpr Micros stalled_reader_timeout_us = 45'000'000;

// A room that is later than this gives up the lost time instead of hurrying through it.
inline constexpr Micros max_tick_lateness_us = 100'000;

// Owners and votes.
inline constexpr size_t max_people_remembered = 500;  // in each of a room's lists
inline constexpr Micros kick_us = 60'000'000;
inline constexpr Micros vote_us = 12'000'000;
inline constexpr Micros settled_after_us = 120'000'000;
inline constexpr Micros lost_vote_wait_us = 20'000'000;
inline constexpr int max_votes_per_address = 3;

// Saving.
inline constexpr Micros journal_interval_us = 250'000;
inline constexpr int checkpoint_interval_ticks = 900;
inline constexpr size_t checkpoint_interval_bytes = size_t{4} << 20;  // of pastes and patches
// Of processor time, which is what opening the room or forking a moment has to spend again.
inline constexpr Micros checkpoint_interval_cost_us = 1'000'000;
// Past this cost of playing its journal, a room stops to encode a keyframe itself, even while an
// earlier one is still waiting. So this bounds how long any room takes to open.
inline constexpr Micros max_replay_cost_us = 3 * checkpoint_interval_cost_us;
// A room that has rested gets a checkpoint when it is next drawn in, if its last is this old.
inline constexpr Micros stale_checkpoint_us = 60'000'000;
// Of the checkpoints made before the first stroke of a visit.
inline constexpr Rate newcomer_checkpoint_rate{.per_second = 0.1, .burst = 5};
// Of the checkpoints that people ask for: by clearing, loading, restoring or naming one.
inline constexpr Rate requested_checkpoint_rate{.per_second = 0.5, .burst = 20};
inline constexpr size_t max_keyframes = 120;
inline constexpr size_t max_kept_checkpoints = 20;
// Copies of worlds that wait to be encoded. Past this, a room encodes its own.
inline constexpr size_t max_unencoded_bytes = size_t{64} << 20;
// Encoded data that waits to be written, for a room and for all rooms. A room that has less than
// the assured amount waiting is never held back, whatever the others have.
inline constexpr size_t max_room_unsaved_bytes = size_t{48} << 20;
inline constexpr size_t max_unsaved_bytes = size_t{96} << 20;
inline constexpr size_t assured_unsaved_bytes = size_t{256} << 10;
// How much of its journal a room writes in a turn, and the size past which a transaction takes no
// further room.
inline constexpr size_t save_turn_bytes = size_t{128} << 10;
inline constexpr size_t save_batch_bytes = size_t{1} << 20;
// When a room's journal waits longer than the first of these, its players are told, and its clock
// slows as if each tick cost the second.
inline constexpr Micros max_journal_lag_us = 750'000;
inline constexpr Micros lagging_tick_cost_us = 50'000;
inline constexpr Micros stalled_save_us = 5'000'000;  // in one transaction, and /healthz fails
inline constexpr Micros save_wait_us = 5'000'000;     // that a request waits for its save
inline constexpr Micros save_retry_us = 500'000;
inline constexpr int64_t disk_reserve_bytes = megabytes(16);
// Within this of --max-disk-mb, a size that is over a second old is measured again before a new
// room, work or checkpoint is allowed.
inline constexpr int64_t disk_margin_bytes = megabytes(256);
inline constexpr double disk_warning_share = 0.8;
inline constexpr int max_rooms_listed = 200;

}  // namespace sandlot
