#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <cstdint>

namespace jostle {

namespace detail {

/// Scrambles `value` so that every bit of it affects every bit of the result (the SplitMix64 finaliser).
[[nodiscard]] constexpr std::uint64_t mix_bits(std::uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

}  // namespace detail

/// A random number generator that gives the same bits on every platform, which the `<random>` distributions
/// do not promise. A copy continues with the same numbers as the original. None of its functions throws.
class Random {
 public:
  /// Each `stream` of a seed is a separate sequence. A generator is cheap to make, so parallel code can use
  /// one stream for each agent and step.
  constexpr explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(detail::mix_bits(detail::mix_bits(seed + kIncrement) + stream)) {}

  /// 64 random bits.
  constexpr std::uint64_t next() { return detail::mix_bits(state_ += kIncrement); }
  /// Uniform in [0, 1).
  constexpr double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
  /// Uniform between `low` and `high`.
  constexpr double uniform(double low, double high) {
    const double offset = (high - low) * uniform();  // Apart from the sum, as in `dot`.
    return low + offset;
  }
  /// A whole number in [0, count), or 0 if `count` is 0.
  constexpr std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(uniform() * count); }
  /// A uniform point of `box`.
  constexpr Vec2 point_in(const Aabb& box) {
    return {uniform(box.min.x, box.max.x), uniform(box.min.y, box.max.y)};
  }
  /// A unit vector at a uniform angle.
  Vec2 direction();

 private:
  static constexpr std::uint64_t kIncrement = 0x9e3779b97f4a7c15U;
  std::uint64_t state_;
};

}  // namespace jostle
