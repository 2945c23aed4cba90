// Adding bodies, and reading and writing them one at a time.

#include "errors.hpp"
#include "handles.hpp"
#include "values.hpp"

using namespace jostle;
using namespace jostle::c;

namespace {

PhysicsType read_type(jostle_physics_type type) { return choice("type", type, PhysicsType::kDynamic); }

BodyDef read_body_def(const jostle_body_def* given) {
  if (given == nullptr) return {};
  const auto def = read_struct("def", given);
  return {.type = read_type(def.type),
          .shape = def.shape == nullptr ? Shape(Circle{def.radius}) : def.shape->shape,
          .position = from_c(def.position),
          .angle = def.angle,
          .velocity = from_c(def.velocity),
          .mass = def.mass,
          .material = from_c(def.material),
          .layer = def.layer,
          .tag = def.tag,
          .gravity_scale = def.gravity_scale,
          .damping = def.damping,
          .push_priority = def.push_priority,
          .bullet = def.bullet,
          .ignore = body(def.ignore),
          .one_way = one_way_side(def.one_way),
          .rotates = def.rotates,
          .angular_velocity = def.angular_velocity,
          .angular_damping = def.angular_damping,
          .inertia = given_if(def.inertia != 0, def.inertia),
          .local_center_of_mass = given_if(def.has_local_center_of_mass, from_c(def.local_center_of_mass))};
}

jostle_body_def c_body_def(const BodyDef& def) {
  const auto* circle = def.shape.as<Circle>();
  return {.type = static_cast<jostle_physics_type>(def.type),
          .radius = circle == nullptr ? 0 : circle->radius,
          .position = to_c(def.position),
          .angle = def.angle,
          .velocity = to_c(def.velocity),
          .angular_velocity = def.angular_velocity,
          .mass = def.mass,
          .material = to_c(def.material),
          .gravity_scale = def.gravity_scale,
          .damping = def.damping,
          .angular_damping = def.angular_damping,
          .inertia = def.inertia.value_or(0),
          .local_center_of_mass = to_c(def.local_center_of_mass.value_or(Vec2{})),
          .tag = def.tag,
          .ignore = def.ignore.bits(),
          .layer = def.layer,
          .push_priority = def.push_priority,
          .one_way = to_c(def.one_way),
          .bullet = def.bullet,
          .rotates = def.rotates,
          .has_local_center_of_mass = def.local_center_of_mass.has_value()};
}

jostle_body_state body_state(const World& world, BodyId id) {
  return {.position = to_c(world.position(id)),
          .angle = world.angle(id),
          .velocity = to_c(world.velocity(id)),
          .angular_velocity = world.angular_velocity(id),
          .center_of_mass = to_c(world.center_of_mass(id)),
          .inertia = world.inertia(id),
          .leader = world.leader(id).bits(),
          .is_asleep = world.is_asleep(id)};
}

}  // namespace

jostle_status jostle_body_def_init(jostle_body_def* def, size_t struct_size) {
  return guarded([&] { write_struct("def", def, struct_size, c_body_def({})); });
}

jostle_status jostle_body_add(jostle_world* world, const jostle_body_def* def, jostle_body* out) {
  return guarded([&] { write_new_id(open(world).add(read_body_def(def)), out); });
}

jostle_status jostle_bodies_add(jostle_world* world, const jostle_body_def* def, const jostle_vec2* positions,
                                size_t count, jostle_body* out) {
  return guarded([&] {
    const auto ids = open(world).add_many(array_of<Vec2>("positions", positions, count), read_body_def(def));
    if (out != nullptr) std::transform(ids.begin(), ids.end(), out, [](BodyId id) { return id.bits(); });
  });
}

jostle_status jostle_body_remove(jostle_world* world, jostle_body id) {
  return guarded([&] { open(world).remove(body(id)); });
}

jostle_status jostle_body_get_state(const jostle_world* world, jostle_body id, jostle_body_state* out,
                                    size_t out_size) {
  return guarded([&] { write_struct("out", out, out_size, body_state(open(world), body(id))); });
}

