// `sandlot bots`: the bots join, play for a while, let the room come to rest, and report.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <numeric>

#include "common/rules/versions.hpp"
#include "server/access/secrets.hpp"
#include "server/bots/bot.hpp"
#include "server/bots/room_url.hpp"
#include "server/cli/commands.hpp"
#include "server/formats/json.hpp"
#include "server/steady_clock.hpp"

namespace sandlot {
namespace {

constexpr Micros join_timeout_us = 20'000'000;
constexpr Micros rest_timeout_us = 10'000'000;

double tenths(double value) { return std::round(value * 10) / 10; }

Json percentile(const std::vector<int64_t>& histogram, int percent) {
  const int64_t all = std::accumulate(histogram.begin(), histogram.end(), int64_t{0});
  int64_t seen = 0;
  for (size_t value = 0; value < histogram.size(); ++value) {
    seen += histogram[value];
    if (seen * 100 >= all * percent) return value;
  }
  return nullptr;
}

class Crowd {
 public:
  explicit Crowd(const BotsOptions& options) : options_(options), phase_began_(steady_now()) {
    for (int i = 0; i < options.players; ++i) {
      const std::string usual = i % 2 == 0 ? "sand" : "water";
      const std::string material = options.material.empty() ? usual : options.material;
      const SeatKey key{random_number(), random_number()};
      const BotPart part{i < options.painters ? material : "",
                         i >= options.players - options.characters};
      bots_.emplace_back(i, part, key, key_in_link(options.url), tally_);
    }
  }

  Json play(const SocketAddress& address) {
    std::vector<Caller*> callers;
    for (Bot& bot : bots_) callers.push_back(&bot);
    dial(address, callers, normal_tick_us, [this] { return beat(); });
    if (count(&Bot::joined) == 0) {
      const std::string why = failure().empty() ? "it did not answer" : failure();
      throw std::runtime_error("cannot join " + without_key(options_.url) + ": " + why);
    }
    return conclude();
  }

 private:
  enum class Phase : uint8_t { joining, playing, resting };

  int64_t count(bool (Bot::*is)() const) const {
    return std::count_if(bots_.begin(), bots_.end(), [&](const Bot& bot) { return (bot.*is)(); });
  }
  int64_t dropped() const {
    return std::count_if(bots_.begin(), bots_.end(),
                         [](const Bot& bot) { return !bot.failure().empty(); });
  }
  std::string failure() const {
    for (const Bot& bot : bots_) {
      if (!bot.failure().empty()) return bot.failure();
    }
    return {};
  }

  bool beat() {
    for (Bot& bot : bots_) bot.act(phase_ == Phase::playing);
    const Micros elapsed = steady_now() - phase_began_;
    const auto all_but_dropped = [&](auto is) { return count(is) + dropped() >= options_.players; };
    const bool all_gone = dropped() == options_.players;

    if (phase_ == Phase::joining && (all_but_dropped(&Bot::joined) || elapsed > join_timeout_us)) {
      tally_.bytes_received = tally_.bytes_sent = tally_.frames = 0;
      first_tick_ = bots_.front().last_frame().tick;
      begin(Phase::playing);
      return count(&Bot::joined) > 0;
    }
    if (phase_ == Phase::playing) {
      if (elapsed / micros_per_second > seconds_shown_) show_progress(elapsed);
      if (elapsed >= options_.seconds * micros_per_second || all_gone) {
        report_ = measures(elapsed);
        begin(Phase::resting);
      }
    }
    return phase_ != Phase::resting ||
           (!all_but_dropped(&Bot::resting) && steady_now() - phase_began_ < rest_timeout_us);
  }

  void begin(Phase phase) {
    phase_ = phase;
    phase_began_ = steady_now();
  }

  Json measures(Micros elapsed) const {
    const double seconds = static_cast<double>(elapsed) / micros_per_second;
    const double each = seconds * options_.players;
    return {{"players", options_.players},
            {"painters", options_.painters},
            {"seconds", tenths(seconds)},
            {"feed", bots_.front().feed() == Feed::stepped ? "stepped" : "cells"},
            {"ticks_per_second", tenths((bots_.front().last_frame().tick - first_tick_) / seconds)},
            {"frames_per_second", tenths(tally_.frames / each)},
            {"bytes_received", tally_.bytes_received},
            {"bytes_sent", tally_.bytes_sent},
            {"bytes_per_second_each", std::llround(tally_.bytes_received / each)},
            {"mbit_per_second", tenths(tally_.bytes_received * 8e-6 / seconds)}};
  }

