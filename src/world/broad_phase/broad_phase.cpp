#include "world/broad_phase/broad_phase.hpp"

namespace jostle::detail {

const CandidatePairs& BroadPhase::update(const RuleTable& rules, const StepContext& context,
                                         BodyStore& bodies, BodyIndex& index, Sweeps& sweeps) {
  bounds_.compute(bodies, context);
  partitioner_.build(bounds_, bodies.moving, rules, context, index);
  const CandidatePairs* pairs = nullptr;
  try {
    pairs = &pair_finder_.find(index, rules, context);
  } catch (const PairLimitError&) {
    index.overlay_all();  // The partitions name slots that the bodies will now not get.
    throw;
  }
  // The bodies are sorted last, so that the limit on pairs leaves them and the contact cache untouched.
  index.clear_overlay();
  sorter_.sort(partitioner_, index, bounds_.census(), context, bodies, sweeps);
  return *pairs;
}

}  // namespace jostle::detail
