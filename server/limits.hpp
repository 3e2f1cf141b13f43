// The server's limits and timings. docs/protocol.md says what happens past each.
#pragma once

#include <cstddef>

#include "server/allowance.hpp"

namespace sandlot {

inline constexpr Size default_room_size{1024, 576};
inline constexpr Size max_room_size{2048, 1152};
inline constexpr int min_room_side = 64;
inline constexpr size_t max_rooms = 128;
inline constexpr size_t max_room_name_bytes = 48;
inline constexpr int max_players_per_room = 512;

// HTTP and the socket.
inline constexpr uint32_t max_request_header_bytes = 16 * 1024;
inline constexpr size_t max_upload_bytes = size_t{16} << 20;
inline constexpr Micros request_timeout_us = 15'000'000;
inline constexpr Micros response_timeout_us = 60'000'000;
inline constexpr Micros socket_idle_timeout_us = 40'000'000;  // a ping goes out half-way
inline constexpr Micros close_timeout_us = 3'000'000;
inline constexpr size_t max_client_message_bytes = 16 * size_t{1024};
inline constexpr size_t max_unsent_messages = 16'384;  // to one client
inline constexpr int max_unread_messages = 4'096;      // from one client

// Seats and their inputs.
inline constexpr Micros hello_timeout_us = 10'000'000;
inline constexpr Micros seat_kept_us = 600'000'000;
inline constexpr Micros silent_brush_timeout_us = 1'500'000;
inline constexpr size_t max_queued_inputs = 4'096;
inline constexpr int max_inputs_per_tick = 32;
inline constexpr Tick max_stamp_ahead_ticks = 60;

// Lines of chat, marks and changes of name, together.
inline constexpr Rate chatter_rate{.per_second = 2, .burst = 20};
inline constexpr size_t chat_lines_kept = 50;

// Cursors go out in batches, each player in turn, so that a crowd costs no more than this.
inline constexpr Micros cursor_interval_us = 50'000;
inline constexpr size_t max_cursors_per_batch = 32;

// Frames.
inline constexpr Tick checksum_interval_ticks = 30;
inline constexpr int64_t max_cells_feed_bytes_per_second = 680'000;  // to one client
// A reader stops getting frames when it is this far behind, until it has caught up.
inline constexpr Micros max_cells_lag_us = 1'000'000;
inline constexpr Micros max_stepped_stall_us = 5'000'000;
inline constexpr size_t max_unacked_stepped_bytes = size_t{512} * 1024;
inline constexpr Micros min_catch_up_interval_us = 250'000;
// It is dropped when it has acknowledged nothing for this long.
inline constexpr Micros stalled_reader_timeout_us = 45'000'000;

// A room that is later than this gives up the lost time instead of hurrying through it.
inline constexpr Micros max_tick_lateness_us = 100'000;

}  // namespace sandlot
