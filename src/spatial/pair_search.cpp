#include "spatial/pair_search.hpp"

#include "spatial/cell_table.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

constexpr std::size_t kProbesPerTask = 4096;

bool boxes_pair(const Aabb& a, const Aabb& b, Proximity proximity) {
  const Vec2 gap{std::max(a.min.x - b.max.x, b.min.x - a.max.x),
                 std::max(a.min.y - b.max.y, b.min.y - a.max.y)};
  if (!proximity.inclusive) return gap.x < 0 && gap.y < 0;
  return proximity.accepts({std::max(gap.x, 0.0), std::max(gap.y, 0.0)}, 0, 0);
}

}  // namespace

PairSearch::PairSearch(const PairOptions& options)
    : proximity_(proximity_of(options)),
      torus_(torus_of(options)),
      executor_(options.executor ? options.executor : make_executor(options.threads)) {}

PairSearch::~PairSearch() {
  const Recycling recycling;
  first_.reset();
  second_.reset();
}

std::size_t PairSearch::task_count() const {
  const bool probes = second_ || torus_.wraps();
  return inner_task_count() + (probes ? block_count(item_count(), kProbesPerTask) : 0);
}

void PairSearch::run(std::size_t task, PairCallback receive) const {
  if (task < inner_task_count()) {
    const auto finish_batch = [&](std::span<Pair> batch) { finish(batch, {}, receive); };
    PairBuffer out(finish_batch);
    first().index().find_pairs(task, out);
    out.flush();
    return;
  }
  const Range places = block_range(task - inner_task_count(), item_count(), kProbesPerTask);
  const auto probe_shifted = [&](Vec2 shift) { probe(places, shift, receive); };
  if (second_) {
    probe_shifted({});
    torus_.for_each_neighbor(probe_shifted);
  } else {
    torus_.for_each_forward_neighbor(probe_shifted);
  }
}

/// Searches the image of the target that lies `shift` away. Going by place keeps the search in the cache.
void PairSearch::probe(Range places, Vec2 shift, PairCallback receive) const {
  const auto finish_batch = [&](std::span<Pair> batch) { finish(batch, shift, receive); };
  PairBuffer out(finish_batch);
  const Circles discs = first().discs();
  const std::span order = first().index().order();
  // Shifting a centre rounds it, so look a little further and let `confirms` decide.
  const double margin =
      shift == Vec2{} ? 0 : 16 * rounding_margin(magnitude(torus_.domain().min) + magnitude(torus_.period()));
  for (std::uint32_t place = places.begin; place < places.end; ++place) {
    target().index().probe(discs.centers[order[place]] - shift, discs.radii[order[place]] + margin, place,
                           out);
  }
  out.flush();
}

/// Turns places into positions in the input, and drops the candidates that are no pairs.
void PairSearch::finish(std::span<Pair> batch, Vec2 shift, PairCallback receive) const {
  const std::uint32_t* order_a = first().index().order().data();
  const std::uint32_t* order_b = target().index().order().data();
  for (Pair& pair : batch) pair = {order_a[pair.a], order_b[pair.b]};
  if (torus_.wraps() || first().holds_boxes()) {
    const auto dropped =
        std::remove_if(batch.begin(), batch.end(), [&](Pair pair) { return !confirms(pair, shift); });
    batch = {batch.begin(), dropped};
  }
  if (!second_) {
    for (Pair& pair : batch) {
      const Pair found = pair;
      pair = {std::min(found.a, found.b), std::max(found.a, found.b)};
    }
  }
  if (!batch.empty()) receive(batch);
}

bool PairSearch::confirms(Pair pair, Vec2 shift) const {
  const Circles a = first().discs();
  const Circles b = target().discs();
  const Vec2 offset = b.centers[pair.b] - a.centers[pair.a];
  if (torus_.nearest_shift(offset) != shift) return false;  // Another image is nearer, and decides.
  if (first().holds_boxes()) {
    return boxes_pair(first().box(pair.a), translated(target().box(pair.b), shift), proximity_);
  }
  return proximity_.accepts(offset + shift, a.radii[pair.a], b.radii[pair.b]);
}

}  // namespace jostle::detail
