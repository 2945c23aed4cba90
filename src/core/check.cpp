#include "core/check.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace jostle::detail {
namespace {

std::string spelled(Name name) {
  std::string text = name.text;
  if (name.element != Name::kWhole) text += "[" + std::to_string(name.element) + "]";
  return text;
}

}  // namespace

std::string to_text(double value) {
  if (std::isnan(value)) return "NaN";
  std::array<char, 32> text{};
#ifdef __EMSCRIPTEN__
  // The tables of std::to_chars would add 100 KB to a page's download. This finds its text by trial: the
  // fewest digits that read back as the value, without an exponent unless that is shorter.
  int decimals = -1;
  do {
    std::snprintf(text.data(), text.size(), "%.*e", ++decimals, value);
  } while (std::strtod(text.data(), nullptr) != value);
  const std::string scientific = text.data();
  if (std::isinf(value)) return scientific;
  const int exponent = std::atoi(scientific.c_str() + scientific.find('e') + 1);
  const int length = std::snprintf(text.data(), text.size(), "%.*f", std::max(0, decimals - exponent), value);
  return static_cast<std::size_t>(length) <= scientific.size() ? text.data() : scientific;
#else
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
#endif
}

std::string to_text(Vec2 value) {
  return std::string("(") + to_text(value.x) + ", " + to_text(value.y) + ")";
}

std::string to_text(const Aabb& value) { return to_text(value.min) + " to " + to_text(value.max); }

void reject(Name name, std::string_view value, std::string_view requirement) {
  throw Error(spelled(name).append(" is ").append(value).append(", but must ").append(requirement));
}

void reject_range(Name name, double value, double low, double high) {
  reject(name, to_text(value), "be from " + to_text(low) + " to " + to_text(high));
}

void reject_vector(Name name, Vec2 value) {
  reject(name, to_text(value), "be finite and within " + to_text(limits::kMaxCoordinate) + " of 0");
}

void check_box(Name name, const Aabb& box) {
  check_vector(name, box.min);
  check_vector(name, box.max);
  if (box.min.x > box.max.x || box.min.y > box.max.y) reject(name, to_text(box), "have min <= max");
}

void check_domain(Name name, const Aabb& box) {
  check_box(name, box);
  if (box.size().x == 0 || box.size().y == 0) reject(name, to_text(box), "have a width and a height");
}

void check_count(Name name, std::uint64_t count, std::size_t limit) {
  if (count > limit) reject(name, std::to_string(count), "be at most " + std::to_string(limit));
}

void check_same_length(Name name, std::size_t length, Name other, std::size_t other_length) {
  if (length == other_length) return;
  throw Error(spelled(name) + " has " + std::to_string(length) + " elements, but " + spelled(other) +
              " has " + std::to_string(other_length));
}

}  // namespace jostle::detail
