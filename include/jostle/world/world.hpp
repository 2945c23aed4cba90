#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/function_ref.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/geometry/shape.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/character.hpp>
#include <jostle/world/config.hpp>
#include <jostle/world/debug_draw.hpp>
#include <jostle/world/event.hpp>
#include <jostle/world/joint.hpp>
#include <jostle/world/layers.hpp>
#include <jostle/world/query.hpp>
#include <jostle/world/terrain.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace jostle {

namespace detail {
class AdditionMark;
class SavedWorld;
class WorldOwner;
struct NavigatorState;
struct WorldState;
}  // namespace detail

/// How much work the last step did.
struct StepStats {
  std::size_t candidates = 0;  ///< Pairs of moving bodies that were close enough to be tested exactly.
  std::size_t collisions = 0;  ///< Pairs that were in contact, and whose rule has `report`.
  std::size_t asleep = 0;      ///< Bodies that were asleep when it ended.
};

/// A world's state in memory, made by `World::save`. It is immutable, and cheap to copy.
class WorldSave {
 public:
  /// False for a default-constructed save, which is empty.
  explicit operator bool() const noexcept { return saved_ != nullptr; }

 private:
  friend class World;
  std::shared_ptr<const detail::SavedWorld> saved_;
};

/// A world holds bodies, terrain and joints. Add them, call `step` once a frame, and read the positions and
/// events.
///
/// Unless it says otherwise, a member throws `Error` for a stale id, or for a value that is not finite or is
/// past a limit. The world is then unchanged. It is also unchanged if memory runs out or the executor throws,
/// except in `step`.
///
/// Any number of threads may call const members at once, as long as no thread calls a non-const one.
class World {
 public:
  /// Throws if `up` is zero, if the bounds have no area, or if the edges wrap but there are no bounds.
  explicit World(const WorldConfig& config = {});
  /// A world that was moved from may only be assigned to or destroyed. Moving or assigning a `Scene`'s world
  /// throws.
  World(World&& other) noexcept(false);
  World& operator=(World&& other) noexcept(false);
  ~World();

  // Stepping

  /// Advances the world by the time `dt`. It moves the bodies, keeps them apart and out of walls, and
  /// replaces `events()`. A `Scene` steps its own world, so this throws for such a world.
  ///
  /// It also throws if so many bodies lie on top of each other that there are more pairs than the limit. No
  /// time has then passed, and you can step again after removing some of them.
  ///
  /// If memory runs out or the executor throws, that exception is passed on. After that, every member that is
  /// not `noexcept` throws `Error`, until you restore the world, roll it back or assign to it.
  void step(double dt);

  /// The last step's events. The span stays valid and unchanged until the next `step`, `restore` or
  /// `rollback`, so you can add, move and remove bodies while you read it.
  [[nodiscard]] std::span<const CollisionEvent> events() const;
  /// The last step's events that involve `id`, each with `id` as `src`, in time order. `id` may be stale.
  [[nodiscard]] std::vector<CollisionEvent> events_of(BodyId id) const;
  /// The begin and stay events of `id` in the last step, which tell what it touched. Stay events are included
  /// even if the rule's `stay` is off. Pairs whose rule has `report` off are left out. `id` may be stale.
  [[nodiscard]] std::vector<CollisionEvent> contacts_of(BodyId id) const;
  /// The last step's events between two layers, each with its `src` on `src_layer`. If the two layers are the
  /// same, each event is listed once.
  [[nodiscard]] std::vector<CollisionEvent> events_between(int src_layer, int dst_layer) const;
  /// How much work the last step did. All figures are 0 before the first step.
  [[nodiscard]] StepStats stats() const;

  /// A hash of the bodies, joints, terrain and rules. Within a release, the same calls give the same hash.
  [[nodiscard]] std::uint64_t hash() const;

  /// The whole world as bytes, for saved games and for other processes. Every later release can restore them.
  [[nodiscard]] std::vector<std::byte> snapshot() const;
  /// Replaces the world by the one in `snapshot`, including its ids, contacts and events. It then continues
  /// bit for bit as the original would. This world keeps only its own settings for the index and the threads.
  ///
  /// Throws if the bytes are truncated, altered or from a newer release, or if this is a `Scene`'s world.
  void restore(std::span<const std::byte> snapshot);
  /// Saves the same state as a snapshot, but in memory, and cheaply enough to do in every frame. Unchanged
  /// terrain and static bodies are shared with the previous save. It is not const, so no other thread may
  /// query the world meanwhile.
  [[nodiscard]] WorldSave save();
  /// Returns to a save, as `restore` returns to a snapshot. The save may come from any world, and can be used
  /// many times. Unchanged terrain is not rebuilt. Throws for an empty save, or if this is a `Scene`'s world.
  void rollback(const WorldSave& save);

