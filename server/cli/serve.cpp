#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <iostream>
#include <thread>

#include "common/passes/vector/scan.hpp"
#include "server/cli/logging.hpp"
#include "server/cli/opened_store.hpp"
#include "server/host/heap.hpp"
#include "server/net/addresses.hpp"
#include "server/net/server.hpp"
#include "server/web/assets.hpp"

namespace sandlot {
namespace {

// Docker and the service's file wait ten seconds before they kill it.
constexpr Micros max_saving_at_stop_us = 8'500'000;
constexpr Micros stop_deadline_us = 9'500'000;
// File descriptors kept for the database, and for refusing connections past the limit politely.
constexpr int64_t spare_descriptors = 64;

// Returns how many connections the system's limit leaves room for.
int64_t prepare_process() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then a full disk like any other
  keep_large_blocks_apart();
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::min<rlim_t>(files.rlim_max, 1 << 20);
  setrlimit(RLIMIT_NOFILE, &files);
  return std::max<int64_t>(static_cast<int64_t>(files.rlim_cur) - spare_descriptors, 1);
}

// Neither a database that hangs nor a long tick may keep the server from stopping. Destroying the
// thread calls it off.
std::jthread start_stop_watchdog(const std::atomic<bool>& saved) {
  return std::jthread([&saved](const std::stop_token& called_off) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(
        lock, called_off, std::chrono::microseconds(stop_deadline_us), [] { return false; });
    if (called_off.stop_requested()) return;
    if (saved) _exit(0);
    spdlog::error("stopping took too long, and is cut short");
    _exit(1);
  });
}

std::unique_ptr<Leases> leases_for(const ServeOptions& options, const Addresses& addresses) {
  if (options.store.database.empty()) return nullptr;
  const std::string& url = addresses.lan.empty() ? addresses.local : addresses.lan.front();
  const std::string address =
      options.node_address.empty() ? url.substr(url.find("//") + 2) : options.node_address;
  spdlog::info("other nodes reach this one at {}", address);
  return std::make_unique<Leases>(options.store.database, address,
                                  options.lease_seconds * micros_per_second);
}

void announce(const ServeOptions& options, const Addresses& addresses, uint16_t port) {
  const std::string store = options.store.database.empty() ? options.store.data : "PostgreSQL";
  spdlog::info("stepping with {}", best_scanner().instruction_set);
  if (options.log_format == "json") {
    spdlog::info("saving rooms in {}; `sandlot admin-link` prints the host's link", store);
    spdlog::info("listening at {}", addresses.local);
    return;
  }
  // A container's own addresses are of no use outside it.
  const Addresses shown = options.published_at.empty()
                              ? addresses
                              : Addresses{published_url(options.published_at, port), {}};
  std::cout << "Sandlot is running.\n  Open:             " << shown.local << '\n';
  for (const std::string& url : shown.lan) std::cout << "  On your network:  " << url << '\n';
  if (!options.public_url.empty()) {
    std::cout << "  For invitations:  " << options.public_url << '\n';
  }
  std::cout << "  Rooms are kept in " << on_one_line(store)
            << ". `sandlot admin-link` prints a link that owns them all." << std::endl;
}

}  // namespace

int serve(const ServeOptions& options) {
  start_logging(options.log_format, options.log_level);
  std::atomic<bool> saved = false;
  std::jthread watchdog;  // outlives all that could hang, and ends before the log does
  Limits limits = options.limits;
  limits.connections = std::min(limits.connections, prepare_process());

  // Nothing is logged until the proxies, the port and the store are good, so that a failure to
  // start is one line.
  Proxies proxies(options.trusted_proxies);
  Server server(options.listen, options.port);
  const OpenedStore store(options.store, Access::write);

  const Addresses addresses = addresses_of(options.listen, server.port());
  Rooms rooms(*store, leases_for(options, addresses),
              {.build = std::string(page_build()),
               .offer_steps = options.feed == "auto",
               .budget = std::make_shared<EgressBudget>(options.egress_mbit * 125'000),
               .limits = limits,
               .keyring = store->keyring()});
  Site site(rooms, {options.public_url, addresses.lan, options.other_origins, std::move(proxies),
                    options.gallery == "on"});
  announce(options, addresses, server.port());

  server.run(site, [&] {
    spdlog::info("stopping");
    watchdog = start_stop_watchdog(saved);
    saved = rooms.stop(max_saving_at_stop_us);
    if (!saved) spdlog::error("what those rooms had not saved is lost");
  });
  return saved ? 0 : 1;
}

}  // namespace sandlot
