// This is Jostle's C interface, in plain C99. Link with the shared library jostle_c. Each function does what
// the C++ member of a similar name does, and docs/c.md has a first program.
//
// A function that can fail returns a status, and `jostle_last_error` gives the message. A call that fails
// changes nothing. No C++ exception leaves the library.
//
// A struct that you fill in starts with `struct_size`. First call the struct's `_init` function with its
// `sizeof`, which sets the defaults, and then change what you need. A null pointer to options stands for the
// defaults.
//
// When Jostle fills in a struct, pass its `sizeof` as `out_size` or `item_size`. Because every size is known,
// later releases can add fields, and a program that was compiled with this header keeps working.
//
// A list goes into your array `out`, which has room for `capacity` items, and `*count` is set to the list's
// length. If the list does not fit, the status is JOSTLE_TOO_SMALL. If `out` is null, the call only counts.
//
// Any number of threads may call the functions that take a const world, as long as no thread changes that
// world.

#ifndef JOSTLE_JOSTLE_H
#define JOSTLE_JOSTLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(JOSTLE_BUILDING_C)
#define JOSTLE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define JOSTLE_API __attribute__((visibility("default")))
#else
#define JOSTLE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this is C

// ---- Errors and the version ----

/// The result of a call that can fail.
typedef int32_t jostle_status;
enum {
  JOSTLE_OK = 0,
  JOSTLE_BAD_INPUT = 1,  ///< A null pointer, a stale id, or a value that is not finite or is past a limit.
  JOSTLE_TOO_SMALL = 2,  ///< A list did not fit. The count has been set, so call again with that much room.
  JOSTLE_OUT_OF_MEMORY = 3,  ///< Memory ran out. If that was in a step, restore or destroy the world.
  JOSTLE_FAILED = 4          ///< Anything else, such as a thread that could not be started.
};

/// The message of this thread's last failed call, in UTF-8. It is valid until the thread's next failure.
JOSTLE_API const char* jostle_last_error(void);
/// The library's release, as "MAJOR.MINOR.PATCH".
JOSTLE_API const char* jostle_version(void);

// ---- Values. These structs never grow. ----

/// The id of a body or a piece of terrain. 0 names nothing, and an id is not used again after its body is
/// removed.
///
/// `id >> 32` is a small number that no other existing body has, so it can index your own arrays.
typedef uint64_t jostle_body;
/// The id of a joint. It works as a body's id does.
typedef uint64_t jostle_joint;

/// A point or a direction. By default, y points down.
typedef struct jostle_vec2 {
  double x, y;
} jostle_vec2;

/// An axis-aligned bounding box.
typedef struct jostle_aabb {
  jostle_vec2 min, max;
} jostle_aabb;

/// A position and an angle. A shape is first turned by `angle` radians about its origin, from +x towards +y,
/// and then moved to `position`.
typedef struct jostle_pose {
  jostle_vec2 position;
  double angle;
} jostle_pose;

/// The surface of a body or of terrain.
typedef struct jostle_material {
  double restitution;         ///< From 0 (no bounce) to 1 (elastic).
  double friction;            ///< Coulomb's coefficient.
  double rolling_resistance;  ///< Brings a rolling body to rest. A tyre on a road has about 0.01.
  double surface_speed;       ///< Makes the surface a conveyor belt that moves at this speed.
} jostle_material;

/// A place in a tile grid. In an event or a hit, both numbers are -1 if no tile was involved.
typedef struct jostle_cell {
  int32_t column, row;
} jostle_cell;

/// A face of a shape.
typedef int32_t jostle_side;
enum { JOSTLE_NO_SIDE = -1, JOSTLE_TOP = 0, JOSTLE_BOTTOM = 1, JOSTLE_LEFT = 2, JOSTLE_RIGHT = 3 };

/// A set of layers: bit i stands for layer i, and 0xFFFFFFFF is all of them.
typedef uint32_t jostle_layers;
enum { JOSTLE_LAYER_COUNT = 32, JOSTLE_TERRAIN_LAYER = 31 };

/// The kind of spatial index. Both find the same collisions; the grid is faster.
typedef int32_t jostle_index;
enum { JOSTLE_GRID = 0, JOSTLE_QUADTREE = 1 };

// ---- Shapes. A function that takes a shape copies it, so you may destroy yours at once. ----

/// A shape of any kind. Destroy each one with `jostle_shape_destroy`.
typedef struct jostle_shape jostle_shape;

/// Makes a circle centred on the origin.
JOSTLE_API jostle_status jostle_shape_circle(double radius, jostle_shape** out);
/// Makes a rectangle centred on the origin.
JOSTLE_API jostle_status jostle_shape_box(double width, double height, jostle_shape** out);
/// Makes a capsule, which covers all points within `radius` of the segment from (ax, ay) to (bx, by).
JOSTLE_API jostle_status jostle_shape_capsule(double ax, double ay, double bx, double by, double radius,
                                              jostle_shape** out);
/// Makes a convex polygon from its corners, which may wind either way.
JOSTLE_API jostle_status jostle_shape_convex_polygon(const jostle_vec2* points, size_t count,
                                                     jostle_shape** out);
/// Makes one shape of `count` others, each at its pose.
JOSTLE_API jostle_status jostle_shape_compound(const jostle_shape* const* parts, const jostle_pose* poses,
                                               size_t count, jostle_shape** out);
/// Makes a compound that fills a closed outline, which may be concave.
JOSTLE_API jostle_status jostle_shape_compound_from_outline(const jostle_vec2* points, size_t count,
                                                            jostle_shape** out);
/// Frees a shape. Like every `_destroy` function, it accepts null.
JOSTLE_API void jostle_shape_destroy(jostle_shape* shape);

// ---- Worlds ----

/// A world holds bodies, terrain and joints. Make one with `jostle_world_create`.
typedef struct jostle_world jostle_world;

/// What happens at the edges of a world's bounds: they are walls, they let bodies out, or they are joined to
/// the opposite edge.
typedef int32_t jostle_edge_mode;
enum { JOSTLE_EDGES_SOLID = 0, JOSTLE_EDGES_OPEN = 1, JOSTLE_EDGES_WRAP = 2 };

/// A world's settings. Only the gravity can be changed later.
typedef struct jostle_world_config {
  uint32_t struct_size;
  int32_t threads;  ///< 0 means one for each core. It changes the speed, never the result.
  jostle_vec2 gravity;
  jostle_vec2 up;      ///< The direction that JOSTLE_TOP faces: (0, -1) by default.
  jostle_aabb bounds;  ///< Used if `has_bounds` is set. Otherwise the world is endless.
  jostle_edge_mode edges_x, edges_y;
  jostle_index index;
  bool has_bounds;
  bool sleep;  ///< Lets bodies that have come to rest sleep.
} jostle_world_config;

