#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/executor.hpp>
#include <jostle/core/function_ref.hpp>
#include <jostle/core/vec2.hpp>

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// These functions find all the overlapping pairs among arrays of circles or boxes, with no world. The pairs
// are not sorted, but their order is repeatable and does not depend on the threads.
//
// Each function throws `Error` for a value that is not finite or is past a limit, a negative radius, an
// inverted box, or arrays of unequal length.

namespace jostle {

/// The kind of spatial index. Both find the same collisions; the grid is faster.
enum class Index : std::uint8_t { kGrid, kQuadtree };

/// "grid" or "quadtree".
[[nodiscard]] constexpr std::string_view to_string(Index index) {
  return index == Index::kGrid ? "grid" : "quadtree";
}

/// Two indexes into the input. Within one set, `a < b`. Between two sets, `a` is in the first and `b` in the
/// second.
struct Pair {
  std::uint32_t a = 0;
  std::uint32_t b = 0;

  friend constexpr auto operator<=>(const Pair&, const Pair&) = default;
};

/// The settings of a search for pairs.
struct PairOptions {
  /// Find the pairs whose gap is at most this, instead of those that overlap. 0 includes touching.
  std::optional<double> within{};
  /// A box whose opposite edges are joined. Each pair is judged once, by the shortest way between the two.
  /// Shapes may lie outside the box.
  std::optional<Aabb> wrap{};
  Index index = Index::kGrid;            ///< Changes the speed and the order, never which pairs are found.
  int threads = 0;                       ///< 0 means one for each core.
  std::shared_ptr<Executor> executor{};  ///< Your own job system, used instead of `threads`.
  /// Takes the centres as longitudes and latitudes in degrees, and the radii and `within` as metres on the
  /// Earth. It cannot be used with boxes or with `wrap`.
  bool lon_lat = false;
  bool wrap_x = true;  ///< Whether `wrap` joins its left and right edges.
  bool wrap_y = true;  ///< Whether `wrap` joins its top and bottom edges.
};

/// A set of circles, as views of your arrays.
struct Circles {
  std::span<const Vec2> centers{};
  std::span<const double> radii{};
};

/// Finds the pairs of circles that overlap, which means dx² + dy² < (r₁ + r₂)² in doubles. Throws for more
/// than `limits::kMaxPairs` pairs.
[[nodiscard]] std::vector<Pair> find_pairs(std::span<const Vec2> centers, std::span<const double> radii,
                                           const PairOptions& options = {});
/// Finds the pairs of boxes that overlap.
[[nodiscard]] std::vector<Pair> find_pairs(std::span<const Aabb> boxes, const PairOptions& options = {});

/// The pairs with one member in each set.
[[nodiscard]] std::vector<Pair> find_pairs_between(Circles first, Circles second,
                                                   const PairOptions& options = {});
[[nodiscard]] std::vector<Pair> find_pairs_between(std::span<const Aabb> first, std::span<const Aabb> second,
                                                   const PairOptions& options = {});

/// Receives one batch of pairs. The span is valid only during the call.
using PairCallback = FunctionRef<void(std::span<const Pair>)>;

/// Hands the pairs of `find_pairs`, in the same order, to `callback` in batches, on the calling thread.
/// Memory does not grow with the number of pairs. An exception from `callback` ends the search.
void for_each_pair(std::span<const Vec2> centers, std::span<const double> radii, PairCallback callback,
                   const PairOptions& options = {});
void for_each_pair(std::span<const Aabb> boxes, PairCallback callback, const PairOptions& options = {});
void for_each_pair_between(Circles first, Circles second, PairCallback callback,
                           const PairOptions& options = {});
void for_each_pair_between(std::span<const Aabb> first, std::span<const Aabb> second, PairCallback callback,
                           const PairOptions& options = {});

/// How many pairs `find_pairs` or `find_pairs_between` would find, without storing them.
[[nodiscard]] std::uint64_t count_pairs(std::span<const Vec2> centers, std::span<const double> radii,
                                        const PairOptions& options = {});
[[nodiscard]] std::uint64_t count_pairs(std::span<const Aabb> boxes, const PairOptions& options = {});
[[nodiscard]] std::uint64_t count_pairs_between(Circles first, Circles second,
                                                const PairOptions& options = {});
[[nodiscard]] std::uint64_t count_pairs_between(std::span<const Aabb> first, std::span<const Aabb> second,
                                                const PairOptions& options = {});

}  // namespace jostle
