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

/// The work of the last step.
struct StepStats {
  std::size_t candidates = 0;  ///< Pairs of moving bodies that were close enough to be tested exactly.
  std::size_t collisions = 0;  ///< Reporting pairs in contact.
  std::size_t asleep = 0;      ///< Bodies that were asleep when it ended.
};

/// A world as it was at a call of `World::save`, kept in memory. It never changes, and is cheap to copy.
class WorldSave {
 public:
  /// False for a default one, which holds nothing.
  explicit operator bool() const noexcept { return saved_ != nullptr; }

 private:
  friend class World;
  std::shared_ptr<const detail::SavedWorld> saved_;
};

/// Bodies and terrain, stepped together.
///
/// Every member throws `Error`, and changes nothing, when given a stale id or a value that is not finite or
/// is past a limit, unless it says otherwise. Nor does a member change anything if memory runs out or the
/// executor throws, but for `step`. Any number of threads may call const members while none calls another.
class World {
 public:
  /// Throws for an `up` of no length, for bounds with no area, and for edges that wrap without bounds.
  explicit World(const WorldConfig& config = {});
  /// A world that was moved from may only be assigned to or destroyed. Both throw for a `Scene`'s world.
  World(World&& other) noexcept(false);
  World& operator=(World&& other) noexcept(false);
  ~World();

  // Stepping

  /// Moves the bodies by `dt` of time, keeps them apart and out of walls, and replaces `events()`. Throws for
  /// a `Scene`'s world. Throws too if so many bodies lie on top of each other that their pairs pass the
  /// limit: no time has passed then, and the world can be stepped again once some are removed.
  ///
  /// If memory runs out or the executor throws during a step, that exception is passed on. Every member that
  /// is not `noexcept` then throws `Error`, until the world is restored or assigned to.
  void step(double dt);

  /// The last step's events. The span lasts, unchanged, until the next `step` or `restore`, whatever you add,
  /// move or remove.
  [[nodiscard]] std::span<const CollisionEvent> events() const;
  /// The last step's events that involve `id`, each with `id` as `src`, in time order. `id` may be stale.
  [[nodiscard]] std::vector<CollisionEvent> events_of(BodyId id) const;
  /// What `id` was in contact with in the last step: its begins and stays, even where the rule has no `stay`.
  /// Pairs whose rule has no `report` are left out. `id` may be stale.
  [[nodiscard]] std::vector<CollisionEvent> contacts_of(BodyId id) const;
  /// The last step's events between two layers, each with its `src` on `src_layer`. Within one layer, each
  /// event comes once.
  [[nodiscard]] std::vector<CollisionEvent> events_between(int src_layer, int dst_layer) const;
  /// The work of the last step; zeros before the first.
  [[nodiscard]] StepStats stats() const;

  /// A digest of the bodies, joints, terrain and rules. Within a release, the same calls give the same
  /// digest.
  [[nodiscard]] std::uint64_t hash() const;

  /// The whole world as bytes, for saved games and for other processes. Every later release can restore them.
  [[nodiscard]] std::vector<std::byte> snapshot() const;
  /// Becomes the world of `snapshot`, ids, contacts and events included, and goes on from it bit for bit.
  /// Only the index and the threads stay this world's. Throws if the bytes are cut off, altered or from a
  /// newer release, and for a `Scene`'s world.
  void restore(std::span<const std::byte> snapshot);
  /// The same state as a snapshot holds, for rollback in each frame. It shares all unchanged terrain and
  /// static bodies with the save before it, and so it counts as a write.
  [[nodiscard]] WorldSave save();
  /// `restore` for a save, which may be of any world and may be used again. It keeps the terrain that is the
  /// same. Throws for an empty save, and for a `Scene`'s world.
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

  /// Queries find the new body at once. If it is buried in a wall, the next step frees it.
  BodyId add(const BodyDef& def);
  /// Removes a body, a tile grid or an outline, with its joints. Its contacts end in the next step. Returns
  /// false if `id` names nothing. Throws for `edges()`. For the body of an `Entity`, this is
  /// `Entity::remove`.
  bool remove(BodyId id);
  /// Whether `id` names a body or terrain. Never throws.
  [[nodiscard]] bool contains(BodyId id) const noexcept;
  /// The number of bodies, terrain aside.
  [[nodiscard]] std::size_t size() const noexcept;
  /// Every body, terrain aside, in order of id.
  [[nodiscard]] std::vector<BodyId> bodies() const;

  // Terrain

