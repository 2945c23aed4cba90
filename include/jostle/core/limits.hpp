#pragma once

#include <cstddef>

/// Input past one of these limits throws `Error`.
namespace jostle::limits {

/// The magnitude of a coordinate, size, velocity component, acceleration or angle.
inline constexpr double kMaxCoordinate = 1e15;
/// A body's mass.
inline constexpr double kMinMass = 1e-15;
inline constexpr double kMaxMass = 1e15;
/// The duration of a step.
inline constexpr double kMinStep = 1e-9;
inline constexpr double kMaxStep = 1e9;
/// Bodies in a world, items in an index, and shapes given to `find_pairs`.
inline constexpr std::size_t kMaxItems = std::size_t{1} << 28;
/// Corners of a `ConvexPolygon`.
inline constexpr std::size_t kMaxPolygonPoints = 64;
/// Cells in a tile grid.
inline constexpr std::size_t kMaxTiles = std::size_t{1} << 28;
/// Pairs that `find_pairs` returns. `for_each_pair` and `count_pairs` have no limit.
inline constexpr std::size_t kMaxPairs = std::size_t{1} << 28;
/// Pairs of neighbours in one step: the first figure, plus the second for each body.
inline constexpr std::size_t kMaxStepPairs = std::size_t{1} << 22;
inline constexpr std::size_t kMaxStepPairsPerBody = 32;
/// Threads asked for.
inline constexpr int kMaxThreads = 1024;

}  // namespace jostle::limits
