// Jostle's C interface, in plain C99. Link with the shared library jostle_c. docs/c.md introduces it, and
// each function does what the C++ member of the same name does.
//
// Errors. A function that can fail returns a status, and `jostle_last_error` gives the message. A call that
// fails changes nothing. No exception leaves the library.
//
// Structs that you fill in start with `struct_size`. Call the struct's `_init` function first, with its
// `sizeof`, and then change what you need. A null pointer to options stands for the defaults.
//
// Structs that Jostle fills in are passed with their `sizeof`. So later releases can add fields to both
// kinds, and a program that was compiled with this header keeps working.
//
// Lists go to your array `out`, which has room for `capacity` items, and `*count` becomes the list's length.
// If the list is longer, the status is JOSTLE_TOO_SMALL. With a null `out`, the call only counts.
//
// Threads. Any number of threads may call the functions that take a const world, while none calls another.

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

typedef int32_t jostle_status;
enum {
  JOSTLE_OK = 0,
  JOSTLE_BAD_INPUT = 1,  ///< A null pointer, a stale id, or a value that is not finite or is past a limit.
  JOSTLE_TOO_SMALL = 2,  ///< A list did not fit. Its count has been set, so call again with that much room.
  JOSTLE_OUT_OF_MEMORY = 3,  ///< After this in a step, the world must be restored or destroyed.
  JOSTLE_FAILED = 4          ///< Anything else, such as a thread that could not be started.
};

/// The message of this thread's last failed call, in UTF-8. It lasts until the thread's next failure.
JOSTLE_API const char* jostle_last_error(void);
/// The library's release, as "MAJOR.MINOR.PATCH".
JOSTLE_API const char* jostle_version(void);

// ---- Values. These structs never grow. ----

/// Names a body or a piece of terrain. 0 names nothing, and the id of what was removed never names another.
/// `id >> 32` is small, and unique among the living, so it suits indexing your own arrays.
typedef uint64_t jostle_body;
/// Names a joint in the same way.
typedef uint64_t jostle_joint;

typedef struct jostle_vec2 {
  double x, y;
} jostle_vec2;

typedef struct jostle_aabb {
  jostle_vec2 min, max;
} jostle_aabb;

/// A shape is turned by `angle` radians about its origin, from +x towards +y, and then moved.
typedef struct jostle_pose {
  jostle_vec2 position;
  double angle;
} jostle_pose;

typedef struct jostle_material {
  double restitution;         ///< From 0 (no bounce) to 1 (elastic).
  double friction;            ///< Coulomb's coefficient.
  double rolling_resistance;  ///< About 0.01 for a tyre on a road.
  double surface_speed;       ///< Makes the surface a conveyor.
} jostle_material;

/// A place in a tile grid. In a result, both are -1 if no tile was met.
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

// ---- Shapes. Whatever takes a shape copies it, so you may destroy yours at once. ----

typedef struct jostle_shape jostle_shape;

JOSTLE_API jostle_status jostle_shape_circle(double radius, jostle_shape** out);
JOSTLE_API jostle_status jostle_shape_box(double width, double height, jostle_shape** out);
/// All points within `radius` of the segment from a to b.
JOSTLE_API jostle_status jostle_shape_capsule(double ax, double ay, double bx, double by, double radius,
                                              jostle_shape** out);
/// A convex polygon, in either winding.
JOSTLE_API jostle_status jostle_shape_convex_polygon(const jostle_vec2* points, size_t count,
                                                     jostle_shape** out);
/// Several shapes that are one body.
JOSTLE_API jostle_status jostle_shape_compound(const jostle_shape* const* parts, const jostle_pose* poses,
                                               size_t count, jostle_shape** out);
/// A compound that fills a closed outline, which may be concave.
JOSTLE_API jostle_status jostle_shape_compound_from_outline(const jostle_vec2* points, size_t count,
                                                            jostle_shape** out);
/// Like every `_destroy` function, it accepts null.
JOSTLE_API void jostle_shape_destroy(jostle_shape* shape);

// ---- Worlds ----

typedef struct jostle_world jostle_world;

/// What a world's bounds do.
typedef int32_t jostle_edge_mode;
enum { JOSTLE_EDGES_SOLID = 0, JOSTLE_EDGES_OPEN = 1, JOSTLE_EDGES_WRAP = 2 };

typedef struct jostle_world_config {
  uint32_t struct_size;
  int32_t threads;  ///< 0: one for each core. It changes the speed, never the result.
  jostle_vec2 gravity;
  jostle_vec2 up;      ///< Where JOSTLE_TOP faces: (0, -1) by default.
  jostle_aabb bounds;  ///< If `has_bounds`. Without them the world is endless.
  jostle_edge_mode edges_x, edges_y;
  jostle_index index;
  bool has_bounds;
  bool sleep;  ///< Lets bodies that have come to rest sleep.
} jostle_world_config;

/// The work of the last step.
typedef struct jostle_step_stats {
  uint64_t candidates;  ///< Pairs of moving bodies that were close enough to be tested exactly.
  uint64_t collisions;  ///< Reporting pairs in contact.
  uint64_t asleep;
} jostle_step_stats;