/// How much work the last step did.
typedef struct jostle_step_stats {
  uint64_t candidates;  ///< Pairs of moving bodies that were close enough to be tested exactly.
  uint64_t collisions;  ///< Pairs that were in contact, and whose rule has JOSTLE_REPORT.
  uint64_t asleep;      ///< Bodies that were asleep when it ended.
} jostle_step_stats;

/// What happens when bodies of two layers meet, as a sum of the flags below. All three are on by default.
typedef uint32_t jostle_rule;
enum {
  JOSTLE_SOLID = 1,       ///< They push each other apart.
  JOSTLE_REPORT = 2,      ///< They make begin and end events.
  JOSTLE_REPORT_STAY = 4  ///< Together with JOSTLE_REPORT, they also make a stay event in each step.
};

JOSTLE_API jostle_status jostle_world_config_init(jostle_world_config* config, size_t struct_size);
JOSTLE_API jostle_status jostle_world_create(const jostle_world_config* config, jostle_world** out);
JOSTLE_API void jostle_world_destroy(jostle_world* world);

/// Advances the world by the time `dt`. It moves the bodies, keeps them apart and out of walls, and replaces
/// the events.
JOSTLE_API jostle_status jostle_world_step(jostle_world* world, double dt);
JOSTLE_API jostle_status jostle_world_stats(const jostle_world* world, jostle_step_stats* out,
                                            size_t out_size);
/// A hash of the world. Within a release, the same calls give the same hash on every platform.
JOSTLE_API jostle_status jostle_world_hash(const jostle_world* world, uint64_t* out);
JOSTLE_API jostle_status jostle_world_gravity(const jostle_world* world, jostle_vec2* out);
JOSTLE_API jostle_status jostle_world_set_gravity(jostle_world* world, double x, double y);
JOSTLE_API jostle_status jostle_world_rule(const jostle_world* world, int32_t layer_a, int32_t layer_b,
                                           jostle_rule* out);
JOSTLE_API jostle_status jostle_world_set_rule(jostle_world* world, int32_t layer_a, int32_t layer_b,
                                               jostle_rule rule);
/// Sets the rule between `layer` and each of `others`.
JOSTLE_API jostle_status jostle_world_set_rules(jostle_world* world, int32_t layer, jostle_layers others,
                                                jostle_rule rule);

/// Whether `id` names a body or terrain.
JOSTLE_API bool jostle_world_contains(const jostle_world* world, jostle_body id);
/// The number of bodies, not counting terrain.
JOSTLE_API size_t jostle_world_size(const jostle_world* world);
/// The id of the world's solid edges, or 0 if it has none.
JOSTLE_API jostle_body jostle_world_edges(const jostle_world* world);
/// Lists the ids of all the bodies, in ascending order. Terrain is left out.
JOSTLE_API jostle_status jostle_world_bodies(const jostle_world* world, jostle_body* out, size_t capacity,
                                             size_t* count);
/// Lists the ids of the edges, the tile grids and the outlines, in ascending order.
JOSTLE_API jostle_status jostle_world_terrain(const jostle_world* world, jostle_body* out, size_t capacity,
                                              size_t* count);
/// Lists the ids of all the joints, in ascending order.
JOSTLE_API jostle_status jostle_world_joints(const jostle_world* world, jostle_joint* out, size_t capacity,
                                             size_t* count);

// ---- Snapshots and rollback ----

/// A world's state in memory, for rollback.
typedef struct jostle_world_save jostle_world_save;

/// Writes the whole world as a list of bytes. Every platform, and every later release, can restore them.
JOSTLE_API jostle_status jostle_world_snapshot(const jostle_world* world, void* out, size_t capacity,
                                               size_t* count);
/// Replaces the world by the one in a snapshot, including its ids and events.
JOSTLE_API jostle_status jostle_world_restore(jostle_world* world, const void* snapshot, size_t size);
/// Saves the same state as a snapshot, but in memory, and cheaply enough to do in every frame. Free the save
/// with `jostle_world_save_destroy`.
JOSTLE_API jostle_status jostle_world_save_create(jostle_world* world, jostle_world_save** out);
/// Returns to a save, which can be used many times.
JOSTLE_API jostle_status jostle_world_rollback(jostle_world* world, const jostle_world_save* save);
JOSTLE_API void jostle_world_save_destroy(jostle_world_save* save);

// ---- Bodies ----

/// How a body takes part in a step.
typedef int32_t jostle_physics_type;
enum {
  JOSTLE_NONE = 0,       ///< Takes no part in collisions or queries.
  JOSTLE_STATIC = 1,     ///< Never moves in a step.
  JOSTLE_KINEMATIC = 2,  ///< Moves at its velocity, pushes, and is not pushed.
  JOSTLE_DYNAMIC = 3     ///< Moves at its velocity, and is pushed.
};

/// A body's properties, for `jostle_body_add`.
typedef struct jostle_body_def {
  uint32_t struct_size;
  jostle_physics_type type;  ///< JOSTLE_DYNAMIC by default.
  double radius;             ///< If `shape` is null, the body is a circle of this radius: 0.5 by default.
  jostle_vec2 position;
  double angle;
  jostle_vec2 velocity;
  double angular_velocity;
  double mass;  ///< 1 by default.
  jostle_material material;
  double gravity_scale;  ///< Multiplies the world's gravity: 1 by default.
  double damping, angular_damping;
  double inertia;                    ///< With 0, it is computed from the shape and the mass.
  jostle_vec2 local_center_of_mass;  ///< Used if `has_local_center_of_mass` is set.
  uint64_t tag;                      ///< A number of your own. Events and hits carry it.
  jostle_body ignore;                ///< One body that it passes through with no event, such as its shooter.
  int32_t layer;                     ///< From 0 to 31. It decides which rules apply.
  int32_t push_priority;             ///< From 0 to 100. A body is not pushed by those of a lower priority.
  jostle_side one_way;  ///< Makes it solid only to what approaches this side. JOSTLE_NO_SIDE by default.
  bool bullet;          ///< Detects hits on moving bodies at any speed.
  bool rotates;         ///< Whether contacts, joints and torques turn it.
  bool has_local_center_of_mass;
  const jostle_shape* shape;
} jostle_body_def;

/// A body's position and motion.
typedef struct jostle_body_state {
  jostle_vec2 position;
  double angle;
  jostle_vec2 velocity;
  double angular_velocity;
  jostle_vec2 center_of_mass;  ///< In world coordinates.
  double inertia;              ///< The moment of inertia, whether it was set or computed.
  jostle_body leader;          ///< What it follows, or 0.
  bool is_asleep;
} jostle_body_state;

JOSTLE_API jostle_status jostle_body_def_init(jostle_body_def* def, size_t struct_size);
/// Adds a body, and writes its id to `out`. In this and every other `_add` function, `out` may be null if you
/// do not need the id.
JOSTLE_API jostle_status jostle_body_add(jostle_world* world, const jostle_body_def* def, jostle_body* out);
/// Removes a body, a tile grid or an outline, along with its joints. It ignores an id that names nothing.
JOSTLE_API jostle_status jostle_body_remove(jostle_world* world, jostle_body id);