  // Settings

  /// The current settings. The reference lasts until the next `restore` or `rollback`.
  [[nodiscard]] const WorldConfig& config() const;
  /// The acceleration of dynamic bodies.
  [[nodiscard]] Vec2 gravity() const;
  void set_gravity(Vec2 gravity);
  /// The rule between two layers. It is the same in both directions, and `Rule{}` until it is set.
  [[nodiscard]] Rule rule(int layer_a, int layer_b) const;
  void set_rule(int layer_a, int layer_b, Rule rule);
  /// Sets the rule between `layer` and each of `others`.
  void set_rules(int layer, LayerMask others, Rule rule);

  // Adding and removing

  /// Adds a body, and returns its id. Queries find it at once. If it is inside a wall, the next step moves it
  /// out.
  BodyId add(const BodyDef& def);
  /// Removes a body, a tile grid or an outline, along with its joints. Its contacts end in the next step.
  /// Returns false if `id` names nothing.
  ///
  /// Removing the body of an `Entity` is the same as `Entity::remove`. Removing `edges()` throws.
  bool remove(BodyId id);
  /// Whether `id` names a body or terrain. Never throws.
  [[nodiscard]] bool contains(BodyId id) const noexcept;
  /// The number of bodies, not counting terrain.
  [[nodiscard]] std::size_t size() const noexcept;
  /// The ids of all the bodies, in ascending order. Terrain is left out.
  [[nodiscard]] std::vector<BodyId> bodies() const;

  // Terrain

  /// Adds a tile grid, and returns its id. Throws if the grid has no cells, or if `solid` is not empty and
  /// does not have one byte for each cell.
  BodyId add_tiles(const TileGridDef& def);
  /// Adds an outline, and returns its id. Throws if it has too few points. A closed outline also must not
  /// cross itself or be one-way.
  BodyId add_outline(const OutlineDef& def);
  /// The id of the world's solid edges, or a default id if it has none.
  [[nodiscard]] BodyId edges() const noexcept;
  /// The edges and every tile grid and outline, in order of id.
  [[nodiscard]] std::vector<BodyId> terrain() const;
  /// Whether `id` names the edges, a tile grid or an outline. A static body is not terrain.
  [[nodiscard]] bool is_terrain(BodyId id) const;
  /// A copy of a tile grid as it is now, with 1 for each solid tile. Returns nothing if `id` names something
  /// else.
  [[nodiscard]] std::optional<TileGridDef> tile_grid(BodyId id) const;
  /// A copy of an outline as it is now, without repeated points. Returns nothing if `id` names something
  /// else.
  [[nodiscard]] std::optional<OutlineDef> outline(BodyId id) const;
  /// Whether a tile is solid. Cells outside the grid are not. Throws if `grid` is not a tile grid.
  [[nodiscard]] bool tile(BodyId grid, Cell cell) const;
  /// Makes a tile solid or empty. The next step moves out any body that is now inside it. Throws if `grid` is
  /// not a tile grid, or if `cell` is outside it.
  void set_tile(BodyId grid, Cell cell, bool solid);
  /// A tile's own material, or the grid's if it has none. Throws if `cell` is outside the grid.
  [[nodiscard]] Material tile_material(BodyId grid, Cell cell) const;
  /// Gives a tile a material of its own, or returns it to the grid's if you pass `std::nullopt`. The tile
  /// need not be solid. Throws if `cell` is outside the grid.
  void set_tile_material(BodyId grid, Cell cell, std::optional<Material> material);

  // Shared properties. These work on both bodies and terrain, and `BodyDef` says what each means. The type of
  // terrain is `kStatic`.

  [[nodiscard]] PhysicsType type(BodyId id) const;
  [[nodiscard]] Material material(BodyId id) const;
  [[nodiscard]] int layer(BodyId id) const;
  [[nodiscard]] std::uint64_t tag(BodyId id) const;
  [[nodiscard]] std::optional<Side> one_way(BodyId id) const;

