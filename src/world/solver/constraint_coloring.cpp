#include "world/solver/constraint_coloring.hpp"

namespace jostle::detail {

void ConstraintColoring::reset(std::size_t body_count) {
  used_.assign(body_count, {});
  group_.clear();
  sizes_.clear();
  colors_.clear();
  order_.clear();
  counts_.clear();
}

void ConstraintColoring::finish_group() {
  // This is a counting sort, in which each colour's size becomes its next place.
  for (std::uint32_t& size : sizes_) {
    const auto first_batch = static_cast<std::uint32_t>(counts_.size());
    for (std::uint32_t first = 0; first < size; first += kRigidBatchSize)
      counts_.push_back(std::min<std::uint32_t>(kRigidBatchSize, size - first));
    colors_.push_back({first_batch, static_cast<std::uint32_t>(counts_.size())});
    size = first_batch * std::uint32_t{kRigidBatchSize};
  }
  order_.resize(counts_.size() * kRigidBatchSize);
  for (const Colored& one : group_) order_[sizes_[one.color]++] = one.constraint;
  for (std::uint32_t end : sizes_) {
    for (; end % kRigidBatchSize != 0; ++end) order_[end] = order_[end - 1];
  }
  if (!group_.empty()) used_.assign(used_.size(), {});
  group_.clear();
  sizes_.clear();
}

}  // namespace jostle::detail
