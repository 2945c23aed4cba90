#pragma once

#include <jostle/core/vec2.hpp>

#include "world/body_store.hpp"

#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace jostle::detail {

/// Which bodies follow which, by handle.
class Followers {
 public:
  struct Tie {
    std::uint32_t leader = kNothing;
    Vec2 offset;
  };

  void tie(std::uint32_t follower, Tie to) {
    untie(follower);
    ties_[follower] = to;
    by_leader_.emplace(to.leader, follower);
  }

  void untie(std::uint32_t follower) {
    const auto found = ties_.find(follower);
    if (found == ties_.end()) return;
    by_leader_.erase({found->second.leader, follower});
    ties_.erase(found);
  }

  /// By follower.
  [[nodiscard]] const std::map<std::uint32_t, Tie>& ties() const { return ties_; }

  [[nodiscard]] std::vector<std::uint32_t> of(std::uint32_t leader) const {
    std::vector<std::uint32_t> followers;
    for (auto at = by_leader_.lower_bound({leader, 0}); at != by_leader_.end() && at->first == leader; ++at) {
      followers.push_back(at->second);
    }
    return followers;
  }

  /// Whether one of the two follows the other.
  [[nodiscard]] bool are_tied(const Traits& a, const Traits& b) const {
    return (a.is(flag::kFollower) && by_leader_.contains({b.handle, a.handle})) ||
           (b.is(flag::kFollower) && by_leader_.contains({a.handle, b.handle}));
  }

 private:
  std::map<std::uint32_t, Tie> ties_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> by_leader_;
};

}  // namespace jostle::detail
