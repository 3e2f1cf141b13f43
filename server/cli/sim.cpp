#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <optional>

#include "common/scene/scene.hpp"
#include "common/sim/stepper.hpp"
#include "common/starters/starters.hpp"
#include "common/world/checksum.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/terminal_view.hpp"
#include "server/formats/json.hpp"
#include "server/formats/png.hpp"
#include "server/formats/world_file.hpp"
#include "server/steady_clock.hpp"

namespace sandlot {
namespace {

constexpr size_t max_scene_file_bytes = size_t{64} << 20;
constexpr Tick default_ticks = Tick{60} * ticks_per_second;

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

File open_file(const std::string& path, const char* mode, FILE* standard) {
  if (path.empty() || path == "-") return {standard, [](FILE*) { return 0; }};
  return {std::fopen(path.c_str(), mode), std::fclose};
}

[[noreturn]] void fail_on_file(const std::string& what) {
  throw std::runtime_error(what + ": " + std::strerror(errno));
}

// Stops early at a size that no scene reaches; the reader then says which limit it broke, and
// where.
std::string read_file(const std::string& path) {
  const File file = open_file(path, "rb", stdin);
  if (!file) fail_on_file("cannot read " + path);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (bytes.size() < max_scene_file_bytes) {
    const size_t read = std::fread(block.data(), 1, block.size(), file.get());
    if (read == 0) break;
    bytes.append(block.data(), read);
  }
  if (std::ferror(file.get()) != 0) fail_on_file("cannot read " + path);
  return bytes;
}

void write_file(const std::string& path, const std::string& bytes) {
  const File file = open_file(path, "wb", stdout);
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0) {
    fail_on_file("cannot write " + (path.empty() ? "the output" : path));
  }
}

Scene load(const SimOptions& options) {
  if (constexpr std::string_view prefix = "starter:"; options.scene.starts_with(prefix)) {
    const Starter* starter = find_starter(options.scene.substr(prefix.size()));
    if (starter == nullptr) {
      throw std::runtime_error("there is no " + options.scene + "; see `sandlot starters`");
    }
    return {starter_world(*starter, options.seed), {}};
  }
  const std::string name = options.scene == "-" ? "standard input" : options.scene;
  const std::string bytes = read_file(options.scene);
  try {
    Scene scene = read_world_or_scene(bytes, options.seed);
    if (bytes.size() >= max_scene_file_bytes) throw std::runtime_error("it is over 64 MiB");
    return scene;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(name + ": " + error.what());
  }
}

struct Outcome {
  std::optional<Tick> asleep_at;
  Micros step_us = 0;
};

Outcome run(World& world, const SimOptions& options) {
  const bool fast = options.stepper == "fast";
  Stepper stepper(world.layout(), fast ? StepperKind::fast : StepperKind::reference);
  std::optional<TerminalView> view;
  if (options.watch) view.emplace();

  const bool until_rest = options.ticks < 0;
  const Tick last = world.tick() + (until_rest ? default_ticks : options.ticks);
  Outcome outcome;
  Micros since = thread_time();
  while (true) {
    if (world.asleep() && !outcome.asleep_at) outcome.asleep_at = world.tick();
    if (view) {
      outcome.step_us += thread_time() - since;
      if (!view->show(world)) return outcome;
      since = thread_time();
    }
    // The reference stepper is there to take no shortcuts, so it steps a sleeping world too.
    if (outcome.asleep_at && fast && !until_rest) world.set_tick(last);
    if (world.tick() >= last || (outcome.asleep_at && until_rest)) break;
    stepper.step(world);
  }
  outcome.step_us += thread_time() - since;
  return outcome;
}

std::string to_json(const Scene& scene, const Outcome& outcome) {
  const World& world = scene.world;
  const Picture picture = draw_picture(world, scene.symbols, Temperatures::left_out);
  Json legend = Json::object();
  for (const Picture::Key& key : picture.legend) legend[key.symbol] = spec(key.material).name;
  const Json json{{"width", world.size().width},
                  {"height", world.size().height},
                  {"tick", world.tick()},
                  {"hash", to_hex(checksum(world))},
                  {"counts", counts_json(world)},
                  {"legend", legend},
                  {"rows", picture.rows},
                  {"asleep_at", outcome.asleep_at ? Json(*outcome.asleep_at) : Json()},
                  {"step_us", outcome.step_us}};
  return json.dump(2) + "\n";
}

std::string format_of(const SimOptions& options) {
  if (!options.format.empty()) return options.format;
  if (options.out.ends_with(".png")) return "png";
  return options.out.ends_with(".json") ? "json" : "text";
}

}  // namespace

int sim(const SimOptions& options) {
  const std::string format = format_of(options);
  if (format == "png" && options.out.empty() && isatty(STDOUT_FILENO) != 0) {
    throw std::runtime_error("a PNG cannot be shown here; name a file with --out");
  }
  Scene scene = load(options);
  const Outcome outcome = run(scene.world, options);
  if (options.watch && options.format.empty() && options.out.empty()) return 0;

  if (format == "png") {
    write_file(options.out, to_png(scene.world));
  } else if (format == "json") {
    write_file(options.out, to_json(scene, outcome));
  } else {
    write_file(options.out, write_scene(scene.world, scene.symbols));
  }
  return 0;
}

}  // namespace sandlot
