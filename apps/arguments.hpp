#pragma once

#include "contacts/command.hpp"
#include "demo/command.hpp"
#include "map/command.hpp"
#include "pairs/command.hpp"
#include "play/command.hpp"
#include "sweep/command.hpp"
#include "zombies/command.hpp"

#include <string>
#include <variant>

namespace jostle::cli {

/// The answer to `--help` or `--version`.
struct Information {
  std::string text;
};

using Request = std::variant<Information, PairsArguments, ZombiesArguments, SweepArguments, MapArguments,
                             PlayArguments, DemoArguments, ContactsArguments>;

/// Throws an exception with a message for the user if the command line is wrong.
[[nodiscard]] Request parse_arguments(int count, const char* const* arguments);

}  // namespace jostle::cli