JOSTLE_API jostle_status jostle_body_get_state(const jostle_world* world, jostle_body id,
                                               jostle_body_state* out, size_t out_size);
/// Fills `out` with the body's properties, and sets its `struct_size`. Its `shape` is set to null, and its
/// `radius` is 0 unless the body is a circle. For any other shape, call `jostle_body_shape`.
JOSTLE_API jostle_status jostle_body_definition(const jostle_world* world, jostle_body id,
                                                jostle_body_def* out, size_t out_size);
/// A copy of the body's shape, which you must destroy.
JOSTLE_API jostle_status jostle_body_shape(const jostle_world* world, jostle_body id, jostle_shape** out);
JOSTLE_API jostle_status jostle_body_position(const jostle_world* world, jostle_body id, jostle_vec2* out);
JOSTLE_API jostle_status jostle_body_velocity(const jostle_world* world, jostle_body id, jostle_vec2* out);
JOSTLE_API jostle_status jostle_body_angle(const jostle_world* world, jostle_body id, double* out);
/// The velocity of the body at the point (x, y) of the world. It includes the effect of the body's spin.
JOSTLE_API jostle_status jostle_body_velocity_at(const jostle_world* world, jostle_body id, double x,
                                                 double y, jostle_vec2* out);

// Shared properties. These work on both bodies and terrain.
JOSTLE_API jostle_status jostle_body_layer(const jostle_world* world, jostle_body id, int32_t* out);
JOSTLE_API jostle_status jostle_body_tag(const jostle_world* world, jostle_body id, uint64_t* out);
JOSTLE_API jostle_status jostle_body_material(const jostle_world* world, jostle_body id,
                                              jostle_material* out);
JOSTLE_API jostle_status jostle_body_one_way(const jostle_world* world, jostle_body id, jostle_side* out);
JOSTLE_API jostle_status jostle_body_type(const jostle_world* world, jostle_body id,
                                          jostle_physics_type* out);
/// Whether `id` names the edges, a tile grid or an outline. A static body is not terrain.
JOSTLE_API jostle_status jostle_body_is_terrain(const jostle_world* world, jostle_body id, bool* out);
JOSTLE_API jostle_status jostle_body_set_layer(jostle_world* world, jostle_body id, int32_t layer);
JOSTLE_API jostle_status jostle_body_set_tag(jostle_world* world, jostle_body id, uint64_t tag);
JOSTLE_API jostle_status jostle_body_set_material(jostle_world* world, jostle_body id,
                                                  const jostle_material* material);
JOSTLE_API jostle_status jostle_body_set_one_way(jostle_world* world, jostle_body id, jostle_side open_side);

// Properties of bodies. These fail for terrain.

/// Teleports the body and its followers.
JOSTLE_API jostle_status jostle_body_set_position(jostle_world* world, jostle_body id, double x, double y);
JOSTLE_API jostle_status jostle_body_set_velocity(jostle_world* world, jostle_body id, double x, double y);
JOSTLE_API jostle_status jostle_body_set_angle(jostle_world* world, jostle_body id, double angle);
JOSTLE_API jostle_status jostle_body_set_angular_velocity(jostle_world* world, jostle_body id, double value);
JOSTLE_API jostle_status jostle_body_set_shape(jostle_world* world, jostle_body id,
                                               const jostle_shape* shape);
JOSTLE_API jostle_status jostle_body_set_type(jostle_world* world, jostle_body id, jostle_physics_type type);
JOSTLE_API jostle_status jostle_body_set_mass(jostle_world* world, jostle_body id, double mass);
/// Sets the moment of inertia. Pass 0 to have it computed from the shape and the mass again.
JOSTLE_API jostle_status jostle_body_set_inertia(jostle_world* world, jostle_body id, double inertia);
/// Sets the centre of mass, relative to the shape's origin. Pass null to return to the default.
JOSTLE_API jostle_status jostle_body_set_local_center_of_mass(jostle_world* world, jostle_body id,
                                                              const jostle_vec2* center);
JOSTLE_API jostle_status jostle_body_set_gravity_scale(jostle_world* world, jostle_body id, double scale);
JOSTLE_API jostle_status jostle_body_set_damping(jostle_world* world, jostle_body id, double damping);
JOSTLE_API jostle_status jostle_body_set_angular_damping(jostle_world* world, jostle_body id, double damping);
JOSTLE_API jostle_status jostle_body_set_push_priority(jostle_world* world, jostle_body id, int32_t priority);
JOSTLE_API jostle_status jostle_body_set_bullet(jostle_world* world, jostle_body id, bool bullet);
JOSTLE_API jostle_status jostle_body_set_rotates(jostle_world* world, jostle_body id, bool rotates);
/// Makes `id` and `other` pass through each other with no events. It replaces any earlier choice for `id`,
/// and 0 clears it.
JOSTLE_API jostle_status jostle_body_set_ignore(jostle_world* world, jostle_body id, jostle_body other);

// Forces. An impulse acts at once, while a force or a torque acts throughout the next step. `point` is in
// world coordinates, and null stands for the centre of mass.
JOSTLE_API jostle_status jostle_body_apply_impulse(jostle_world* world, jostle_body id, double x, double y,
                                                   const jostle_vec2* point);
JOSTLE_API jostle_status jostle_body_apply_force(jostle_world* world, jostle_body id, double x, double y,
                                                 const jostle_vec2* point);
JOSTLE_API jostle_status jostle_body_apply_angular_impulse(jostle_world* world, jostle_body id,
                                                           double impulse);
JOSTLE_API jostle_status jostle_body_apply_torque(jostle_world* world, jostle_body id, double torque);
/// Pushes the dynamic bodies on `layers` away from (x, y). The impulse falls linearly to 0 at the radius.
JOSTLE_API jostle_status jostle_world_apply_blast(jostle_world* world, double x, double y, double radius,
                                                  double impulse, jostle_layers layers);

/// Attaches `id` to `leader` at the offset (x, y), as for a hit box. A follower reports contacts, but is
/// never solid.
JOSTLE_API jostle_status jostle_body_follow(jostle_world* world, jostle_body id, jostle_body leader, double x,
                                            double y);
JOSTLE_API jostle_status jostle_body_unfollow(jostle_world* world, jostle_body id);
/// Wakes a body and the bodies that rest with it.
JOSTLE_API jostle_status jostle_body_wake(jostle_world* world, jostle_body id);

// ---- Many bodies. Each array has `count` items. ----

/// What `jostle_world_moving_poses` gives for each body.
typedef struct jostle_body_pose {
  jostle_body body;
  jostle_vec2 position;
  double angle;
  double radius;  ///< The radius of its bounding circle.
  int32_t layer;
} jostle_body_pose;

/// Adds a copy of `def` at each position.
JOSTLE_API jostle_status jostle_bodies_add(jostle_world* world, const jostle_body_def* def,
                                           const jostle_vec2* positions, size_t count, jostle_body* out);