/// What happens between two layers, as a sum of these flags. All three are on until the rule is set.
typedef uint32_t jostle_rule;
enum {
  JOSTLE_SOLID = 1,       ///< They push each other apart.
  JOSTLE_REPORT = 2,      ///< They make begin and end events.
  JOSTLE_REPORT_STAY = 4  ///< With JOSTLE_REPORT, they make an event in each step between those too.
};

JOSTLE_API jostle_status jostle_world_config_init(jostle_world_config* config, size_t struct_size);
JOSTLE_API jostle_status jostle_world_create(const jostle_world_config* config, jostle_world** out);
JOSTLE_API void jostle_world_destroy(jostle_world* world);

/// Moves the bodies by `dt` of time, keeps them apart and out of walls, and replaces the events.
JOSTLE_API jostle_status jostle_world_step(jostle_world* world, double dt);
JOSTLE_API jostle_status jostle_world_stats(const jostle_world* world, jostle_step_stats* out,
                                            size_t out_size);
/// A digest of the world. Within a release, the same calls give the same digest on every platform.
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
/// The number of bodies, terrain aside.
JOSTLE_API size_t jostle_world_size(const jostle_world* world);
/// The id of the world's solid edges, or 0 if it has none.
JOSTLE_API jostle_body jostle_world_edges(const jostle_world* world);
// These three list ids in ascending order.
JOSTLE_API jostle_status jostle_world_bodies(const jostle_world* world, jostle_body* out, size_t capacity,
                                             size_t* count);
JOSTLE_API jostle_status jostle_world_terrain(const jostle_world* world, jostle_body* out, size_t capacity,
                                              size_t* count);
JOSTLE_API jostle_status jostle_world_joints(const jostle_world* world, jostle_joint* out, size_t capacity,
                                             size_t* count);

// ---- Snapshots and rollback ----

/// A world as it was, kept in memory.
typedef struct jostle_world_save jostle_world_save;

/// The whole world as a list of bytes. Every platform, and every later release, can restore them.
JOSTLE_API jostle_status jostle_world_snapshot(const jostle_world* world, void* out, size_t capacity,
                                               size_t* count);
JOSTLE_API jostle_status jostle_world_restore(jostle_world* world, const void* snapshot, size_t size);
/// This is cheap enough for rollback in each frame. A save may be rolled back to many times.
JOSTLE_API jostle_status jostle_world_save_create(jostle_world* world, jostle_world_save** out);
JOSTLE_API jostle_status jostle_world_rollback(jostle_world* world, const jostle_world_save* save);
JOSTLE_API void jostle_world_save_destroy(jostle_world_save* save);

// ---- Bodies ----

typedef int32_t jostle_physics_type;
enum {
  JOSTLE_NONE = 0,       ///< Takes no part in collisions or queries.
  JOSTLE_STATIC = 1,     ///< Never moves in a step.
  JOSTLE_KINEMATIC = 2,  ///< Moves at its velocity, pushes, and is not pushed.
  JOSTLE_DYNAMIC = 3     ///< Moves at its velocity, and is pushed.
};

typedef struct jostle_body_def {
  uint32_t struct_size;
  jostle_physics_type type;  ///< JOSTLE_DYNAMIC by default.
  double radius;             ///< Without a `shape`, the body is a circle of this radius: 0.5 by default.
  jostle_vec2 position;
  double angle;
  jostle_vec2 velocity;
  double angular_velocity;
  double mass;  ///< 1 by default.
  jostle_material material;
  double gravity_scale;  ///< 1 by default.
  double damping, angular_damping;
  double inertia;                    ///< 0: it follows from the shape and the mass.
  jostle_vec2 local_center_of_mass;  ///< If `has_local_center_of_mass`.
  uint64_t tag;                      ///< Yours; events and hits carry it.
  jostle_body ignore;                ///< One body that this one neither hits nor reports.
  int32_t layer;
  int32_t push_priority;  ///< From 0 to 100. A body is not pushed by those of a lower priority.
  jostle_side one_way;    ///< Makes it solid only to what comes at this side. JOSTLE_NO_SIDE by default.
  bool bullet;            ///< It hits moving bodies at any speed.
  bool rotates;           ///< Contacts, joints and torques turn it.
  bool has_local_center_of_mass;
  const jostle_shape* shape;
} jostle_body_def;

/// What a body is doing.
typedef struct jostle_body_state {
  jostle_vec2 position;
  double angle;
  jostle_vec2 velocity;
  double angular_velocity;
  jostle_vec2 center_of_mass;  ///< In the world.
  double inertia;              ///< As set or computed.
  jostle_body leader;          ///< What it follows, or 0.
  bool is_asleep;
} jostle_body_state;

JOSTLE_API jostle_status jostle_body_def_init(jostle_body_def* def, size_t struct_size);
/// Here and wherever else something is added, `out` may be null if you do not need the id.
JOSTLE_API jostle_status jostle_body_add(jostle_world* world, const jostle_body_def* def, jostle_body* out);
/// Removes a body, a tile grid or an outline, with its joints. It ignores an id that names nothing.
JOSTLE_API jostle_status jostle_body_remove(jostle_world* world, jostle_body id);

JOSTLE_API jostle_status jostle_body_get_state(const jostle_world* world, jostle_body id,
                                               jostle_body_state* out, size_t out_size);
