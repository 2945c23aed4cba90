#pragma once

#include <jostle/formats/town.hpp>

#include "values.hpp"

namespace jostle::python {

/// Between a `jostle.formats.Town` and its like in C++.
[[nodiscard]] formats::Town town_of(nb::handle source);
[[nodiscard]] nb::object town_object(const formats::Town& town);

void bind_towns(nb::module_& module);

}  // namespace jostle::python