jostle_status jostle_body_definition(const jostle_world* world, jostle_body id, jostle_body_def* out,
                                     size_t out_size) {
  return guarded([&] { write_struct("out", out, out_size, c_body_def(open(world).definition(body(id)))); });
}

jostle_status jostle_body_shape(const jostle_world* world, jostle_body id, jostle_shape** out) {
  return guarded([&] { create(out, [&] { return open(world).shape(body(id)); }); });
}

jostle_status jostle_body_position(const jostle_world* world, jostle_body id, jostle_vec2* out) {
  return guarded([&] { required("out", out) = to_c(open(world).position(body(id))); });
}

jostle_status jostle_body_velocity(const jostle_world* world, jostle_body id, jostle_vec2* out) {
  return guarded([&] { required("out", out) = to_c(open(world).velocity(body(id))); });
}

jostle_status jostle_body_angle(const jostle_world* world, jostle_body id, double* out) {
  return guarded([&] { required("out", out) = open(world).angle(body(id)); });
}

jostle_status jostle_body_velocity_at(const jostle_world* world, jostle_body id, double x, double y,
                                      jostle_vec2* out) {
  return guarded([&] { required("out", out) = to_c(open(world).velocity_at(body(id), {x, y})); });
}

jostle_status jostle_body_layer(const jostle_world* world, jostle_body id, int32_t* out) {
  return guarded([&] { required("out", out) = open(world).layer(body(id)); });
}

jostle_status jostle_body_tag(const jostle_world* world, jostle_body id, uint64_t* out) {
  return guarded([&] { required("out", out) = open(world).tag(body(id)); });
}

jostle_status jostle_body_material(const jostle_world* world, jostle_body id, jostle_material* out) {
  return guarded([&] { required("out", out) = to_c(open(world).material(body(id))); });
}

jostle_status jostle_body_one_way(const jostle_world* world, jostle_body id, jostle_side* out) {
  return guarded([&] { required("out", out) = to_c(open(world).one_way(body(id))); });
}

jostle_status jostle_body_type(const jostle_world* world, jostle_body id, jostle_physics_type* out) {
  return guarded(
      [&] { required("out", out) = static_cast<jostle_physics_type>(open(world).type(body(id))); });
}

jostle_status jostle_body_is_terrain(const jostle_world* world, jostle_body id, bool* out) {
  return guarded([&] { required("out", out) = open(world).is_terrain(body(id)); });
}

jostle_status jostle_body_set_layer(jostle_world* world, jostle_body id, int32_t layer) {
  return guarded([&] { open(world).set_layer(body(id), layer); });
}

jostle_status jostle_body_set_tag(jostle_world* world, jostle_body id, uint64_t tag) {
  return guarded([&] { open(world).set_tag(body(id), tag); });
}

jostle_status jostle_body_set_material(jostle_world* world, jostle_body id, const jostle_material* material) {
  return guarded([&] { open(world).set_material(body(id), from_c(required("material", material))); });
}

jostle_status jostle_body_set_one_way(jostle_world* world, jostle_body id, jostle_side open_side) {
  return guarded([&] { open(world).set_one_way(body(id), one_way_side(open_side)); });
}

jostle_status jostle_body_set_position(jostle_world* world, jostle_body id, double x, double y) {
  return guarded([&] { open(world).set_position(body(id), {x, y}); });
}

jostle_status jostle_body_set_velocity(jostle_world* world, jostle_body id, double x, double y) {
  return guarded([&] { open(world).set_velocity(body(id), {x, y}); });
}

jostle_status jostle_body_set_angle(jostle_world* world, jostle_body id, double angle) {
  return guarded([&] { open(world).set_angle(body(id), angle); });
}

jostle_status jostle_body_set_angular_velocity(jostle_world* world, jostle_body id, double value) {
  return guarded([&] { open(world).set_angular_velocity(body(id), value); });
}

jostle_status jostle_body_set_shape(jostle_world* world, jostle_body id, const jostle_shape* shape) {
  return guarded([&] { open(world).set_shape(body(id), open(shape)); });
}

