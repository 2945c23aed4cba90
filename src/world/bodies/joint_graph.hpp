#pragma once

#include "core/buffer.hpp"
#include "world/bodies/body_traits.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace jostle::detail {

/// Which bodies each joint ties, by the joint's index and the bodies' handles. Each body heads a doubly
/// linked list of its joints. `kNothing` stands for the world, which has no list.
class JointGraph {
 public:
  struct Edge {
    std::array<std::uint32_t, 2> bodies{kNothing, kNothing};
    std::array<std::uint32_t, 2> next{kNothing, kNothing};
    std::array<std::uint32_t, 2> previous{kNothing, kNothing};
    bool collide = false;

    [[nodiscard]] std::size_t end_of(std::uint32_t body) const { return bodies[0] == body ? 0 : 1; }
    [[nodiscard]] std::uint32_t partner_of(std::uint32_t body) const { return bodies[1 - end_of(body)]; }
  };

  /// Makes room, so that `link` allocates nothing.
  void reserve(std::uint32_t joint, std::uint32_t handle_count) {
    while (edges_.size() <= joint) edges_.push_back({});
    while (awake_.size() * kBits <= joint) awake_.push_back(0);
    while (heads_.size() < handle_count) heads_.push_back(kNothing);
  }

  void link(std::uint32_t joint, std::array<std::uint32_t, 2> bodies, bool collide) {
    Edge& edge = edges_[joint] = {.bodies = bodies, .collide = collide};
    for (const std::uint32_t body : bodies) {
      if (body == kNothing) continue;
      const std::uint32_t next = edge.next[edge.end_of(body)] = std::exchange(heads_[body], joint);
      if (next != kNothing) edges_[next].previous[edges_[next].end_of(body)] = joint;
    }
  }

  void unlink(std::uint32_t joint) {
    const Edge edge = std::exchange(edges_[joint], {});
    set_awake(joint, false);
    for (const std::uint32_t body : edge.bodies) {
      if (body == kNothing) continue;
      const std::uint32_t next = edge.next[edge.end_of(body)];
      const std::uint32_t previous = edge.previous[edge.end_of(body)];
      (previous == kNothing ? heads_[body] : edges_[previous].next[edges_[previous].end_of(body)]) = next;
      if (next != kNothing) edges_[next].previous[edges_[next].end_of(body)] = previous;
    }
  }

  [[nodiscard]] const Edge& operator[](std::uint32_t joint) const { return edges_[joint]; }
  /// One of a body's joints, or `kNothing`.
  [[nodiscard]] std::uint32_t first_of(std::uint32_t body) const {
    return body < heads_.size() ? heads_[body] : kNothing;
  }

  /// Calls `visit(joint)` for each joint of a body. The order differs after a restore, so no result may
  /// depend on it.
  template <class Visit>
  void for_each_of(std::uint32_t body, const Visit& visit) const {
    for (std::uint32_t at = first_of(body); at != kNothing; at = edges_[at].next[edges_[at].end_of(body)])
      visit(at);
  }

  /// A joint is *awake* while neither of its bodies sleeps.
  void set_awake(std::uint32_t joint, bool is_awake) {
    const std::uint64_t bit = std::uint64_t{1} << (joint % kBits);
    awake_[joint / kBits] = is_awake ? awake_[joint / kBits] | bit : awake_[joint / kBits] & ~bit;
  }
  /// Calls `visit(joint)` for each of those, in order. It may unlink the joint that it is given.
  template <class Visit>
  void for_each_awake(const Visit& visit) const {
    for (std::uint32_t word = 0; word < awake_.size(); ++word) {
      for (std::uint64_t rest = awake_[word]; rest != 0; rest &= rest - 1)
        visit(word * kBits + static_cast<std::uint32_t>(std::countr_zero(rest)));
    }
  }

  /// Whether a joint keeps the two from colliding. It walks the joints of the first.
  [[nodiscard]] bool stops_collision(std::uint32_t body, std::uint32_t other) const {
    bool stops = false;
    for_each_of(body, [&](std::uint32_t joint) {
      stops |= edges_[joint].partner_of(body) == other && !edges_[joint].collide;
    });
    return stops;
  }

 private:
  static constexpr std::uint32_t kBits = 64;

  Buffer<Edge> edges_;
  Buffer<std::uint64_t> awake_;  // A bit for each joint.
  Buffer<std::uint32_t> heads_;  // By handle. It is empty in a world that has never had a joint.
};

}  // namespace jostle::detail