JOSTLE_API jostle_status jostle_bodies_remove(jostle_world* world, const jostle_body* ids, size_t count);
JOSTLE_API jostle_status jostle_bodies_positions(const jostle_world* world, const jostle_body* ids,
                                                 size_t count, jostle_vec2* out);
JOSTLE_API jostle_status jostle_bodies_velocities(const jostle_world* world, const jostle_body* ids,
                                                  size_t count, jostle_vec2* out);
JOSTLE_API jostle_status jostle_bodies_angles(const jostle_world* world, const jostle_body* ids, size_t count,
                                              double* out);
JOSTLE_API jostle_status jostle_bodies_angular_velocities(const jostle_world* world, const jostle_body* ids,
                                                          size_t count, double* out);
JOSTLE_API jostle_status jostle_bodies_tags(const jostle_world* world, const jostle_body* ids, size_t count,
                                            uint64_t* out);
JOSTLE_API jostle_status jostle_bodies_set_positions(jostle_world* world, const jostle_body* ids,
                                                     size_t count, const jostle_vec2* positions);
JOSTLE_API jostle_status jostle_bodies_set_velocities(jostle_world* world, const jostle_body* ids,
                                                      size_t count, const jostle_vec2* velocities);
JOSTLE_API jostle_status jostle_bodies_set_angular_velocities(jostle_world* world, const jostle_body* ids,
                                                              size_t count, const double* values);
JOSTLE_API jostle_status jostle_bodies_apply_forces(jostle_world* world, const jostle_body* ids, size_t count,
                                                    const jostle_vec2* forces);
JOSTLE_API jostle_status jostle_bodies_apply_torques(jostle_world* world, const jostle_body* ids,
                                                     size_t count, const double* torques);
/// Moves each velocity towards the desired one, by at most `max_acceleration * dt`.
JOSTLE_API jostle_status jostle_bodies_steer(jostle_world* world, const jostle_body* ids, size_t count,
                                             const jostle_vec2* desired, double max_acceleration, double dt);
/// Lists the dynamic and kinematic bodies on `layers`, for drawing. Their order changes from step to step.
JOSTLE_API jostle_status jostle_world_moving_poses(const jostle_world* world, jostle_layers layers,
                                                   jostle_body_pose* out, size_t item_size, size_t capacity,
                                                   size_t* count);

// ---- Terrain ----

/// The settings of a grid of solid and empty tiles, for `jostle_tiles_add`.
typedef struct jostle_tile_grid_def {
  uint32_t struct_size;
  int32_t columns, rows;
  int32_t layer;          ///< JOSTLE_TERRAIN_LAYER by default.
  jostle_vec2 cell_size;  ///< (1, 1) by default.
  jostle_vec2 origin;     ///< Cell (0, 0) spans from here to `origin + cell_size`.
  jostle_material material;
  uint64_t tag;
  jostle_side one_way;
} jostle_tile_grid_def;

/// The settings of terrain that is drawn as a line through points, for `jostle_outline_add`.
typedef struct jostle_outline_def {
  uint32_t struct_size;
  int32_t layer;  ///< JOSTLE_TERRAIN_LAYER by default.
  jostle_material material;
  uint64_t tag;
  jostle_side one_way;
  bool closed;  ///< By default it is closed, and solid inside. An open one is a wall of no thickness.
} jostle_outline_def;

JOSTLE_API jostle_status jostle_tile_grid_def_init(jostle_tile_grid_def* def, size_t struct_size);
JOSTLE_API jostle_status jostle_outline_def_init(jostle_outline_def* def, size_t struct_size);
/// Adds a tile grid. `solid` has one byte for each tile, row after row, which is nonzero if the tile is
/// solid. For a grid with no solid tiles, pass a `count` of 0.
JOSTLE_API jostle_status jostle_tiles_add(jostle_world* world, const jostle_tile_grid_def* def,
                                          const uint8_t* solid, size_t count, jostle_body* out);
/// Adds an outline through `count` points. It may be concave.
JOSTLE_API jostle_status jostle_outline_add(jostle_world* world, const jostle_outline_def* def,
                                            const jostle_vec2* points, size_t count, jostle_body* out);
/// Whether a tile is solid. Cells outside the grid are not.
JOSTLE_API jostle_status jostle_tiles_get(const jostle_world* world, jostle_body grid, int32_t column,
                                          int32_t row, bool* solid);
JOSTLE_API jostle_status jostle_tiles_set(jostle_world* world, jostle_body grid, int32_t column, int32_t row,
                                          bool solid);
/// A tile's own material, or the grid's if it has none.
JOSTLE_API jostle_status jostle_tiles_material(const jostle_world* world, jostle_body grid, int32_t column,
                                               int32_t row, jostle_material* out);
/// Gives a tile a material of its own, or returns it to the grid's if you pass null.
JOSTLE_API jostle_status jostle_tiles_set_material(jostle_world* world, jostle_body grid, int32_t column,
                                                   int32_t row, const jostle_material* material);

// ---- Events ----

/// The stage of a contact. A pair whose rule has JOSTLE_REPORT gets one begin, a stay in each later step, and
/// then exactly one end.
typedef int32_t jostle_phase;
enum { JOSTLE_BEGIN = 0, JOSTLE_STAY = 1, JOSTLE_END = 2 };

/// A contact between two bodies, `src` and `dst`, in one step. Terrain and static bodies are `dst`, and a
/// bullet is `src`.
typedef struct jostle_event {
  jostle_body src, dst;
  uint64_t src_tag, dst_tag;
  jostle_vec2 normal;  ///< Unit vector from `src` to `dst`.
  jostle_vec2 point;
  double depth;           ///< Their overlap before they were pushed apart.
  double time;            ///< When they met, as a fraction of the step.
  double approach_speed;  ///< How fast they were approaching before the impact.
  double impulse;         ///< The impulse along the normal in this step.
  jostle_cell cell;
  int32_t src_layer, dst_layer;
  int32_t src_part, dst_part;  ///< For a compound, the index of the part that touched.
  jostle_side side;            ///< The face of `src` that was hit.
  jostle_phase phase;
  bool src_crushed, dst_crushed;  ///< Whether that body is pushed by the other, and has nowhere to go.
} jostle_event;

/// Lists all the events of the last step.
JOSTLE_API jostle_status jostle_world_events(const jostle_world* world, jostle_event* out, size_t item_size,
                                             size_t capacity, size_t* count);
/// Lists the last step's events between two layers, each with its `src` on `src_layer`.
JOSTLE_API jostle_status jostle_world_events_between(const jostle_world* world, int32_t src_layer,
                                                     int32_t dst_layer, jostle_event* out, size_t item_size,
                                                     size_t capacity, size_t* count);
/// Lists the last step's events of one body, each with that body as `src`, in time order. `id` may be stale.
JOSTLE_API jostle_status jostle_body_events(const jostle_world* world, jostle_body id, jostle_event* out,
                                            size_t item_size, size_t capacity, size_t* count);