/// Fills `out` with the body's properties, and sets its `struct_size`. Its `shape` is null, and its `radius`
/// is 0 unless the body is a circle.
JOSTLE_API jostle_status jostle_body_definition(const jostle_world* world, jostle_body id,
                                                jostle_body_def* out, size_t out_size);
/// A copy of the body's shape, which you must destroy.
JOSTLE_API jostle_status jostle_body_shape(const jostle_world* world, jostle_body id, jostle_shape** out);
JOSTLE_API jostle_status jostle_body_position(const jostle_world* world, jostle_body id, jostle_vec2* out);
JOSTLE_API jostle_status jostle_body_velocity(const jostle_world* world, jostle_body id, jostle_vec2* out);
JOSTLE_API jostle_status jostle_body_angle(const jostle_world* world, jostle_body id, double* out);
JOSTLE_API jostle_status jostle_body_velocity_at(const jostle_world* world, jostle_body id, double x,
                                                 double y, jostle_vec2* out);

// These work on terrain too.
JOSTLE_API jostle_status jostle_body_layer(const jostle_world* world, jostle_body id, int32_t* out);
JOSTLE_API jostle_status jostle_body_tag(const jostle_world* world, jostle_body id, uint64_t* out);
JOSTLE_API jostle_status jostle_body_material(const jostle_world* world, jostle_body id,
                                              jostle_material* out);
JOSTLE_API jostle_status jostle_body_one_way(const jostle_world* world, jostle_body id, jostle_side* out);
JOSTLE_API jostle_status jostle_body_type(const jostle_world* world, jostle_body id,
                                          jostle_physics_type* out);
JOSTLE_API jostle_status jostle_body_is_terrain(const jostle_world* world, jostle_body id, bool* out);
JOSTLE_API jostle_status jostle_body_set_layer(jostle_world* world, jostle_body id, int32_t layer);
JOSTLE_API jostle_status jostle_body_set_tag(jostle_world* world, jostle_body id, uint64_t tag);
JOSTLE_API jostle_status jostle_body_set_material(jostle_world* world, jostle_body id,
                                                  const jostle_material* material);
JOSTLE_API jostle_status jostle_body_set_one_way(jostle_world* world, jostle_body id, jostle_side open_side);

JOSTLE_API jostle_status jostle_body_set_position(jostle_world* world, jostle_body id, double x, double y);
JOSTLE_API jostle_status jostle_body_set_velocity(jostle_world* world, jostle_body id, double x, double y);
JOSTLE_API jostle_status jostle_body_set_angle(jostle_world* world, jostle_body id, double angle);
JOSTLE_API jostle_status jostle_body_set_angular_velocity(jostle_world* world, jostle_body id, double value);
JOSTLE_API jostle_status jostle_body_set_shape(jostle_world* world, jostle_body id,
                                               const jostle_shape* shape);
JOSTLE_API jostle_status jostle_body_set_type(jostle_world* world, jostle_body id, jostle_physics_type type);
JOSTLE_API jostle_status jostle_body_set_mass(jostle_world* world, jostle_body id, double mass);
/// With 0, it is computed again.
JOSTLE_API jostle_status jostle_body_set_inertia(jostle_world* world, jostle_body id, double inertia);
/// With null, it is computed again.
JOSTLE_API jostle_status jostle_body_set_local_center_of_mass(jostle_world* world, jostle_body id,
                                                              const jostle_vec2* center);
JOSTLE_API jostle_status jostle_body_set_gravity_scale(jostle_world* world, jostle_body id, double scale);
JOSTLE_API jostle_status jostle_body_set_damping(jostle_world* world, jostle_body id, double damping);
JOSTLE_API jostle_status jostle_body_set_angular_damping(jostle_world* world, jostle_body id, double damping);
JOSTLE_API jostle_status jostle_body_set_push_priority(jostle_world* world, jostle_body id, int32_t priority);
JOSTLE_API jostle_status jostle_body_set_bullet(jostle_world* world, jostle_body id, bool bullet);
JOSTLE_API jostle_status jostle_body_set_rotates(jostle_world* world, jostle_body id, bool rotates);
JOSTLE_API jostle_status jostle_body_set_ignore(jostle_world* world, jostle_body id, jostle_body other);

// An impulse acts at once, and a force or a torque through the next step. `point` is in the world; with null
// it is the centre of mass.
JOSTLE_API jostle_status jostle_body_apply_impulse(jostle_world* world, jostle_body id, double x, double y,
                                                   const jostle_vec2* point);
JOSTLE_API jostle_status jostle_body_apply_force(jostle_world* world, jostle_body id, double x, double y,
                                                 const jostle_vec2* point);
JOSTLE_API jostle_status jostle_body_apply_angular_impulse(jostle_world* world, jostle_body id,
                                                           double impulse);
JOSTLE_API jostle_status jostle_body_apply_torque(jostle_world* world, jostle_body id, double torque);
/// Pushes the dynamic bodies on `layers` away from (x, y). The impulse falls evenly to 0 at the radius.
JOSTLE_API jostle_status jostle_world_apply_blast(jostle_world* world, double x, double y, double radius,
                                                  double impulse, jostle_layers layers);