  void show_progress(Micros elapsed) {
    seconds_shown_ = elapsed / micros_per_second;
    const Json now = measures(elapsed);
    std::cerr << seconds_shown_ << " of " << options_.seconds
              << " s: " << options_.players - dropped() << " in the room, "
              << now["bytes_per_second_each"] << " B/s each, " << tally_.witness.agreed()
              << " checksums agreed\n";
  }

  Json conclude() {
    const std::optional<Checksum> checksum = tally_.witness.checksum();
    report_["joined"] = count(&Bot::joined);
    report_["dropped"] = dropped();
    report_["dropped_because"] = failure().empty() ? Json() : Json(failure());
    report_["checksums"] = {{"agreed", tally_.witness.agreed()},
                            {"disagreed", tally_.witness.disagreed()}};
    // Delays are summed up only after the rest, or the slowest strokes would be left out.
    report_["delay_ms"] = {{"median", percentile(tally_.delays, 50)},
                           {"p99", percentile(tally_.delays, 99)},
                           {"most", percentile(tally_.delays, 100)}};
    report_["at_rest"] = count(&Bot::resting) == options_.players;
    report_["hash"] = checksum ? Json(to_hex(*checksum)) : Json();
    return report_;
  }

  BotsOptions options_;
  Tally tally_;
  std::deque<Bot> bots_;
  Phase phase_ = Phase::joining;
  Micros phase_began_;
  Tick first_tick_ = 0;
  int64_t seconds_shown_ = 0;
  Json report_;
};

void print(const Json& r) {
  std::cout << r["joined"] << " of " << r["players"] << " players joined, and " << r["painters"]
            << " painted for " << r["seconds"] << " s on the " << r["feed"].get<std::string>()
            << " feed.\nReceived:  " << r["bytes_per_second_each"] << " B/s each, "
            << r["mbit_per_second"] << " Mbit/s in all, " << r["frames_per_second"]
            << " frames a second\n";
  if (const Json& delay = r["delay_ms"]; !delay["median"].is_null()) {
    std::cout << "Delay:     " << delay["median"] << " ms from a stroke to its frame, "
              << delay["p99"] << " ms at the 99th percentile\n";
  }
  std::cout << "Checksums: " << r["checksums"]["agreed"] << " agreed, "
            << r["checksums"]["disagreed"] << " did not\n";
  if (r["dropped"] != 0) {
    std::cout << "Dropped:   " << r["dropped"] << ", the first because "
              << r["dropped_because"].get<std::string>() << '\n';
  }
}

}  // namespace

int bots(BotsOptions options) {
  if (options.players < 0)
    options.players = std::max(std::max(options.painters, 0) + options.characters, 8);
  if (options.painters < 0)
    options.painters = std::clamp(options.players - options.characters, 0, 8);
  if (options.painters > options.players) {
    throw std::runtime_error("--painters cannot be more than --players");
  }
  if (options.painters + options.characters > options.players)
    throw std::runtime_error("--painters and --characters cannot add up to more than --players");
  if (!options.material.empty() && !latest_rules().find(options.material)) {
    throw std::runtime_error("unknown material '" + options.material +
                             "'; `sandlot materials` lists them");
  }
  SocketAddress address = room_socket(options.url);
  address.ca_file = options.ca_file;
  if (!address.tls && !address.ca_file.empty()) {
    throw std::runtime_error("--ca-file needs an https:// or wss:// address");
  }
  const Json report = Crowd(options).play(address);
  if (options.json) {
    std::cout << report.dump(2) << '\n';
  } else {
    print(report);
  }
  const bool well = report["joined"] == options.players && report["dropped"] == 0 &&
                    report["checksums"]["disagreed"] == 0;
  return well ? 0 : 1;
}

}  // namespace sandlot
