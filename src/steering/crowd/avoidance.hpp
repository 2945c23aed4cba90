#pragma once

#include "steering/crowd/agent_view.hpp"

namespace jostle::detail {

/// The walls around an agent. It is a view.
struct NearWalls {
  std::span<const WallLine> lines;
  Vec2 position;  ///< The agent's, in the coordinates of the lines.
  double cell = 1;

  /// Turns a velocity along the walls that it would soon bring the agent to.
  [[nodiscard]] Vec2 slide(Vec2 velocity, double radius, double time) const;
  /// From the agent's centre to the nearest. It is infinite if none is near.
  [[nodiscard]] double distance() const;
  /// Whether the agent has no room to pass another of radius `other`, as it heads along `heading`.
  [[nodiscard]] bool confine(Vec2 heading, double radius, double other) const;
};

/// A body near an agent. It has no defaults, as to clear a list of them would take longer than to fill it.
struct Encounter {
  const Bystander* other;
  double offset_x;
  double offset_y;
  double distance;
  double gap;

  [[nodiscard]] Vec2 offset() const { return {offset_x, offset_y}; }
};

/// The bodies that an agent takes notice of. In a crush it keeps the nearest.
class Encounters {
 public:
  /// Takes the bodies within `reach` of the agent's surface, all round, and `ahead` further along `heading`.
  /// With a negative reach it takes none.
  Encounters(const NeighborGrid& grid, const AgentView& view, Vec2 heading, double reach, double ahead);

  [[nodiscard]] const Encounter* begin() const { return list_.data(); }
  [[nodiscard]] const Encounter* end() const { return list_.data() + count_; }

 private:
  static constexpr std::size_t kMost = 40;

  std::array<Encounter, kMost + 1> list_;
  std::size_t count_ = 0;
};

/// What an agent wants, and who is around it.
struct Situation {
  const AgentView& view;
  const Agent& agent;
  const Encounters& near;
  Vec2 heading;
  double speed = 0;
};

/// The velocity of a game unit. It steps aside from what it is about to hit, keeps to one side of those who
/// come the other way, and follows those ahead closely.
[[nodiscard]] Vec2 unit_velocity(const Situation& situation);
/// The velocity of a pedestrian. It keeps its distance, and a time of `headway` behind the one ahead.
[[nodiscard]] Vec2 pedestrian_velocity(const Situation& situation, double headway);
/// The velocity of an agent that rests. It is 0, unless somebody is about to run into it.
[[nodiscard]] Vec2 room_making_velocity(const Situation& situation);
/// Two who meet where neither can pass decide who backs out. This is the velocity of one that must.
[[nodiscard]] std::optional<Vec2> yielding_velocity(const Situation& situation, const NearWalls& walls);

/// Whether several come straight at an agent, further off than it notices single bodies.
[[nodiscard]] bool meets_stream(const NeighborGrid& grid, const HeadingMap& headings, const AgentView& view,
                                Vec2 heading);

/// The share of its speed that the density around an agent leaves it.
[[nodiscard]] double share_at_density(const NeighborGrid& grid, const AgentView& view, Vec2 heading,
                                      std::span<const SpeedAtDensity> curve);

}  // namespace jostle::detail
