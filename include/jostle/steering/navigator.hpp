#pragma once

#include <jostle/core/function_ref.hpp>
#include <jostle/steering/goal.hpp>
#include <jostle/world/world.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace jostle {

namespace detail {
struct Orders;
struct NavigatorState;
class SceneNavigation;
}  // namespace detail

/// One point of a curve of speed against density.
struct SpeedAtDensity {
  double density = 0;  ///< Bodies per unit area.
  double share = 1;    ///< The fraction of its own speed that a body keeps at that density.

  friend bool operator==(const SpeedAtDensity&, const SpeedAtDensity&) = default;
};

/// A navigator's settings. The defaults scale with each body's size and speed, so they work in any units.
struct NavigatorConfig {
  /// Whether bodies steer round each other. If false, each body follows its route and pushes against any body
  /// in its way, including one that it is chasing.
  bool avoid = true;
  /// How strongly routes avoid jams. When a route is chosen, a jammed stretch counts as (1 + `crowding_cost`)
  /// times its length. With 0, jams are ignored.
  double crowding_cost = 4;
  /// The time gap that a body keeps behind the one ahead. With 0, bodies march close together.
  double headway = 0;
  /// The most that a velocity changes in unit time. By default, a body that starts from rest reaches full
  /// speed after travelling a distance of half its radius.
  std::optional<double> max_acceleration{};
  /// The least time between two searches for a route to a moving body. By default it is the time that the
  /// fastest chaser takes to travel four of its radii.
  std::optional<double> route_interval{};
  /// The points of a curve that slows bodies in a crowd, in order of rising density. By default there is
  /// none.
  std::vector<SpeedAtDensity> speed_by_density{};

  /// Settings for people, in metres and seconds. They pass doors at the rates measured in laboratories.
  [[nodiscard]] static NavigatorConfig pedestrians();
  /// Settings for people who follow Weidmann's curve of speed against density. They pass doors more slowly.
  [[nodiscard]] static NavigatorConfig weidmann();

  friend bool operator==(const NavigatorConfig&, const NavigatorConfig&) = default;
};

/// The state of a body's order, as of the last `Navigator::steer`.
enum class NavigationStatus : std::uint8_t {
  kNone,         ///< It has no order, or has been removed.
  kMoving,       ///< It is on its way to a goal, or is obeying `walk`.
  kArrived,      ///< It is at its goal or in the crowd there, or it has fled far enough.
  kUnreachable,  ///< There is no route. It goes as near as it can, and continues if a way opens.
  kIdle,         ///< It has been told to `stop`.
};

/// "none", "moving", "arrived", "unreachable" or "idle".
[[nodiscard]] constexpr std::string_view to_string(NavigationStatus status) {
  if (status == NavigationStatus::kNone) return "none";
  if (status == NavigationStatus::kMoving) return "moving";
  if (status == NavigationStatus::kArrived) return "arrived";
  return status == NavigationStatus::kUnreachable ? "unreachable" : "idle";
}

/// A route for a body's centre, from `Navigator::find_path`.
struct Path {
  std::vector<Vec2> points{};  ///< The start and each later point, joined by straight lines.
  bool reaches = false;        ///< Whether it reaches the goal. If not, it ends as near as a body can get.

  [[nodiscard]] double length() const;
};

/// A navigator's settings and orders in memory, made by `Navigator::save`. It is immutable, and cheap to
/// copy.
class NavigatorSave {
 public:
  /// False for a default-constructed save, which is empty.
  explicit operator bool() const noexcept { return saved_ != nullptr; }

 private:
  friend class Navigator;
  std::shared_ptr<const detail::Orders> saved_;
};

/// Leads bodies round the walls of a world, past each other and to their goals. Give orders with `send`, and
/// call `steer` before each step. It reads the walls from the world, and adapts when they change.
///
/// Unless it says otherwise, a member throws `Error` for a stale id, or for a value that is not finite or is
/// past a limit. The navigator is then unchanged. It is also unchanged if memory runs out or the executor
/// throws.
///
/// Any number of threads may call const members at once, as long as no thread calls a non-const one.
class Navigator {
 public:
  /// `world` must outlive the navigator, and stay at its address.
  explicit Navigator(World& world, const NavigatorConfig& config = {});
  /// A navigator that was moved from may only be assigned to or destroyed.
  Navigator(Navigator&& other) noexcept;
  Navigator& operator=(Navigator&& other) noexcept;
  ~Navigator();

