// The command line: its options and its help.
#include <iostream>

#include "common/rules/versions.hpp"
#include "server/cli/files.hpp"
#include "server/cli/logging.hpp"
#include "server/cli/options.hpp"

namespace sandlot {

// CLI11's own check reads 010 as octal, and says little about what it wanted.
CLI::Validator whole_number(int64_t min, int64_t max) {
  const auto check = [=](std::string& text) -> std::string {
    const bool digits = !text.empty() && text.size() < 19 &&
                        text.find_first_not_of("0123456789") == std::string::npos;
    if (!digits || std::stoll(text) < min || std::stoll(text) > max) {
      return "'" + text + "' is not a whole number from " + std::to_string(min) + " to " +
             std::to_string(max);
    }
    text = std::to_string(std::stoll(text));
    return {};
  };
  return {check, ""};
}

namespace {

void add_sim(CLI::App& app, Task& task) {
  const auto options = std::make_shared<SimOptions>();
  CLI::App* command = app.add_subcommand("sim", "Step a scene, with no server");
  command
      ->add_option("SCENE", options->scene,
                   "A scene or world file, - for standard input, or starter:NAME")
      ->required();
  command
      ->add_option("--ticks", options->ticks,
                   "How many ticks to run, at 60 a second; if not given, until the scene rests or "
                   "for a minute")
      ->default_str("")
      ->transform(whole_number(0, 1'000'000'000'000));
  command->add_option("--seed", options->seed, "Decides every roll of chance")
      ->transform(whole_number(0, UINT32_MAX));
  command
      ->add_option("--rules", options->rules,
                   "If not given, a world file's own, or else the latest")
      ->check(CLI::IsMember(rules_names()));
  command
      ->add_option("--pack", options->pack,
                   "A pack of materials to add: a TOML file, kitchen or toys")
      ->type_name("FILE");
  command->add_option("--stepper", options->stepper, "Both give the same world")
      ->check(CLI::IsMember({"fast", "reference"}));
  command
      ->add_option("--format", options->format, "If not given, from the ending of --out, or text")
      ->check(CLI::IsMember({"text", "json", "png", "world"}));
  command->add_option("--out", options->out, "Write here instead of to standard output")
      ->type_name("FILE");
  command->add_flag("--watch", options->watch, "Animate it in the terminal");
  command->add_flag("--weight-breaks", options->weight_breaks, "Have weight break beams and walls");
  command->add_flag("--weather", options->weather, "Have the sun lift water, and clouds rain");
  command->add_flag("--open-edges", options->open_edges, "Lose what reaches the world's edge");
  command->add_option("--hour", options->hour, "The sky and the light of a PNG")
      ->check(CLI::IsMember(std::vector<std::string>(hour_names.begin(), hour_names.end())));
  command->callback([&task, options] { task = [options] { return sim(*options); }; });
}

void add_replay(CLI::App& app, Task& task) {
  const auto options = std::make_shared<ReplayOptions>();
  CLI::App* command = app.add_subcommand("replay", "Play a room's replay, and check its checksums");
  command->add_option("FILE", options->file, "From a room's history, or - for standard input")
      ->required();
  command->add_option("--frames", options->frames, "Write numbered PNG files in this folder")
      ->type_name("DIR");
  command->add_option("--every", options->every, "Ticks from one frame to the next")
      ->transform(whole_number(1, 1'000'000'000));
  command->add_option("--out", options->out, "Write the last moment as a world file")
      ->type_name("FILE");
  command->add_flag("--json", options->json, "Print the report as JSON");
  command->callback([&task, options] { task = [options] { return replay(*options); }; });
}

void add_bots(CLI::App& app, Task& task) {
  const auto options = std::make_shared<BotsOptions>();
  CLI::App* command = app.add_subcommand("bots", "Join a room with scripted players, and report");
  command
      ->add_option("ROOM_URL", options->url,
                   "Such as http://localhost:8080/r/NAME, or any link to a room, with its #key=")
      ->required();
  command->add_option("--players", options->players, "How many join")
      ->default_str("8")
      ->transform(whole_number(1, 4096));
  command->add_option("--painters", options->painters, "How many of them pour; the rest hover")
      ->default_str("up to 8")
      ->transform(whole_number(0, 4096));
  command->add_option("--characters", options->characters, "How many others jump in and run about")
      ->transform(whole_number(0, 128));
  command->add_option("--seconds", options->seconds, "How long they play")
      ->transform(whole_number(1, 86'400));
  command
      ->add_option("--material", options->material, "What they pour; if not given, sand and water")
      ->type_name("NAME");
  command
      ->add_option("--ca-file", options->ca_file,
                   "For https: trust the authorities in this PEM file, not the system's")
      ->type_name("FILE");
  command->add_flag("--json", options->json, "Print the report as JSON");
  command->callback([&task, options] { task = [options] { return bots(*options); }; });
}

void add_materials(CLI::App& app, Task& task) {
  CLI::App* command = app.add_subcommand("materials", "List the materials");
  const CLI::Option* json = command->add_flag("--json")->description("As an array of objects");
  const CLI::Option* markdown =
      command->add_flag("--markdown")->description("As tables, with every reaction");
  const auto rules = std::make_shared<std::string>("latest");
  command->add_option("--rules", *rules, "The version of the rules to list")
      ->check(CLI::IsMember(rules_names()));
  const auto pack = std::make_shared<std::string>();
  command->add_option("--pack", *pack, "A pack of materials to add: a TOML file, kitchen or toys")
      ->type_name("FILE");
  command->callback([&task, json, markdown, rules, pack] {
    const Listing plain = markdown->count() > 0 ? Listing::markdown : Listing::text;
    task = [rules, pack, listing = json->count() > 0 ? Listing::json : plain] {
      return list_materials(*rules_with_pack_file(*rules_named(*rules), *pack), listing);
    };
  });
}

int run(int argc, char** argv) {
  CLI::App app("Sandlot: a falling-sand world to share through a link.", "sandlot");
  app.option_defaults()->always_capture_default();
  app.set_version_flag("--version", "sandlot " SANDLOT_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "To play, run `sandlot serve` and open the address that it prints.\n"
      "`sandlot COMMAND --help` describes a command.");
  Task task = [&] {
    std::cerr << app.help();
    return 2;
  };
  add_hosting_commands(app, task);
  add_sim(app, task);
  add_replay(app, task);
  add_bots(app, task);
  add_materials(app, task);
  app.add_subcommand("starters", "List the scenes that are built in")->callback([&] {
    task = list_starters;
  });
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    std::cerr << "sandlot: " << on_one_line(error.what()) << " (see --help)\n";
    return 2;
  }
  return task();
}

}  // namespace
}  // namespace sandlot

int main(int argc, char** argv) {
  try {
    return sandlot::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "sandlot: " << sandlot::on_one_line(error.what()) << '\n';
    return 1;
  }
}