  void set_material(BodyId id, Material material);
  void set_layer(BodyId id, int layer);
  void set_tag(BodyId id, std::uint64_t tag);
  /// Makes it solid only to what approaches one side, or to everything if you pass `std::nullopt`. Throws for
  /// the edges and for a closed outline.
  void set_one_way(BodyId id, std::optional<Side> open_side);

  // Properties of bodies. All of these throw for terrain. A setter changes only its own property unless it
  // says otherwise, and queries see the change at once.

  [[nodiscard]] Vec2 position(BodyId id) const;
  [[nodiscard]] double angle(BodyId id) const;
  /// The position and the angle.
  [[nodiscard]] Pose pose(BodyId id) const;
  [[nodiscard]] Vec2 velocity(BodyId id) const;
  [[nodiscard]] Shape shape(BodyId id) const;
  [[nodiscard]] double mass(BodyId id) const;
  [[nodiscard]] double gravity_scale(BodyId id) const;
  [[nodiscard]] double damping(BodyId id) const;
  [[nodiscard]] int push_priority(BodyId id) const;
  [[nodiscard]] bool is_bullet(BodyId id) const;
  /// The body that `id` is set to ignore. It is a default id if there is none, or if that body has been
  /// removed.
  [[nodiscard]] BodyId ignore(BodyId id) const;
  /// All of a body's current properties. Adding the result makes a copy of the body.
  [[nodiscard]] BodyDef definition(BodyId id) const;

  /// Teleports the body and its followers. If it lands inside a wall, the next step moves it out by the
  /// shortest way. If it is itself a follower, it keeps following at its new offset.
  void set_position(BodyId id, Vec2 position);
  void set_angle(BodyId id, double angle);
  void set_velocity(BodyId id, Vec2 velocity);
  void set_shape(BodyId id, const Shape& shape);
  /// Changes the physics type. A character then stops being one, and a follower that is made static stops
  /// following. For the body of an `Entity`, this is the same as `Entity::set_type`.
  void set_type(BodyId id, PhysicsType type);
  void set_mass(BodyId id, double mass);
  void set_gravity_scale(BodyId id, double scale);
  void set_damping(BodyId id, double damping);
  void set_push_priority(BodyId id, int priority);
  void set_bullet(BodyId id, bool bullet);
  /// Makes `id` and `other` pass through each other with no events. A body ignores only one other, so this
  /// replaces any earlier choice for `id`. Pass a default id to clear it. What `other` ignores does not
  /// change.
  void set_ignore(BodyId id, BodyId other);

  /// Adds `impulse / mass` to a dynamic body's velocity. Other types are not pushed.
  void apply_impulse(BodyId id, Vec2 impulse);
  /// Applies the impulse at a point in world coordinates, so it also turns a body that `rotates`.
  void apply_impulse(BodyId id, Vec2 impulse, Vec2 point);
  /// Changes the angular momentum of a dynamic body that `rotates`.
  void apply_angular_impulse(BodyId id, double impulse);
  /// Applies a force to a dynamic body throughout the next step. Several forces add up.
  void apply_force(BodyId id, Vec2 force);
  /// Applies the force at a point in world coordinates, so it also turns a body that `rotates`.
  void apply_force(BodyId id, Vec2 force, Vec2 point);
  /// Applies a torque throughout the next step, if the body is dynamic and `rotates`.
  void apply_torque(BodyId id, double torque);
  /// Gives each dynamic body within the blast's radius an impulse away from the centre, applied at the body's
  /// nearest point. Walls give no shelter. Returns the ids of those bodies, in ascending order.
  std::vector<BodyId> apply_blast(const Blast& blast);
  /// Moves the body's velocity towards `desired`, by at most `max_acceleration * dt`.
  void steer(BodyId id, Vec2 desired, double max_acceleration, double dt);

  /// Attaches `id` to `leader`, at `offset` from the leader's position, as for a hit box or a pickup radius.
  /// That lasts until you call `unfollow` or remove the leader.
  ///
  /// Each step gives the follower its leader's velocity. Whatever the rules say, a follower is never solid:
  /// it only reports contacts, and never with its leader.
  ///
  /// Throws if `id` is static or has followers, or if `leader` is `id` or is itself a follower.
  void follow(BodyId id, BodyId leader, Vec2 offset = {});
  /// Detaches a follower, which carries on by itself from where it is. Does nothing to any other body.
  void unfollow(BodyId id);
  /// What `id` follows, or a default id.
  [[nodiscard]] BodyId leader(BodyId id) const;

