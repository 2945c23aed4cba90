#include <jostle/spatial/find_pairs.hpp>

#include "core/buffer.hpp"
#include "core/parallel.hpp"
#include "spatial/pair_limit.hpp"
#include "spatial/pair_search.hpp"
#include "spatial/sphere_search.hpp"

#include <atomic>
#include <bit>
#include <mutex>

namespace jostle {
namespace {

using detail::check_pair_count;
using detail::PairSearch;

/// Returns what `use` makes of the search that the options ask for.
template <class Use, class... Sets>
auto with_search(const Use& use, const PairOptions& options, Sets... circles) {
  if (options.lon_lat) return use(detail::SphereSearch(circles..., options));
  return use(PairSearch(circles..., options));
}

const PairOptions& for_boxes(const PairOptions& options) {
  if (options.lon_lat) throw Error("lon_lat is set, but boxes cannot be searched on a sphere");
  return options;
}

void stream(const auto& search, PairCallback callback) {
  for (std::size_t task = 0; task < search.task_count(); ++task) search.run(task, callback);
}

/// Grows on huge pages, since touching fresh small ones is a large part of the cost of a search.
void append(std::vector<Pair>& pairs, std::span<const Pair> more, const auto& search) {
  const std::size_t size = pairs.size() + more.size();
  check_pair_count(size);
  if (size > pairs.capacity()) {
    pairs.reserve(std::min(limits::kMaxPairs, std::max(2 * size, 2 * search.item_count())));
    detail::prefer_huge_pages(pairs.data(), pairs.capacity() * sizeof(Pair));
  }
  pairs.insert(pairs.end(), more.begin(), more.end());
}

std::vector<Pair> collect_in_order(const auto& search) {
  std::vector<Pair> pairs;
  stream(search, [&](std::span<const Pair> batch) { append(pairs, batch, search); });
  return pairs;
}

/// Whoever finishes a task appends all that are ready in order, while the others search on.
std::vector<Pair> collect_in_parallel(const auto& search) {
  std::vector<std::optional<detail::Buffer<Pair>>> parts(search.task_count());
  std::vector<Pair> pairs;
  std::size_t appended = 0;
  std::mutex mutex;
  std::atomic<std::size_t> total{0};
  std::atomic<std::size_t> next_task{0};
  detail::parallel_for(search.executor(), parts.size(), [&](std::size_t) {
    const std::size_t task = next_task++;
    detail::Buffer<Pair> part;
    search.run(task, [&](std::span<const Pair> batch) {
      check_pair_count(total += batch.size());
      part.reserve(std::bit_ceil(part.size() + batch.size()));
      part.append(batch);
    });
    const std::lock_guard lock(mutex);
    parts[task] = std::move(part);
    for (; appended < parts.size() && parts[appended]; ++appended) {
      append(pairs, *parts[appended], search);
      parts[appended].reset();
    }
  });
  return pairs;
}

std::vector<Pair> collect(const auto& search) {
  return detail::holding_pairs([&] {
    return search.executor().concurrency() > 1 ? collect_in_parallel(search) : collect_in_order(search);
  });
}

std::uint64_t count(const auto& search) {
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
  return with_search([](const auto& search) { return collect(search); }, options, Circles{centers, radii});
}

std::vector<Pair> find_pairs(std::span<const Aabb> boxes, const PairOptions& options) {
  return collect(PairSearch(boxes, for_boxes(options)));
}

std::vector<Pair> find_pairs_between(Circles first, Circles second, const PairOptions& options) {
  return with_search([](const auto& search) { return collect(search); }, options, first, second);
}

std::vector<Pair> find_pairs_between(std::span<const Aabb> first, std::span<const Aabb> second,
                                     const PairOptions& options) {
  return collect(PairSearch(first, second, for_boxes(options)));
}

void for_each_pair(std::span<const Vec2> centers, std::span<const double> radii, PairCallback callback,
                   const PairOptions& options) {
  with_search([&](const auto& search) { stream(search, callback); }, options, Circles{centers, radii});
}

void for_each_pair(std::span<const Aabb> boxes, PairCallback callback, const PairOptions& options) {
  stream(PairSearch(boxes, for_boxes(options)), callback);
}

void for_each_pair_between(Circles first, Circles second, PairCallback callback, const PairOptions& options) {
  with_search([&](const auto& search) { stream(search, callback); }, options, first, second);
}

void for_each_pair_between(std::span<const Aabb> first, std::span<const Aabb> second, PairCallback callback,
                           const PairOptions& options) {
  stream(PairSearch(first, second, for_boxes(options)), callback);
}

std::uint64_t count_pairs(std::span<const Vec2> centers, std::span<const double> radii,
                          const PairOptions& options) {
  return with_search([](const auto& search) { return count(search); }, options, Circles{centers, radii});
}

std::uint64_t count_pairs(std::span<const Aabb> boxes, const PairOptions& options) {
  return count(PairSearch(boxes, for_boxes(options)));
}

std::uint64_t count_pairs_between(Circles first, Circles second, const PairOptions& options) {
  return with_search([](const auto& search) { return count(search); }, options, first, second);
}

std::uint64_t count_pairs_between(std::span<const Aabb> first, std::span<const Aabb> second,
                                  const PairOptions& options) {
  return count(PairSearch(first, second, for_boxes(options)));
}

}  // namespace jostle
