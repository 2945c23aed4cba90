#include "world/narrow_phase/packed_collider.hpp"

namespace jostle::detail {

Meeting meeting_of(const SweptBodies& bodies, const RigidBody& own, const RigidBody& other) {
  const double width = std::min(own.width, other.width);
  const double slop = tolerance(width, own.origin);
  // Of two bodies that move together, the one in front may be stopped in this step.
  const double margin = kSpeculativeShare * width + slop + std::min({own.distance, other.distance, width});
  return {bodies.parts(own.slot), own.skin + other.skin, own.swing, other.swing, width, slop, margin};
}

void PackedCollider::collide_convex(const Job& job, RigidBodies::Kind kind,
                                    std::span<const RigidPair> pairs) {
  using enum PackedPairBlock::Outcome;
  constexpr std::size_t kSize = PackedPairBlock::kSize;
  const std::span packed = job.rigid.packed();
  for (; !pairs.empty(); pairs = pairs.subspan(block_.count)) {
    block_.count = 0;
    for (std::size_t i = 0; i < std::min(kSize, pairs.size()); ++i) {
      prefetch(&packed[pairs[std::min(i + kSize, pairs.size() - 1)].a]);
      prefetch(&job.rigid.corners()[packed[pairs[i].a].first_corner]);
      block_.add(packed[pairs[i].a], packed[pairs[i].b]);
    }
    if (kind == RigidBodies::Kind::kCircle) {
      collide_packed_circles(block_);
    } else {
      collide_packed_hulls(job.rigid.corners().data(), block_);
    }
    // A branch on each outcome would often be mispredicted.
    std::array<std::uint8_t, kSize> kept;
    std::size_t count = 0;
    for (std::size_t i = 0; i < block_.count; ++i) {
      kept[count] = static_cast<std::uint8_t>(i);
      count += block_.outcomes[i] != kApart ? 1U : 0U;
    }
    for (const std::size_t i : std::span(kept).first(count)) {
      if (block_.outcomes[i] == kManifold) {
        job.contacts.add(job.bodies, job.rigid, pairs[i], block_.manifolds[i]);
      } else {
        job.undecided.push_back(pairs[i]);
      }
    }
  }
}

void PackedCollider::collide_compounds(const Job& job, std::span<const RigidPair> pairs) {
  while (!pairs.empty()) {
    block_.count = 0;
    std::size_t taken = 0;
    for (; taken < pairs.size(); ++taken) {
      const std::span of_a = job.rigid.packed_parts(pairs[taken].a);
      const std::span of_b = job.rigid.packed_parts(pairs[taken].b);
      if (block_.count + of_a.size() * of_b.size() > PackedPairBlock::kSize) break;
      for (const PackedBody& b : of_b) {
        for (const PackedBody& a : of_a) block_.add(a, b);
      }
    }
    JOSTLE_ASSERT(taken > 0);
    collide_packed_hulls(job.rigid.corners().data(), block_);
    std::size_t first = 0;
    for (const RigidPair& pair : pairs.first(taken)) first = take_parts(job, pair, first);
    pairs = pairs.subspan(taken);
  }
}

std::size_t PackedCollider::take_parts(const Job& job, const RigidPair& pair, std::size_t first) {
  using enum PackedPairBlock::Outcome;
  const auto parts_of_a = static_cast<std::uint32_t>(job.rigid.packed_parts(pair.a).size());
  const std::span outcomes =
      std::span(block_.outcomes).subspan(first, parts_of_a * job.rigid.packed_parts(pair.b).size());
  std::size_t manifolds = 0;
  bool is_undecided = false;
  for (const PackedPairBlock::Outcome outcome : outcomes) {
    manifolds += outcome == kManifold ? 1U : 0U;
    is_undecided |= outcome == kUndecided;
  }
  if (is_undecided) {
    job.undecided.push_back(pair);
  } else if (manifolds > 1 && pair.is_solid &&
             !lies_still_and_flat(job, pair, {first, first + outcomes.size()})) {
    add_smoothed(job, pair, first);
  } else if (manifolds > 0) {
    for (std::uint32_t i = 0; i < outcomes.size(); ++i) {
      if (outcomes[i] == kManifold)
        job.contacts.add(job.bodies, job.rigid, pair, block_.manifolds[first + i],
                         {i % parts_of_a, i / parts_of_a});
    }
  }
  return first + outcomes.size();
}

bool PackedCollider::lies_still_and_flat(const Job& job, const RigidPair& pair,
                                         std::array<std::size_t, 2> range) const {
  // Normals within 21° of one are within 45° of each other's faces.
  constexpr float kLeastCosine = 0.935F;
  const PackedBody& a = job.rigid.packed()[pair.a];
  const PackedBody& b = job.rigid.packed()[pair.b];
  const double slop = kToleranceShare * std::min(a.width, b.width);
  if (length_squared(a.travel.widened() - b.travel.widened()) >= slop * slop) return false;
  const FloatVec2* one = nullptr;
  for (std::size_t i = range[0]; i < range[1]; ++i) {
    if (block_.outcomes[i] != PackedPairBlock::Outcome::kManifold) continue;
    const FloatVec2& normal = block_.manifolds[i].normal;
    if (one == nullptr) one = &normal;
    if (one->x * normal.x + one->y * normal.y < kLeastCosine) return false;
  }
  return true;
}

void PackedCollider::add_smoothed(const Job& job, const RigidPair& pair, std::size_t first) {
  const RigidBody& own = job.rigid[pair.b];
  const RigidBody& other = job.rigid[pair.a];
  const Meeting meeting = meeting_of(job.bodies, own, other);
  obstacles_.resize_for_overwrite(job.rigid.packed_parts(pair.a).size());
  for (std::uint32_t part = 0; part < obstacles_.size(); ++part)
    obstacles_[part] =
        body_obstacle(job.bodies.store(), job.bodies[other.slot], other.origin - own.origin, part);
  found_.clear();
  std::size_t i = first;
  for (std::uint32_t part = 0; part < meeting.parts.size(); ++part) {
    for (const Obstacle& obstacle : obstacles_) {
      if (block_.outcomes[i] == PackedPairBlock::Outcome::kManifold)
        found_.emplace_back(&obstacle, part, points_of(block_.manifolds[i], own.swing.center));
      ++i;
    }
  }
  for (const PartContact& one : smooth_seams(meeting, found_)) {
    if (one.is_smoothed) {
      job.contacts.add(job.bodies, job.rigid, pair, meeting, one);
    } else {
      const RigidManifold& manifold =
          block_.manifolds[first + one.part * obstacles_.size() + one.obstacle->part];
      job.contacts.add(job.bodies, job.rigid, pair, manifold, {one.obstacle->part, one.part});
    }
  }
}

}  // namespace jostle::detail