  // Rotation. These throw for terrain too.

  [[nodiscard]] bool rotates(BodyId id) const;
  [[nodiscard]] double angular_velocity(BodyId id) const;
  [[nodiscard]] double angular_damping(BodyId id) const;
  /// The moment of inertia about the centre of mass, as set or computed.
  [[nodiscard]] double inertia(BodyId id) const;
  /// The centre of mass, in world coordinates. The body turns about this point, while `position` is its
  /// shape's origin.
  [[nodiscard]] Vec2 center_of_mass(BodyId id) const;
  /// The centre of mass that you have set, or nothing if it is computed from the shape.
  [[nodiscard]] std::optional<Vec2> local_center_of_mass(BodyId id) const;
  /// The velocity of the body at `point`, in world coordinates. It includes the effect of the body's spin.
  [[nodiscard]] Vec2 velocity_at(BodyId id, Vec2 point) const;

  void set_rotates(BodyId id, bool rotates);
  /// A character cannot spin, so for a character this throws unless the value is 0.
  void set_angular_velocity(BodyId id, double angular_velocity);
  void set_angular_damping(BodyId id, double damping);
  /// Sets the moment of inertia. Pass `std::nullopt` to have it computed from the shape and the mass again.
  void set_inertia(BodyId id, std::optional<double> inertia);
  /// Sets the centre of mass, relative to the shape's origin. Pass `std::nullopt` to return to the default.
  void set_local_center_of_mass(BodyId id, std::optional<Vec2> center);

  // Joints. A joint acts only while at least one of its bodies is dynamic, and neither is of type `kNone`. A
  // setter throws if that kind of joint has no such setting.

  /// Adds a joint, and returns its id. Throws if the two bodies are the same, or if the lower limit is above
  /// the upper.
  JointId add_joint(const JointDef& def);
  /// Removes a joint. Returns false if `id` names nothing.
  bool remove_joint(JointId id);
  /// Whether `id` names a joint. Never throws.
  [[nodiscard]] bool has_joint(JointId id) const noexcept;
  /// Every joint, in order of id.
  [[nodiscard]] std::vector<JointId> joints() const;
  /// The joints of a body or of terrain, in order of id.
  [[nodiscard]] std::vector<JointId> joints_of(BodyId id) const;
  /// The body itself, and every moving body that is joined to it directly or through other moving bodies, in
  /// order of id. To teleport a car or a ragdoll, move all of these.
  [[nodiscard]] std::vector<BodyId> joined_bodies(BodyId id) const;
  /// A joint's current settings, with its anchors and its axis where they are now. Adding the result makes a
  /// copy.
  [[nodiscard]] JointDef joint(JointId id) const;
  /// Where the joint's anchors on `a` and on `b` are now. For a `TargetJoint`, the first is the target.
  [[nodiscard]] std::array<Vec2, 2> joint_anchors(JointId id) const;
  /// How far `b` has turned relative to `a`. It is not wrapped.
  [[nodiscard]] double joint_angle(JointId id) const;
  /// The travel along the axis of a prismatic or a wheel joint. For the others, the distance between the
  /// anchors.
  [[nodiscard]] double joint_travel(JointId id) const;
  /// The mean force that the joint put on `b` in the last step, at its anchor.
  [[nodiscard]] Vec2 joint_force(JointId id) const;
  /// The mean torque that the joint put on `b` in the last step.
  [[nodiscard]] double joint_torque(JointId id) const;
  /// The joints that broke in the last step, in order of id. The span stays valid until the next `step`,
  /// `restore` or `rollback`.
  [[nodiscard]] std::span<const JointBreak> broken_joints() const;

  void set_joint_limits(JointId id, std::optional<Limits> limits);
  void set_joint_motor(JointId id, std::optional<Motor> motor);
  void set_joint_spring(JointId id, std::optional<Spring> spring);
  void set_joint_strength(JointId id, Strength strength);
  /// Changes the length of a `DistanceJoint`.
  void set_joint_length(JointId id, double length);
  /// Moves the target of a `TargetJoint`, and changes its `max_force`.
  void set_joint_target(JointId id, Vec2 target, double max_force);
  /// Moves the target of a `TargetJoint`, and keeps its `max_force`.
  void set_joint_target(JointId id, Vec2 target);

