#pragma once

#include <jostle/world/body.hpp>

#include <set>
#include <utility>
#include <vector>

namespace jostle::detail {

/// What a scene has put off until a later step. It decides which ids are given out and which hooks are
/// called, so the world keeps it for the scene, and a snapshot carries it.
struct SceneBacklog {
  std::vector<BodyId> removed;    ///< The entities that were removed since the last step began, in order.
  std::vector<BodyId> departing;  ///< Those whose end events the running step delivers.
  /// Contacts whose begin was withheld, because an earlier hook had taken one of the two out of play.
  std::multiset<std::pair<BodyId, BodyId>> withheld;

  [[nodiscard]] bool empty() const { return removed.empty() && departing.empty() && withheld.empty(); }
};

}  // namespace jostle::detail
