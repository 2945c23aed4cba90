#include "formats/tiled/ledger.hpp"

#include <jostle/core/error.hpp>

namespace jostle::detail::tiled {

void Allowance::check(std::size_t amount) const {
  if (amount > left_) throw Error("the map is past the limit of " + std::to_string(limit_) + ' ' + unit_);
}

void Ledger::warn(std::size_t line, const std::string& cause) {
  constexpr std::size_t kMostWarnings = 100;
  if (warnings.size() < kMostWarnings) {
    warnings.push_back(file + ':' + std::to_string(line) + ": " + cause);
  } else if (warnings.size() == kMostWarnings) {
    warnings.push_back(file + ": there are more warnings than these");
  }
}

}  // namespace jostle::detail::tiled
