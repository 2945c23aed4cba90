#pragma once

#include "formats/geojson/json_items.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace jostle::detail::geojson {

/// A test of a feature's properties, spelt "key" or "key=value".
class Chooser {
 public:
  explicit Chooser(std::string_view spelling);

  /// With no value to look for, any will do but null, false, "no" and the empty text.
  [[nodiscard]] bool chooses(const Json& properties) const;

 private:
  std::string key_;
  std::optional<std::string> value_;
  std::optional<double> number_;  // The value, if it is a number.
};

}  // namespace jostle::detail::geojson