  /// Throws if the grid has no cells, or `solid` is neither empty nor of its size.
  BodyId add_tiles(const TileGridDef& def);
  /// Throws if the outline has too few points, or is closed and either one-way or crosses itself.
  BodyId add_outline(const OutlineDef& def);
  /// The id of the world's solid edges, or a default id if it has none.
  [[nodiscard]] BodyId edges() const noexcept;
  /// The edges and every tile grid and outline, in order of id.
  [[nodiscard]] std::vector<BodyId> terrain() const;
  /// Whether `id` is one of `terrain()`. A static body is not. Like the next two, it throws for a stale id.
  [[nodiscard]] bool is_terrain(BodyId id) const;
  /// A copy of a tile grid as it is now, with 1 for solid. Nothing if `id` names something else.
  [[nodiscard]] std::optional<TileGridDef> tile_grid(BodyId id) const;
  /// A copy of an outline as it is now, less its repeated points. Nothing if `id` names something else.
  [[nodiscard]] std::optional<OutlineDef> outline(BodyId id) const;
  /// Whether a tile is solid. Cells outside the grid are not. Throws if `grid` is not a tile grid.
  [[nodiscard]] bool tile(BodyId grid, Cell cell) const;
  /// Throws if `cell` is outside the grid, too. Bodies that the tile buries leave it in the next step.
  void set_tile(BodyId grid, Cell cell, bool solid);
  /// A tile's own material, or else the grid's. Like the next, it throws if `cell` is outside the grid.
  [[nodiscard]] Material tile_material(BodyId grid, Cell cell) const;
  /// Gives a tile a material of its own, or with nothing the grid's again. The tile need not be solid.
  void set_tile_material(BodyId grid, Cell cell, std::optional<Material> material);

  // Properties of a body or of terrain. `BodyDef` says what each means. Terrain is `kStatic`.

  [[nodiscard]] PhysicsType type(BodyId id) const;
  [[nodiscard]] Material material(BodyId id) const;
  [[nodiscard]] int layer(BodyId id) const;
  [[nodiscard]] std::uint64_t tag(BodyId id) const;
  [[nodiscard]] std::optional<Side> one_way(BodyId id) const;

  void set_material(BodyId id, Material material);
  void set_layer(BodyId id, int layer);
  void set_tag(BodyId id, std::uint64_t tag);
  /// Throws for the edges and for a closed outline.
  void set_one_way(BodyId id, std::optional<Side> open_side);

  // Properties of a body alone: all of these throw for terrain. A setter changes nothing but its property,
  // unless it says so, and queries see the change at once.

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
  /// What `id` is set to ignore. A default id if that is nothing, or has been removed.
  [[nodiscard]] BodyId ignore(BodyId id) const;
  /// All of a body's current properties. Adding the result makes a copy of the body.
  [[nodiscard]] BodyDef definition(BodyId id) const;

  /// Teleports the body, and its followers. If that buries it in a wall, the next step frees it by the
  /// shortest way. A follower goes on following, at the new offset.
  void set_position(BodyId id, Vec2 position);
  void set_angle(BodyId id, double angle);
  void set_velocity(BodyId id, Vec2 velocity);
  void set_shape(BodyId id, const Shape& shape);
  /// A change of type ends being a character, and `kStatic` ends following. For the body of an `Entity`, this
  /// is `Entity::set_type`.
  void set_type(BodyId id, PhysicsType type);
  void set_mass(BodyId id, double mass);
  void set_gravity_scale(BodyId id, double scale);
  void set_damping(BodyId id, double damping);
  void set_push_priority(BodyId id, int priority);
  void set_bullet(BodyId id, bool bullet);
  /// Makes `id` and `other` pass through each other unreported. A body is set to ignore one thing at a time,
  /// so this replaces `id`'s last, and a default id clears it. What `other` ignores does not change.
  void set_ignore(BodyId id, BodyId other);

  /// Adds `impulse / mass` to a dynamic body's velocity. Other types are not pushed.
  void apply_impulse(BodyId id, Vec2 impulse);
  /// The same at a point of the world, which also turns a body that `rotates`.
  void apply_impulse(BodyId id, Vec2 impulse, Vec2 point);
  /// Changes the angular momentum of a dynamic body that `rotates`.
  void apply_angular_impulse(BodyId id, double impulse);
  /// A force that acts on a dynamic body through the next step, as gravity does. Forces add up.
  void apply_force(BodyId id, Vec2 force);
  /// The same at a point of the world, which also turns a body that `rotates`.
  void apply_force(BodyId id, Vec2 force, Vec2 point);
  /// A torque that acts through the next step on a dynamic body that `rotates`.
  void apply_torque(BodyId id, double torque);
  /// Gives each dynamic body in reach an impulse away from the centre, at its nearest point. Walls give no
  /// shelter. Returns those bodies, in order of id.
  std::vector<BodyId> apply_blast(const Blast& blast);
  /// Moves the body's velocity towards `desired`, by at most `max_acceleration * dt`.
  void steer(BodyId id, Vec2 desired, double max_acceleration, double dt);