/// Lists what a body touched in the last step, as begin and stay events. Stay events are included even if the
/// rule does not have JOSTLE_REPORT_STAY.
JOSTLE_API jostle_status jostle_body_contacts(const jostle_world* world, jostle_body id, jostle_event* out,
                                              size_t item_size, size_t capacity, size_t* count);

// ---- Joints. Give anchors and axes in world coordinates, for the bodies' present poses. ----

/// The kind of a joint.
typedef int32_t jostle_joint_kind;
enum {
  JOSTLE_REVOLUTE = 0,   ///< A hinge.
  JOSTLE_DISTANCE = 1,   ///< A rod. Limits make it a rope, and a spring makes it elastic.
  JOSTLE_PRISMATIC = 2,  ///< A slider.
  JOSTLE_WELD = 3,       ///< Glue. It has no limits or motor.
  JOSTLE_WHEEL = 4,      ///< A wheel `b` on a suspension.
  JOSTLE_TARGET = 5      ///< A mouse joint, which pulls `b` towards a target. It has no `a`, limits or motor.
};

/// The range of a joint's angle, travel or length. Either end may be infinite.
typedef struct jostle_limits {
  double lower, upper;
} jostle_limits;

/// Drives a joint at a speed. With a speed of 0, it acts as a brake or as friction.
typedef struct jostle_motor {
  double speed;
  /// The greatest force that the motor applies. If the motor drives an angle, this is a torque.
  double max_force;
} jostle_motor;

/// Pulls a joint towards its rest position.
typedef struct jostle_spring {
  double frequency;  ///< Oscillations per unit time.
  /// At 0 the spring oscillates for ever. At 1 or more it comes to rest without overshooting.
  double damping_ratio;
  double rest;  ///< The angle or travel at rest.
} jostle_spring;

/// The load at which a joint breaks. It breaks if its force or its torque is more than this.
typedef struct jostle_strength {
  double force, torque;
} jostle_strength;

/// A joint of any kind, which ties body `b` to body `a`. To use `limits`, `motor` or `spring`, also set its
/// `has_` flag.
typedef struct jostle_joint_def {
  uint32_t struct_size;
  jostle_joint_kind kind;
  jostle_body a, b;      ///< 0 stands for the world.
  jostle_vec2 anchor;    ///< Where the bodies are joined. For a distance joint, it is the anchor on `a`.
  jostle_vec2 anchor_b;  ///< For a distance joint, the anchor on `b`.
  jostle_vec2 axis;      ///< For a prismatic or a wheel joint, the direction of travel.
  /// The target of a target joint, used if `has_target` is set. By default it is the anchor.
  jostle_vec2 target;
  double max_force;  ///< The greatest force that a target joint applies. It is infinite by default.
  /// The length of a distance joint, used if `has_length` is set. By default it is the distance between the
  /// anchors.
  double length;
  double angle;   ///< For a revolute or a weld joint, its angle in the bodies' present poses.
  double travel;  ///< For a prismatic or a wheel joint, its travel in the bodies' present poses.
  jostle_limits limits;
  jostle_motor motor;
  jostle_spring spring;
  jostle_strength strength;
  uint64_t tag;
  bool has_limits, has_motor, has_spring, has_length, has_target;
  bool collide;  ///< Whether the two bodies still collide.
} jostle_joint_def;

/// A joint's present geometry, and its load in the last step.
typedef struct jostle_joint_state {
  jostle_vec2 anchor_a, anchor_b;  ///< For a target joint, `anchor_a` is the target.
  double angle;                    ///< How far `b` has turned relative to `a`.
  double travel;                   ///< The travel along the axis, or else the distance between the anchors.
  jostle_vec2 force;               ///< The mean force on `b`.
  double torque;
} jostle_joint_state;

/// A joint that broke in the last step, and has been removed.
typedef struct jostle_joint_break {
  jostle_joint joint;
  jostle_body a, b;
  uint64_t tag;
  jostle_vec2 point;
  jostle_vec2 force;
  double torque;
} jostle_joint_break;

/// Sets the defaults for a kind of joint. A wheel joint and a target joint start with a spring.
JOSTLE_API jostle_status jostle_joint_def_init(jostle_joint_def* def, size_t struct_size,
                                               jostle_joint_kind kind);
JOSTLE_API jostle_status jostle_joint_add(jostle_world* world, const jostle_joint_def* def,
                                          jostle_joint* out);
/// Removes a joint. It ignores an id that names nothing.
JOSTLE_API jostle_status jostle_joint_remove(jostle_world* world, jostle_joint id);
JOSTLE_API bool jostle_world_has_joint(const jostle_world* world, jostle_joint id);
/// A joint's current settings, with its anchors and its axis where they are now.
JOSTLE_API jostle_status jostle_joint_definition(const jostle_world* world, jostle_joint id,
                                                 jostle_joint_def* out, size_t out_size);
JOSTLE_API jostle_status jostle_joint_get_state(const jostle_world* world, jostle_joint id,
                                                jostle_joint_state* out, size_t out_size);
// Setters. Pass null to remove the limits, the motor or the spring, or to make a joint unbreakable.
JOSTLE_API jostle_status jostle_joint_set_limits(jostle_world* world, jostle_joint id,
                                                 const jostle_limits* limits);
JOSTLE_API jostle_status jostle_joint_set_motor(jostle_world* world, jostle_joint id,
                                                const jostle_motor* motor);
JOSTLE_API jostle_status jostle_joint_set_spring(jostle_world* world, jostle_joint id,
                                                 const jostle_spring* spring);
JOSTLE_API jostle_status jostle_joint_set_strength(jostle_world* world, jostle_joint id,
                                                   const jostle_strength* strength);
/// Changes the length of a distance joint.
JOSTLE_API jostle_status jostle_joint_set_length(jostle_world* world, jostle_joint id, double length);
/// Moves the target of a target joint to (x, y). If `max_force` is not null, it also sets the joint's
/// greatest force.
JOSTLE_API jostle_status jostle_joint_set_target(jostle_world* world, jostle_joint id, double x, double y,
                                                 const double* max_force);
/// Lists the joints of a body or of terrain.
JOSTLE_API jostle_status jostle_body_joints(const jostle_world* world, jostle_body id, jostle_joint* out,
                                            size_t capacity, size_t* count);
/// Lists the body itself, and every moving body that is joined to it directly or through other moving bodies.
/// To teleport a car or a ragdoll, move all of these.
JOSTLE_API jostle_status jostle_body_joined_bodies(const jostle_world* world, jostle_body id,
                                                   jostle_body* out, size_t capacity, size_t* count);
/// Lists the joints that broke in the last step.
JOSTLE_API jostle_status jostle_world_broken_joints(const jostle_world* world, jostle_joint_break* out,
                                                    size_t item_size, size_t capacity, size_t* count);

// ---- Characters. A kinematic body becomes one at its first move. ----

