#pragma once

#include <jostle/core/function_ref.hpp>

#include "pairs/input.hpp"

#include <optional>

// A large file that is sorted by the `--by` column is never held. It is read once to check all of it, so that
// no fault can interrupt the output, and once more a group at a time.

namespace jostle::cli {

/// The input without its groups, if it is such a file. Throws `Error` for one that cannot be held either.
[[nodiscard]] std::optional<PairsInput> check_sorted_input(const PairsArguments& arguments);

/// Gives `take` the groups in order, from memory or from the file.
void for_each_group(const PairsArguments& arguments, const PairsInput& input,
                    FunctionRef<void(const Group&)> take);

}  // namespace jostle::cli
