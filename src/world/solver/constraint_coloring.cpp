#include "world/solver/constraint_coloring.hpp"

#include <bit>

namespace jostle::detail {

void ConstraintColoring::reset(std::size_t body_count) {
  used_.assign(body_count, {});
  group_.clear();
  sizes_.clear();
  order_.clear();
  batches_.clear();
}

void ConstraintColoring::add(std::uint32_t constraint, std::uint32_t a, std::uint32_t b) {
  JOSTLE_ASSERT(a != kNothing || b != kNothing);
  constexpr std::uint32_t kBits = 32;
  const std::array bodies{a == kNothing ? b : a, b == kNothing ? a : b};
  Used& first = used_[bodies[0]];
  Used& second = used_[bodies[1]];
  auto color = static_cast<std::uint32_t>(std::countr_one(first.colors | second.colors));
  if (color < kBits) {
    first.colors |= 1U << color;
    second.colors |= 1U << color;
  } else {
    color += std::max(first.beyond, second.beyond);
    first.beyond = second.beyond = color - kBits + 1;
  }
  while (sizes_.size() <= color) sizes_.push_back(0);
  ++sizes_[color];
  group_.emplace_back(constraint, color, bodies);
}

void ConstraintColoring::finish_group() {
  // This is a counting sort, in which each colour's size becomes its next place.
  auto end = static_cast<std::uint32_t>(order_.size());
  for (std::uint32_t& size : sizes_) {
    const std::uint32_t begin = std::exchange(end, end + size);
    for (std::uint32_t first = begin; first < end; first += kRigidBatchSize)
      batches_.push_back({first, std::min<std::uint32_t>(kRigidBatchSize, end - first)});
    size = begin;
  }
  order_.resize(end);
  for (const Colored& one : group_) {
    order_[sizes_[one.color]++] = one.constraint;
    for (const std::uint32_t body : one.bodies) used_[body] = {};
  }
  group_.clear();
  sizes_.clear();
}

}  // namespace jostle::detail
