// The C interface of this release. It compiles only while each name is there, and has not changed.
// Each struct is compared with a copy of itself, so the checks hold for any size of pointer.

#pragma once

#include <jostle/jostle.h>

#define HOLDS(...) _Static_assert(__VA_ARGS__, #__VA_ARGS__)
#define IS(value, ...) HOLDS(_Generic(value, __VA_ARGS__: 1, default: 0))
#define FIELD(owner, name, type) \
  IS(&((owner*)0)->name, type*); \
  HOLDS(offsetof(owner, name) == offsetof(struct frozen_##owner, name))

IS((jostle_status)0, int32_t);
HOLDS(JOSTLE_OK == 0);
HOLDS(JOSTLE_BAD_INPUT == 1);
HOLDS(JOSTLE_TOO_SMALL == 2);
HOLDS(JOSTLE_OUT_OF_MEMORY == 3);
HOLDS(JOSTLE_FAILED == 4);
IS(&jostle_last_error, const char*(*)(void));
IS(&jostle_version, const char*(*)(void));
IS((jostle_body)0, uint64_t);
IS((jostle_joint)0, uint64_t);
struct frozen_jostle_vec2 { double x; double y; };
HOLDS(sizeof(jostle_vec2) == sizeof(struct frozen_jostle_vec2));
FIELD(jostle_vec2, x, double);
FIELD(jostle_vec2, y, double);
struct frozen_jostle_aabb { jostle_vec2 min; jostle_vec2 max; };
HOLDS(sizeof(jostle_aabb) == sizeof(struct frozen_jostle_aabb));
FIELD(jostle_aabb, min, jostle_vec2);
FIELD(jostle_aabb, max, jostle_vec2);
struct frozen_jostle_pose { jostle_vec2 position; double angle; };
HOLDS(sizeof(jostle_pose) == sizeof(struct frozen_jostle_pose));
FIELD(jostle_pose, position, jostle_vec2);
FIELD(jostle_pose, angle, double);
struct frozen_jostle_material { double restitution; double friction; double rolling_resistance; double surface_speed; };
HOLDS(sizeof(jostle_material) == sizeof(struct frozen_jostle_material));
FIELD(jostle_material, restitution, double);
FIELD(jostle_material, friction, double);
FIELD(jostle_material, rolling_resistance, double);
FIELD(jostle_material, surface_speed, double);
struct frozen_jostle_cell { int32_t column; int32_t row; };
HOLDS(sizeof(jostle_cell) == sizeof(struct frozen_jostle_cell));
FIELD(jostle_cell, column, int32_t);
FIELD(jostle_cell, row, int32_t);
IS((jostle_side)0, int32_t);
HOLDS(JOSTLE_NO_SIDE == -1);
HOLDS(JOSTLE_TOP == 0);
HOLDS(JOSTLE_BOTTOM == 1);
HOLDS(JOSTLE_LEFT == 2);
HOLDS(JOSTLE_RIGHT == 3);
IS((jostle_layers)0, uint32_t);
HOLDS(JOSTLE_LAYER_COUNT == 32);
HOLDS(JOSTLE_TERRAIN_LAYER == 31);
IS((jostle_index)0, int32_t);
HOLDS(JOSTLE_GRID == 0);
HOLDS(JOSTLE_QUADTREE == 1);
IS(&jostle_shape_circle, jostle_status (*)(double, jostle_shape**));
IS(&jostle_shape_box, jostle_status (*)(double, double, jostle_shape**));
IS(&jostle_shape_capsule, jostle_status (*)(double, double, double, double, double, jostle_shape**));
IS(&jostle_shape_convex_polygon, jostle_status (*)(const jostle_vec2*, size_t, jostle_shape**));
IS(&jostle_shape_compound, jostle_status (*)(const jostle_shape*const*, const jostle_pose*, size_t, jostle_shape**));
IS(&jostle_shape_compound_from_outline, jostle_status (*)(const jostle_vec2*, size_t, jostle_shape**));
IS(&jostle_shape_destroy, void (*)(jostle_shape*));
IS((jostle_edge_mode)0, int32_t);
HOLDS(JOSTLE_EDGES_SOLID == 0);
HOLDS(JOSTLE_EDGES_OPEN == 1);
HOLDS(JOSTLE_EDGES_WRAP == 2);
struct frozen_jostle_world_config { uint32_t struct_size; int32_t threads; jostle_vec2 gravity; jostle_vec2 up; jostle_aabb bounds; jostle_edge_mode edges_x; jostle_edge_mode edges_y; jostle_index index; _Bool has_bounds; _Bool sleep; };
HOLDS(sizeof(jostle_world_config) >= sizeof(struct frozen_jostle_world_config));
FIELD(jostle_world_config, struct_size, uint32_t);
FIELD(jostle_world_config, threads, int32_t);
FIELD(jostle_world_config, gravity, jostle_vec2);
FIELD(jostle_world_config, up, jostle_vec2);
FIELD(jostle_world_config, bounds, jostle_aabb);
FIELD(jostle_world_config, edges_x, jostle_edge_mode);
FIELD(jostle_world_config, edges_y, jostle_edge_mode);
FIELD(jostle_world_config, index, jostle_index);
FIELD(jostle_world_config, has_bounds, _Bool);
FIELD(jostle_world_config, sleep, _Bool);
struct frozen_jostle_step_stats { uint64_t candidates; uint64_t collisions; uint64_t asleep; };
HOLDS(sizeof(jostle_step_stats) >= sizeof(struct frozen_jostle_step_stats));
FIELD(jostle_step_stats, candidates, uint64_t);
FIELD(jostle_step_stats, collisions, uint64_t);
FIELD(jostle_step_stats, asleep, uint64_t);
IS((jostle_rule)0, uint32_t);
HOLDS(JOSTLE_SOLID == 1);
HOLDS(JOSTLE_REPORT == 2);
HOLDS(JOSTLE_REPORT_STAY == 4);
IS(&jostle_world_config_init, jostle_status (*)(jostle_world_config*, size_t));
IS(&jostle_world_create, jostle_status (*)(const jostle_world_config*, jostle_world**));
IS(&jostle_world_destroy, void (*)(jostle_world*));
IS(&jostle_world_step, jostle_status (*)(jostle_world*, double));
IS(&jostle_world_stats, jostle_status (*)(const jostle_world*, jostle_step_stats*, size_t));
IS(&jostle_world_hash, jostle_status (*)(const jostle_world*, uint64_t*));
IS(&jostle_world_gravity, jostle_status (*)(const jostle_world*, jostle_vec2*));
IS(&jostle_world_set_gravity, jostle_status (*)(jostle_world*, double, double));
IS(&jostle_world_rule, jostle_status (*)(const jostle_world*, int32_t, int32_t, jostle_rule*));
IS(&jostle_world_set_rule, jostle_status (*)(jostle_world*, int32_t, int32_t, jostle_rule));
IS(&jostle_world_set_rules, jostle_status (*)(jostle_world*, int32_t, jostle_layers, jostle_rule));
IS(&jostle_world_contains, _Bool (*)(const jostle_world*, jostle_body));
IS(&jostle_world_size, size_t (*)(const jostle_world*));
IS(&jostle_world_edges, jostle_body (*)(const jostle_world*));
IS(&jostle_world_bodies, jostle_status (*)(const jostle_world*, jostle_body*, size_t, size_t*));
IS(&jostle_world_terrain, jostle_status (*)(const jostle_world*, jostle_body*, size_t, size_t*));
IS(&jostle_world_joints, jostle_status (*)(const jostle_world*, jostle_joint*, size_t, size_t*));
IS(&jostle_world_snapshot, jostle_status (*)(const jostle_world*, void*, size_t, size_t*));
IS(&jostle_world_restore, jostle_status (*)(jostle_world*, const void*, size_t));
IS(&jostle_world_save_create, jostle_status (*)(jostle_world*, jostle_world_save**));
IS(&jostle_world_rollback, jostle_status (*)(jostle_world*, const jostle_world_save*));
IS(&jostle_world_save_destroy, void (*)(jostle_world_save*));
IS((jostle_physics_type)0, int32_t);
HOLDS(JOSTLE_NONE == 0);
HOLDS(JOSTLE_STATIC == 1);
HOLDS(JOSTLE_KINEMATIC == 2);
HOLDS(JOSTLE_DYNAMIC == 3);
struct frozen_jostle_body_def { uint32_t struct_size; jostle_physics_type type; double radius; jostle_vec2 position; double angle; jostle_vec2 velocity; double angular_velocity; double mass; jostle_material material; double gravity_scale; double damping; double angular_damping; double inertia; jostle_vec2 local_center_of_mass; uint64_t tag; jostle_body ignore; int32_t layer; int32_t push_priority; jostle_side one_way; _Bool bullet; _Bool rotates; _Bool has_local_center_of_mass; const jostle_shape* shape; };
HOLDS(sizeof(jostle_body_def) >= sizeof(struct frozen_jostle_body_def));
FIELD(jostle_body_def, struct_size, uint32_t);
FIELD(jostle_body_def, type, jostle_physics_type);
FIELD(jostle_body_def, radius, double);
FIELD(jostle_body_def, position, jostle_vec2);
FIELD(jostle_body_def, angle, double);
FIELD(jostle_body_def, velocity, jostle_vec2);
FIELD(jostle_body_def, angular_velocity, double);
FIELD(jostle_body_def, mass, double);
FIELD(jostle_body_def, material, jostle_material);
FIELD(jostle_body_def, gravity_scale, double);
FIELD(jostle_body_def, damping, double);
FIELD(jostle_body_def, angular_damping, double);
FIELD(jostle_body_def, inertia, double);
FIELD(jostle_body_def, local_center_of_mass, jostle_vec2);
FIELD(jostle_body_def, tag, uint64_t);
FIELD(jostle_body_def, ignore, jostle_body);
FIELD(jostle_body_def, layer, int32_t);
FIELD(jostle_body_def, push_priority, int32_t);
FIELD(jostle_body_def, one_way, jostle_side);
FIELD(jostle_body_def, bullet, _Bool);
FIELD(jostle_body_def, rotates, _Bool);
FIELD(jostle_body_def, has_local_center_of_mass, _Bool);
FIELD(jostle_body_def, shape, const jostle_shape*);
struct frozen_jostle_body_state { jostle_vec2 position; double angle; jostle_vec2 velocity; double angular_velocity; jostle_vec2 center_of_mass; double inertia; jostle_body leader; _Bool is_asleep; };
HOLDS(sizeof(jostle_body_state) >= sizeof(struct frozen_jostle_body_state));
FIELD(jostle_body_state, position, jostle_vec2);
FIELD(jostle_body_state, angle, double);
FIELD(jostle_body_state, velocity, jostle_vec2);
FIELD(jostle_body_state, angular_velocity, double);
FIELD(jostle_body_state, center_of_mass, jostle_vec2);
FIELD(jostle_body_state, inertia, double);
FIELD(jostle_body_state, leader, jostle_body);
FIELD(jostle_body_state, is_asleep, _Bool);
IS(&jostle_body_def_init, jostle_status (*)(jostle_body_def*, size_t));
IS(&jostle_body_add, jostle_status (*)(jostle_world*, const jostle_body_def*, jostle_body*));
IS(&jostle_body_remove, jostle_status (*)(jostle_world*, jostle_body));
IS(&jostle_body_get_state, jostle_status (*)(const jostle_world*, jostle_body, jostle_body_state*, size_t));
IS(&jostle_body_definition, jostle_status (*)(const jostle_world*, jostle_body, jostle_body_def*, size_t));
IS(&jostle_body_shape, jostle_status (*)(const jostle_world*, jostle_body, jostle_shape**));
IS(&jostle_body_position, jostle_status (*)(const jostle_world*, jostle_body, jostle_vec2*));
IS(&jostle_body_velocity, jostle_status (*)(const jostle_world*, jostle_body, jostle_vec2*));
IS(&jostle_body_angle, jostle_status (*)(const jostle_world*, jostle_body, double*));
IS(&jostle_body_velocity_at, jostle_status (*)(const jostle_world*, jostle_body, double, double, jostle_vec2*));
IS(&jostle_body_layer, jostle_status (*)(const jostle_world*, jostle_body, int32_t*));
IS(&jostle_body_tag, jostle_status (*)(const jostle_world*, jostle_body, uint64_t*));
IS(&jostle_body_material, jostle_status (*)(const jostle_world*, jostle_body, jostle_material*));
IS(&jostle_body_one_way, jostle_status (*)(const jostle_world*, jostle_body, jostle_side*));
IS(&jostle_body_type, jostle_status (*)(const jostle_world*, jostle_body, jostle_physics_type*));
IS(&jostle_body_is_terrain, jostle_status (*)(const jostle_world*, jostle_body, _Bool*));
IS(&jostle_body_set_layer, jostle_status (*)(jostle_world*, jostle_body, int32_t));
IS(&jostle_body_set_tag, jostle_status (*)(jostle_world*, jostle_body, uint64_t));
IS(&jostle_body_set_material, jostle_status (*)(jostle_world*, jostle_body, const jostle_material*));
IS(&jostle_body_set_one_way, jostle_status (*)(jostle_world*, jostle_body, jostle_side));
IS(&jostle_body_set_position, jostle_status (*)(jostle_world*, jostle_body, double, double));
IS(&jostle_body_set_velocity, jostle_status (*)(jostle_world*, jostle_body, double, double));
IS(&jostle_body_set_angle, jostle_status (*)(jostle_world*, jostle_body, double));
IS(&jostle_body_set_angular_velocity, jostle_status (*)(jostle_world*, jostle_body, double));
IS(&jostle_body_set_shape, jostle_status (*)(jostle_world*, jostle_body, const jostle_shape*));
IS(&jostle_body_set_type, jostle_status (*)(jostle_world*, jostle_body, jostle_physics_type));
IS(&jostle_body_set_mass, jostle_status (*)(jostle_world*, jostle_body, double));
IS(&jostle_body_set_inertia, jostle_status (*)(jostle_world*, jostle_body, double));
IS(&jostle_body_set_local_center_of_mass, jostle_status (*)(jostle_world*, jostle_body, const jostle_vec2*));
IS(&jostle_body_set_gravity_scale, jostle_status (*)(jostle_world*, jostle_body, double));
IS(&jostle_body_set_damping, jostle_status (*)(jostle_world*, jostle_body, double));
IS(&jostle_body_set_angular_damping, jostle_status (*)(jostle_world*, jostle_body, double));
IS(&jostle_body_set_push_priority, jostle_status (*)(jostle_world*, jostle_body, int32_t));
IS(&jostle_body_set_bullet, jostle_status (*)(jostle_world*, jostle_body, _Bool));
IS(&jostle_body_set_rotates, jostle_status (*)(jostle_world*, jostle_body, _Bool));
IS(&jostle_body_set_ignore, jostle_status (*)(jostle_world*, jostle_body, jostle_body));
IS(&jostle_body_apply_impulse, jostle_status (*)(jostle_world*, jostle_body, double, double, const jostle_vec2*));
IS(&jostle_body_apply_force, jostle_status (*)(jostle_world*, jostle_body, double, double, const jostle_vec2*));
IS(&jostle_body_apply_angular_impulse, jostle_status (*)(jostle_world*, jostle_body, double));
IS(&jostle_body_apply_torque, jostle_status (*)(jostle_world*, jostle_body, double));
IS(&jostle_world_apply_blast, jostle_status (*)(jostle_world*, double, double, double, double, jostle_layers));
IS(&jostle_body_follow, jostle_status (*)(jostle_world*, jostle_body, jostle_body, double, double));
IS(&jostle_body_unfollow, jostle_status (*)(jostle_world*, jostle_body));
IS(&jostle_body_wake, jostle_status (*)(jostle_world*, jostle_body));
struct frozen_jostle_body_pose { jostle_body body; jostle_vec2 position; double angle; double radius; int32_t layer; };
HOLDS(sizeof(jostle_body_pose) >= sizeof(struct frozen_jostle_body_pose));
FIELD(jostle_body_pose, body, jostle_body);
FIELD(jostle_body_pose, position, jostle_vec2);
FIELD(jostle_body_pose, angle, double);
FIELD(jostle_body_pose, radius, double);
FIELD(jostle_body_pose, layer, int32_t);
IS(&jostle_bodies_add, jostle_status (*)(jostle_world*, const jostle_body_def*, const jostle_vec2*, size_t, jostle_body*));
IS(&jostle_bodies_remove, jostle_status (*)(jostle_world*, const jostle_body*, size_t));
IS(&jostle_bodies_positions, jostle_status (*)(const jostle_world*, const jostle_body*, size_t, jostle_vec2*));
IS(&jostle_bodies_velocities, jostle_status (*)(const jostle_world*, const jostle_body*, size_t, jostle_vec2*));
IS(&jostle_bodies_angles, jostle_status (*)(const jostle_world*, const jostle_body*, size_t, double*));
IS(&jostle_bodies_angular_velocities, jostle_status (*)(const jostle_world*, const jostle_body*, size_t, double*));
IS(&jostle_bodies_tags, jostle_status (*)(const jostle_world*, const jostle_body*, size_t, uint64_t*));
IS(&jostle_bodies_set_positions, jostle_status (*)(jostle_world*, const jostle_body*, size_t, const jostle_vec2*));
IS(&jostle_bodies_set_velocities, jostle_status (*)(jostle_world*, const jostle_body*, size_t, const jostle_vec2*));
IS(&jostle_bodies_set_angular_velocities, jostle_status (*)(jostle_world*, const jostle_body*, size_t, const double*));
IS(&jostle_bodies_apply_forces, jostle_status (*)(jostle_world*, const jostle_body*, size_t, const jostle_vec2*));
IS(&jostle_bodies_apply_torques, jostle_status (*)(jostle_world*, const jostle_body*, size_t, const double*));
IS(&jostle_bodies_steer, jostle_status (*)(jostle_world*, const jostle_body*, size_t, const jostle_vec2*, double, double));
IS(&jostle_world_moving_poses, jostle_status (*)(const jostle_world*, jostle_layers, jostle_body_pose*, size_t, size_t, size_t*));
struct frozen_jostle_tile_grid_def { uint32_t struct_size; int32_t columns; int32_t rows; int32_t layer; jostle_vec2 cell_size; jostle_vec2 origin; jostle_material material; uint64_t tag; jostle_side one_way; };
HOLDS(sizeof(jostle_tile_grid_def) >= sizeof(struct frozen_jostle_tile_grid_def));
FIELD(jostle_tile_grid_def, struct_size, uint32_t);
FIELD(jostle_tile_grid_def, columns, int32_t);
FIELD(jostle_tile_grid_def, rows, int32_t);
FIELD(jostle_tile_grid_def, layer, int32_t);
FIELD(jostle_tile_grid_def, cell_size, jostle_vec2);
FIELD(jostle_tile_grid_def, origin, jostle_vec2);
FIELD(jostle_tile_grid_def, material, jostle_material);
FIELD(jostle_tile_grid_def, tag, uint64_t);
FIELD(jostle_tile_grid_def, one_way, jostle_side);
struct frozen_jostle_outline_def { uint32_t struct_size; int32_t layer; jostle_material material; uint64_t tag; jostle_side one_way; _Bool closed; };
HOLDS(sizeof(jostle_outline_def) >= sizeof(struct frozen_jostle_outline_def));
FIELD(jostle_outline_def, struct_size, uint32_t);
FIELD(jostle_outline_def, layer, int32_t);
FIELD(jostle_outline_def, material, jostle_material);
FIELD(jostle_outline_def, tag, uint64_t);
FIELD(jostle_outline_def, one_way, jostle_side);
FIELD(jostle_outline_def, closed, _Bool);
IS(&jostle_tile_grid_def_init, jostle_status (*)(jostle_tile_grid_def*, size_t));
IS(&jostle_outline_def_init, jostle_status (*)(jostle_outline_def*, size_t));
IS(&jostle_tiles_add, jostle_status (*)(jostle_world*, const jostle_tile_grid_def*, const uint8_t*, size_t, jostle_body*));
IS(&jostle_outline_add, jostle_status (*)(jostle_world*, const jostle_outline_def*, const jostle_vec2*, size_t, jostle_body*));
IS(&jostle_tiles_get, jostle_status (*)(const jostle_world*, jostle_body, int32_t, int32_t, _Bool*));
IS(&jostle_tiles_set, jostle_status (*)(jostle_world*, jostle_body, int32_t, int32_t, _Bool));
IS(&jostle_tiles_material, jostle_status (*)(const jostle_world*, jostle_body, int32_t, int32_t, jostle_material*));
IS(&jostle_tiles_set_material, jostle_status (*)(jostle_world*, jostle_body, int32_t, int32_t, const jostle_material*));
IS((jostle_phase)0, int32_t);
HOLDS(JOSTLE_BEGIN == 0);
HOLDS(JOSTLE_STAY == 1);
HOLDS(JOSTLE_END == 2);
struct frozen_jostle_event { jostle_body src; jostle_body dst; uint64_t src_tag; uint64_t dst_tag; jostle_vec2 normal; jostle_vec2 point; double depth; double time; double approach_speed; double impulse; jostle_cell cell; int32_t src_layer; int32_t dst_layer; int32_t src_part; int32_t dst_part; jostle_side side; jostle_phase phase; _Bool src_crushed; _Bool dst_crushed; };
HOLDS(sizeof(jostle_event) >= sizeof(struct frozen_jostle_event));
FIELD(jostle_event, src, jostle_body);
FIELD(jostle_event, dst, jostle_body);
FIELD(jostle_event, src_tag, uint64_t);
FIELD(jostle_event, dst_tag, uint64_t);
FIELD(jostle_event, normal, jostle_vec2);
FIELD(jostle_event, point, jostle_vec2);
FIELD(jostle_event, depth, double);
FIELD(jostle_event, time, double);
FIELD(jostle_event, approach_speed, double);
FIELD(jostle_event, impulse, double);
FIELD(jostle_event, cell, jostle_cell);
FIELD(jostle_event, src_layer, int32_t);
FIELD(jostle_event, dst_layer, int32_t);
FIELD(jostle_event, src_part, int32_t);
FIELD(jostle_event, dst_part, int32_t);
FIELD(jostle_event, side, jostle_side);
FIELD(jostle_event, phase, jostle_phase);
FIELD(jostle_event, src_crushed, _Bool);
FIELD(jostle_event, dst_crushed, _Bool);
IS(&jostle_world_events, jostle_status (*)(const jostle_world*, jostle_event*, size_t, size_t, size_t*));
IS(&jostle_world_events_between, jostle_status (*)(const jostle_world*, int32_t, int32_t, jostle_event*, size_t, size_t, size_t*));
IS(&jostle_body_events, jostle_status (*)(const jostle_world*, jostle_body, jostle_event*, size_t, size_t, size_t*));
IS(&jostle_body_contacts, jostle_status (*)(const jostle_world*, jostle_body, jostle_event*, size_t, size_t, size_t*));
IS((jostle_joint_kind)0, int32_t);
HOLDS(JOSTLE_REVOLUTE == 0);
HOLDS(JOSTLE_DISTANCE == 1);
HOLDS(JOSTLE_PRISMATIC == 2);
HOLDS(JOSTLE_WELD == 3);
HOLDS(JOSTLE_WHEEL == 4);
HOLDS(JOSTLE_TARGET == 5);
struct frozen_jostle_limits { double lower; double upper; };
HOLDS(sizeof(jostle_limits) == sizeof(struct frozen_jostle_limits));
FIELD(jostle_limits, lower, double);
FIELD(jostle_limits, upper, double);
struct frozen_jostle_motor { double speed; double max_force; };
HOLDS(sizeof(jostle_motor) == sizeof(struct frozen_jostle_motor));
FIELD(jostle_motor, speed, double);
FIELD(jostle_motor, max_force, double);
struct frozen_jostle_spring { double frequency; double damping_ratio; double rest; };
HOLDS(sizeof(jostle_spring) == sizeof(struct frozen_jostle_spring));
FIELD(jostle_spring, frequency, double);
FIELD(jostle_spring, damping_ratio, double);
FIELD(jostle_spring, rest, double);
struct frozen_jostle_strength { double force; double torque; };
HOLDS(sizeof(jostle_strength) == sizeof(struct frozen_jostle_strength));
FIELD(jostle_strength, force, double);
FIELD(jostle_strength, torque, double);
struct frozen_jostle_joint_def { uint32_t struct_size; jostle_joint_kind kind; jostle_body a; jostle_body b; jostle_vec2 anchor; jostle_vec2 anchor_b; jostle_vec2 axis; jostle_vec2 target; double max_force; double length; double angle; double travel; jostle_limits limits; jostle_motor motor; jostle_spring spring; jostle_strength strength; uint64_t tag; _Bool has_limits; _Bool has_motor; _Bool has_spring; _Bool has_length; _Bool has_target; _Bool collide; };
HOLDS(sizeof(jostle_joint_def) >= sizeof(struct frozen_jostle_joint_def));
FIELD(jostle_joint_def, struct_size, uint32_t);
FIELD(jostle_joint_def, kind, jostle_joint_kind);
FIELD(jostle_joint_def, a, jostle_body);
FIELD(jostle_joint_def, b, jostle_body);
FIELD(jostle_joint_def, anchor, jostle_vec2);
FIELD(jostle_joint_def, anchor_b, jostle_vec2);
FIELD(jostle_joint_def, axis, jostle_vec2);
FIELD(jostle_joint_def, target, jostle_vec2);
FIELD(jostle_joint_def, max_force, double);
FIELD(jostle_joint_def, length, double);
FIELD(jostle_joint_def, angle, double);
FIELD(jostle_joint_def, travel, double);
FIELD(jostle_joint_def, limits, jostle_limits);
FIELD(jostle_joint_def, motor, jostle_motor);
FIELD(jostle_joint_def, spring, jostle_spring);
FIELD(jostle_joint_def, strength, jostle_strength);
FIELD(jostle_joint_def, tag, uint64_t);
FIELD(jostle_joint_def, has_limits, _Bool);
FIELD(jostle_joint_def, has_motor, _Bool);
FIELD(jostle_joint_def, has_spring, _Bool);
FIELD(jostle_joint_def, has_length, _Bool);
FIELD(jostle_joint_def, has_target, _Bool);
FIELD(jostle_joint_def, collide, _Bool);
struct frozen_jostle_joint_state { jostle_vec2 anchor_a; jostle_vec2 anchor_b; double angle; double travel; jostle_vec2 force; double torque; };
HOLDS(sizeof(jostle_joint_state) >= sizeof(struct frozen_jostle_joint_state));
FIELD(jostle_joint_state, anchor_a, jostle_vec2);
FIELD(jostle_joint_state, anchor_b, jostle_vec2);
FIELD(jostle_joint_state, angle, double);
FIELD(jostle_joint_state, travel, double);
FIELD(jostle_joint_state, force, jostle_vec2);
FIELD(jostle_joint_state, torque, double);
struct frozen_jostle_joint_break { jostle_joint joint; jostle_body a; jostle_body b; uint64_t tag; jostle_vec2 point; jostle_vec2 force; double torque; };
HOLDS(sizeof(jostle_joint_break) >= sizeof(struct frozen_jostle_joint_break));
FIELD(jostle_joint_break, joint, jostle_joint);
FIELD(jostle_joint_break, a, jostle_body);
FIELD(jostle_joint_break, b, jostle_body);
FIELD(jostle_joint_break, tag, uint64_t);
FIELD(jostle_joint_break, point, jostle_vec2);
FIELD(jostle_joint_break, force, jostle_vec2);
FIELD(jostle_joint_break, torque, double);
IS(&jostle_joint_def_init, jostle_status (*)(jostle_joint_def*, size_t, jostle_joint_kind));
IS(&jostle_joint_add, jostle_status (*)(jostle_world*, const jostle_joint_def*, jostle_joint*));
IS(&jostle_joint_remove, jostle_status (*)(jostle_world*, jostle_joint));
IS(&jostle_world_has_joint, _Bool (*)(const jostle_world*, jostle_joint));
IS(&jostle_joint_definition, jostle_status (*)(const jostle_world*, jostle_joint, jostle_joint_def*, size_t));
IS(&jostle_joint_get_state, jostle_status (*)(const jostle_world*, jostle_joint, jostle_joint_state*, size_t));
IS(&jostle_joint_set_limits, jostle_status (*)(jostle_world*, jostle_joint, const jostle_limits*));
IS(&jostle_joint_set_motor, jostle_status (*)(jostle_world*, jostle_joint, const jostle_motor*));
IS(&jostle_joint_set_spring, jostle_status (*)(jostle_world*, jostle_joint, const jostle_spring*));
IS(&jostle_joint_set_strength, jostle_status (*)(jostle_world*, jostle_joint, const jostle_strength*));
IS(&jostle_joint_set_length, jostle_status (*)(jostle_world*, jostle_joint, double));
IS(&jostle_joint_set_target, jostle_status (*)(jostle_world*, jostle_joint, double, double, const double*));
IS(&jostle_body_joints, jostle_status (*)(const jostle_world*, jostle_body, jostle_joint*, size_t, size_t*));
IS(&jostle_body_joined_bodies, jostle_status (*)(const jostle_world*, jostle_body, jostle_body*, size_t, size_t*));
IS(&jostle_world_broken_joints, jostle_status (*)(const jostle_world*, jostle_joint_break*, size_t, size_t, size_t*));
IS((jostle_move_response)0, int32_t);
HOLDS(JOSTLE_SLIDE == 0);
HOLDS(JOSTLE_STOP == 1);
HOLDS(JOSTLE_BOUNCE == 2);
HOLDS(JOSTLE_PASS == 3);
struct frozen_jostle_move_hit { jostle_body body; uint64_t tag; jostle_vec2 normal; jostle_vec2 point; double t; jostle_cell cell; int32_t layer; int32_t part; jostle_side side; jostle_move_response response; };
HOLDS(sizeof(jostle_move_hit) >= sizeof(struct frozen_jostle_move_hit));
FIELD(jostle_move_hit, body, jostle_body);
FIELD(jostle_move_hit, tag, uint64_t);
FIELD(jostle_move_hit, normal, jostle_vec2);
FIELD(jostle_move_hit, point, jostle_vec2);
FIELD(jostle_move_hit, t, double);
FIELD(jostle_move_hit, cell, jostle_cell);
FIELD(jostle_move_hit, layer, int32_t);
FIELD(jostle_move_hit, part, int32_t);
FIELD(jostle_move_hit, side, jostle_side);
FIELD(jostle_move_hit, response, jostle_move_response);
IS((jostle_move_filter)0, jostle_move_response (*)(const jostle_move_hit*, void*));
struct frozen_jostle_move_options { uint32_t struct_size; _Bool drop_through; _Bool top_down; _Bool bears_weight; _Bool has_snap_distance; double max_slope; double step_height; double snap_distance; double max_push_mass; jostle_move_filter filter; void* filter_context; };
HOLDS(sizeof(jostle_move_options) >= sizeof(struct frozen_jostle_move_options));
FIELD(jostle_move_options, struct_size, uint32_t);
FIELD(jostle_move_options, drop_through, _Bool);
FIELD(jostle_move_options, top_down, _Bool);
FIELD(jostle_move_options, bears_weight, _Bool);
FIELD(jostle_move_options, has_snap_distance, _Bool);
FIELD(jostle_move_options, max_slope, double);
FIELD(jostle_move_options, step_height, double);
FIELD(jostle_move_options, snap_distance, double);
FIELD(jostle_move_options, max_push_mass, double);
FIELD(jostle_move_options, filter, jostle_move_filter);
FIELD(jostle_move_options, filter_context, void*);
struct frozen_jostle_footing { jostle_body floor; jostle_vec2 floor_normal; jostle_vec2 floor_velocity; jostle_vec2 wall_normal; _Bool on_floor; _Bool on_wall; _Bool on_ceiling; _Bool crushed; };
HOLDS(sizeof(jostle_footing) >= sizeof(struct frozen_jostle_footing));
FIELD(jostle_footing, floor, jostle_body);
FIELD(jostle_footing, floor_normal, jostle_vec2);
FIELD(jostle_footing, floor_velocity, jostle_vec2);
FIELD(jostle_footing, wall_normal, jostle_vec2);
FIELD(jostle_footing, on_floor, _Bool);
FIELD(jostle_footing, on_wall, _Bool);
FIELD(jostle_footing, on_ceiling, _Bool);
FIELD(jostle_footing, crushed, _Bool);
struct frozen_jostle_move_result { jostle_vec2 position; jostle_vec2 onward; uint32_t hit_count; uint32_t hits_met; jostle_body floor; jostle_vec2 floor_normal; jostle_vec2 floor_velocity; jostle_vec2 wall_normal; _Bool on_floor; _Bool on_wall; _Bool on_ceiling; _Bool crushed; };
HOLDS(sizeof(jostle_move_result) >= sizeof(struct frozen_jostle_move_result));
FIELD(jostle_move_result, position, jostle_vec2);
FIELD(jostle_move_result, onward, jostle_vec2);
FIELD(jostle_move_result, hit_count, uint32_t);
FIELD(jostle_move_result, hits_met, uint32_t);
FIELD(jostle_move_result, floor, jostle_body);
FIELD(jostle_move_result, floor_normal, jostle_vec2);
FIELD(jostle_move_result, floor_velocity, jostle_vec2);
FIELD(jostle_move_result, wall_normal, jostle_vec2);
FIELD(jostle_move_result, on_floor, _Bool);
FIELD(jostle_move_result, on_wall, _Bool);
FIELD(jostle_move_result, on_ceiling, _Bool);
FIELD(jostle_move_result, crushed, _Bool);
IS(&jostle_move_options_init, jostle_status (*)(jostle_move_options*, size_t));
IS(&jostle_body_move_and_slide, jostle_status (*)(jostle_world*, jostle_body, double, double, const jostle_move_options*, jostle_move_result*, size_t, jostle_move_hit*, size_t, size_t));
IS(&jostle_body_preview_move, jostle_status (*)(const jostle_world*, jostle_body, double, double, const jostle_move_options*, jostle_move_result*, size_t, jostle_move_hit*, size_t, size_t));
IS(&jostle_body_footing, jostle_status (*)(const jostle_world*, jostle_body, jostle_footing*, size_t));
IS(&jostle_body_try_resize, jostle_status (*)(jostle_world*, jostle_body, const jostle_shape*, jostle_side, _Bool*));
struct frozen_jostle_query_filter { uint32_t struct_size; jostle_layers layers; jostle_body ignore; };
HOLDS(sizeof(jostle_query_filter) >= sizeof(struct frozen_jostle_query_filter));
FIELD(jostle_query_filter, struct_size, uint32_t);
FIELD(jostle_query_filter, layers, jostle_layers);
FIELD(jostle_query_filter, ignore, jostle_body);
struct frozen_jostle_ray { jostle_vec2 start; jostle_vec2 end; };
HOLDS(sizeof(jostle_ray) == sizeof(struct frozen_jostle_ray));
FIELD(jostle_ray, start, jostle_vec2);
FIELD(jostle_ray, end, jostle_vec2);
struct frozen_jostle_cast_hit { jostle_body body; uint64_t tag; double t; jostle_vec2 point; jostle_vec2 normal; jostle_cell cell; int32_t part; _Bool started_inside; };
HOLDS(sizeof(jostle_cast_hit) >= sizeof(struct frozen_jostle_cast_hit));
FIELD(jostle_cast_hit, body, jostle_body);
FIELD(jostle_cast_hit, tag, uint64_t);
FIELD(jostle_cast_hit, t, double);
FIELD(jostle_cast_hit, point, jostle_vec2);
FIELD(jostle_cast_hit, normal, jostle_vec2);
FIELD(jostle_cast_hit, cell, jostle_cell);
FIELD(jostle_cast_hit, part, int32_t);
FIELD(jostle_cast_hit, started_inside, _Bool);
struct frozen_jostle_nearest_options { uint32_t struct_size; jostle_layers layers; jostle_body ignore; double max_distance; uint32_t count; jostle_layers blockers; };
HOLDS(sizeof(jostle_nearest_options) >= sizeof(struct frozen_jostle_nearest_options));
FIELD(jostle_nearest_options, struct_size, uint32_t);
FIELD(jostle_nearest_options, layers, jostle_layers);
FIELD(jostle_nearest_options, ignore, jostle_body);
FIELD(jostle_nearest_options, max_distance, double);
FIELD(jostle_nearest_options, count, uint32_t);
FIELD(jostle_nearest_options, blockers, jostle_layers);
struct frozen_jostle_neighbor { jostle_body body; uint64_t tag; double distance; };
HOLDS(sizeof(jostle_neighbor) >= sizeof(struct frozen_jostle_neighbor));
FIELD(jostle_neighbor, body, jostle_body);
FIELD(jostle_neighbor, tag, uint64_t);
FIELD(jostle_neighbor, distance, double);
IS(&jostle_query_filter_init, jostle_status (*)(jostle_query_filter*, size_t));
IS(&jostle_nearest_options_init, jostle_status (*)(jostle_nearest_options*, size_t));
IS(&jostle_world_query_point, jostle_status (*)(const jostle_world*, double, double, const jostle_query_filter*, jostle_body*, size_t, size_t*));
IS(&jostle_world_query_box, jostle_status (*)(const jostle_world*, const jostle_aabb*, const jostle_query_filter*, jostle_body*, size_t, size_t*));
IS(&jostle_world_query_shape, jostle_status (*)(const jostle_world*, const jostle_shape*, const jostle_pose*, const jostle_query_filter*, jostle_body*, size_t, size_t*));
IS(&jostle_world_raycast, jostle_status (*)(const jostle_world*, const jostle_ray*, const jostle_query_filter*, jostle_cast_hit*, size_t));
IS(&jostle_world_raycast_batch, jostle_status (*)(const jostle_world*, const jostle_ray*, size_t, const jostle_query_filter*, jostle_cast_hit*, size_t));
IS(&jostle_world_raycast_all, jostle_status (*)(const jostle_world*, const jostle_ray*, const jostle_query_filter*, jostle_cast_hit*, size_t, size_t, size_t*));
IS(&jostle_world_shape_cast, jostle_status (*)(const jostle_world*, const jostle_shape*, const jostle_pose*, double, double, const jostle_query_filter*, jostle_cast_hit*, size_t));
IS(&jostle_world_nearest_batch, jostle_status (*)(const jostle_world*, const jostle_vec2*, size_t, const jostle_nearest_options*, jostle_neighbor*, size_t));
IS((jostle_figure_type)0, int32_t);
HOLDS(JOSTLE_FIGURE_CIRCLE == 0);
HOLDS(JOSTLE_FIGURE_CAPSULE == 1);
HOLDS(JOSTLE_FIGURE_POLYGON == 2);
HOLDS(JOSTLE_FIGURE_LINE == 3);
HOLDS(JOSTLE_FIGURE_POINT == 4);
IS((jostle_draw_kind)0, int32_t);
HOLDS(JOSTLE_DRAW_TERRAIN == 0);
HOLDS(JOSTLE_DRAW_STATIC == 1);
HOLDS(JOSTLE_DRAW_KINEMATIC == 2);
HOLDS(JOSTLE_DRAW_DYNAMIC == 3);
HOLDS(JOSTLE_DRAW_ASLEEP == 4);
HOLDS(JOSTLE_DRAW_JOINT == 5);
HOLDS(JOSTLE_DRAW_CONTACT == 6);
struct frozen_jostle_draw_options { uint32_t struct_size; _Bool shapes; _Bool joints; _Bool contacts; _Bool has_view; jostle_aabb view; };
HOLDS(sizeof(jostle_draw_options) >= sizeof(struct frozen_jostle_draw_options));
FIELD(jostle_draw_options, struct_size, uint32_t);
FIELD(jostle_draw_options, shapes, _Bool);
FIELD(jostle_draw_options, joints, _Bool);
FIELD(jostle_draw_options, contacts, _Bool);
FIELD(jostle_draw_options, has_view, _Bool);
FIELD(jostle_draw_options, view, jostle_aabb);
struct frozen_jostle_figure { jostle_figure_type type; jostle_draw_kind kind; uint32_t first_point; uint32_t point_count; double radius; double angle; };
HOLDS(sizeof(jostle_figure) >= sizeof(struct frozen_jostle_figure));
FIELD(jostle_figure, type, jostle_figure_type);
FIELD(jostle_figure, kind, jostle_draw_kind);
FIELD(jostle_figure, first_point, uint32_t);
FIELD(jostle_figure, point_count, uint32_t);
FIELD(jostle_figure, radius, double);
FIELD(jostle_figure, angle, double);
IS(&jostle_draw_options_init, jostle_status (*)(jostle_draw_options*, size_t));
IS(&jostle_world_debug_draw, jostle_status (*)(const jostle_world*, const jostle_draw_options*, jostle_figure*, size_t, size_t, size_t*, jostle_vec2*, size_t, size_t*));
IS((jostle_navigator_preset)0, int32_t);
HOLDS(JOSTLE_GAME_UNITS == 0);
HOLDS(JOSTLE_PEDESTRIANS == 1);
HOLDS(JOSTLE_WEIDMANN == 2);
struct frozen_jostle_speed_at_density { double density; double share; };
HOLDS(sizeof(jostle_speed_at_density) == sizeof(struct frozen_jostle_speed_at_density));
FIELD(jostle_speed_at_density, density, double);
FIELD(jostle_speed_at_density, share, double);
struct frozen_jostle_navigator_config { uint32_t struct_size; _Bool avoid; _Bool has_max_acceleration; _Bool has_route_interval; double crowding_cost; double headway; double max_acceleration; double route_interval; const jostle_speed_at_density* speed_by_density; size_t speed_by_density_count; };
HOLDS(sizeof(jostle_navigator_config) >= sizeof(struct frozen_jostle_navigator_config));
FIELD(jostle_navigator_config, struct_size, uint32_t);
FIELD(jostle_navigator_config, avoid, _Bool);
FIELD(jostle_navigator_config, has_max_acceleration, _Bool);
FIELD(jostle_navigator_config, has_route_interval, _Bool);
FIELD(jostle_navigator_config, crowding_cost, double);
FIELD(jostle_navigator_config, headway, double);
FIELD(jostle_navigator_config, max_acceleration, double);
FIELD(jostle_navigator_config, route_interval, double);
FIELD(jostle_navigator_config, speed_by_density, const jostle_speed_at_density*);
FIELD(jostle_navigator_config, speed_by_density_count, size_t);
struct frozen_jostle_goal { uint32_t struct_size; _Bool has_flee_distance; double within; double flee_distance; const jostle_vec2* points; size_t point_count; const jostle_aabb* areas; size_t area_count; const jostle_body* bodies; size_t body_count; };
HOLDS(sizeof(jostle_goal) >= sizeof(struct frozen_jostle_goal));
FIELD(jostle_goal, struct_size, uint32_t);
FIELD(jostle_goal, has_flee_distance, _Bool);
FIELD(jostle_goal, within, double);
FIELD(jostle_goal, flee_distance, double);
FIELD(jostle_goal, points, const jostle_vec2*);
FIELD(jostle_goal, point_count, size_t);
FIELD(jostle_goal, areas, const jostle_aabb*);
FIELD(jostle_goal, area_count, size_t);
FIELD(jostle_goal, bodies, const jostle_body*);
FIELD(jostle_goal, body_count, size_t);
IS((jostle_navigation_status)0, int32_t);
HOLDS(JOSTLE_NO_ORDER == 0);
HOLDS(JOSTLE_MOVING == 1);
HOLDS(JOSTLE_ARRIVED == 2);
HOLDS(JOSTLE_UNREACHABLE == 3);
HOLDS(JOSTLE_IDLE == 4);
IS(&jostle_navigator_config_init, jostle_status (*)(jostle_navigator_config*, size_t, jostle_navigator_preset));
IS(&jostle_goal_init, jostle_status (*)(jostle_goal*, size_t));
IS(&jostle_navigator_create, jostle_status (*)(jostle_world*, const jostle_navigator_config*, jostle_navigator**));
IS(&jostle_navigator_destroy, void (*)(jostle_navigator*));
IS(&jostle_navigator_steer, jostle_status (*)(jostle_navigator*, double));
IS(&jostle_navigator_send, jostle_status (*)(jostle_navigator*, const jostle_body*, size_t, const jostle_goal*, double));
IS(&jostle_navigator_send_to, jostle_status (*)(jostle_navigator*, const jostle_body*, size_t, double, double, double));
IS(&jostle_navigator_send_each, jostle_status (*)(jostle_navigator*, const jostle_body*, size_t, const jostle_goal*, const double*));
IS(&jostle_navigator_walk, jostle_status (*)(jostle_navigator*, const jostle_body*, size_t, const jostle_vec2*));
IS(&jostle_navigator_stop, jostle_status (*)(jostle_navigator*, const jostle_body*, size_t));
IS(&jostle_navigator_release, jostle_status (*)(jostle_navigator*, const jostle_body*, size_t));
IS(&jostle_navigator_set_priority, jostle_status (*)(jostle_navigator*, const jostle_body*, size_t, int32_t));
IS(&jostle_navigator_set_cost, jostle_status (*)(jostle_navigator*, int32_t, double));
IS(&jostle_navigator_cost, jostle_status (*)(const jostle_navigator*, int32_t, double*));
IS(&jostle_navigator_statuses, jostle_status (*)(const jostle_navigator*, const jostle_body*, size_t, jostle_navigation_status*));
IS(&jostle_navigator_find_path, jostle_status (*)(jostle_navigator*, double, double, const jostle_goal*, double, int32_t, _Bool*, jostle_vec2*, size_t, size_t*));
IS(&jostle_navigator_snapshot, jostle_status (*)(const jostle_navigator*, void*, size_t, size_t*));
IS(&jostle_navigator_restore, jostle_status (*)(jostle_navigator*, const void*, size_t));
IS(&jostle_navigator_save_create, jostle_status (*)(const jostle_navigator*, jostle_navigator_save**));
IS(&jostle_navigator_rollback, jostle_status (*)(jostle_navigator*, const jostle_navigator_save*));
IS(&jostle_navigator_save_destroy, void (*)(jostle_navigator_save*));
struct frozen_jostle_pair { uint32_t a; uint32_t b; };
HOLDS(sizeof(jostle_pair) == sizeof(struct frozen_jostle_pair));
FIELD(jostle_pair, a, uint32_t);
FIELD(jostle_pair, b, uint32_t);
struct frozen_jostle_pair_options { uint32_t struct_size; int32_t threads; double within; jostle_aabb wrap; jostle_index index; _Bool has_within; _Bool has_wrap; _Bool wrap_x; _Bool wrap_y; _Bool lon_lat; };
HOLDS(sizeof(jostle_pair_options) >= sizeof(struct frozen_jostle_pair_options));
FIELD(jostle_pair_options, struct_size, uint32_t);
FIELD(jostle_pair_options, threads, int32_t);
FIELD(jostle_pair_options, within, double);
FIELD(jostle_pair_options, wrap, jostle_aabb);
FIELD(jostle_pair_options, index, jostle_index);
FIELD(jostle_pair_options, has_within, _Bool);
FIELD(jostle_pair_options, has_wrap, _Bool);
FIELD(jostle_pair_options, wrap_x, _Bool);
FIELD(jostle_pair_options, wrap_y, _Bool);
FIELD(jostle_pair_options, lon_lat, _Bool);
IS(&jostle_pair_options_init, jostle_status (*)(jostle_pair_options*, size_t));
IS(&jostle_find_circle_pairs, jostle_status (*)(const jostle_vec2*, const double*, size_t, const jostle_pair_options*, jostle_pair*, size_t, size_t*));
IS(&jostle_find_box_pairs, jostle_status (*)(const jostle_aabb*, size_t, const jostle_pair_options*, jostle_pair*, size_t, size_t*));
IS(&jostle_find_circle_pairs_between, jostle_status (*)(const jostle_vec2*, const double*, size_t, const jostle_vec2*, const double*, size_t, const jostle_pair_options*, jostle_pair*, size_t, size_t*));
IS(&jostle_find_box_pairs_between, jostle_status (*)(const jostle_aabb*, size_t, const jostle_aabb*, size_t, const jostle_pair_options*, jostle_pair*, size_t, size_t*));

// The program links only if the library exports all of these.
void (*const frozen_functions[])(void) = {
    (void (*)(void))jostle_last_error,
    (void (*)(void))jostle_version,
    (void (*)(void))jostle_shape_circle,
    (void (*)(void))jostle_shape_box,
    (void (*)(void))jostle_shape_capsule,
    (void (*)(void))jostle_shape_convex_polygon,
    (void (*)(void))jostle_shape_compound,
    (void (*)(void))jostle_shape_compound_from_outline,
    (void (*)(void))jostle_shape_destroy,
    (void (*)(void))jostle_world_config_init,
    (void (*)(void))jostle_world_create,
    (void (*)(void))jostle_world_destroy,
    (void (*)(void))jostle_world_step,
    (void (*)(void))jostle_world_stats,
    (void (*)(void))jostle_world_hash,
    (void (*)(void))jostle_world_gravity,
    (void (*)(void))jostle_world_set_gravity,
    (void (*)(void))jostle_world_rule,
    (void (*)(void))jostle_world_set_rule,
    (void (*)(void))jostle_world_set_rules,
    (void (*)(void))jostle_world_contains,
    (void (*)(void))jostle_world_size,
    (void (*)(void))jostle_world_edges,
    (void (*)(void))jostle_world_bodies,
    (void (*)(void))jostle_world_terrain,
    (void (*)(void))jostle_world_joints,
    (void (*)(void))jostle_world_snapshot,
    (void (*)(void))jostle_world_restore,
    (void (*)(void))jostle_world_save_create,
    (void (*)(void))jostle_world_rollback,
    (void (*)(void))jostle_world_save_destroy,
    (void (*)(void))jostle_body_def_init,
    (void (*)(void))jostle_body_add,
    (void (*)(void))jostle_body_remove,
    (void (*)(void))jostle_body_get_state,
    (void (*)(void))jostle_body_definition,
    (void (*)(void))jostle_body_shape,
    (void (*)(void))jostle_body_position,
    (void (*)(void))jostle_body_velocity,
    (void (*)(void))jostle_body_angle,
    (void (*)(void))jostle_body_velocity_at,
    (void (*)(void))jostle_body_layer,
    (void (*)(void))jostle_body_tag,
    (void (*)(void))jostle_body_material,
    (void (*)(void))jostle_body_one_way,
    (void (*)(void))jostle_body_type,
    (void (*)(void))jostle_body_is_terrain,
    (void (*)(void))jostle_body_set_layer,
    (void (*)(void))jostle_body_set_tag,
    (void (*)(void))jostle_body_set_material,
    (void (*)(void))jostle_body_set_one_way,
    (void (*)(void))jostle_body_set_position,
    (void (*)(void))jostle_body_set_velocity,
    (void (*)(void))jostle_body_set_angle,
    (void (*)(void))jostle_body_set_angular_velocity,
    (void (*)(void))jostle_body_set_shape,
    (void (*)(void))jostle_body_set_type,
    (void (*)(void))jostle_body_set_mass,
    (void (*)(void))jostle_body_set_inertia,
    (void (*)(void))jostle_body_set_local_center_of_mass,
    (void (*)(void))jostle_body_set_gravity_scale,
    (void (*)(void))jostle_body_set_damping,
    (void (*)(void))jostle_body_set_angular_damping,
    (void (*)(void))jostle_body_set_push_priority,
    (void (*)(void))jostle_body_set_bullet,
    (void (*)(void))jostle_body_set_rotates,
    (void (*)(void))jostle_body_set_ignore,
    (void (*)(void))jostle_body_apply_impulse,
    (void (*)(void))jostle_body_apply_force,
    (void (*)(void))jostle_body_apply_angular_impulse,
    (void (*)(void))jostle_body_apply_torque,
    (void (*)(void))jostle_world_apply_blast,
    (void (*)(void))jostle_body_follow,
    (void (*)(void))jostle_body_unfollow,
    (void (*)(void))jostle_body_wake,
    (void (*)(void))jostle_bodies_add,
    (void (*)(void))jostle_bodies_remove,
    (void (*)(void))jostle_bodies_positions,
    (void (*)(void))jostle_bodies_velocities,
    (void (*)(void))jostle_bodies_angles,
    (void (*)(void))jostle_bodies_angular_velocities,
    (void (*)(void))jostle_bodies_tags,
    (void (*)(void))jostle_bodies_set_positions,
    (void (*)(void))jostle_bodies_set_velocities,
    (void (*)(void))jostle_bodies_set_angular_velocities,
    (void (*)(void))jostle_bodies_apply_forces,
    (void (*)(void))jostle_bodies_apply_torques,
    (void (*)(void))jostle_bodies_steer,
    (void (*)(void))jostle_world_moving_poses,
    (void (*)(void))jostle_tile_grid_def_init,
    (void (*)(void))jostle_outline_def_init,
    (void (*)(void))jostle_tiles_add,
    (void (*)(void))jostle_outline_add,
    (void (*)(void))jostle_tiles_get,
    (void (*)(void))jostle_tiles_set,
    (void (*)(void))jostle_tiles_material,
    (void (*)(void))jostle_tiles_set_material,
    (void (*)(void))jostle_world_events,
    (void (*)(void))jostle_world_events_between,
    (void (*)(void))jostle_body_events,
    (void (*)(void))jostle_body_contacts,
    (void (*)(void))jostle_joint_def_init,
    (void (*)(void))jostle_joint_add,
    (void (*)(void))jostle_joint_remove,
    (void (*)(void))jostle_world_has_joint,
    (void (*)(void))jostle_joint_definition,
    (void (*)(void))jostle_joint_get_state,
    (void (*)(void))jostle_joint_set_limits,
    (void (*)(void))jostle_joint_set_motor,
    (void (*)(void))jostle_joint_set_spring,
    (void (*)(void))jostle_joint_set_strength,
    (void (*)(void))jostle_joint_set_length,
    (void (*)(void))jostle_joint_set_target,
    (void (*)(void))jostle_body_joints,
    (void (*)(void))jostle_body_joined_bodies,
    (void (*)(void))jostle_world_broken_joints,
    (void (*)(void))jostle_move_options_init,
    (void (*)(void))jostle_body_move_and_slide,
    (void (*)(void))jostle_body_preview_move,
    (void (*)(void))jostle_body_footing,
    (void (*)(void))jostle_body_try_resize,
    (void (*)(void))jostle_query_filter_init,
    (void (*)(void))jostle_nearest_options_init,
    (void (*)(void))jostle_world_query_point,
    (void (*)(void))jostle_world_query_box,
    (void (*)(void))jostle_world_query_shape,
    (void (*)(void))jostle_world_raycast,
    (void (*)(void))jostle_world_raycast_batch,
    (void (*)(void))jostle_world_raycast_all,
    (void (*)(void))jostle_world_shape_cast,
    (void (*)(void))jostle_world_nearest_batch,
    (void (*)(void))jostle_draw_options_init,
    (void (*)(void))jostle_world_debug_draw,
    (void (*)(void))jostle_navigator_config_init,
    (void (*)(void))jostle_goal_init,
    (void (*)(void))jostle_navigator_create,
    (void (*)(void))jostle_navigator_destroy,
    (void (*)(void))jostle_navigator_steer,
    (void (*)(void))jostle_navigator_send,
    (void (*)(void))jostle_navigator_send_to,
    (void (*)(void))jostle_navigator_send_each,
    (void (*)(void))jostle_navigator_walk,
    (void (*)(void))jostle_navigator_stop,
    (void (*)(void))jostle_navigator_release,
    (void (*)(void))jostle_navigator_set_priority,
    (void (*)(void))jostle_navigator_set_cost,
    (void (*)(void))jostle_navigator_cost,
    (void (*)(void))jostle_navigator_statuses,
    (void (*)(void))jostle_navigator_find_path,
    (void (*)(void))jostle_navigator_snapshot,
    (void (*)(void))jostle_navigator_restore,
    (void (*)(void))jostle_navigator_save_create,
    (void (*)(void))jostle_navigator_rollback,
    (void (*)(void))jostle_navigator_save_destroy,
    (void (*)(void))jostle_pair_options_init,
    (void (*)(void))jostle_find_circle_pairs,
    (void (*)(void))jostle_find_box_pairs,
    (void (*)(void))jostle_find_circle_pairs_between,
    (void (*)(void))jostle_find_box_pairs_between,
};
