// A k-d tree of the centres. Each disc looks twice its radius away for partners no larger than itself, so a
// huge disc costs only its own search. The searches go in the tree's order, which keeps it in the cache.

#include "harness/engine.hpp"

#include <nanoflann.hpp>

#include <array>

namespace jostle::bench {
namespace {

using workloads::Discs;

struct Cloud {
  std::span<const Vec2> points;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
  [[nodiscard]] double kdtree_get_pt(std::size_t i, std::size_t axis) const {
    return axis == 0 ? points[i].x : points[i].y;
  }
  template <class Bounds>
  bool kdtree_get_bbox(Bounds& /*bounds*/) const {
    return false;
  }
};

/// Takes the neighbours as they are found, without storing or sorting them.
struct Collector {
  using DistanceType = double;

  const Discs& discs;
  std::uint32_t self;
  double radius;
  std::vector<Pair>& pairs;

  // NOLINTBEGIN(readability-identifier-naming): nanoflann's names
  [[nodiscard]] double worstDist() const { return 4 * radius * radius; }
  bool addPoint(double distance_squared, std::uint32_t other) {
    const double other_radius = discs.radii[other];
    const bool is_ours = other_radius < radius || (other_radius == radius && other > self);
    if (is_ours && distance_squared < (radius + other_radius) * (radius + other_radius))
      pairs.push_back({self, other});
    return true;
  }
  // NOLINTEND(readability-identifier-naming)
  [[nodiscard]] static bool full() { return true; }
  static void sort() {}
};

using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Cloud>, Cloud, 2>;

std::span<const std::uint32_t> order_of(const Tree& tree) {
#if NANOFLANN_VERSION >= 0x150
  return tree.vAcc_;
#else
  return tree.vAcc;
#endif
}

std::vector<Pair> search(const Discs& discs, const Options& /*options*/) {
  const Cloud cloud{discs.centers};
  const Tree tree(2, cloud, nanoflann::KDTreeSingleIndexAdaptorParams(16));
  std::vector<Pair> pairs;
  pairs.reserve(discs.centers.size());
  for (const std::uint32_t i : order_of(tree)) {
    Collector collector{discs, i, discs.radii[i], pairs};
    const std::array center{discs.centers[i].x, discs.centers[i].y};
    tree.findNeighbors(collector, center.data(), {});
  }
  return pairs;
}

}  // namespace

Engine engine() { return {.search = search}; }

}  // namespace jostle::bench
