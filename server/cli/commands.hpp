// The program's commands. Each returns its exit status, or throws an error that is one clear line.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/limits.hpp"

namespace sandlot {

struct StoreOptions {
  std::string data = "data";
  std::string database;  // empty if not given
};

struct ServeOptions {
  std::string listen = "0.0.0.0";
  uint16_t port = 8080;
  StoreOptions store;
  std::string feed = "auto";
  std::string gallery = "on";
  std::string public_url;
  std::string published_at;  // empty outside a container
  std::string log_format = "text";
  std::string log_level = "info";
  std::vector<std::string> trusted_proxies;
  std::vector<std::string> other_origins;
  std::string node_address;  // empty if not given
  int64_t lease_seconds = 6;
  int64_t egress_mbit = 100;
  Limits limits;
};
int serve(const ServeOptions& options);

struct AdminLinkOptions {
  StoreOptions store;
  uint16_t port = 8080;
  std::string public_url;
  std::string published_at;  // empty outside a container
  bool renew = false;
};
int admin_link(const AdminLinkOptions& options);
int backup(const StoreOptions& options, const std::string& file);
int restore(const StoreOptions& options, const std::string& file);
int copy_to_postgres(const StoreOptions& options);

struct ReplayOptions {
  std::string file;
  std::string frames;  // empty if not given
  int64_t every = 6;
  std::string out;
  bool json = false;
};
int replay(const ReplayOptions& options);

struct SimOptions {
  std::string scene;
  int64_t ticks = -1;  // -1 if not given
  uint32_t seed = 0;
  std::string pack;   // empty if not given
  std::string rules;  // not given
  std::string stepper = "fast";
  std::string format;  // empty if not given
  std::string out;
  bool watch = false;
  bool weight_breaks = false;
  bool weather = false;
  bool open_edges = false;
  std::string hour;
};
int sim(const SimOptions& options);

struct BotsOptions {
  std::string url;
  int players = -1;   // -1 if not given
  int painters = -1;  // -1 if not given
  int characters = 0;
  int64_t seconds = 10;
  std::string material;  // empty if not given
  std::string ca_file;   // empty if not given
  bool json = false;
};
int bots(BotsOptions options);

enum class Listing : uint8_t { text, json, markdown };
int list_materials(const Ruleset& rules, Listing listing);
int list_starters();

}  // namespace sandlot
