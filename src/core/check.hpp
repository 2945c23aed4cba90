#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>
#include <jostle/core/vec2.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Checks of arguments. Each throws an `Error` that names the argument and its value.

namespace jostle::detail {

/// The name of an argument, or of one element of it.
struct Name {
  static constexpr std::size_t kWhole = ~std::size_t{0};

  // NOLINTNEXTLINE(google-explicit-constructor): a literal is the usual name
  constexpr Name(const char* argument, std::size_t at = kWhole) : text(argument), element(at) {}

  const char* text;
  std::size_t element;
};

/// The shortest text that reads back as `value`.
[[nodiscard]] std::string to_text(double value);
[[nodiscard]] std::string to_text(Vec2 value);
[[nodiscard]] std::string to_text(const Aabb& value);

/// Throws "<name> is <value>, but must <requirement>".
[[noreturn]] void reject(Name name, std::string_view value, std::string_view requirement);
[[noreturn]] void reject_range(Name name, double value, double low, double high);
[[noreturn]] void reject_vector(Name name, Vec2 value);

/// False for NaN too.
[[nodiscard]] inline bool is_coordinate(double value) { return std::abs(value) <= limits::kMaxCoordinate; }

inline void check_range(Name name, double value, double low, double high) {
  if (!(value >= low && value <= high)) reject_range(name, value, low, high);
}
inline void check_number(Name name, double value) {
  check_range(name, value, -limits::kMaxCoordinate, limits::kMaxCoordinate);
}
inline void check_size(Name name, double value) { check_range(name, value, 0, limits::kMaxCoordinate); }
inline void check_vector(Name name, Vec2 value) {
  if (!is_coordinate(value.x) || !is_coordinate(value.y)) reject_vector(name, value);
}
void check_box(Name name, const Aabb& box);
/// Like `check_box`, and the box must have an area.
void check_domain(Name name, const Aabb& box);
/// The count may be a product that a `size_t` of 32 bits cannot hold.
void check_count(Name name, std::uint64_t count, std::size_t limit);
void check_same_length(Name name, std::size_t length, Name other, std::size_t other_length);

}  // namespace jostle::detail
