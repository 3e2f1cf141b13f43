#include "server/net/server.hpp"

#include "server/net/http_session.hpp"

#include <netinet/tcp.h>
#include <spdlog/spdlog.h>
#include <boost/asio/signal_set.hpp>

#include <csignal>
#include <future>
#include <thread>

namespace sandlot {
namespace {

constexpr Micros accept_retry_us = 100'000;
constexpr Micros accept_warning_interval_us = 10'000'000;
constexpr Micros farewell_us = 200'000;
// This many connections past a limit are told why at a time. Any more from one address are just
// closed, and any more in all wait to be accepted.
constexpr int64_t connections_refused_politely = 32;
constexpr Micros full_retry_us = 2'000;
// The kernel would otherwise hold megabytes for a reader that has stopped.
constexpr int max_bytes_in_kernel = 256 * 1024;

}  // namespace

struct Server::Impl {
  asio::io_context io;
  asio::strand<asio::io_context::executor_type> strand = asio::make_strand(io);
  Tcp::acceptor acceptor{strand};
  asio::signal_set signals{strand, SIGINT, SIGTERM};
  Workers workers;
  TokenBucket polite_refusals{Rate::of(connections_refused_politely, 1, 1)};

  void start_session(Tcp::socket socket, Site& site) {
    beast::error_code error;
    const std::string peer = socket.remote_endpoint(error).address().to_string();
    if (error) return;
    const std::string address = site.options.proxies.trusts(peer) ? "" : household_of(peer);
    ConcurrencyLimit::Slot slot = site.connections.enter(address);
    if (slot->over_address > connections_refused_politely) return site.metrics().refused("full");
    const bool too_soon = !address.empty() && !site.new_connections.take(address);
    if (too_soon && !polite_refusals.take(steady_now())) return site.metrics().refused("too_fast");
    socket.set_option(Tcp::no_delay(true), error);
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &max_bytes_in_kernel,
               sizeof(int));
    start_http_session({std::move(socket), peer, std::move(slot), too_soon}, site, workers);
  }

  asio::awaitable<void> accept_connections(Site& site) {
    Micros warn_at = 0;
    while (acceptor.is_open()) {
      // The next connection waits instead of being closed, since it may be a health check.
      if (site.connections.count() >= site.limits().connections + connections_refused_politely) {
        co_await pause(full_retry_us);
        continue;
      }
      Tcp::socket socket(asio::make_strand(io));
      const auto [error] = co_await acceptor.async_accept(socket, with_error);
      if (!error) {
        start_session(std::move(socket), site);
      } else if (acceptor.is_open()) {
        // Most likely out of descriptors. Trying again at once would spin.
        if (steady_now() >= warn_at) {
          spdlog::warn("cannot accept a connection: {}", error.message());
          warn_at = steady_now() + accept_warning_interval_us;
        }
        co_await pause(accept_retry_us);
      }
    }
  }
};

Server::Server(const std::string& address, uint16_t port) : impl_(std::make_unique<Impl>()) {
  beast::error_code error;
  const auto ip = asio::ip::make_address(address == "localhost" ? "127.0.0.1" : address, error);
  if (error) {
    throw std::runtime_error("cannot listen on '" + address + "': it is not an IP address");
  }

  const Tcp::endpoint endpoint(ip, port);
  Tcp::acceptor& acceptor = impl_->acceptor;
  acceptor.open(endpoint.protocol(), error);
  if (!error) acceptor.set_option(asio::socket_base::reuse_address(true), error);
  if (!error) acceptor.bind(endpoint, error);
  if (!error) acceptor.listen(asio::socket_base::max_listen_connections, error);
  if (error) {
    throw std::runtime_error("cannot listen on " + address + " port " + std::to_string(port) +
                             ": " + error.message() + "; choose another with --listen or --port");
  }
}

Server::~Server() = default;

uint16_t Server::port() const { return impl_->acceptor.local_endpoint().port(); }

void Server::run(Site& site, const std::function<void()>& stop) {
  Impl& impl = *impl_;
  std::promise<void> signalled;
  asio::co_spawn(impl.strand, impl.accept_connections(site), asio::detached);
  impl.signals.async_wait([&](beast::error_code, int) {
    impl.acceptor.close();
    signalled.set_value();
  });
  {
    const auto keep_running = asio::make_work_guard(impl.io);
    // The other half of the cores is for the rooms.
    std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency() / 2, 1U));
    for (std::jthread& thread : threads) thread = std::jthread([&] { impl.io.run(); });

    signalled.get_future().wait();
    impl.workers.call_off();
    stop();
    for (const Micros until = steady_now() + farewell_us;
         site.connections.count() > 0 && steady_now() < until;) {
      std::this_thread::sleep_for(as_duration(farewell_us / 20));
    }
    impl.io.stop();
  }
  impl.workers.stop();
}

}  // namespace sandlot
