#include "pairs/shapes.hpp"

#include <algorithm>

namespace jostle::cli {

Aabb Shapes::bounds(std::size_t shape) const {
  return are_boxes() ? boxes[shape] : expanded({centers[shape], centers[shape]}, radii[shape]);
}

Distance Shapes::distance(Pair pair) const {
  if (!are_boxes()) {
    return jostle::distance(Circle{radii[pair.a]}, {centers[pair.a]}, Circle{radii[pair.b]},
                            {centers[pair.b]});
  }
  const Aabb& a = boxes[pair.a];
  const Aabb& b = boxes[pair.b];
  return jostle::distance(Box{a.size().x, a.size().y}, {a.center()}, Box{b.size().x, b.size().y},
                          {b.center()});
}

std::uint64_t Shapes::count_pairs(const PairOptions& options) const {
  return are_boxes() ? jostle::count_pairs(boxes, options) : jostle::count_pairs(centers, radii, options);
}

std::vector<Pair> Shapes::sorted_pairs(const PairOptions& options) const {
  std::vector<Pair> pairs = are_boxes() ? find_pairs(boxes, options) : find_pairs(centers, radii, options);
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

std::vector<bool> Shapes::paired(const PairOptions& options) const {
  std::vector<bool> found(rows.size());
  const auto mark = [&](std::span<const Pair> pairs) {
    for (const Pair pair : pairs) found[pair.a] = found[pair.b] = true;
  };
  if (are_boxes()) {
    for_each_pair(boxes, mark, options);
  } else {
    for_each_pair(centers, radii, mark, options);
  }
  return found;
}

}  // namespace jostle::cli