  /// Keeps `id` at `offset` from `leader`'s position, from now until `unfollow` or the leader's removal. Each
  /// step replaces the follower's velocity by that of its leader. It passes through everything and only
  /// reports, whatever the rules, and never meets its leader.
  /// Throws if `id` is static or leads another, or if `leader` is `id` or a follower.
  void follow(BodyId id, BodyId leader, Vec2 offset = {});
  /// The body goes on by itself, from where it is. Does nothing if it is not a follower.
  void unfollow(BodyId id);
  /// What `id` follows, or a default id.
  [[nodiscard]] BodyId leader(BodyId id) const;

  // Rotation. These throw for terrain too.

  [[nodiscard]] bool rotates(BodyId id) const;
  [[nodiscard]] double angular_velocity(BodyId id) const;
  [[nodiscard]] double angular_damping(BodyId id) const;
  /// The moment of inertia about the centre of mass, as set or computed.
  [[nodiscard]] double inertia(BodyId id) const;
  /// The point of the world about which the body turns. `position` is the shape's origin.
  [[nodiscard]] Vec2 center_of_mass(BodyId id) const;
  /// The centre of mass as it has been set, or nothing if it follows from the shape.
  [[nodiscard]] std::optional<Vec2> local_center_of_mass(BodyId id) const;
  /// The velocity of the point of the body that is at `point` in the world.
  [[nodiscard]] Vec2 velocity_at(BodyId id, Vec2 point) const;

  void set_rotates(BodyId id, bool rotates);
  /// Throws for a character, unless it is 0.
  void set_angular_velocity(BodyId id, double angular_velocity);
  void set_angular_damping(BodyId id, double damping);
  /// With nothing, these two are computed again.
  void set_inertia(BodyId id, std::optional<double> inertia);
  void set_local_center_of_mass(BodyId id, std::optional<Vec2> center);

  // Joints. A joint acts while one of its bodies is dynamic and neither is of type `kNone`. A setter throws
  // if the joint's kind has no such setting.

  /// Throws if the two bodies are the same, or if limits are reversed.
  JointId add_joint(const JointDef& def);
  /// Returns false if `id` names nothing.
  bool remove_joint(JointId id);
  /// Never throws.
  [[nodiscard]] bool has_joint(JointId id) const noexcept;
  /// Every joint, in order of id.
  [[nodiscard]] std::vector<JointId> joints() const;
  /// The joints of a body or of terrain, in order of id.
  [[nodiscard]] std::vector<JointId> joints_of(BodyId id) const;
  /// The moving bodies that joints tie to `id`, directly or through each other, and `id` itself, in order of
  /// id. To teleport a car or a ragdoll, move all of these.
  [[nodiscard]] std::vector<BodyId> joined_bodies(BodyId id) const;
  /// A joint's current settings, with its anchors and its axis where they are now. Adding the result makes a
  /// copy.
  [[nodiscard]] JointDef joint(JointId id) const;
  /// Where the joint's anchors on `a` and on `b` are now. Of a `TargetJoint`, the first is the target.
  [[nodiscard]] std::array<Vec2, 2> joint_anchors(JointId id) const;
  /// How far `b` has turned relative to `a`. It is not wrapped.
  [[nodiscard]] double joint_angle(JointId id) const;
  /// The travel along the axis of a prismatic or a wheel joint. For the others, the distance between the
  /// anchors.
  [[nodiscard]] double joint_travel(JointId id) const;
  /// The mean force and torque that the joint put on `b` in the last step, at its anchor.
  [[nodiscard]] Vec2 joint_force(JointId id) const;
  [[nodiscard]] double joint_torque(JointId id) const;
  /// The joints that broke in the last step, in order of id. The span lasts as that of `events()` does.
  [[nodiscard]] std::span<const JointBreak> broken_joints() const;

  void set_joint_limits(JointId id, std::optional<Limits> limits);
  void set_joint_motor(JointId id, std::optional<Motor> motor);
  void set_joint_spring(JointId id, std::optional<Spring> spring);
  void set_joint_strength(JointId id, Strength strength);
  /// For a `DistanceJoint`.
  void set_joint_length(JointId id, double length);
  /// For a `TargetJoint`. The second leaves its greatest force as it is.
  void set_joint_target(JointId id, Vec2 target, double max_force);
  void set_joint_target(JointId id, Vec2 target);

  // Sleep, in a world whose `WorldConfig::sleep` is on. Only dynamic bodies sleep, and whatever would move
  // one wakes it.

  /// A write to the body wakes it at once. A change beside it wakes it when the next step starts.
  [[nodiscard]] bool is_asleep(BodyId id) const;
  /// Wakes a body and those that it rests with, and keeps them awake for half a second.
  void wake(BodyId id);

