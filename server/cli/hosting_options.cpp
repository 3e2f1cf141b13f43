// The options of `serve`, and of the commands that look after its store.
#include <algorithm>

#include "server/cli/options.hpp"

namespace sandlot {
namespace {

struct LimitOption {
  const char* name;
  int64_t Limits::*value;
  int64_t min;
  int64_t max;
  const char* help;
};

constexpr int64_t plenty = 1'000'000'000;
constexpr auto limit_options = std::to_array<LimitOption>({
    {"--max-players", &Limits::players, 1, 3000, "Players in a room"},
    {"--max-rooms", &Limits::rooms, 2, 100'000, "Rooms loaded at once, commons among them"},
    {"--max-connections", &Limits::connections, 1, plenty, "Connections in all"},
    {"--max-connections-per-address", &Limits::connections_per_address, 1, plenty,
     "Connections from one address"},
    {"--max-new-connections-per-second", &Limits::new_connections_per_second, 1, plenty,
     "Connections that one address opens"},
    {"--max-memory-mb", &Limits::memory_mb, 0, plenty,
     "For rooms, requests and saving; 0 is three quarters of what there is"},
    {"--max-new-rooms-per-hour", &Limits::new_rooms_per_hour, 1, plenty,
     "Rooms that one address makes"},
    {"--max-works-per-hour", &Limits::works_per_hour, 1, plenty,
     "Works that one address publishes, and classes that it begins"},
    {"--max-exports-per-minute", &Limits::exports_per_minute, 1, plenty,
     "Costly requests by one address; play, downloads and GIFs each have this many"},
    {"--max-commands-per-second", &Limits::commands_per_second, 1, plenty,
     "A player's strokes, shapes and pastes"},
    {"--max-cells-per-second", &Limits::cells_per_second, 1, plenty, "Cells that a player paints"},
    {"--max-chat-per-minute", &Limits::chat_per_minute, 1, plenty,
     "A player's lines of chat and pings"},
    {"--max-world-width", &Limits::world_width, min_room_side, max_world_side,
     "Cells across a new room"},
    {"--max-world-height", &Limits::world_height, min_room_side, 1152, "Cells down a new room"},
    {"--max-message-kb", &Limits::message_kb, 16, 1024, "A message on a socket"},
    {"--max-upload-mb", &Limits::upload_mb, 1, 64, "A world file or scene, as sent"},
    {"--max-unpacked-mb", &Limits::unpacked_mb, 1, 128, "A world file, once unpacked"},
    {"--max-disk-mb", &Limits::disk_mb, 1, plenty, "The whole database; a warning comes at 80%"},
    {"--max-history-mb", &Limits::history_mb, 1, 1024, "One room's checkpoints and journal"},
    {"--handshake-seconds", &Limits::handshake_seconds, 1, 600,
     "For a request to arrive, and a socket to say hello"},
    {"--idle-seconds", &Limits::idle_seconds, 2, 3600,
     "Before a silent socket is closed; it is pinged half-way"},
    {"--linger-seconds", &Limits::linger_seconds, 0, 86'400,
     "Before a room that everyone has left is unloaded"},
    {"--expire-days", &Limits::expire_days, 0, 36'500,
     "Delete rooms that nobody has visited for this long; 0 never does"},
});

// Adds an option and its environment variable: --public-url is also SANDLOT_PUBLIC_URL.
template <class T>
CLI::Option* add_setting(CLI::App& command, const std::string& name, T& value,
                         const std::string& help) {
  std::string variable = "SANDLOT_";
  for (const char c : name.substr(2)) {
    variable += c == '-' ? '_' : static_cast<char>(std::toupper(c));
  }
  return command.add_option(name, value, help)->envname(variable);
}

std::string fault_in_url(const std::string& url) {
  const size_t host = url.starts_with("http://") ? 7 : (url.starts_with("https://") ? 8 : 0);
  const bool plain = std::none_of(url.begin(), url.end(),
                                  [](unsigned char c) { return c <= ' ' || c == '?' || c == '#'; });
  const bool fine = url.empty() || (host > 0 && url.size() > host && url[host] != '/' && plain);
  return fine ? "" : "'" + url + "' is not an address such as https://sand.example.org";
}

void add_data(CLI::App& command, StoreOptions& store) {
  add_setting(command, "--data", store.data, "The folder that rooms are kept in")->type_name("DIR");
}

CLI::Option* add_store(CLI::App& command, StoreOptions& store) {
  add_data(command, store);
  return add_setting(command, "--database", store.database,
                     "Keep rooms in PostgreSQL instead, which several nodes can share")
      ->type_name("URL")
      ->check([](const std::string& url) -> std::string {
        const bool fine =
            url.empty() || url.starts_with("postgres://") || url.starts_with("postgresql://");
        return fine ? "" : "it must be an address such as postgres://USER:PASSWORD@HOST/NAME";
      });
}

void add_address(CLI::App& command, uint16_t& port, std::string& public_url,
                 std::string& published_at) {
  add_setting(command, "--port", port, "The port for the page and its sockets; 0 for any")
      ->transform(whole_number(0, 65535));
  add_setting(command, "--public-url", public_url,
              "The address that people reach the server by, for links")
      ->type_name("URL")
      ->check(fault_in_url);
  add_setting(command, "--published-at", published_at,
              "In a container: where its port is published, for the addresses that are printed")
      ->type_name("[ADDR:]PORT");
}

void add_serve(CLI::App& app, Task& task) {
  const auto options = std::make_shared<ServeOptions>();
  CLI::App& command = *app.add_subcommand("serve", "Host rooms, and the page that plays in them");
  command.footer(
      "Examples:\n"
      "  sandlot serve\n"
      "      for friends on your network, with rooms kept in ./data\n"
      "  sandlot serve --listen 127.0.0.1 --trusted-proxy 127.0.0.1 --public-url "
      "https://sand.example.org\n"
      "      behind nginx or Caddy on the same machine\n"
      "  sandlot serve --database postgres://sandlot@db/sandlot\n"
      "      as one of several nodes\n\n"
      "Each option can be given as the variable beside it. Ctrl+C saves everything and stops.");
  add_setting(command, "--listen", options->listen, "The IP address to listen on")
      ->type_name("ADDR");
  add_address(command, options->port, options->public_url, options->published_at);
  add_store(command, options->store);
  add_setting(command, "--feed", options->feed,
              "auto sends strokes to clients that can step the world themselves; cells sends "
              "everyone the changed cells")
      ->check(CLI::IsMember({"auto", "cells"}));
  add_setting(command, "--gallery", options->gallery,
              "off lists no published works, though their links still open")
      ->check(CLI::IsMember({"on", "off"}));
  add_setting(command, "--log-format", options->log_format,
              "How the log, on standard error, is written")
      ->check(CLI::IsMember({"text", "json"}));
  add_setting(command, "--log-level", options->log_level, "The least that is logged")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}));

