#include <unistd.h>

#include <iostream>
#include <optional>

#include "common/rules/versions.hpp"
#include "common/scene/scene.hpp"
#include "common/scene/starters.hpp"
#include "common/state/checksum.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/files.hpp"
#include "server/cli/terminal_view.hpp"
#include "server/formats/json.hpp"
#include "server/formats/world_file.hpp"
#include "server/mechanics/mechanics.hpp"
#include "server/pictures/photographer.hpp"
#include "server/pictures/png.hpp"
#include "server/steady_clock.hpp"
#include "server/web/answer_json.hpp"

namespace sandlot {
namespace {

constexpr size_t max_scene_file_bytes = size_t{64} << 20;
constexpr Tick default_ticks = Tick{60} * ticks_per_second;

OpenedWorld load(const SimOptions& options) {
  const Ruleset* rules = rules_named(options.rules);
  const auto with_pack =
      rules_with_pack_file(rules != nullptr ? *rules : latest_rules(), options.pack);
  if (!options.pack.empty()) rules = with_pack.get();
  if (constexpr std::string_view prefix = "starter:"; options.scene.starts_with(prefix)) {
    const Starter* starter = find_starter(options.scene.substr(prefix.size()));
    if (starter == nullptr) {
      throw std::runtime_error("there is no " + options.scene + "; see `sandlot starters`");
    }
    return {starter_snapshot(rules != nullptr ? *rules : latest_rules(), *starter, options.seed)};
  }
  const std::string name = options.scene == "-" ? "standard input" : options.scene;
  // Past a size that no scene reaches, the reader says which limit it broke, and where.
  const std::string bytes = read_file(options.scene, max_scene_file_bytes);
  try {
    OpenedWorld opened = read_world_or_scene(bytes, rules, options.seed, max_decompressed_bytes,
                                             options.pack.empty() ? Packs::keep : Packs::drop);
    if (bytes.size() >= max_scene_file_bytes) throw std::runtime_error("it is over 64 MiB");
    return opened;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(name + ": " + error.what());
  }
}

struct Ending {
  std::optional<Tick> asleep_at;
  Micros step_us = 0;
};

Ending run(Simulation& simulation, const SimOptions& options, Photographer* photographer) {
  const bool fast = options.stepper == "fast";
  const World& world = simulation.world();
  std::optional<TerminalView> view;
  if (options.watch) view.emplace();

  const bool until_rest = options.ticks < 0;
  const Tick last = world.tick() + (until_rest ? default_ticks : options.ticks);
  Ending ending;
  Mechanics mechanics;
  Micros since = thread_time();
  while (true) {
    if (simulation.resting() && !ending.asleep_at) ending.asleep_at = world.tick();
    if (view) {
      ending.step_us += thread_time() - since;
      if (!view->show(world)) return ending;
      since = thread_time();
    }
    // The reference stepper is there to take no shortcuts, so it steps a sleeping world too.
    if (ending.asleep_at && fast && !until_rest)
      simulation.skip_to(simulation.tick() + last - world.tick());
    if (world.tick() >= last || (ending.asleep_at && until_rest)) break;
    mechanics.advance(simulation);
    if (photographer != nullptr) photographer->watch(simulation, last - world.tick());
  }
  ending.step_us += thread_time() - since;
  return ending;
}

std::string to_json(const Simulation& simulation, const Symbols& symbols,
                    const std::optional<Conversion>& conversion, const Ending& ending) {
  const World& world = simulation.world();
  const Picture picture = draw_picture(world, symbols, Temperatures::left_out);
  Json legend = Json::object();
  for (const Picture::Key& key : picture.legend)
    legend[key.symbol] = world.rules().spec(key.material).name;
  Json json{{"width", world.size().width},
            {"height", world.size().height},
            {"rules", world.rules().name()},
            {"tick", world.tick()},
            {"hash", to_hex(checksum(world))},
            {"counts", counts_json(world)},
            {"legend", legend},
            {"rows", picture.rows},
            {"asleep_at", ending.asleep_at ? Json(*ending.asleep_at) : Json()},
            {"step_us", ending.step_us}};
  if (!simulation.signs().all().empty()) json["signs"] = signs_json(simulation);
  if (conversion) json["converted"] = api::AnswerJson::of(*conversion);
  return json.dump(2) + "\n";
}

std::string format_of(const SimOptions& options) {
  if (!options.format.empty()) return options.format;
  if (options.out.ends_with(".png")) return "png";
  if (options.out.ends_with(".sandlot")) return "world";
  return options.out.ends_with(".json") ? "json" : "text";
}

}  // namespace

int sim(const SimOptions& options) {
  const std::string format = format_of(options);
  if ((format == "png" || format == "world") && options.out.empty() && isatty(STDOUT_FILENO) != 0) {
    throw std::runtime_error(std::string(format == "png" ? "a PNG" : "a world file") +
                             " cannot be shown here; name a file with --out");
  }
  auto [snapshot, symbols, conversion] = load(options);
  if (conversion && !conversion->replaced.empty() && format != "json")
    std::cerr << "Sandlot lacks some of its elements: " << conversion->describe() << ".\n";
  for (size_t i = 0; conversion && format != "json" && i < conversion->dropped.size(); ++i)
    std::cerr << "Dropped: " << conversion->dropped[i] << ".\n";
  Simulation simulation = simulation_of(
      std::move(snapshot), options.stepper == "fast" ? StepperKind::fast : StepperKind::reference);
  if (options.weight_breaks || options.weather || options.open_edges) {
    Climate climate = simulation.climate();
    climate.weight_breaks |= options.weight_breaks;
    climate.weather |= options.weather;
    climate.open_edges |= options.open_edges;
    if (climate.under(simulation.rules().features()) != climate)
      throw std::runtime_error("--weight-breaks, --weather and --open-edges need the newest rules");
    simulation.set_climate(climate);
  }
  if (!options.hour.empty()) {
    Climate climate = simulation.climate();
    climate.hour = static_cast<Hour>(std::find(hour_names.begin(), hour_names.end(), options.hour) -
                                     hour_names.begin());
    simulation.set_climate(climate);
  }
  Photographer photographer;
  const Ending ending = run(simulation, options, format == "png" ? &photographer : nullptr);
  if (options.watch && options.format.empty() && options.out.empty()) return 0;

  if (format == "png") {
    write_file(options.out, to_png(photographer.shoot(simulation)));
  } else if (format == "world") {
    write_file(options.out, write_world_file(snapshot_of(simulation)));
  } else if (format == "json") {
    write_file(options.out, to_json(simulation, symbols, conversion, ending));
  } else {
    write_file(options.out, write_scene(simulation, symbols));
  }
  return 0;
}

}  // namespace sandlot
