#pragma once

#include "world/character/senses.hpp"

#include <vector>

namespace jostle::detail {

/// Where a move has gone so far, and what it has met.
class MoveLog {
 public:
  explicit MoveLog(Vec2 start) : marks_{{start, 0}} {}

  [[nodiscard]] Vec2 position() const { return marks_.back().position; }
  /// Goes straight on, which uses up `share` of what is left of the move.
  void go(Vec2 displacement, double share = 0);
  /// Notes a hit at the present point of the move.
  void meet(Encounter encounter);

  /// Every hit in the order met, with the sensors and the passed solids that lay on the way.
  [[nodiscard]] std::vector<Encounter> finish(Surroundings& around, const Senses& senses);

 private:
  struct Mark {
    Vec2 position;
    double t = 0;
  };

  void add_passes(Surroundings& around, const Senses& senses, Mark from, Mark to);
  void add(const Encounter& encounter);

  std::vector<Mark> marks_;
  std::vector<Encounter> encounters_;
};

}  // namespace jostle::detail
