#pragma once

#include <jostle/formats/town.hpp>

#include <string>

namespace jostle::cli {

/// What was read from a town. Throws `Error`, which starts with `name`, if its area cannot be measured.
[[nodiscard]] std::string summary_as_text(const formats::Town& town, const std::string& name);
[[nodiscard]] std::string summary_as_json(const formats::Town& town, const std::string& name);

}  // namespace jostle::cli
