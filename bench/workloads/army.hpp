#pragma once

#include <jostle/steering/navigator.hpp>

#include <optional>
#include <vector>

namespace jostle::workloads {

/// Units that a player selects and sends about, among walls that the player builds.
///
/// A `Show` moves its world about, so each call is given the world instead of the army keeping it.
class Army {
 public:
  /// `walls` is a tile grid. The units stand until they are sent.
  Army(World& world, std::vector<BodyId> units, BodyId walls);

  /// Selects the units that touch the box between two corners, and no others.
  void select(const World& world, Vec2 corner, Vec2 opposite);
  /// Sends the selected units to a point. The larger a unit, the slower it is.
  void send(World& world, Vec2 goal);
  /// Builds or removes the tiles along a line, as far as that is on the grid.
  void set_walls(World& world, Vec2 from, Vec2 to, bool solid) const;
  void steer(World& world, double dt);

  [[nodiscard]] const std::vector<BodyId>& units() const { return units_; }
  [[nodiscard]] const std::vector<BodyId>& selected() const { return selected_; }
  /// The box of the selection, until `end_selecting`.
  [[nodiscard]] const std::optional<Aabb>& marquee() const { return marquee_; }
  void end_selecting() { marquee_.reset(); }
  /// Where units were last sent.
  [[nodiscard]] const std::optional<Vec2>& flag() const { return flag_; }

 private:
  Navigator& navigator_in(World& world);

  const World* home_;  // Where the world was when the navigator was made. It is only compared.
  Navigator navigator_;
  std::vector<BodyId> units_;
  std::vector<BodyId> selected_;
  BodyId walls_;
  std::optional<Aabb> marquee_;
  std::optional<Vec2> flag_;
};

}  // namespace jostle::workloads