/// What a character does when it hits something.
typedef int32_t jostle_move_response;
enum { JOSTLE_SLIDE = 0, JOSTLE_STOP = 1, JOSTLE_BOUNCE = 2, JOSTLE_PASS = 3 };

/// Something that a character hit or passed through in a move.
typedef struct jostle_move_hit {
  jostle_body body;
  uint64_t tag;
  jostle_vec2 normal;  ///< Unit vector from the character to what it hit.
  jostle_vec2 point;
  double t;  ///< The fraction of the move that was done by then.
  jostle_cell cell;
  int32_t layer;
  int32_t part;
  jostle_side side;  ///< The face of the character that was hit.
  jostle_move_response response;
} jostle_move_hit;

/// Chooses the response to a solid thing that a character hits. It may read the world, but not change it. It
/// must return normally, and not by longjmp or an exception. To cancel the move, return -1.
typedef jostle_move_response (*jostle_move_filter)(const jostle_move_hit* hit, void* context);

/// The settings of one move. They do not carry over to the next.
typedef struct jostle_move_options {
  uint32_t struct_size;
  bool drop_through;  ///< Drops through the one-way platform that the character stands on.
  bool top_down;      ///< For a top-down game, with no floors or ceilings.
  bool bears_weight;  ///< Makes the character's weight press on a dynamic body that it stands on.
  bool has_snap_distance;
  double max_slope;      ///< The steepest slope that counts as a floor, in radians: 50° by default.
  double step_height;    ///< The highest ledge to walk up.
  double snap_distance;  ///< How far down it snaps to stay on the ground, if `has_snap_distance` is set.
  double max_push_mass;  ///< The largest total mass of a row of bodies that it can push. Infinite by default.
  jostle_move_filter filter;
  void* filter_context;  ///< It is passed to `filter` as `context`.
} jostle_move_options;

/// Whether a body touches a floor, a wall or a ceiling.
typedef struct jostle_footing {
  jostle_body floor;  ///< What it stands on, or 0.
  jostle_vec2 floor_normal;
  jostle_vec2 floor_velocity;  ///< Add this to a jump, to keep a moving platform's momentum.
  jostle_vec2 wall_normal;
  bool on_floor, on_wall, on_ceiling;
  bool crushed;  ///< Whether a kinematic body has squeezed it against something else.
} jostle_footing;

/// The result of a move, with the character's footing at its end.
typedef struct jostle_move_result {
  jostle_vec2 position;  ///< Where it ended.
  /// The displacement that you asked for, with the blocked part removed and any bounce applied. Divide it by
  /// the time step to get the next velocity.
  jostle_vec2 onward;
  uint32_t hit_count;  ///< How many hits were put into your array.
  uint32_t hits_met;   ///< How many hits there were in all, including those that did not fit.
  // The rest is its footing at the end of the move.
  jostle_body floor;
  jostle_vec2 floor_normal, floor_velocity, wall_normal;
  bool on_floor, on_wall, on_ceiling;
  bool crushed;
} jostle_move_result;

JOSTLE_API jostle_status jostle_move_options_init(jostle_move_options* options, size_t struct_size);
/// Moves a kinematic body at once by (x, y). It slides along walls, and pushes the dynamic bodies in its way.
///
/// What it hits goes into `hits`, which may be null. A move cannot be repeated with a larger array, so hits
/// that do not fit are left out without an error.
JOSTLE_API jostle_status jostle_body_move_and_slide(jostle_world* world, jostle_body id, double x, double y,
                                                    const jostle_move_options* options,
                                                    jostle_move_result* out, size_t out_size,
                                                    jostle_move_hit* hits, size_t hit_size, size_t capacity);
/// Gives what `jostle_body_move_and_slide` would, but changes nothing.
JOSTLE_API jostle_status jostle_body_preview_move(const jostle_world* world, jostle_body id, double x,
                                                  double y, const jostle_move_options* options,
                                                  jostle_move_result* out, size_t out_size,
                                                  jostle_move_hit* hits, size_t hit_size, size_t capacity);
JOSTLE_API jostle_status jostle_body_footing(const jostle_world* world, jostle_body id, jostle_footing* out,
                                             size_t out_size);
/// Changes a body's shape, and keeps its `anchor` side in place, as for crouching. If something solid is in
/// the way, nothing changes and `*resized` is false.
JOSTLE_API jostle_status jostle_body_try_resize(jostle_world* world, jostle_body id,
                                                const jostle_shape* shape, jostle_side anchor, bool* resized);

// ---- Queries. They see every change at once, and find terrain as well as bodies. ----

/// Limits what a query can find.
typedef struct jostle_query_filter {
  uint32_t struct_size;
  jostle_layers layers;  ///< All by default.
  jostle_body ignore;    ///< One thing to leave out, usually the body that asks.
} jostle_query_filter;

typedef struct jostle_ray {
  jostle_vec2 start, end;
} jostle_ray;

/// Where a ray or a moving shape hits something.
typedef struct jostle_cast_hit {
  jostle_body body;  ///< 0 if nothing was hit.
  uint64_t tag;
  double t;  ///< The fraction of the way travelled.
  jostle_vec2 point;
  jostle_vec2 normal;  ///< Unit vector out of the target.
  jostle_cell cell;
  int32_t part;         ///< The part that was hit, if the body is a compound.
  bool started_inside;  ///< They overlapped from the start, so `t` is 0 and `normal` is the shortest way out.
} jostle_cast_hit;

/// The settings of `jostle_world_nearest_batch`.
typedef struct jostle_nearest_options {
  uint32_t struct_size;
  jostle_layers layers;    ///< All by default.
  jostle_body ignore;      ///< One body to leave out.
  double max_distance;     ///< The greatest distance to a body's surface. It is infinite by default.
  uint32_t count;          ///< The most bodies to find for each point: 1 by default.
  jostle_layers blockers;  ///< Leaves out the bodies that are hidden behind these layers. None by default.
} jostle_nearest_options;

/// A body that `jostle_world_nearest_batch` found. If it found too few, the remaining items have a `body` of
/// 0 and an infinite `distance`.
typedef struct jostle_neighbor {
  jostle_body body;  ///< The body's id, or 0.
  uint64_t tag;
  double distance;  ///< From the query point to the body's surface.
} jostle_neighbor;

JOSTLE_API jostle_status jostle_query_filter_init(jostle_query_filter* filter, size_t struct_size);
JOSTLE_API jostle_status jostle_nearest_options_init(jostle_nearest_options* options, size_t struct_size);
/// Lists the bodies and terrain that contain the point (x, y), inside or on their surface.
JOSTLE_API jostle_status jostle_world_query_point(const jostle_world* world, double x, double y,
                                                  const jostle_query_filter* filter, jostle_body* out,
                                                  size_t capacity, size_t* count);
/// Lists the bodies and terrain that overlap `box`.
JOSTLE_API jostle_status jostle_world_query_box(const jostle_world* world, const jostle_aabb* box,
                                                const jostle_query_filter* filter, jostle_body* out,
                                                size_t capacity, size_t* count);
