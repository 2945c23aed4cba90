#pragma once

#include <jostle/formats/times.hpp>

#include "pairs/command.hpp"

#include <optional>
#include <string>

namespace jostle::cli {

/// The options of `jostle contacts`.
struct ContactsArguments {
  PairsArguments pairs;
  std::string time = "time";
  std::optional<formats::DateOrder> date_order;
  double tolerance = 0;
  double min_duration = 0;
};

/// Throws `Error` for bad input or output.
void run_contacts(const ContactsArguments& arguments);

}  // namespace jostle::cli
