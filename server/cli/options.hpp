// What the commands' options have in common. CLI11 is slow to compile, so only two files see this.
#pragma once

#include <CLI/CLI.hpp>

#include "server/cli/commands.hpp"

namespace sandlot {

// What the command line asked for. It is run once all of that has been read.
using Task = std::function<int()>;

CLI::Validator whole_number(int64_t min, int64_t max);

// `serve`, and the commands that look after its store.
void add_hosting_commands(CLI::App& app, Task& task);

}  // namespace sandlot
