#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <iostream>

#include "common/sim/scan.hpp"
#include "server/cli/commands.hpp"
#include "server/net/addresses.hpp"
#include "server/net/server.hpp"
#include "server/web/assets.hpp"

namespace sandlot {

int serve(const ServeOptions& options) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("sandlot"));
  spdlog::set_pattern("%Y-%m-%d %T %^%l%$ %v");

  // Nothing is logged until the port is ours, so that a failure to start is one line.
  spdlog::set_level(spdlog::level::off);
  Server server(options.listen, options.port,
                {.build = std::string(page_build()),
                 .offer_steps = options.feed == "auto",
                 .budget = std::make_shared<EgressBudget>(int64_t{options.egress_mbit} * 125'000)});
  spdlog::set_level(spdlog::level::info);
  spdlog::info("stepping with {}", best_scanner().instruction_set);

  const Addresses addresses = addresses_of(options.listen, server.port());
  std::cout << "Sandlot is running.\n  Open:             " << addresses.local << '\n';
  for (const std::string& url : addresses.lan) std::cout << "  On your network:  " << url << '\n';
  if (!options.public_url.empty())
    std::cout << "  For invitations:  " << options.public_url << '\n';
  std::cout << std::flush;

  server.run(options.public_url, addresses.lan);
  return 0;
}

}  // namespace sandlot
