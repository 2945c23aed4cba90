#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/geometry/shape.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/character.hpp>
#include <jostle/world/config.hpp>
#include <jostle/world/event.hpp>
#include <jostle/world/layers.hpp>
#include <jostle/world/query.hpp>
#include <jostle/world/terrain.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace jostle {

namespace detail {
struct WorldState;
}

/// The work of the last step.
struct StepStats {
  std::size_t candidates = 0;  ///< Pairs that were close enough to be tested exactly.
  std::size_t collisions = 0;  ///< Reporting pairs in contact.
};

/// Bodies and terrain, stepped together.
///
/// Every member throws `Error`, and changes nothing, when given a stale id or a value that is not finite or
/// is past a limit, unless it says otherwise. Any number of threads may call const members while none calls
/// another.
class World {
 public:
  explicit World(const WorldConfig& config = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  // Stepping

  /// Moves the bodies by `dt` of time, keeps them apart and out of walls, and replaces `events()`.
  /// Throws if so many bodies lie on top of each other that their pairs pass the limit.
  void step(double dt);

  /// The last step's events. They are unchanged until the next step, whatever you add, move or remove.
  [[nodiscard]] std::span<const CollisionEvent> events() const;
  /// The last step's events that involve `id`, each with `id` as `src`, in time order. `id` may be stale.
  [[nodiscard]] std::vector<CollisionEvent> events_of(BodyId id) const;
  /// What `id` was in contact with in the last step: its begins and stays, even where the rule has no `stay`.
  [[nodiscard]] std::vector<CollisionEvent> contacts_of(BodyId id) const;
  /// The last step's events between two layers, each with its `src` on `src_layer`.
  [[nodiscard]] std::vector<CollisionEvent> events_between(int src_layer, int dst_layer) const;
  [[nodiscard]] StepStats stats() const;

  /// A digest of the bodies, terrain and rules. The same calls give the same digest on every platform.
  [[nodiscard]] std::uint64_t hash() const;

  /// The whole world as bytes, for rollback and saved games. Every later release can restore them.
  [[nodiscard]] std::vector<std::byte> snapshot() const;
  /// Becomes the world of `snapshot`, ids, contacts and events included, and goes on from it bit for bit.
  /// Only the index and the threads stay this world's. Throws if the bytes are cut off, altered or from a
  /// newer release.
  void restore(std::span<const std::byte> snapshot);

  // Settings

  [[nodiscard]] const WorldConfig& config() const;
  void set_gravity(Vec2 gravity);
  [[nodiscard]] Rule rule(int layer_a, int layer_b) const;
  /// Sets the rule between two layers, in both directions.
  void set_rule(int layer_a, int layer_b, Rule rule);

  // Adding and removing

  BodyId add(const BodyDef& def);
  /// Removes a body, a tile grid or an outline. Returns false if `id` names nothing. Throws for `edges()`.
  bool remove(BodyId id);
  /// Whether `id` names a body or terrain. Never throws.
  [[nodiscard]] bool contains(BodyId id) const noexcept;
  /// The number of bodies, terrain aside.
  [[nodiscard]] std::size_t size() const noexcept;
  /// Every body, terrain aside, in order of id.
  [[nodiscard]] std::vector<BodyId> bodies() const;

  // Terrain. Its ids work with the accessors for type, material, layer and tag.

  BodyId add_tiles(const TileGridDef& def);
  /// Throws if the outline has too few points, or is closed and crosses itself.
  BodyId add_outline(const OutlineDef& def);
  /// The id of the world's solid edges, or a default id if it has none.
  [[nodiscard]] BodyId edges() const noexcept;
  [[nodiscard]] bool is_terrain(BodyId id) const;
  /// Whether a tile is solid. Cells outside the grid are not.
  [[nodiscard]] bool tile(BodyId grid, Cell cell) const;
  /// Throws if `cell` is outside the grid. Bodies that the tile buries leave it in the next step.
  void set_tile(BodyId grid, Cell cell, bool solid);

  // One body. `BodyDef` says what each property means.

  [[nodiscard]] Vec2 position(BodyId id) const;
  [[nodiscard]] Vec2 velocity(BodyId id) const;
  [[nodiscard]] double angle(BodyId id) const;
  [[nodiscard]] Shape shape(BodyId id) const;
  [[nodiscard]] PhysicsType type(BodyId id) const;
  [[nodiscard]] double mass(BodyId id) const;
  [[nodiscard]] Material material(BodyId id) const;
  [[nodiscard]] int layer(BodyId id) const;
  [[nodiscard]] std::uint64_t tag(BodyId id) const;
  /// All of a body's current properties. Adding the result makes a copy of the body.
  [[nodiscard]] BodyDef def(BodyId id) const;

  /// Teleports the body. If that buries it in a wall, the next step frees it by the shortest way.
  void set_position(BodyId id, Vec2 position);
  void set_velocity(BodyId id, Vec2 velocity);
  void set_angle(BodyId id, double angle);
  void set_shape(BodyId id, const Shape& shape);
  void set_type(BodyId id, PhysicsType type);
  void set_mass(BodyId id, double mass);
  void set_material(BodyId id, Material material);
  void set_layer(BodyId id, int layer);
  void set_tag(BodyId id, std::uint64_t tag);
  void set_gravity_scale(BodyId id, double scale);
  void set_damping(BodyId id, double damping);
  void set_push_priority(BodyId id, int priority);
  void set_bullet(BodyId id, bool bullet);
  /// Makes `id` and `other` pass through each other unreported. A default id as `other` ends that.
  void set_ignore(BodyId id, BodyId other);
  /// Works for a tile grid or a chain too. Throws for the edges and for a closed outline.
  void set_one_way(BodyId id, std::optional<Side> open_side);
  /// Adds `impulse / mass` to a dynamic body's velocity. Other types are not pushed.
  void apply_impulse(BodyId id, Vec2 impulse);

  /// Keeps `id` at `offset` from `leader`'s position, from now until `unfollow` or the leader's removal. The
  /// follower passes through everything and only reports, whatever the rules, and never meets its leader.
  /// Throws if `id` is static or leads another, or if `leader` is `id` or a follower.
  void follow(BodyId id, BodyId leader, Vec2 offset = {});
  void unfollow(BodyId id);

  // Characters. A kinematic body becomes one at its first move, and stays one until its type changes. Steps
  // then carry it on its floor, let kinematic bodies push it, and keep it out of walls.

  /// Moves a kinematic body at once, as far as what is solid to it allows, and pushes the dynamic bodies in
  /// its way. What it hits or passes is in the next step's events too. Throws for any other type, and for a
  /// follower.
  MoveResult move_and_slide(BodyId id, Vec2 displacement, const MoveOptions& options = {});
  /// What `move_and_slide` would return.
  [[nodiscard]] MoveResult preview_move(BodyId id, Vec2 displacement, const MoveOptions& options = {}) const;
  /// What any body touches now, judged by the options of its last move.
  [[nodiscard]] Footing footing(BodyId id) const;
  /// Changes a body's shape, and moves it so that its `anchor` side stays in place. Returns false, and
  /// changes nothing, if something solid is in the way.
  bool try_resize(BodyId id, const Shape& shape, Side anchor = Side::kBottom);

  // Many bodies. The spans of a call must have the same length. A call that throws has changed nothing.

  std::vector<BodyId> add_all(std::span<const BodyDef> defs);
  /// Adds one copy of `def` at each position.
  std::vector<BodyId> add_all(const BodyDef& def, std::span<const Vec2> positions);
  /// Returns how many of `ids` named something.
  std::size_t remove_all(std::span<const BodyId> ids);
  void positions(std::span<const BodyId> ids, std::span<Vec2> out) const;
  void velocities(std::span<const BodyId> ids, std::span<Vec2> out) const;
  void set_velocities(std::span<const BodyId> ids, std::span<const Vec2> velocities);
  /// Moves each body's velocity towards the desired one, by at most `max_acceleration * dt`.
  void steer(std::span<const BodyId> ids, std::span<const Vec2> desired, double max_acceleration, double dt);

  // Queries. They see the latest write, change nothing, and find terrain as well as bodies. Lists of ids are
  // in order of id.

  /// What holds `point`, inside or on its surface.
  [[nodiscard]] std::vector<BodyId> query_point(Vec2 point, QueryFilter filter = {}) const;
  /// What overlaps `box`.
  [[nodiscard]] std::vector<BodyId> query_box(const Aabb& box, QueryFilter filter = {}) const;
  /// What overlaps `shape` at `pose`.
  [[nodiscard]] std::vector<BodyId> query_shape(const Shape& shape, const Pose& pose,
                                                QueryFilter filter = {}) const;
  /// The first thing that the ray meets.
  [[nodiscard]] std::optional<CastHit> raycast(Vec2 from, Vec2 to, QueryFilter filter = {}) const;
  /// The first hit on each body and piece of terrain that the ray meets, nearest first.
  [[nodiscard]] std::vector<CastHit> raycast_all(Vec2 from, Vec2 to, QueryFilter filter = {}) const;
  /// The first thing that `shape` runs into as it moves from `pose` by `displacement`.
  [[nodiscard]] std::optional<CastHit> shape_cast(const Shape& shape, const Pose& pose, Vec2 displacement,
                                                  QueryFilter filter = {}) const;
  /// The `count` bodies nearest to `point` and no further than `max_distance`, nearest first. Terrain is left
  /// out.
  [[nodiscard]] std::vector<Neighbor> nearest(Vec2 point, std::size_t count, QueryFilter filter = {},
                                              double max_distance = kAnyDistance) const;

  // The same queries in batches, on the world's threads.

  [[nodiscard]] Batch<BodyId> query_point_batch(std::span<const Vec2> points, QueryFilter filter = {}) const;
  [[nodiscard]] Batch<BodyId> query_box_batch(std::span<const Aabb> boxes, QueryFilter filter = {}) const;
  [[nodiscard]] Batch<BodyId> query_shape_batch(const Shape& shape, std::span<const Pose> poses,
                                                QueryFilter filter = {}) const;
  [[nodiscard]] std::vector<std::optional<CastHit>> raycast_batch(std::span<const Ray> rays,
                                                                  QueryFilter filter = {}) const;
  [[nodiscard]] Batch<CastHit> raycast_all_batch(std::span<const Ray> rays, QueryFilter filter = {}) const;
  [[nodiscard]] std::vector<std::optional<CastHit>> shape_cast_batch(const Shape& shape,
                                                                     std::span<const ShapeCast> casts,
                                                                     QueryFilter filter = {}) const;
  [[nodiscard]] Batch<Neighbor> nearest_batch(std::span<const Vec2> points, std::size_t count,
                                              QueryFilter filter = {},
                                              double max_distance = kAnyDistance) const;

 private:
  [[nodiscard]] const detail::WorldState& state() const { return *state_; }
  /// Throws while a move's filter runs.
  [[nodiscard]] detail::WorldState& state();

  std::unique_ptr<detail::WorldState> state_;
};

}  // namespace jostle
