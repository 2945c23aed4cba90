// CGAL's streamed segment tree over the discs' boxes, then the exact test.

#include "harness/engine.hpp"

#include <CGAL/box_intersection_d.h>

namespace jostle::bench {
namespace {

/// The size below which CGAL scans instead of splitting. Its default of 10 is up to three times as slow.
constexpr std::ptrdiff_t kCutoff = 3000;

/// A box as CGAL wants it. It holds the disc itself, so the exact test reads no other memory.
struct DiscBox {
  using NT = double;
  using ID = std::uint32_t;

  Vec2 center;
  double radius = 0;
  ID number = 0;

  [[nodiscard]] static int dimension() { return 2; }
  [[nodiscard]] ID id() const { return number; }
  [[nodiscard]] double min_coord(int axis) const { return (axis == 0 ? center.x : center.y) - radius; }
  [[nodiscard]] double max_coord(int axis) const { return (axis == 0 ? center.x : center.y) + radius; }
};

std::vector<Pair> search(const workloads::Discs& discs, const Options& /*options*/) {
  std::vector<DiscBox> boxes;
  boxes.reserve(discs.centers.size());
  for (std::uint32_t i = 0; i < discs.centers.size(); ++i)
    boxes.push_back({discs.centers[i], discs.radii[i], i});

  std::vector<Pair> pairs;
  pairs.reserve(boxes.size());
  const auto keep_overlapping = [&](const DiscBox& a, const DiscBox& b) {
    const double reach = a.radius + b.radius;
    if (length_squared(b.center - a.center) < reach * reach) pairs.push_back({a.number, b.number});
  };
  CGAL::box_self_intersection_d(boxes.begin(), boxes.end(), keep_overlapping, kCutoff);
  return pairs;
}

}  // namespace

Engine engine() { return {.search = search}; }

}  // namespace jostle::bench
