// The program's commands. Each returns its exit status, or throws an error that is one clear line.
#pragma once

#include <cstdint>
#include <string>

namespace sandlot {

struct ServeOptions {
  std::string listen = "0.0.0.0";
  uint16_t port = 8080;
  std::string data = "data";
  std::string feed = "auto";
  std::string public_url;
  int egress_mbit = 100;
};
int serve(const ServeOptions& options);

struct SimOptions {
  std::string scene;
  int64_t ticks = -1;  // not given
  uint32_t seed = 0;
  std::string stepper = "fast";
  std::string format;  // not given
  std::string out;
  bool watch = false;
};
int sim(const SimOptions& options);

struct BotsOptions {
  std::string url;
  int players = -1;   // not given
  int painters = -1;  // not given
  int64_t seconds = 10;
  std::string material;  // not given
  bool json = false;
};
int bots(BotsOptions options);

enum class Listing : uint8_t { text, json, markdown };
int list_materials(Listing listing);
int list_starters();

}  // namespace sandlot
