#pragma once

#include <jostle/core/vec2.hpp>

#include "world/bodies/body_traits.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace jostle::detail {

/// Which bodies follow which, by handle. Only `tie` allocates, and it changes nothing if that fails.
class Followers {
 public:
  struct Tie {
    std::uint32_t leader = kNothing;
    Vec2 offset;
  };

  void tie(std::uint32_t follower, Tie to) {
    std::map<std::uint32_t, Tie> new_tie{{follower, to}};
    std::set<Link> new_link{{to.leader, follower}};
    if (leaders_.size() <= follower) leaders_.resize(follower + 1, kNothing);
    untie(follower);
    leaders_[follower] = to.leader;
    ties_.merge(new_tie);
    by_leader_.merge(new_link);
  }

  void set_offset(std::uint32_t follower, Vec2 offset) { ties_.at(follower).offset = offset; }

  void untie(std::uint32_t follower) {
    const auto found = ties_.find(follower);
    if (found == ties_.end()) return;
    by_leader_.erase({found->second.leader, follower});
    leaders_[follower] = kNothing;
    ties_.erase(found);
  }

  /// By follower.
  [[nodiscard]] const std::map<std::uint32_t, Tie>& ties() const { return ties_; }

  /// The follower of `leader` with the lowest handle, if it has any.
  [[nodiscard]] std::optional<std::uint32_t> first_of(std::uint32_t leader) const {
    const auto link = by_leader_.lower_bound({leader, 0});
    return link != by_leader_.end() && link->first == leader ? std::optional(link->second) : std::nullopt;
  }

  /// Calls `visit` with the handle of each follower of `leader`.
  template <class Visit>
  void for_each_of(std::uint32_t leader, const Visit& visit) const {
    for (auto at = by_leader_.lower_bound({leader, 0}); at != by_leader_.end() && at->first == leader; ++at)
      visit(at->second);
  }

  /// Whether one of the two follows the other.
  [[nodiscard]] bool are_tied(const BodyTraits& a, const BodyTraits& b) const {
    return (a.is(flag::kFollower) && leaders_[a.handle] == b.handle) ||
           (b.is(flag::kFollower) && leaders_[b.handle] == a.handle);
  }

 private:
  using Link = std::pair<std::uint32_t, std::uint32_t>;  // A leader and its follower.

  std::map<std::uint32_t, Tie> ties_;
  std::set<Link> by_leader_;
  std::vector<std::uint32_t> leaders_;  // By follower. Every pair with a follower reads it.
};

}  // namespace jostle::detail
