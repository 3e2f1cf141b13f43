// A client's limits and timings.
#pragma once

#include <cstddef>

#include "common/protocol/messages.hpp"

namespace sandlot {

// The furthest that a prediction runs ahead of the confirmed world.
inline constexpr Tick max_lead_ticks = 45;
// A window may run further, since a busy cells feed can be a second behind.
inline constexpr Tick max_cells_feed_lead_ticks = 110;
// The most that frames are held back to smooth out jitter.
inline constexpr Tick max_buffered_ticks = 15;

// What one update may spend in all when it rolls back.
inline constexpr Micros rollback_budget_us = 6'000;
// What it may spend on a backlog of frames: half the time since the last update, within these.
inline constexpr Micros min_frames_budget_us = 10'000;
inline constexpr Micros max_frames_budget_us = 50'000;
// A window that takes longer for a tick, or a third as long when frames are few, follows the
// player's cells for less of their fall. Past twice as long, or so many cells, what the player does
// waits for the room for a while.
inline constexpr Micros window_budget_us = 6'000;
inline constexpr size_t max_window_cells = 60'000;
// A window that chases another takes two steps for each tick, and more while an update has spent
// less than this on the two.
inline constexpr Micros chase_budget_us = 1'000;
// The rest before the next chase spreads the cost of the last this thinly, within the two bounds.
inline constexpr Micros chase_us_per_tick = 250;
inline constexpr Tick min_chase_rest_ticks = 4;
inline constexpr Tick max_chase_rest_ticks = 150;
// Long enough for a grain to fall through the tallest world.
inline constexpr Tick longest_fall_ticks = 5 * ticks_per_second;

// Inputs that the room has not applied yet. Past this, drawing must wait.
inline constexpr size_t max_pending_inputs = 2048;
// Inputs that the room has applied and not yet saved, which is over a minute of drawing, and lines
// of chat. Past these, the oldest are not kept for sending again.
inline constexpr size_t max_unsaved_inputs = 4096;
inline constexpr size_t max_unsaved_posts = 200;
// An input that a room has lost is older than this only if its player was away, and by then an Undo
// or a Clear would hit what it was not meant for.
inline constexpr Micros max_lost_input_age_us = 600'000'000;
// How far ahead a draft is stamped, which is longer than any draft lasts.
inline constexpr Tick draft_ahead_ticks = 120;
inline constexpr size_t max_unread_news = 256;
// For how long after losing its connection a client still takes strokes.
inline constexpr Micros max_offline_drawing_us = 5'000'000;
// Inputs from a gap in the connection are sent no further ahead of their ticks than this, since a
// room would apply them early. A rest between two of them is cut to the second.
inline constexpr Tick max_replay_ahead_ticks = 30;
inline constexpr Micros max_replayed_rest_us = 100'000;
// A room answers pings, so a connection that is silent for this long is dead.
inline constexpr Micros max_silence_us = 8'000'000;

inline constexpr Micros ack_interval_us = 100'000;
inline constexpr Micros watch_area_interval_us = 100'000;
// An area is counted for so long after its count was last asked for.
inline constexpr Micros counted_area_life_us = 3'000'000;
inline constexpr Micros hover_interval_us = 50'000;
inline constexpr Micros busy_ping_interval_us = 250'000;
inline constexpr Micros resting_ping_interval_us = 2'000'000;

}  // namespace sandlot