/// Lists the bodies and terrain that overlap `shape` at `pose`.
JOSTLE_API jostle_status jostle_world_query_shape(const jostle_world* world, const jostle_shape* shape,
                                                  const jostle_pose* pose, const jostle_query_filter* filter,
                                                  jostle_body* out, size_t capacity, size_t* count);
/// Finds the first hit of a ray. If there is none, the `body` of `out` is 0.
JOSTLE_API jostle_status jostle_world_raycast(const jostle_world* world, const jostle_ray* ray,
                                              const jostle_query_filter* filter, jostle_cast_hit* out,
                                              size_t out_size);
/// Finds the first hit of each of `count` rays. `out` needs one item for each ray.
JOSTLE_API jostle_status jostle_world_raycast_batch(const jostle_world* world, const jostle_ray* rays,
                                                    size_t count, const jostle_query_filter* filter,
                                                    jostle_cast_hit* out, size_t item_size);
/// Lists the first hit on each thing that one ray meets, nearest first.
JOSTLE_API jostle_status jostle_world_raycast_all(const jostle_world* world, const jostle_ray* ray,
                                                  const jostle_query_filter* filter, jostle_cast_hit* out,
                                                  size_t item_size, size_t capacity, size_t* count);
/// The first thing that `shape` runs into as it moves from `pose` by (x, y).
JOSTLE_API jostle_status jostle_world_shape_cast(const jostle_world* world, const jostle_shape* shape,
                                                 const jostle_pose* pose, double x, double y,
                                                 const jostle_query_filter* filter, jostle_cast_hit* out,
                                                 size_t out_size);
/// Finds the bodies nearest to each of `count` points, nearest first. Terrain is left out. `out` needs room
/// for `options->count` items for each point, and holds the results for one point after another.
JOSTLE_API jostle_status jostle_world_nearest_batch(const jostle_world* world, const jostle_vec2* points,
                                                    size_t count, const jostle_nearest_options* options,
                                                    jostle_neighbor* out, size_t item_size);

// ---- Drawing ----

/// The geometry of a figure.
typedef int32_t jostle_figure_type;
enum {
  JOSTLE_FIGURE_CIRCLE = 0,   ///< Its point is the centre. Draw a spoke at `angle`.
  JOSTLE_FIGURE_CAPSULE = 1,  ///< Its two points are the ends.
  JOSTLE_FIGURE_POLYGON = 2,  ///< It is convex.
  JOSTLE_FIGURE_LINE = 3,
  JOSTLE_FIGURE_POINT = 4  ///< A dot of a fixed size on the screen.
};

/// What a figure stands for, so that you can choose its colour. Later releases may add kinds.
typedef int32_t jostle_draw_kind;
enum {
  JOSTLE_DRAW_TERRAIN = 0,
  JOSTLE_DRAW_STATIC = 1,
  JOSTLE_DRAW_KINEMATIC = 2,
  JOSTLE_DRAW_DYNAMIC = 3,
  JOSTLE_DRAW_ASLEEP = 4,
  JOSTLE_DRAW_JOINT = 5,
  JOSTLE_DRAW_CONTACT = 6
};

/// What `jostle_world_debug_draw` draws.
typedef struct jostle_draw_options {
  uint32_t struct_size;
  bool shapes, joints;  ///< Both are on by default.
  bool contacts;
  bool has_view;
  jostle_aabb view;  ///< The visible area, if `has_view` is set. Most of what lies outside it is skipped.
} jostle_draw_options;

/// One thing to draw.
typedef struct jostle_figure {
  jostle_figure_type type;
  jostle_draw_kind kind;
  uint32_t first_point, point_count;  ///< Where its points are in the list of points.
  double radius, angle;
} jostle_figure;

JOSTLE_API jostle_status jostle_draw_options_init(jostle_draw_options* options, size_t struct_size);
/// Describes the world for a renderer as two lists: the figures, and their points. If either list does not
/// fit, both counts are still set.
JOSTLE_API jostle_status jostle_world_debug_draw(const jostle_world* world,
                                                 const jostle_draw_options* options, jostle_figure* figures,
                                                 size_t item_size, size_t figure_capacity,
                                                 size_t* figure_count, jostle_vec2* points,
                                                 size_t point_capacity, size_t* point_count);

// ---- Navigation. A navigator leads bodies round the world's walls, past each other and to their goals. ----

/// Give a navigator orders with `jostle_navigator_send`, and call `jostle_navigator_steer` before each step.
typedef struct jostle_navigator jostle_navigator;
/// A navigator's settings and orders in memory, for rollback.
typedef struct jostle_navigator_save jostle_navigator_save;

/// A starting point for a navigator's settings.
typedef int32_t jostle_navigator_preset;
enum {
  JOSTLE_GAME_UNITS = 0,   ///< Scales with each body's size and speed, so it works in any units.
  JOSTLE_PEDESTRIANS = 1,  ///< People, in metres and seconds, who pass doors at the measured rates.
  JOSTLE_WEIDMANN = 2      ///< People who follow Weidmann's curve of speed against density.
};

/// One point of a curve of speed against density.
typedef struct jostle_speed_at_density {
  double density;  ///< Bodies per unit area.
  double share;    ///< The fraction of its own speed that a body keeps at that density.
} jostle_speed_at_density;

/// A navigator's settings.
typedef struct jostle_navigator_config {
  uint32_t struct_size;
  bool avoid;  ///< Whether bodies steer round each other.
  bool has_max_acceleration, has_route_interval;
  double crowding_cost;     ///< Routes count a jammed stretch as (1 + this) times its length.
  double headway;           ///< The time gap that a body keeps behind the one ahead.
  double max_acceleration;  ///< Used if `has_max_acceleration` is set.
  /// The least time between two searches for a route to a moving body. It is used if `has_route_interval` is
  /// set.
  double route_interval;
  /// The points of a curve that slows bodies in a crowd, in order of rising density.
  const jostle_speed_at_density* speed_by_density;
  size_t speed_by_density_count;
} jostle_navigator_config;

/// Where bodies are sent. Each goes to the nearest of the goal's points, areas and bodies, by walking
/// distance.
typedef struct jostle_goal {
  uint32_t struct_size;
  bool has_flee_distance;
  double within;  ///< A body has arrived once it is within this distance of its target.
  /// If `has_flee_distance` is set, bodies flee instead, until their walking distance from every target is at
  /// least this.
  double flee_distance;
  const jostle_vec2* points;
  size_t point_count;
  const jostle_aabb* areas;
  size_t area_count;
  const jostle_body* bodies;  ///< Bodies to chase as they move.
  size_t body_count;
} jostle_goal;

