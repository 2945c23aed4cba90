#include "pairs/shapes.hpp"

#include <jostle/spatial/sphere.hpp>

#include <algorithm>
#include <exception>

namespace jostle::cli {
namespace {

class TooManyPairs : public std::exception {};

// Searches `count` shapes from `first` against all from `first` on. Positions count from `first`.
void search(const Shapes& shapes, std::size_t first, std::size_t count, const PairOptions& options,
            PairCallback take) {
  const bool takes_all = first + count == shapes.rows.size();
  if (shapes.are_boxes()) {
    const std::span<const Aabb> rest = std::span(shapes.boxes).subspan(first);
    if (takes_all) return for_each_pair(rest, take, options);
    return for_each_pair_between(rest.first(count), rest, take, options);
  }
  const Circles rest{std::span(shapes.centers).subspan(first), std::span(shapes.radii).subspan(first)};
  if (takes_all) return for_each_pair(rest.centers, rest.radii, take, options);
  for_each_pair_between({rest.centers.first(count), rest.radii.first(count)}, rest, take, options);
}

// The pairs whose earlier shape is one of `count` from `first`. False if there are more than `most`.
bool collect(const Shapes& shapes, std::size_t first, std::size_t count, const PairOptions& options,
             std::size_t most, std::vector<Pair>& pairs) {
  const auto offset = static_cast<std::uint32_t>(first);
  pairs.clear();
  try {
    search(shapes, first, count, options, [&](std::span<const Pair> batch) {
      for (const Pair pair : batch) {
        if (pair.a >= pair.b) continue;
        if (pairs.size() == most) throw TooManyPairs();
        pairs.push_back({pair.a + offset, pair.b + offset});
      }
    });
  } catch (const TooManyPairs&) {
    return false;
  }
  return true;
}

}  // namespace

Aabb Shapes::bounds(std::size_t shape) const {
  return are_boxes() ? boxes[shape] : expanded({centers[shape], centers[shape]}, radii[shape]);
}

Distance Shapes::distance(Pair pair, bool lon_lat) const {
  if (lon_lat) {
    return {sphere_distance(centers[pair.a], centers[pair.b]) - (radii[pair.a] + radii[pair.b]),
            sphere_direction(centers[pair.a], centers[pair.b])};
  }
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

// Usually one search finds them all. A heap is taken a few shapes at a time, as many as prove to fit.
void Shapes::for_sorted_pairs(const PairOptions& options, PairCallback take) const {
  constexpr std::size_t kUsualBatch = std::size_t{1} << 22;
  constexpr std::size_t kShrinkage = 8;
  const std::size_t most = std::max(kUsualBatch, 4 * rows.size());  // One shape's pairs always fit.
  std::vector<Pair> pairs;
  for (std::size_t first = 0, count = rows.size(); first < rows.size();) {
    count = std::min(count, rows.size() - first);
    if (!collect(*this, first, count, options, most, pairs)) {
      count = std::max<std::size_t>(1, count / kShrinkage);
      continue;
    }
    std::sort(pairs.begin(), pairs.end());
    if (!pairs.empty()) take(pairs);
    first += count;
    if (pairs.size() < most / 4) count *= 2;
  }
}

std::vector<bool> Shapes::paired(const PairOptions& options) const {
  std::vector<bool> found(rows.size());
  const auto mark = [&](std::span<const Pair> pairs) {
    for (const Pair pair : pairs) found[pair.a] = found[pair.b] = true;
  };
  search(*this, 0, rows.size(), options, mark);
  return found;
}

}  // namespace jostle::cli
