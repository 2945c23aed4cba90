#pragma once

#include "arrays.hpp"
#include "threads.hpp"

namespace jostle::python {

/// The options of a search, as `jostle._pair_search.Search` describes them.
inline PairOptions pair_options_of(nb::handle source) {
  PairOptions options;
  options.within = nb::cast<std::optional<double>>(source.attr("within"));
  options.wrap = nb::cast<std::optional<Aabb>>(source.attr("wrap"));
  options.index = nb::cast<Index>(source.attr("index"));
  options.executor = make_interruptible_executor(nb::cast<int>(source.attr("threads")));
  options.lon_lat = nb::cast<bool>(source.attr("lon_lat"));
  options.wrap_x = nb::cast<bool>(source.attr("wrap_x"));
  options.wrap_y = nb::cast<bool>(source.attr("wrap_y"));
  return options;
}

}  // namespace jostle::python