  /// Sets the velocity of every body that has an order. Call it once before each step, with the step's `dt`.
  void steer(double dt);

  // Orders. A new order replaces the old one, and affects only the bodies that it names. They must be dynamic
  // or kinematic.

  /// Sends bodies to a goal at `speed`, which must be above 0. A body that already has that goal carries on.
  void send(std::span<const BodyId> ids, const Goal& goal, double speed);
  void send(std::span<const BodyId> ids, Vec2 goal, double speed);
  void send(BodyId id, const Goal& goal, double speed);
  void send(BodyId id, Vec2 goal, double speed);
  /// Sends bodies to a goal, each at its own speed.
  void send(std::span<const BodyId> ids, const Goal& goal, std::span<const double> speeds);
  /// Makes each body keep to a velocity, as far as walls and other bodies allow.
  void walk(std::span<const BodyId> ids, std::span<const Vec2> velocities);
  void walk(BodyId id, Vec2 velocity) { walk(std::span(&id, 1), std::span(&velocity, 1)); }
  /// Makes bodies stand still. They still make room for others to pass.
  void stop(std::span<const BodyId> ids);
  void stop(BodyId id) { stop(std::span(&id, 1)); }
  /// Stops steering these bodies, which keep their velocities. The ids may be stale.
  void release(std::span<const BodyId> ids);
  void release(BodyId id) { release(std::span(&id, 1)); }
  /// Sets who gives way: a body makes room for those of a higher priority. The priority is from 0, the
  /// default, to 255, and lasts until the body is released. Throws if a body has no order.
  void set_priority(std::span<const BodyId> ids, int priority);
  void set_priority(BodyId id, int priority) { set_priority(std::span(&id, 1), priority); }

  // Ground.

  /// Makes routes avoid ground such as mud. Crossing the static bodies and terrain of `layer` then counts as
  /// `cost` times the distance. `cost` must be from 1 to 1,000.
  ///
  /// The cost applies only to bodies that can pass through `layer`. To the others, it is a wall. The cost
  /// changes which route a body takes, and does not slow the body.
  void set_cost(int layer, double cost);
  /// The cost of a layer, which is 1 until it is set.
  [[nodiscard]] double cost(int layer) const;

  // Queries

  /// The state of a body's order. It is `kNone` for a stale id.
  [[nodiscard]] NavigationStatus status(BodyId id) const;
  /// Whether a body's status is `kArrived`. The id may be stale.
  [[nodiscard]] bool has_arrived(BodyId id) const;
  /// `status` for many bodies. The ids may be stale.
  void statuses(std::span<const BodyId> ids, std::span<NavigationStatus> out) const;
  /// A copy of the goal that a body has been sent to, if any. The id may be stale.
  [[nodiscard]] std::optional<Goal> goal(BodyId id) const;
  [[nodiscard]] const NavigatorConfig& config() const;

  /// Finds the route that a circle of `radius` on `layer` would take round the walls as they are now. It
  /// ignores crowds. Throws if the goal has a `flee_distance`.
  [[nodiscard]] Path find_path(Vec2 from, const Goal& goal, double radius, int layer = 0);
  [[nodiscard]] Path find_path(Vec2 from, Vec2 goal, double radius, int layer = 0);

  // Saving. Save and restore a navigator together with its world, and both continue bit for bit as the
  // originals would.

  /// The settings and orders as bytes. Every later release can restore them.
  [[nodiscard]] std::vector<std::byte> snapshot() const;
  /// Replaces the settings and orders by those in `snapshot`. Throws if the bytes are truncated, altered or
  /// from a newer release.
  void restore(std::span<const std::byte> snapshot);
  /// Saves the same state as a snapshot, but in memory, and cheaply enough to do in every frame.
  [[nodiscard]] NavigatorSave save() const;
  /// Returns to a save. Throws if it is empty.
  void rollback(const NavigatorSave& save);

 private:
  friend class detail::SceneNavigation;
  /// If `first` throws, nothing is rolled back. Once that has run, nothing can fail.
  void rollback_after(const NavigatorSave& save, FunctionRef<void()> first);

  std::unique_ptr<detail::NavigatorState> state_;
};

}  // namespace jostle