  // Sleep. Bodies sleep only if `WorldConfig::sleep` is on, and only dynamic ones do. Anything that would
  // move a sleeping body wakes it.

  /// Whether the body is asleep. Changing the body itself wakes it at once. A change near it wakes it at the
  /// start of the next step.
  [[nodiscard]] bool is_asleep(BodyId id) const;
  /// Wakes a body and the bodies that rest with it, and keeps them awake for half a second.
  void wake(BodyId id);

  /// Describes the world to a renderer of yours, which must not change the world meanwhile.
  void debug_draw(DebugDraw& draw, const DrawOptions& options = {}) const;

  // Characters. A kinematic body becomes a character at its first `move_and_slide`, and stays one until its
  // type changes. Each step carries a character along with its floor, lets kinematic bodies push it, and
  // keeps it out of walls.

  /// Moves a kinematic body at once by `displacement`. It slides along whatever is solid to it, and pushes
  /// the dynamic bodies in its way. Whatever it hits or passes through also appears in the next step's
  /// events.
  ///
  /// Options do not carry over from the last move. The move sets the body's angular velocity to 0. Throws if
  /// the body is not kinematic, or is a follower.
  MoveResult move_and_slide(BodyId id, Vec2 displacement, const MoveOptions& options = {});
  /// Returns or throws what `move_and_slide` would, but changes nothing. Pass the same options to both.
  [[nodiscard]] MoveResult preview_move(BodyId id, Vec2 displacement, const MoveOptions& options = {}) const;
  /// Whether a body touches a floor, a wall or a ceiling now. It works for any body.
  ///
  /// For a character, it uses the `max_slope`, `step_height` and `top_down` of the last `move_and_slide`, and
  /// ignores whatever that move's filter let it pass through. For other bodies, it uses the defaults of
  /// `MoveOptions`.
  [[nodiscard]] Footing footing(BodyId id) const;
  /// Changes a body's shape, and moves it so that its `anchor` side stays in place. Returns false, and
  /// changes nothing, if something solid is in the way.
  [[nodiscard]] bool try_resize(BodyId id, const Shape& shape, Side anchor = Side::kBottom);

  // Many bodies. Each of these does for many bodies what the call of a similar name does for one. They throw
  // if their spans differ in length, and a call that throws has changed nothing.

  /// Adds a body for each definition, and returns their ids in the same order.
  std::vector<BodyId> add_many(std::span<const BodyDef> defs);
  /// Adds one copy of `def` at each position, and returns their ids in that order.
  std::vector<BodyId> add_many(std::span<const Vec2> positions, const BodyDef& def = {});
  /// Returns how many of `ids` were removed.
  std::size_t remove_many(std::span<const BodyId> ids);
  void positions(std::span<const BodyId> ids, std::span<Vec2> out) const;
  /// Replaces the contents of `out` with the poses of all the dynamic and kinematic bodies on `layers`. This
  /// is the fastest way to read them for drawing. Their order changes from step to step.
  void moving_poses(std::vector<BodyPose>& out, LayerMask layers = LayerMask::all()) const;
  void velocities(std::span<const BodyId> ids, std::span<Vec2> out) const;
  void tags(std::span<const BodyId> ids, std::span<std::uint64_t> out) const;
  void set_positions(std::span<const BodyId> ids, std::span<const Vec2> positions);
  void set_velocities(std::span<const BodyId> ids, std::span<const Vec2> velocities);
  void angles(std::span<const BodyId> ids, std::span<double> out) const;
  void angular_velocities(std::span<const BodyId> ids, std::span<double> out) const;
  void set_angular_velocities(std::span<const BodyId> ids, std::span<const double> angular_velocities);
  void apply_forces(std::span<const BodyId> ids, std::span<const Vec2> forces);
  void apply_torques(std::span<const BodyId> ids, std::span<const double> torques);
  void steer(std::span<const BodyId> ids, std::span<const Vec2> desired, double max_acceleration, double dt);

  // Queries. They see every change at once, change nothing themselves, and find terrain as well as bodies.
  // Lists of ids are in order of id.