/// The state of a body's order, as of the last `jostle_navigator_steer`.
typedef int32_t jostle_navigation_status;
enum {
  JOSTLE_NO_ORDER = 0,
  JOSTLE_MOVING = 1,
  JOSTLE_ARRIVED = 2,
  JOSTLE_UNREACHABLE = 3,  ///< There is no route. It goes as near as it can, and continues if a way opens.
  JOSTLE_IDLE = 4          ///< It has been told to stop.
};

JOSTLE_API jostle_status jostle_navigator_config_init(jostle_navigator_config* config, size_t struct_size,
                                                      jostle_navigator_preset preset);
JOSTLE_API jostle_status jostle_goal_init(jostle_goal* goal, size_t struct_size);
/// Makes a navigator for a world. The two may be destroyed in either order.
JOSTLE_API jostle_status jostle_navigator_create(jostle_world* world, const jostle_navigator_config* config,
                                                 jostle_navigator** out);
JOSTLE_API void jostle_navigator_destroy(jostle_navigator* navigator);
/// Sets the velocity of every body that has an order. Call it once before each step, with the step's `dt`.
JOSTLE_API jostle_status jostle_navigator_steer(jostle_navigator* navigator, double dt);

// Orders. A new order replaces the old one, and affects only the `count` bodies that it names.
/// Sends bodies to a goal at `speed`, which must be above 0.
JOSTLE_API jostle_status jostle_navigator_send(jostle_navigator* navigator, const jostle_body* ids,
                                               size_t count, const jostle_goal* goal, double speed);
/// Sends bodies to the point (x, y).
JOSTLE_API jostle_status jostle_navigator_send_to(jostle_navigator* navigator, const jostle_body* ids,
                                                  size_t count, double x, double y, double speed);
/// Sends bodies to a goal, each at its own speed.
JOSTLE_API jostle_status jostle_navigator_send_each(jostle_navigator* navigator, const jostle_body* ids,
                                                    size_t count, const jostle_goal* goal,
                                                    const double* speeds);
/// Makes each body keep to a velocity, as far as walls and other bodies allow.
JOSTLE_API jostle_status jostle_navigator_walk(jostle_navigator* navigator, const jostle_body* ids,
                                               size_t count, const jostle_vec2* velocities);
/// Makes bodies stand still. They still make room for others to pass.
JOSTLE_API jostle_status jostle_navigator_stop(jostle_navigator* navigator, const jostle_body* ids,
                                               size_t count);
/// Stops steering these bodies, which keep their velocities.
JOSTLE_API jostle_status jostle_navigator_release(jostle_navigator* navigator, const jostle_body* ids,
                                                  size_t count);

/// Sets who gives way: a body makes room for those of a higher priority. The priority is from 0, the default,
/// to 255.
JOSTLE_API jostle_status jostle_navigator_set_priority(jostle_navigator* navigator, const jostle_body* ids,
                                                       size_t count, int32_t priority);
/// Makes routes avoid ground such as mud. Crossing the static bodies and terrain of `layer` then counts as
/// `cost` times the distance. `cost` must be from 1 to 1,000.
JOSTLE_API jostle_status jostle_navigator_set_cost(jostle_navigator* navigator, int32_t layer, double cost);
JOSTLE_API jostle_status jostle_navigator_cost(const jostle_navigator* navigator, int32_t layer, double* out);
JOSTLE_API jostle_status jostle_navigator_statuses(const jostle_navigator* navigator, const jostle_body* ids,
                                                   size_t count, jostle_navigation_status* out);
/// Lists the points of the route that a circle of `radius` on `layer` would take from (x, y) to a goal. If
/// `*reaches` is set to false, the route ends as near to the goal as a body can get.
JOSTLE_API jostle_status jostle_navigator_find_path(jostle_navigator* navigator, double x, double y,
                                                    const jostle_goal* goal, double radius, int32_t layer,
                                                    bool* reaches, jostle_vec2* out, size_t capacity,
                                                    size_t* count);

// Saving. Save and restore a navigator together with its world, and both continue bit for bit as the
// originals would.
JOSTLE_API jostle_status jostle_navigator_snapshot(const jostle_navigator* navigator, void* out,
                                                   size_t capacity, size_t* count);
JOSTLE_API jostle_status jostle_navigator_restore(jostle_navigator* navigator, const void* snapshot,
                                                  size_t size);
JOSTLE_API jostle_status jostle_navigator_save_create(const jostle_navigator* navigator,
                                                      jostle_navigator_save** out);
JOSTLE_API jostle_status jostle_navigator_rollback(jostle_navigator* navigator,
                                                   const jostle_navigator_save* save);
JOSTLE_API void jostle_navigator_save_destroy(jostle_navigator_save* save);

// ---- Pairs. These search arrays, and need no world. The order is repeatable, but not sorted. ----

/// Two indexes into the input. Within one set, `a < b`. Between two sets, `a` is in the first.
typedef struct jostle_pair {
  uint32_t a, b;
} jostle_pair;

/// The settings of a search for pairs.
typedef struct jostle_pair_options {
  uint32_t struct_size;
  int32_t threads;  ///< 0 means one for each core.
  /// If `has_within` is set, finds the pairs whose gap is at most this, instead of those that overlap.
  double within;
  jostle_aabb wrap;  ///< A box whose opposite edges are joined, if `has_wrap` is set.
  jostle_index index;
  bool has_within, has_wrap;
  bool wrap_x, wrap_y;  ///< Which axes of `wrap` are joined. Both are by default.
  bool lon_lat;         ///< Centres are longitudes and latitudes in degrees. Radii and `within` are metres.
} jostle_pair_options;

JOSTLE_API jostle_status jostle_pair_options_init(jostle_pair_options* options, size_t struct_size);
/// Lists the pairs that overlap among `size` circles.
JOSTLE_API jostle_status jostle_find_circle_pairs(const jostle_vec2* centers, const double* radii,
                                                  size_t size, const jostle_pair_options* options,
                                                  jostle_pair* out, size_t capacity, size_t* count);
/// Lists the pairs that overlap among `size` boxes.
JOSTLE_API jostle_status jostle_find_box_pairs(const jostle_aabb* boxes, size_t size,
                                               const jostle_pair_options* options, jostle_pair* out,
                                               size_t capacity, size_t* count);
/// Lists the overlapping pairs of circles that have one member in each set.
JOSTLE_API jostle_status jostle_find_circle_pairs_between(const jostle_vec2* centers_a, const double* radii_a,
                                                          size_t size_a, const jostle_vec2* centers_b,
                                                          const double* radii_b, size_t size_b,
                                                          const jostle_pair_options* options,
                                                          jostle_pair* out, size_t capacity, size_t* count);
/// Lists the overlapping pairs of boxes that have one member in each set.
JOSTLE_API jostle_status jostle_find_box_pairs_between(const jostle_aabb* boxes_a, size_t size_a,
                                                       const jostle_aabb* boxes_b, size_t size_b,
                                                       const jostle_pair_options* options, jostle_pair* out,
                                                       size_t capacity, size_t* count);

// NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size)

#ifdef __cplusplus
}
#endif

#endif