  command.option_defaults()->group("Behind a proxy");
  add_setting(command, "--trusted-proxy", options->trusted_proxies,
              "Believe X-Forwarded-For from these addresses or networks, joined by commas")
      ->type_name("NET")
      ->delimiter(',')
      ->default_str("");
  add_setting(command, "--allow-origin", options->other_origins,
              "Other sites whose pages may open sockets here, joined by commas")
      ->type_name("URL")
      ->delimiter(',')
      ->default_str("")
      ->check(fault_in_url);

  command.option_defaults()->group("Among several nodes");
  add_setting(command, "--node-address", options->node_address,
              "Where other nodes reach this one; if not given, where it listens")
      ->type_name("HOST:PORT")
      ->check([](const std::string& address) -> std::string {
        const size_t colon = address.rfind(':');
        const bool fine = colon != std::string::npos && colon > 0 && colon + 1 < address.size() &&
                          address.find_first_not_of("0123456789", colon + 1) == std::string::npos &&
                          address.find('/') == std::string::npos;
        return fine ? "" : "'" + address + "' is not an address such as 10.0.0.5:8080";
      });
  add_setting(command, "--lease-seconds", options->lease_seconds,
              "How long a dead node keeps its rooms, and play outlasts the database")
      ->transform(whole_number(2, 600));

  command.option_defaults()->group("Limits");
  add_setting(command, "--egress-mbit", options->egress_mbit,
              "Megabits a second that the cells feed may use, over all rooms")
      ->transform(whole_number(1, 100'000));
  for (const auto& [name, value, min, max, help] : limit_options) {
    add_setting(command, name, options->limits.*value, help)->transform(whole_number(min, max));
  }
  command.callback([&task, options] { task = [options] { return serve(*options); }; });
}

void add_admin_link(CLI::App& app, Task& task) {
  const auto options = std::make_shared<AdminLinkOptions>();
  CLI::App& command =
      *app.add_subcommand("admin-link", "Print the host's link, which owns every room");
  add_store(command, options->store);
  add_address(command, options->port, options->public_url, options->published_at);
  command.add_flag("--new", options->renew, "Revoke the old link first; stop the server for this");
  command.callback([&task, options] { task = [options] { return admin_link(*options); }; });
}

void add_upkeep(CLI::App& app, Task& task) {
  const auto store = std::make_shared<StoreOptions>();
  const auto file = std::make_shared<std::string>();

  CLI::App& backing_up =
      *app.add_subcommand("backup", "Copy every room into one file, while the server runs");
  backing_up.add_option("FILE", *file, "A name that is not taken")->required();
  add_store(backing_up, *store);
  backing_up.callback([=, &task] { task = [=] { return backup(*store, *file); }; });

  CLI::App& restoring =
      *app.add_subcommand("restore", "Put a backup in a stopped server's data folder");
  restoring.add_option("FILE", *file, "What `sandlot backup` wrote")->required();
  add_data(restoring, *store);
  restoring.callback([=, &task] { task = [=] { return restore(*store, *file); }; });

  CLI::App& copying =
      *app.add_subcommand("copy", "Copy a stopped server's data folder into an empty PostgreSQL");
  add_store(copying, *store)->required()->description("The database to copy into");
  copying.callback([=, &task] { task = [=] { return copy_to_postgres(*store); }; });
}

}  // namespace

void add_hosting_commands(CLI::App& app, Task& task) {
  add_serve(app, task);
  add_admin_link(app, task);
  add_upkeep(app, task);
}

}  // namespace sandlot