  /// The bodies and terrain that contain `point`, inside or on their surface.
  [[nodiscard]] std::vector<BodyId> query_point(Vec2 point, const QueryFilter& filter = {}) const;
  /// The bodies and terrain that overlap `box`. Touching does not count. Throws if the box's `min` is beyond
  /// its `max`.
  [[nodiscard]] std::vector<BodyId> query_box(const Aabb& box, const QueryFilter& filter = {}) const;
  /// The bodies and terrain that overlap `shape` at `pose`. Touching does not count, even if the shape is a
  /// point.
  [[nodiscard]] std::vector<BodyId> query_shape(const Shape& shape, const Pose& pose,
                                                const QueryFilter& filter = {}) const;
  /// The first hit of the ray from `start` to `end`, if there is one.
  [[nodiscard]] std::optional<CastHit> raycast(Vec2 start, Vec2 end, const QueryFilter& filter = {}) const;
  /// The first hit on each body and piece of terrain that the ray meets, nearest first.
  [[nodiscard]] std::vector<CastHit> raycast_all(Vec2 start, Vec2 end, const QueryFilter& filter = {}) const;
  /// The first thing that `shape` runs into as it moves from `pose` by `displacement`.
  [[nodiscard]] std::optional<CastHit> shape_cast(const Shape& shape, const Pose& pose, Vec2 displacement,
                                                  const QueryFilter& filter = {}) const;
  /// The bodies whose surfaces are nearest to `point`, nearest first. Ties are in order of id. Terrain is
  /// left out.
  [[nodiscard]] std::vector<Neighbor> nearest(Vec2 point, const NearestOptions& options = {}) const;

  // The next two queries skip every candidate for which `accepts` returns false. `accepts` is called on the
  // nearest candidates first, and only until enough have been found. It may query the world, but must not
  // change it.

  /// `nearest`, among the bodies that `accepts` allows.
  [[nodiscard]] std::vector<Neighbor> nearest_if(Vec2 point, FunctionRef<bool(const Neighbor&)> accepts,
                                                 const NearestOptions& options = {}) const;
  /// `raycast`, among the hits that `accepts` allows.
  [[nodiscard]] std::optional<CastHit> raycast_if(Vec2 start, Vec2 end,
                                                  FunctionRef<bool(const CastHit&)> accepts,
                                                  const QueryFilter& filter = {}) const;
  /// `nearest`, among the bodies that can be seen from `point`. A body is hidden if a ray from `point` to its
  /// position hits something else on the layers `blockers`. The body that the filter ignores hides nothing.
  [[nodiscard]] std::vector<Neighbor> nearest_visible(Vec2 point, LayerMask blockers,
                                                      const NearestOptions& options = {}) const;

  // Batches. Each runs many queries of one kind on the world's threads. The results are in the order of the
  // queries.

  [[nodiscard]] Batch<BodyId> query_point_batch(std::span<const Vec2> points,
                                                const QueryFilter& filter = {}) const;
  [[nodiscard]] Batch<BodyId> query_box_batch(std::span<const Aabb> boxes,
                                              const QueryFilter& filter = {}) const;
  [[nodiscard]] Batch<BodyId> query_shape_batch(const Shape& shape, std::span<const Pose> poses,
                                                const QueryFilter& filter = {}) const;
  [[nodiscard]] std::vector<std::optional<CastHit>> raycast_batch(std::span<const Ray> rays,
                                                                  const QueryFilter& filter = {}) const;
  [[nodiscard]] Batch<CastHit> raycast_all_batch(std::span<const Ray> rays,
                                                 const QueryFilter& filter = {}) const;
  [[nodiscard]] std::vector<std::optional<CastHit>> shape_cast_batch(const Shape& shape,
                                                                     std::span<const ShapeCast> casts,
                                                                     const QueryFilter& filter = {}) const;
  [[nodiscard]] Batch<Neighbor> nearest_batch(std::span<const Vec2> points,
                                              const NearestOptions& options = {}) const;

 private:
  friend class detail::AdditionMark;
  friend class detail::WorldOwner;
  friend struct detail::NavigatorState;

  /// Throws if a step has failed.
  [[nodiscard]] const detail::WorldState& state() const;
  /// Throws while a move's filter runs, too.
  [[nodiscard]] detail::WorldState& state();
  /// Throws if this is a scene's world, or while a move's filter runs.
  void check_free_to_be(std::string_view deed) const;

  std::unique_ptr<detail::WorldState> state_;
  detail::WorldOwner* owner_ = nullptr;
};

}  // namespace jostle