jostle_status jostle_body_set_type(jostle_world* world, jostle_body id, jostle_physics_type type) {
  return guarded([&] { open(world).set_type(body(id), read_type(type)); });
}

jostle_status jostle_body_set_mass(jostle_world* world, jostle_body id, double mass) {
  return guarded([&] { open(world).set_mass(body(id), mass); });
}

jostle_status jostle_body_set_inertia(jostle_world* world, jostle_body id, double inertia) {
  return guarded([&] { open(world).set_inertia(body(id), given_if(inertia != 0, inertia)); });
}

jostle_status jostle_body_set_local_center_of_mass(jostle_world* world, jostle_body id,
                                                   const jostle_vec2* center) {
  return guarded([&] {
    open(world).set_local_center_of_mass(body(id),
                                         unless_null(center, [](jostle_vec2 v) { return from_c(v); }));
  });
}

jostle_status jostle_body_set_gravity_scale(jostle_world* world, jostle_body id, double scale) {
  return guarded([&] { open(world).set_gravity_scale(body(id), scale); });
}

jostle_status jostle_body_set_damping(jostle_world* world, jostle_body id, double damping) {
  return guarded([&] { open(world).set_damping(body(id), damping); });
}

jostle_status jostle_body_set_angular_damping(jostle_world* world, jostle_body id, double damping) {
  return guarded([&] { open(world).set_angular_damping(body(id), damping); });
}

jostle_status jostle_body_set_push_priority(jostle_world* world, jostle_body id, int32_t priority) {
  return guarded([&] { open(world).set_push_priority(body(id), priority); });
}

jostle_status jostle_body_set_bullet(jostle_world* world, jostle_body id, bool bullet) {
  return guarded([&] { open(world).set_bullet(body(id), bullet); });
}

jostle_status jostle_body_set_rotates(jostle_world* world, jostle_body id, bool rotates) {
  return guarded([&] { open(world).set_rotates(body(id), rotates); });
}

jostle_status jostle_body_set_ignore(jostle_world* world, jostle_body id, jostle_body other) {
  return guarded([&] { open(world).set_ignore(body(id), body(other)); });
}

jostle_status jostle_body_apply_impulse(jostle_world* world, jostle_body id, double x, double y,
                                        const jostle_vec2* point) {
  return guarded([&] {
    if (point == nullptr) {
      open(world).apply_impulse(body(id), {x, y});
    } else {
      open(world).apply_impulse(body(id), {x, y}, from_c(*point));
    }
  });
}

jostle_status jostle_body_apply_force(jostle_world* world, jostle_body id, double x, double y,
                                      const jostle_vec2* point) {
  return guarded([&] {
    if (point == nullptr) {
      open(world).apply_force(body(id), {x, y});
    } else {
      open(world).apply_force(body(id), {x, y}, from_c(*point));
    }
  });
}

jostle_status jostle_body_apply_angular_impulse(jostle_world* world, jostle_body id, double impulse) {
  return guarded([&] { open(world).apply_angular_impulse(body(id), impulse); });
}

jostle_status jostle_body_apply_torque(jostle_world* world, jostle_body id, double torque) {
  return guarded([&] { open(world).apply_torque(body(id), torque); });
}

jostle_status jostle_world_apply_blast(jostle_world* world, double x, double y, double radius, double impulse,
                                       jostle_layers layers) {
  return guarded([&] { open(world).apply_blast({{x, y}, radius, impulse, LayerMask::from_bits(layers)}); });
}

jostle_status jostle_body_follow(jostle_world* world, jostle_body id, jostle_body leader, double x,
                                 double y) {
  return guarded([&] { open(world).follow(body(id), body(leader), {x, y}); });
}

jostle_status jostle_body_unfollow(jostle_world* world, jostle_body id) {
  return guarded([&] { open(world).unfollow(body(id)); });
}

jostle_status jostle_body_wake(jostle_world* world, jostle_body id) {
  return guarded([&] { open(world).wake(body(id)); });
}
