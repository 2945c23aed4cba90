#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "spatial/pair_search.hpp"
#include "spatial/sphere_point.hpp"

#include <deque>
#include <optional>
#include <vector>

namespace jostle::detail {

/// A search for pairs of places, with the members of `PairSearch`.
///
/// Each place belongs to the nearest face of a cube around the Earth. A face takes its own places and those
/// within reach of them, and drops the coordinate along its normal. That shortens no distance by much and
/// lengthens none, so a search in the face's plane finds every pair and few others. The chord then decides.
/// A pair is reported by the face of its first member alone.
class SphereSearch {
 public:
  SphereSearch(Circles circles, const PairOptions& options);
  SphereSearch(Circles first, Circles second, const PairOptions& options);

  [[nodiscard]] Executor& executor() const { return *plane_options_.executor; }
  [[nodiscard]] std::size_t item_count() const { return first_.points.size(); }
  [[nodiscard]] std::size_t task_count() const { return tasks_.size(); }
  void run(std::size_t task, PairCallback receive) const;

 private:
  struct Places {
    explicit Places(Circles circles);

    std::vector<SpherePoint> points;
    std::span<const double> radii;
    double largest_radius = 0;
  };

  /// Some places as they lie in the plane of a face.
  struct Projection {
    std::vector<std::uint32_t> rows;
    std::vector<Vec2> centers;
    std::vector<double> radii;
  };

  struct Face {
    std::size_t number = 0;
    Projection first;
    Projection second;
    std::optional<PairSearch> search;
  };

  struct Task {
    const Face* face = nullptr;
    std::size_t number = 0;
  };

  [[nodiscard]] static Projection project(const Places& places, std::size_t face, double reach);
  [[nodiscard]] const Places& target() const { return second_ ? *second_ : first_; }
  void build();

  std::optional<double> within_;
  PairOptions plane_options_;
  Places first_;
  std::optional<Places> second_;
  std::deque<Face> faces_;  // A search points into its face, which therefore must not move.
  std::vector<Task> tasks_;
};

}  // namespace jostle::detail
