#include <jostle/spatial/find_pairs.hpp>

#include "core/buffer.hpp"
#include "core/check.hpp"
#include "core/parallel.hpp"
#include "spatial/pair_search.hpp"

#include <atomic>

namespace jostle {
namespace {

using detail::PairSearch;

void check_pair_count(std::size_t count) {
  if (count <= limits::kMaxPairs) return;
  throw Error("there are more than " + std::to_string(limits::kMaxPairs) +
              " pairs, too many to hold; count them or take them in batches instead");
}

void stream(const PairSearch& search, PairCallback callback) {
  for (std::size_t task = 0; task < search.task_count(); ++task) search.run(task, callback);
}

/// Reserves room for `count` more pairs. Touching fresh pages is a large part of the cost of a search.
void reserve_fast(std::vector<Pair>& pairs, std::size_t count) {
  pairs.reserve(count);
  detail::prefer_huge_pages(pairs.data(), count * sizeof(Pair));
}

std::vector<Pair> collect_in_order(const PairSearch& search) {
  std::vector<Pair> pairs;
  stream(search, [&](std::span<const Pair> batch) {
    const std::size_t size = pairs.size() + batch.size();
    check_pair_count(size);
    if (size > pairs.capacity())
      reserve_fast(pairs, std::min(limits::kMaxPairs, std::max(2 * size, 2 * search.item_count())));
    pairs.insert(pairs.end(), batch.begin(), batch.end());
  });
  return pairs;
}

std::vector<Pair> collect_in_parallel(const PairSearch& search) {
  std::vector<std::vector<Pair>> parts(search.task_count());
  std::atomic<std::size_t> total{0};
  detail::parallel_for(search.executor(), parts.size(), [&](std::size_t task) {
    search.run(task, [&](std::span<const Pair> batch) {
      check_pair_count(total += batch.size());
      parts[task].insert(parts[task].end(), batch.begin(), batch.end());
    });
  });
  std::vector<Pair> pairs;
  reserve_fast(pairs, total);
  for (std::vector<Pair>& part : parts) {
    pairs.insert(pairs.end(), part.begin(), part.end());
    part = std::vector<Pair>();
  }
  return pairs;
}

std::vector<Pair> collect(const PairSearch& search) {
  return search.executor().concurrency() > 1 ? collect_in_parallel(search) : collect_in_order(search);
}

std::uint64_t count(const PairSearch& search) {
  std::atomic<std::uint64_t> total{0};
  detail::parallel_for(search.executor(), search.task_count(), [&](std::size_t task) {
    std::uint64_t found = 0;
    search.run(task, [&](std::span<const Pair> batch) { found += batch.size(); });
    total += found;
  });
  return total;
}

}  // namespace

std::vector<Pair> find_pairs(std::span<const Vec2> centers, std::span<const double> radii,
                             const PairOptions& options) {
  return collect(PairSearch(Circles{centers, radii}, options));
}

std::vector<Pair> find_pairs(Boxes boxes, const PairOptions& options) {
  return collect(PairSearch(boxes, options));
}

std::vector<Pair> find_pairs_between(Circles first, Circles second, const PairOptions& options) {
  return collect(PairSearch(first, second, options));
}

std::vector<Pair> find_pairs_between(Boxes first, Boxes second, const PairOptions& options) {
  return collect(PairSearch(first, second, options));
}

void for_each_pair(std::span<const Vec2> centers, std::span<const double> radii, PairCallback callback,
                   const PairOptions& options) {
  stream(PairSearch(Circles{centers, radii}, options), callback);
}

void for_each_pair(Boxes boxes, PairCallback callback, const PairOptions& options) {
  stream(PairSearch(boxes, options), callback);
}

void for_each_pair_between(Circles first, Circles second, PairCallback callback, const PairOptions& options) {
  stream(PairSearch(first, second, options), callback);
}

void for_each_pair_between(Boxes first, Boxes second, PairCallback callback, const PairOptions& options) {
  stream(PairSearch(first, second, options), callback);
}

std::uint64_t count_pairs(std::span<const Vec2> centers, std::span<const double> radii,
                          const PairOptions& options) {
  return count(PairSearch(Circles{centers, radii}, options));
}

std::uint64_t count_pairs(Boxes boxes, const PairOptions& options) {
  return count(PairSearch(boxes, options));
}

}  // namespace jostle
