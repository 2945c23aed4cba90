// Boost.Geometry's packed R-tree of the discs' boxes. The queries go in the tree's order, which keeps it in
// the cache.

#include "harness/engine.hpp"

// Boost 1.74 includes headers that it has itself deprecated.
#define BOOST_ALLOW_DEPRECATED_HEADERS

#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

#include <utility>

namespace jostle::bench {
namespace {

namespace geometry = boost::geometry;

using Point = geometry::model::point<double, 2, geometry::cs::cartesian>;
using Item = std::pair<geometry::model::box<Point>, std::uint32_t>;
using Tree = geometry::index::rtree<Item, geometry::index::linear<16>>;

Tree packed_tree(const workloads::Discs& discs) {
  std::vector<Item> items;
  items.reserve(discs.centers.size());
  for (std::uint32_t i = 0; i < discs.centers.size(); ++i) {
    const Aabb box = expanded({discs.centers[i], discs.centers[i]}, discs.radii[i]);
    items.emplace_back(Item::first_type({box.min.x, box.min.y}, {box.max.x, box.max.y}), i);
  }
  return Tree(items);
}

std::vector<Pair> search(const workloads::Discs& discs, const Options& /*options*/) {
  const Tree tree = packed_tree(discs);
  std::vector<Pair> pairs;
  pairs.reserve(discs.centers.size());
  for (const Item& item : tree) {
    const auto keep_overlapping = [&](const Item& other) {
      if (item.second < other.second && discs.overlap(item.second, other.second))
        pairs.push_back({item.second, other.second});
    };
    tree.query(geometry::index::intersects(item.first),
               boost::make_function_output_iterator(keep_overlapping));
  }
  return pairs;
}

}  // namespace

Engine engine() { return {.search = search}; }

}  // namespace jostle::bench
