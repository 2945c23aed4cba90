#include <jostle/outbreak/estimates.hpp>

#include "arrays.hpp"

#include <limits>

namespace jostle::python {
namespace {

/// The value and the ends of its interval, with NaN for what is not known.
nb::tuple figures_of(const std::optional<outbreak::Estimate>& estimate) {
  constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();
  const auto [value, low, high] = estimate.value_or(outbreak::Estimate{kUnknown});
  return nb::make_tuple(value, low.value_or(kUnknown), high.value_or(kUnknown));
}

}  // namespace

void bind_estimates(nb::module_& module) {
  module.def("estimate_share", [](std::size_t count, std::size_t runs) {
    return figures_of(outbreak::estimate_share(count, runs));
  });
  module.def("estimate_mean", [](Numbers values) { return figures_of(outbreak::estimate_mean(values)); });
}

}  // namespace jostle::python
