#include "world/broad_phase/body_index.hpp"
#include "world/broad_phase/candidate_pairs.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

/// Probes with the paths that can hit the partition, widened by `margin`.
template <class SlotAt>
void probe(const Partition& partition, const DiscIndex& index, double margin, const SlotAt& slot_at,
           PathSearch& search) {
  search.probes.clear();
  for (const auto& [path, layers] : search.paths) {
    if ((layers & layers_of(partition.groups)) != 0)
      search.probes.emplace_back(path.start, path.displacement, path.radius + margin, path.label);
  }
  const auto receive = [&](std::span<Pair> batch) {
    std::size_t kept = 0;
    for (const Pair found : batch) {
      const Pair pair{found.a, slot_at(found.b)};
      batch[kept] = pair;
      kept += std::exchange(search.recent[pair.b % search.recent.size()], pair) == pair ? 0 : 1;
    }
    search.pairs.append(batch.first(kept));
  };
  PairBuffer out(receive);
  index.probe_paths(search.probes, out);
  out.flush();
}

/// Cuts a displacement down to the turns that a search follows round a wrapping world.
Vec2 first_turns(const Torus& torus, Vec2 way) {
  if (!torus.wraps()) return way;
  const double turns = torus.turns_in(way);
  return turns > kMostTurns ? way * (kMostTurns / turns) : way;
}

void sort_unique(Buffer<Pair>& pairs) {
  if (std::ranges::adjacent_find(pairs, std::greater_equal(), kPairKey) == pairs.end()) return;
  std::ranges::sort(pairs, {}, kPairKey);
  pairs.resize(static_cast<std::size_t>(std::unique(pairs.begin(), pairs.end()) - pairs.begin()));
}

}  // namespace

void BodyIndex::add_path(const BulletPath& bullet, PathSearch& search) const {
  const Vec2 start = bullet.path.start;
  const Vec2 displacement = first_turns(torus_, bullet.path.displacement);
  const double radius = bullet.path.radius;
  const Region whole = region_around(start, radius, displacement, bullet.layers);
  const double reach = radius + coordinate_noise(start) + coordinate_noise(displacement);
  const int parts = whole.part_count(search.typical_size);
  if (parts == 1 && !torus_.wraps())
    return search.paths.push_back({{start, displacement, reach, bullet.path.label}, bullet.layers});
  for (int part = 0; part < parts; ++part) {
    for_each_image(torus_, whole.part(part, parts), [&](const Region& image) {
      const Vec2 from = image.origin + image.box.center();
      search.paths.push_back(
          {{from, image.displacement, reach + coordinate_noise(from), bullet.path.label}, bullet.layers});
    });
  }
}

void BodyIndex::find_near_paths(PathSearch& search) const {
  search.pairs.clear();
  search.recent.fill({kNothing, kNothing});
  for (const Partition& partition : partitions()) {
    probe(
        partition, partition.index(), partition.margin,
        [&](std::uint32_t place) { return partition.slot_at(place); }, search);
    if (partition.escaped_discs.slots.empty()) continue;
    const std::span order = partition.escaped->order();
    probe(
        partition, *partition.escaped, 0,
        [&](std::uint32_t place) { return partition.escaped_discs.slots[order[place]]; }, search);
  }
  for (const BulletPath& bullet : search.paths) {
    if (handle_of_number_.empty()) break;
    overlay_.query(bullet.path.bounds(), [&](std::uint32_t number) {
      search.pairs.push_back({bullet.path.label, bodies_.slot(handle_of_number_[number])});
    });
  }
  sort_unique(search.pairs);
}

}  // namespace jostle::detail