  /// Describes the world to a renderer of yours, which must not change the world meanwhile.
  void debug_draw(DebugDraw& draw, const DrawOptions& options = {}) const;

  // Characters. A kinematic body becomes one at its first move, and stays one until its type changes. Steps
  // then carry it on its floor, let kinematic bodies push it, and keep it out of walls.

  /// Moves a kinematic body at once, as far as what is solid to it allows, and pushes the dynamic bodies in
  /// its way. What it hits or passes is in the next step's events too. Options do not carry over from the
  /// last move: those left out are the defaults of `MoveOptions`. The move ends any spin. Throws for any
  /// other type, and for a follower.
  MoveResult move_and_slide(BodyId id, Vec2 displacement, const MoveOptions& options = {});
  /// What `move_and_slide` would return or throw for the same arguments. So pass the options here too.
  [[nodiscard]] MoveResult preview_move(BodyId id, Vec2 displacement, const MoveOptions& options = {}) const;
  /// What any body touches now. It goes by the `max_slope`, `step_height` and `top_down` of the body's last
  /// `move_and_slide`, and leaves out what that move's filter passed. A body that is not a character is
  /// judged by the defaults of `MoveOptions`.
  [[nodiscard]] Footing footing(BodyId id) const;
  /// Changes a body's shape, and moves it so that its `anchor` side stays in place. Returns false, and
  /// changes nothing, if something solid is in the way.
  [[nodiscard]] bool try_resize(BodyId id, const Shape& shape, Side anchor = Side::kBottom);

  // Many bodies: each of these does what the call for one does. They throw if their spans differ in length,
  // and a call that throws has changed nothing.

  /// Returns the ids in the order of `defs`.
  std::vector<BodyId> add_many(std::span<const BodyDef> defs);
  /// Adds one copy of `def` at each position, and returns their ids in that order.
  std::vector<BodyId> add_many(std::span<const Vec2> positions, const BodyDef& def = {});
  /// Returns how many of `ids` were removed.
  std::size_t remove_many(std::span<const BodyId> ids);
  void positions(std::span<const BodyId> ids, std::span<Vec2> out) const;
  /// Replaces the contents of `out` with every dynamic and kinematic body on `layers`, for drawing. It reads
  /// them as they lie in memory, so their order changes from step to step.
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

  // Queries. They see the latest write, change nothing, and find terrain as well as bodies. Lists of ids are
  // in order of id.

  /// What holds `point`, inside or on its surface.
  [[nodiscard]] std::vector<BodyId> query_point(Vec2 point, const QueryFilter& filter = {}) const;
  /// What overlaps `box`. Exact touching is not overlap. Throws for an inverted box.
  [[nodiscard]] std::vector<BodyId> query_box(const Aabb& box, const QueryFilter& filter = {}) const;
  /// What overlaps `shape` at `pose`. Exact touching is not overlap, even for a shape that is a point.
  [[nodiscard]] std::vector<BodyId> query_shape(const Shape& shape, const Pose& pose,
                                                const QueryFilter& filter = {}) const;
  /// The first thing that the ray meets.
  [[nodiscard]] std::optional<CastHit> raycast(Vec2 start, Vec2 end, const QueryFilter& filter = {}) const;
  /// The first hit on each body and piece of terrain that the ray meets, nearest first.
  [[nodiscard]] std::vector<CastHit> raycast_all(Vec2 start, Vec2 end, const QueryFilter& filter = {}) const;
  /// The first thing that `shape` runs into as it moves from `pose` by `displacement`.
  [[nodiscard]] std::optional<CastHit> shape_cast(const Shape& shape, const Pose& pose, Vec2 displacement,
                                                  const QueryFilter& filter = {}) const;
  /// The bodies whose surfaces are nearest to `point`, nearest first, and then in order of id. Terrain is
  /// left out.
  [[nodiscard]] std::vector<Neighbor> nearest(Vec2 point, const NearestOptions& options = {}) const;

  // These pass over whatever `accepts` refuses. It is asked from near to far, and only until there are
  // enough. It may query the world, but must not change it.

  [[nodiscard]] std::vector<Neighbor> nearest_if(Vec2 point, FunctionRef<bool(const Neighbor&)> accepts,
                                                 const NearestOptions& options = {}) const;
  [[nodiscard]] std::optional<CastHit> raycast_if(Vec2 start, Vec2 end,
                                                  FunctionRef<bool(const CastHit&)> accepts,
                                                  const QueryFilter& filter = {}) const;
  /// The nearest bodies to whose positions a ray from `point` meets nothing else on the layers `blockers`.
  /// What the filter ignores does not block either.
  [[nodiscard]] std::vector<Neighbor> nearest_visible(Vec2 point, LayerMask blockers,
                                                      const NearestOptions& options = {}) const;

  // The plain queries in batches, on the world's threads. The answers are in the order of the questions.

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