/// Keeps `id` at an offset from `leader`. It passes through everything, and only reports.
JOSTLE_API jostle_status jostle_body_follow(jostle_world* world, jostle_body id, jostle_body leader, double x,
                                            double y);
JOSTLE_API jostle_status jostle_body_unfollow(jostle_world* world, jostle_body id);
JOSTLE_API jostle_status jostle_body_wake(jostle_world* world, jostle_body id);

// ---- Many bodies. Each array has `count` items. ----

/// A body as `jostle_world_moving_poses` gives it.
typedef struct jostle_body_pose {
  jostle_body body;
  jostle_vec2 position;
  double angle;
  double radius;  ///< Of the circle around its shape.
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
/// `solid` has a byte for each tile, row after row, which is nonzero for solid. `count` is 0 for none solid.
JOSTLE_API jostle_status jostle_tiles_add(jostle_world* world, const jostle_tile_grid_def* def,
                                          const uint8_t* solid, size_t count, jostle_body* out);
JOSTLE_API jostle_status jostle_outline_add(jostle_world* world, const jostle_outline_def* def,
                                            const jostle_vec2* points, size_t count, jostle_body* out);
JOSTLE_API jostle_status jostle_tiles_get(const jostle_world* world, jostle_body grid, int32_t column,
                                          int32_t row, bool* solid);
JOSTLE_API jostle_status jostle_tiles_set(jostle_world* world, jostle_body grid, int32_t column, int32_t row,
                                          bool solid);
JOSTLE_API jostle_status jostle_tiles_material(const jostle_world* world, jostle_body grid, int32_t column,
                                               int32_t row, jostle_material* out);
/// Gives a tile a material of its own, or with null the grid's again.
JOSTLE_API jostle_status jostle_tiles_set_material(jostle_world* world, jostle_body grid, int32_t column,
                                                   int32_t row, const jostle_material* material);

// ---- Events ----

/// A reporting pair gets a begin, then a stay in each step, and then exactly one end.
typedef int32_t jostle_phase;
enum { JOSTLE_BEGIN = 0, JOSTLE_STAY = 1, JOSTLE_END = 2 };

/// One pair's contact in one step. Terrain and static bodies are `dst`; a bullet is `src`.
typedef struct jostle_event {
  jostle_body src, dst;
  uint64_t src_tag, dst_tag;
  jostle_vec2 normal;  ///< Unit vector from `src` to `dst`.
  jostle_vec2 point;
  double depth;           ///< The overlap found before the response.
  double time;            ///< When they met, as a fraction of the step.
  double approach_speed;  ///< How fast the gap was closing before the response.
  double impulse;         ///< What the contact gave along the normal in this step.
  jostle_cell cell;
  int32_t src_layer, dst_layer;
  int32_t src_part, dst_part;  ///< Of a compound.
  jostle_side side;            ///< The face of `src` that was hit.
  jostle_phase phase;
  bool src_crushed, dst_crushed;  ///< The other pushes it, and it has nowhere to go.
} jostle_event;

/// All the events of the last step.
JOSTLE_API jostle_status jostle_world_events(const jostle_world* world, jostle_event* out, size_t item_size,
                                             size_t capacity, size_t* count);
/// Those between two layers, each with its `src` on `src_layer`.
JOSTLE_API jostle_status jostle_world_events_between(const jostle_world* world, int32_t src_layer,
                                                     int32_t dst_layer, jostle_event* out, size_t item_size,
                                                     size_t capacity, size_t* count);
/// Those of one body, each with it as `src`, in time order. `id` may be stale.
JOSTLE_API jostle_status jostle_body_events(const jostle_world* world, jostle_body id, jostle_event* out,
                                            size_t item_size, size_t capacity, size_t* count);
/// What it was in contact with in the last step, even where the rule reports no stays.
JOSTLE_API jostle_status jostle_body_contacts(const jostle_world* world, jostle_body id, jostle_event* out,
                                              size_t item_size, size_t capacity, size_t* count);

// ---- Joints. Anchors and axes are given in the world, as it is when the joint is added. ----

typedef int32_t jostle_joint_kind;
enum {
  JOSTLE_REVOLUTE = 0,   ///< A hinge.
  JOSTLE_DISTANCE = 1,   ///< A rod, or with limits or a spring a rope or a coil.
  JOSTLE_PRISMATIC = 2,  ///< A slider.
  JOSTLE_WELD = 3,       ///< Glue. It has no limits or motor.
  JOSTLE_WHEEL = 4,      ///< A wheel `b` on a suspension.
  JOSTLE_TARGET = 5  ///< Draws `b` towards a target, as a mouse drags it. It has a spring alone, and no `a`.
};

/// The range of a joint's angle, travel or length. Either end may be infinite.
typedef struct jostle_limits {
  double lower, upper;
} jostle_limits;

typedef struct jostle_motor {
  double speed;
  double max_force;  ///< It is a torque where the joint turns.
} jostle_motor;

typedef struct jostle_spring {
  double frequency;      ///< Swings in unit time.
  double damping_ratio;  ///< 0 swings for ever, and 1 is the least that does not overshoot.
  double rest;           ///< The angle or travel at rest.
} jostle_spring;

/// A joint breaks when it bears more than either of these.
typedef struct jostle_strength {
  double force, torque;
} jostle_strength;

typedef struct jostle_joint_def {
  uint32_t struct_size;
  jostle_joint_kind kind;
  jostle_body a, b;      ///< 0 stands for the world.
  jostle_vec2 anchor;    ///< Of a distance joint, the anchor on `a`.
  jostle_vec2 anchor_b;  ///< Of a distance joint.
  jostle_vec2 axis;      ///< Of a prismatic or a wheel joint.
  jostle_vec2 target;    ///< Of a target joint, if `has_target`. By default it is the anchor.
  double max_force;      ///< Of a target joint. It is infinite by default.
  double length;         ///< Of a distance joint, if `has_length`. By default it is as the anchors lie.
  double angle;          ///< What the angle of a revolute or a weld joint is, as the bodies lie now.
  double travel;         ///< The same for the travel of a prismatic or a wheel joint.
  jostle_limits limits;
  jostle_motor motor;
  jostle_spring spring;
  jostle_strength strength;
  uint64_t tag;
  bool has_limits, has_motor, has_spring, has_length, has_target;
  bool collide;  ///< Whether the two bodies still collide.
} jostle_joint_def;

typedef struct jostle_joint_state {
  jostle_vec2 anchor_a, anchor_b;  ///< Where they are now. A target joint's first is its target.
  double angle;                    ///< How far `b` has turned relative to `a`.
  double travel;                   ///< Along the axis if there is one, or else between the anchors.
  jostle_vec2 force;               ///< On `b`, in the last step.
  double torque;
} jostle_joint_state;

/// A joint that broke in the last step, and is gone.
typedef struct jostle_joint_break {
  jostle_joint joint;
  jostle_body a, b;
  uint64_t tag;
  jostle_vec2 point;
  jostle_vec2 force;
  double torque;
} jostle_joint_break;

/// The defaults depend on the kind: a wheel and a target joint start with a spring.
JOSTLE_API jostle_status jostle_joint_def_init(jostle_joint_def* def, size_t struct_size,
                                               jostle_joint_kind kind);
JOSTLE_API jostle_status jostle_joint_add(jostle_world* world, const jostle_joint_def* def,
                                          jostle_joint* out);
/// It ignores an id that names nothing.
JOSTLE_API jostle_status jostle_joint_remove(jostle_world* world, jostle_joint id);
JOSTLE_API bool jostle_world_has_joint(const jostle_world* world, jostle_joint id);
JOSTLE_API jostle_status jostle_joint_definition(const jostle_world* world, jostle_joint id,
                                                 jostle_joint_def* out, size_t out_size);
JOSTLE_API jostle_status jostle_joint_get_state(const jostle_world* world, jostle_joint id,
                                                jostle_joint_state* out, size_t out_size);
// Null takes the limits, the motor or the spring away, and makes a joint unbreakable.
JOSTLE_API jostle_status jostle_joint_set_limits(jostle_world* world, jostle_joint id,
                                                 const jostle_limits* limits);
JOSTLE_API jostle_status jostle_joint_set_motor(jostle_world* world, jostle_joint id,
                                                const jostle_motor* motor);
JOSTLE_API jostle_status jostle_joint_set_spring(jostle_world* world, jostle_joint id,
                                                 const jostle_spring* spring);
JOSTLE_API jostle_status jostle_joint_set_strength(jostle_world* world, jostle_joint id,
                                                   const jostle_strength* strength);
JOSTLE_API jostle_status jostle_joint_set_length(jostle_world* world, jostle_joint id, double length);
JOSTLE_API jostle_status jostle_joint_set_target(jostle_world* world, jostle_joint id, double x, double y,
                                                 const double* max_force);
JOSTLE_API jostle_status jostle_body_joints(const jostle_world* world, jostle_body id, jostle_joint* out,
                                            size_t capacity, size_t* count);
JOSTLE_API jostle_status jostle_body_joined_bodies(const jostle_world* world, jostle_body id,
                                                   jostle_body* out, size_t capacity, size_t* count);
JOSTLE_API jostle_status jostle_world_broken_joints(const jostle_world* world, jostle_joint_break* out,
                                                    size_t item_size, size_t capacity, size_t* count);

// ---- Characters. A kinematic body becomes one at its first move. ----

/// What a character does at a hit.
typedef int32_t jostle_move_response;
enum { JOSTLE_SLIDE = 0, JOSTLE_STOP = 1, JOSTLE_BOUNCE = 2, JOSTLE_PASS = 3 };

/// Something that a character met in a move.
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

/// Chooses the response to a solid thing. It may read the world, and must return: no longjmp or exception.
typedef jostle_move_response (*jostle_move_filter)(const jostle_move_hit* hit, void* context);

typedef struct jostle_move_options {
  uint32_t struct_size;
  bool drop_through;  ///< Lets go of the one-way platform underfoot.
  bool top_down;      ///< There is no floor or ceiling: all is wall.
  bool bears_weight;  ///< The character's mass bears down on a dynamic body that it stands on.
  bool has_snap_distance;
  double max_slope;      ///< In radians from level. Anything steeper is a wall.
  double step_height;    ///< The highest ledge to walk up.
  double snap_distance;  ///< How far down it follows the ground, if `has_snap_distance`.
  double max_push_mass;  ///< Heavier rows of dynamic bodies are walls. It is infinite by default.
  jostle_move_filter filter;
  void* filter_context;
} jostle_move_options;

/// What solid things a body touches.
typedef struct jostle_footing {
  jostle_body floor;  ///< What it stands on, or 0.
  jostle_vec2 floor_normal;
  jostle_vec2 floor_velocity;  ///< Add this to a jump, to keep a moving platform's momentum.
  jostle_vec2 wall_normal;
  bool on_floor, on_wall, on_ceiling;
  bool crushed;
} jostle_footing;

typedef struct jostle_move_result {
  jostle_vec2 position;  ///< Where it ended.
  /// What is left of the displacement. Divide it by the time step to get the velocity to go on with.
  jostle_vec2 onward;
  uint32_t hit_count;  ///< How many hits were put into your array.
  uint32_t hits_met;   ///< How many there were.
  // The rest is its footing at the end of the move.
  jostle_body floor;
  jostle_vec2 floor_normal, floor_velocity, wall_normal;
  bool on_floor, on_wall, on_ceiling;
  bool crushed;
} jostle_move_result;

JOSTLE_API jostle_status jostle_move_options_init(jostle_move_options* options, size_t struct_size);
/// Moves a kinematic body at once by (x, y), as far as walls allow, and pushes the dynamic bodies in its way.
/// A move cannot be repeated, so hits that do not fit are left out without an error. `hits` may be null.
JOSTLE_API jostle_status jostle_body_move_and_slide(jostle_world* world, jostle_body id, double x, double y,
                                                    const jostle_move_options* options,
                                                    jostle_move_result* out, size_t out_size,
                                                    jostle_move_hit* hits, size_t hit_size, size_t capacity);
/// What that would give, without moving.
JOSTLE_API jostle_status jostle_body_preview_move(const jostle_world* world, jostle_body id, double x,
                                                  double y, const jostle_move_options* options,
                                                  jostle_move_result* out, size_t out_size,
                                                  jostle_move_hit* hits, size_t hit_size, size_t capacity);
JOSTLE_API jostle_status jostle_body_footing(const jostle_world* world, jostle_body id, jostle_footing* out,
                                             size_t out_size);
/// Changes a body's shape, and keeps its `anchor` side in place, unless something solid is in the way.
JOSTLE_API jostle_status jostle_body_try_resize(jostle_world* world, jostle_body id,
                                                const jostle_shape* shape, jostle_side anchor, bool* resized);

// ---- Queries. They see the latest write, and find terrain as well as bodies. ----

typedef struct jostle_query_filter {
  uint32_t struct_size;
  jostle_layers layers;  ///< All by default.
  jostle_body ignore;    ///< One thing to leave out, usually the body that asks.
} jostle_query_filter;

typedef struct jostle_ray {
  jostle_vec2 start, end;
} jostle_ray;

typedef struct jostle_cast_hit {
  jostle_body body;  ///< 0 if nothing was hit.
  uint64_t tag;
  double t;  ///< The fraction of the way travelled.
  jostle_vec2 point;
  jostle_vec2 normal;  ///< Unit vector out of the target.
  jostle_cell cell;
  int32_t part;
  bool started_inside;
} jostle_cast_hit;

typedef struct jostle_nearest_options {
  uint32_t struct_size;
  jostle_layers layers;    ///< All by default.
  jostle_body ignore;      ///< One body to leave out.
  double max_distance;     ///< To the surface. It is infinite by default.
  uint32_t count;          ///< The most bodies to find for each point: 1 by default.
  jostle_layers blockers;  ///< Leaves out the bodies that are hidden behind these layers. None by default.
} jostle_nearest_options;

typedef struct jostle_neighbor {
  jostle_body body;  ///< 0 if there were no more.
  uint64_t tag;
  double distance;  ///< To the body's surface; infinite if there were no more.
} jostle_neighbor;

JOSTLE_API jostle_status jostle_query_filter_init(jostle_query_filter* filter, size_t struct_size);
JOSTLE_API jostle_status jostle_nearest_options_init(jostle_nearest_options* options, size_t struct_size);
JOSTLE_API jostle_status jostle_world_query_point(const jostle_world* world, double x, double y,
                                                  const jostle_query_filter* filter, jostle_body* out,
                                                  size_t capacity, size_t* count);
JOSTLE_API jostle_status jostle_world_query_box(const jostle_world* world, const jostle_aabb* box,
                                                const jostle_query_filter* filter, jostle_body* out,
                                                size_t capacity, size_t* count);
JOSTLE_API jostle_status jostle_world_query_shape(const jostle_world* world, const jostle_shape* shape,
                                                  const jostle_pose* pose, const jostle_query_filter* filter,
                                                  jostle_body* out, size_t capacity, size_t* count);
JOSTLE_API jostle_status jostle_world_raycast(const jostle_world* world, const jostle_ray* ray,
                                              const jostle_query_filter* filter, jostle_cast_hit* out,
                                              size_t out_size);
/// The first thing that each of `count` rays meets. `out` has an item for each.
JOSTLE_API jostle_status jostle_world_raycast_batch(const jostle_world* world, const jostle_ray* rays,
                                                    size_t count, const jostle_query_filter* filter,
                                                    jostle_cast_hit* out, size_t item_size);
/// The first hit on each thing that one ray meets, nearest first.
JOSTLE_API jostle_status jostle_world_raycast_all(const jostle_world* world, const jostle_ray* ray,
                                                  const jostle_query_filter* filter, jostle_cast_hit* out,
                                                  size_t item_size, size_t capacity, size_t* count);
/// The first thing that `shape` runs into as it moves from `pose` by (x, y).
JOSTLE_API jostle_status jostle_world_shape_cast(const jostle_world* world, const jostle_shape* shape,
                                                 const jostle_pose* pose, double x, double y,
                                                 const jostle_query_filter* filter, jostle_cast_hit* out,
                                                 size_t out_size);
/// The bodies nearest to each of `count` points, nearest first. `out` has the options' `count` items for each
/// point. Terrain is left out.
JOSTLE_API jostle_status jostle_world_nearest_batch(const jostle_world* world, const jostle_vec2* points,
                                                    size_t count, const jostle_nearest_options* options,
                                                    jostle_neighbor* out, size_t item_size);

// ---- Drawing ----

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

typedef struct jostle_draw_options {
  uint32_t struct_size;
  bool shapes, joints;  ///< Both are on by default.
  bool contacts;
  bool has_view;
  jostle_aabb view;  ///< Leaves out most of what lies outside it, if `has_view`.
} jostle_draw_options;

typedef struct jostle_figure {
  jostle_figure_type type;
  jostle_draw_kind kind;
  uint32_t first_point, point_count;  ///< Its place in the list of points.
  double radius, angle;
} jostle_figure;

JOSTLE_API jostle_status jostle_draw_options_init(jostle_draw_options* options, size_t struct_size);
/// Describes the world as two lists: figures, and their points. Both counts are set if either does not fit.
JOSTLE_API jostle_status jostle_world_debug_draw(const jostle_world* world,
                                                 const jostle_draw_options* options, jostle_figure* figures,
                                                 size_t item_size, size_t figure_capacity,
                                                 size_t* figure_count, jostle_vec2* points,
                                                 size_t point_capacity, size_t* point_count);

// ---- Navigation. A navigator leads bodies round the world's walls, past each other and to their goals. ----

typedef struct jostle_navigator jostle_navigator;
/// A navigator's orders as they were, kept in memory.
typedef struct jostle_navigator_save jostle_navigator_save;

typedef int32_t jostle_navigator_preset;
enum {
  JOSTLE_GAME_UNITS = 0,   ///< For any scale.
  JOSTLE_PEDESTRIANS = 1,  ///< People, in metres and seconds, who pass doors at the measured rates.
  JOSTLE_WEIDMANN = 2      ///< People whose speed follows Weidmann's curve.
};

typedef struct jostle_speed_at_density {
  double density;  ///< Bodies in unit area.
  double share;    ///< Of a body's own speed.
} jostle_speed_at_density;

typedef struct jostle_navigator_config {
  uint32_t struct_size;
  bool avoid;  ///< Whether bodies steer round each other.
  bool has_max_acceleration, has_route_interval;
  double crowding_cost;     ///< A jammed street counts 1 + this times its length.
  double headway;           ///< The time that a body keeps between itself and the one ahead.
  double max_acceleration;  ///< If `has_max_acceleration`.
  double route_interval;    ///< The least time between searches for a moving body, if `has_route_interval`.
  const jostle_speed_at_density*
      speed_by_density;  ///< Bodies slow down as this curve says, if it has points.
  size_t speed_by_density_count;
} jostle_navigator_config;

/// The nearest of some points, areas and bodies, by the way that a body would walk.
typedef struct jostle_goal {
  uint32_t struct_size;
  bool has_flee_distance;
  double within;         ///< A body has arrived once it is this near.
  double flee_distance;  ///< If `has_flee_distance`, bodies flee instead, until they are this far away.
  const jostle_vec2* points;
  size_t point_count;
  const jostle_aabb* areas;
  size_t area_count;
  const jostle_body* bodies;  ///< They are followed as they move.
  size_t body_count;
} jostle_goal;

typedef int32_t jostle_navigation_status;
enum {
  JOSTLE_NO_ORDER = 0,
  JOSTLE_MOVING = 1,
  JOSTLE_ARRIVED = 2,
  JOSTLE_UNREACHABLE = 3,  ///< It goes as near as it can, and goes on if a way opens.
  JOSTLE_IDLE = 4          ///< It has been told to stand.
};

JOSTLE_API jostle_status jostle_navigator_config_init(jostle_navigator_config* config, size_t struct_size,
                                                      jostle_navigator_preset preset);
JOSTLE_API jostle_status jostle_goal_init(jostle_goal* goal, size_t struct_size);
/// A navigator and its world may be destroyed in either order.
JOSTLE_API jostle_status jostle_navigator_create(jostle_world* world, const jostle_navigator_config* config,
                                                 jostle_navigator** out);
JOSTLE_API void jostle_navigator_destroy(jostle_navigator* navigator);
/// Sets the velocity of every body that has an order. Call it once before each step, with the step's `dt`.
JOSTLE_API jostle_status jostle_navigator_steer(jostle_navigator* navigator, double dt);

// Each of these replaces the orders of its `count` bodies alone.
JOSTLE_API jostle_status jostle_navigator_send(jostle_navigator* navigator, const jostle_body* ids,
                                               size_t count, const jostle_goal* goal, double speed);
/// The same for a goal that is one point.
JOSTLE_API jostle_status jostle_navigator_send_to(jostle_navigator* navigator, const jostle_body* ids,
                                                  size_t count, double x, double y, double speed);
/// The same with a speed for each body.
JOSTLE_API jostle_status jostle_navigator_send_each(jostle_navigator* navigator, const jostle_body* ids,
                                                    size_t count, const jostle_goal* goal,
                                                    const double* speeds);
/// Has each body keep to a velocity, as far as walls and other bodies allow.
JOSTLE_API jostle_status jostle_navigator_walk(jostle_navigator* navigator, const jostle_body* ids,
                                               size_t count, const jostle_vec2* velocities);
/// Has bodies stand. They still make room for those that pass.
JOSTLE_API jostle_status jostle_navigator_stop(jostle_navigator* navigator, const jostle_body* ids,
                                               size_t count);
/// Leaves bodies alone from now on.
JOSTLE_API jostle_status jostle_navigator_release(jostle_navigator* navigator, const jostle_body* ids,
                                                  size_t count);

/// A body gives way to those of a higher priority, which is from 0 to 255.
JOSTLE_API jostle_status jostle_navigator_set_priority(jostle_navigator* navigator, const jostle_body* ids,
                                                       size_t count, int32_t priority);
/// Makes routes count each length over the static bodies and terrain of a layer `cost` times.
JOSTLE_API jostle_status jostle_navigator_set_cost(jostle_navigator* navigator, int32_t layer, double cost);
JOSTLE_API jostle_status jostle_navigator_cost(const jostle_navigator* navigator, int32_t layer, double* out);
JOSTLE_API jostle_status jostle_navigator_statuses(const jostle_navigator* navigator, const jostle_body* ids,
                                                   size_t count, jostle_navigation_status* out);
/// Lists the points of the way that a circle on `layer` would take from (x, y). If `*reaches` is false, it
/// ends as near to the goal as it can get.
JOSTLE_API jostle_status jostle_navigator_find_path(jostle_navigator* navigator, double x, double y,
                                                    const jostle_goal* goal, double radius, int32_t layer,
                                                    bool* reaches, jostle_vec2* out, size_t capacity,
                                                    size_t* count);

// Save and restore a navigator together with its world, and both go on bit for bit.
JOSTLE_API jostle_status jostle_navigator_snapshot(const jostle_navigator* navigator, void* out,
                                                   size_t capacity, size_t* count);
JOSTLE_API jostle_status jostle_navigator_restore(jostle_navigator* navigator, const void* snapshot,
                                                  size_t size);
JOSTLE_API jostle_status jostle_navigator_save_create(const jostle_navigator* navigator,
                                                      jostle_navigator_save** out);
JOSTLE_API jostle_status jostle_navigator_rollback(jostle_navigator* navigator,
                                                   const jostle_navigator_save* save);
JOSTLE_API void jostle_navigator_save_destroy(jostle_navigator_save* save);

// ---- Pairs, straight from arrays and with no world. Their order is repeatable, but not sorted. ----

/// Two positions in the input. Within one set `a < b`. Between two, `a` is in the first.
typedef struct jostle_pair {
  uint32_t a, b;
} jostle_pair;

typedef struct jostle_pair_options {
  uint32_t struct_size;
  int32_t threads;  ///< 0: one for each core.
  double within;  ///< If `has_within`, finds the pairs whose gap is at most this, and not those that overlap.
  jostle_aabb wrap;  ///< A domain whose opposite edges are joined, along the axes that are turned on.
  jostle_index index;
  bool has_within, has_wrap;
  bool wrap_x, wrap_y;
  bool lon_lat;  ///< Centres are longitudes and latitudes in degrees. Radii and `within` are metres.
} jostle_pair_options;

JOSTLE_API jostle_status jostle_pair_options_init(jostle_pair_options* options, size_t struct_size);
JOSTLE_API jostle_status jostle_find_circle_pairs(const jostle_vec2* centers, const double* radii,
                                                  size_t size, const jostle_pair_options* options,
                                                  jostle_pair* out, size_t capacity, size_t* count);
JOSTLE_API jostle_status jostle_find_box_pairs(const jostle_aabb* boxes, size_t size,
                                               const jostle_pair_options* options, jostle_pair* out,
                                               size_t capacity, size_t* count);
JOSTLE_API jostle_status jostle_find_circle_pairs_between(const jostle_vec2* centers_a, const double* radii_a,
                                                          size_t size_a, const jostle_vec2* centers_b,
                                                          const double* radii_b, size_t size_b,
                                                          const jostle_pair_options* options,
                                                          jostle_pair* out, size_t capacity, size_t* count);
JOSTLE_API jostle_status jostle_find_box_pairs_between(const jostle_aabb* boxes_a, size_t size_a,
                                                       const jostle_aabb* boxes_b, size_t size_b,
                                                       const jostle_pair_options* options, jostle_pair* out,
                                                       size_t capacity, size_t* count);

// NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size)

#ifdef __cplusplus
}
#endif

#endif
