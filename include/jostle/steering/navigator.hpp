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
  double density = 0;  ///< Bodies in unit area.
  double share = 1;    ///< Of a body's own speed.

  friend bool operator==(const SpeedAtDensity&, const SpeedAtDensity&) = default;
};

/// A navigator's settings. The defaults suit game units in any scale, as they go by each body's size and
/// speed.
struct NavigatorConfig {
  /// Whether bodies steer round each other. Without it a horde just presses on, even into a body that it
  /// follows.
  bool avoid = true;
  /// A jammed street counts 1 + this times its length. With 0, routes ignore jams.
  double crowding_cost = 4;
  /// The time that a body keeps between itself and the one ahead. With 0, bodies march close.
  double headway = 0;
  /// By default, a body reaches its speed within half of its radius.
  std::optional<double> max_acceleration{};
  /// The least time between two searches for the way to a moving body. By default it is the time that the
  /// quickest follower takes for four of its radii.
  std::optional<double> route_interval{};
  /// If there are any, bodies slow down as this curve says. The densities must ascend.
  std::vector<SpeedAtDensity> speed_by_density{};

  /// People, in metres and seconds. They pass doors at the rates that were measured in laboratories.
  [[nodiscard]] static NavigatorConfig pedestrians();
  /// People whose speed follows Weidmann's curve instead. They pass doors more slowly.
  [[nodiscard]] static NavigatorConfig weidmann();

  friend bool operator==(const NavigatorConfig&, const NavigatorConfig&) = default;
};

/// How a body's order stands, as of the last `Navigator::steer`.
enum class NavigationStatus : std::uint8_t {
  kNone,         ///< It has no order, or has been removed.
  kMoving,       ///< It is on its way, or walks in a direction.
  kArrived,      ///< It is at its goal, among those gathered there, or has fled far enough.
  kUnreachable,  ///< No way leads to its goal. It goes as near as it can, and goes on if a way opens.
  kIdle,         ///< It has been told to stand.
};

/// "none", "moving", "arrived", "unreachable" or "idle".
[[nodiscard]] constexpr std::string_view to_string(NavigationStatus status) {
  if (status == NavigationStatus::kNone) return "none";
  if (status == NavigationStatus::kMoving) return "moving";
  if (status == NavigationStatus::kArrived) return "arrived";
  return status == NavigationStatus::kUnreachable ? "unreachable" : "idle";
}

/// A way through the world, for a body's centre.
struct Path {
  std::vector<Vec2> points{};  ///< From the start, by straight lines.
  bool reaches = false;        ///< If not, it ends as near to the goal as a body can get.

  [[nodiscard]] double length() const;
};

/// A navigator's orders as they were at a call of `Navigator::save`. It never changes, and is cheap to copy.
class NavigatorSave {
 public:
  /// False for a default one, which holds nothing.
  explicit operator bool() const noexcept { return saved_ != nullptr; }

 private:
  friend class Navigator;
  std::shared_ptr<const detail::Orders> saved_;
};

/// Leads bodies through a world: round its walls, past each other and to their goals.
///
/// It reads the walls from the world, and follows every change to them. Every member throws `Error`, and
/// changes nothing, when given a stale id or a value that is not finite or is past a limit, unless it says
/// otherwise. Nor does a member change anything if memory runs out or the executor throws. Any number of
/// threads may call const members while none calls another.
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

  // Orders. Each replaces the orders of those bodies alone. The bodies must be dynamic or kinematic.

  /// Sends bodies to a goal at `speed`, which must be above 0. A body that has that goal already carries on.
  void send(std::span<const BodyId> ids, const Goal& goal, double speed);
  void send(std::span<const BodyId> ids, Vec2 goal, double speed);
  void send(BodyId id, const Goal& goal, double speed);
  void send(BodyId id, Vec2 goal, double speed);
  /// The same with a speed for each.
  void send(std::span<const BodyId> ids, const Goal& goal, std::span<const double> speeds);
  /// Has each body keep to a velocity, as far as walls and other bodies allow.
  void walk(std::span<const BodyId> ids, std::span<const Vec2> velocities);
  void walk(BodyId id, Vec2 velocity) { walk(std::span(&id, 1), std::span(&velocity, 1)); }
  /// Has bodies stand. They still make room for those that pass.
  void stop(std::span<const BodyId> ids);
  void stop(BodyId id) { stop(std::span(&id, 1)); }
  /// Leaves bodies alone from now on. The ids may be stale.
  void release(std::span<const BodyId> ids);
  void release(BodyId id) { release(std::span(&id, 1)); }
  /// A body gives way to those of a higher priority. It is from 0, the default, to 255, and lasts until the
  /// body is released. Throws if a body has no order.
  void set_priority(std::span<const BodyId> ids, int priority);
  void set_priority(BodyId id, int priority) { set_priority(std::span(&id, 1), priority); }

  // Ground.

  /// Makes routes count each length over the static bodies and terrain of a layer `cost` times, from 1 to
  /// 1,000. It matters to the bodies that the layer is not solid to, and does not slow them.
  void set_cost(int layer, double cost);
  [[nodiscard]] double cost(int layer) const;

  // Questions. The first three never throw for a stale id.

  [[nodiscard]] NavigationStatus status(BodyId id) const;
  [[nodiscard]] bool has_arrived(BodyId id) const;
  void statuses(std::span<const BodyId> ids, std::span<NavigationStatus> out) const;
  /// A copy of the goal that a body has been sent to, if any.
  [[nodiscard]] std::optional<Goal> goal(BodyId id) const;
  [[nodiscard]] const NavigatorConfig& config() const;

  /// The way that a circle on `layer` would take through the walls as they are now. It ignores crowds, and
  /// throws for a goal to flee.
  [[nodiscard]] Path find_path(Vec2 from, const Goal& goal, double radius, int layer = 0);
  [[nodiscard]] Path find_path(Vec2 from, Vec2 goal, double radius, int layer = 0);

  // Saving. Save and restore a navigator together with its world, and both go on bit for bit.

  /// The settings and orders as bytes. Every later release can restore them.
  [[nodiscard]] std::vector<std::byte> snapshot() const;
  /// Throws if the bytes are cut off, altered or from a newer release.
  void restore(std::span<const std::byte> snapshot);
  /// The same state in memory, for rollback in each frame.
  [[nodiscard]] NavigatorSave save() const;
  /// Throws for an empty save.
  void rollback(const NavigatorSave& save);

 private:
  friend class detail::SceneNavigation;
  /// If `first` throws, nothing is rolled back. Once that has run, nothing can fail.
  void rollback_after(const NavigatorSave& save, FunctionRef<void()> first);

  std::unique_ptr<detail::NavigatorState> state_;
};

}  // namespace jostle
