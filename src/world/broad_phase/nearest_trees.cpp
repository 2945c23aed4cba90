#include "world/broad_phase/nearest_trees.hpp"

namespace jostle::detail {
namespace {

/// To build a tree takes about as long as a query takes to look at each body this many times.
constexpr double kWorkPerBody = 4;

NearestTree tree_of(const BodyStore& bodies, LayerBits layers) {
  // It makes up for rounding a radius to a float.
  constexpr double kWidened = 1.0001;
  std::vector<NearestTree::Item> items;
  for (const BodyArray* array : {&bodies.moving, &bodies.asleep, &bodies.fixed}) {
    for (std::uint32_t slot = 0; slot < array->size(); ++slot) {
      const BodyTraits& body = array->traits[slot];
      if ((bit_of(body.layer) & layers) != 0 && !body.is(flag::kRemoved | flag::kInert | flag::kTerrain))
        items.push_back(
            {array->motions[slot].position, body.handle, static_cast<float>(kWidened * body.radius)});
    }
  }
  return {std::move(items), nullptr};
}

}  // namespace

std::shared_ptr<const NearestTree> NearestTrees::find(LayerBits layers,
                                                      std::uint64_t statics_revision) const {
  const std::lock_guard lock(mutex_);
  if (std::exchange(statics_revision_, statics_revision) != statics_revision) changed_layers_ = kEveryLayer;
  std::shared_ptr<const NearestTree> found;
  for (Entry& entry : entries_) {
    if ((entry.layers & changed_layers_) != 0) entry = {};
    if (entry.layers == layers) found = entry.tree;
  }
  changed_layers_ = 0;
  return found;
}

void NearestTrees::note_work(const BodyStore& bodies, LayerBits layers, double work) const {
  const std::lock_guard lock(mutex_);
  Entry& entry = *std::ranges::min_element(
      entries_, {}, [&](const Entry& one) { return one.layers == layers ? -1 : one.work; });
  if (entry.layers != layers) entry = {layers};
  entry.work += work;
  if (!entry.tree && entry.work > kWorkPerBody * static_cast<double>(bodies.body_count()))
    entry.tree = std::make_shared<const NearestTree>(tree_of(bodies, layers));
}

}  // namespace jostle::detail
