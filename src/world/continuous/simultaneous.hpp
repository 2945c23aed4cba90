#pragma once

#include "world/continuous/impact_graph.hpp"
#include "world/continuous/impact_group.hpp"
#include "world/continuous/time_of_impact.hpp"

namespace jostle::detail {

/// Impacts less than this fraction of a step apart are simultaneous. Rounding parts those of a symmetric
/// scene by far less, and chance seldom brings two so near.
inline constexpr double kSameMoment = 1e-7;

/// The impacts of one moment that are linked by the bodies that they move.
class SimultaneousImpacts {
 public:
  struct OnPair {
    std::uint32_t edge = 0;
    std::array<std::uint32_t, 2> slots{};
    PairImpact impact;
  };
  struct OnWall {
    std::uint32_t slot = 0;
    WallImpact impact;
  };

  /// Starts a group at `time`, with no members.
  void begin(double time);
  /// Makes a body a member if it is not one yet, and returns its number.
  std::uint32_t join(std::uint32_t slot);
  /// These two leave out an impact that is at another time, or is an overlap and not a touch.
  void add(const SweptBodies& bodies, const OnPair& pair);
  void add(const SweptBodies& bodies, const OnWall& wall);

  [[nodiscard]] std::span<const std::uint32_t> members() const { return members_; }
  [[nodiscard]] std::span<const OnPair> pairs() const { return pairs_; }
  [[nodiscard]] std::span<const OnWall> walls() const { return walls_; }
  [[nodiscard]] bool has(std::uint32_t edge) const;
  /// Whether it has grown past the size at which its impacts are played one by one after all.
  [[nodiscard]] bool is_too_large() const;

  /// Returns whether there are several impacts, and they have been resolved.
  [[nodiscard]] bool resolve(const SweptBodies& bodies);
  // The results. An impact's is the change in its second body's velocity relative to the first's that it
  // makes.
  [[nodiscard]] Vec2 change_by_pair(std::size_t i) const { return change_by(i); }
  [[nodiscard]] Vec2 change_by_wall(std::size_t i) const { return change_by(pairs_.size() + i); }
  [[nodiscard]] Vec2 change_of_member(std::uint32_t i) const { return solver_.velocity_change(i); }

 private:
  [[nodiscard]] Vec2 change_by(std::size_t impact) const;

  double time_ = 0;
  Buffer<std::uint32_t> members_;  // Slots.
  Buffer<OnPair> pairs_;
  Buffer<OnWall> walls_;
  Buffer<JointImpact> impacts_;  // The pairs', and then the walls'.
  ImpactGroup solver_;
};

}  // namespace jostle::detail
