// Reading and writing bodies in bulk.

#include "errors.hpp"
#include "handles.hpp"
#include "values.hpp"

using namespace jostle;
using namespace jostle::c;

namespace {

jostle_body_pose c_body_pose(const BodyPose& pose) {
  return {pose.body.bits(), to_c(pose.position), pose.angle, pose.radius, pose.layer};
}

}  // namespace

jostle_status jostle_bodies_remove(jostle_world* world, const jostle_body* ids, size_t count) {
  return guarded([&] { open(world).remove_many(bodies(ids, count)); });
}

jostle_status jostle_bodies_positions(const jostle_world* world, const jostle_body* ids, size_t count,
                                      jostle_vec2* out) {
  return guarded([&] { open(world).positions(bodies(ids, count), array_of<Vec2>("out", out, count)); });
}

jostle_status jostle_bodies_velocities(const jostle_world* world, const jostle_body* ids, size_t count,
                                       jostle_vec2* out) {
  return guarded([&] { open(world).velocities(bodies(ids, count), array_of<Vec2>("out", out, count)); });
}

jostle_status jostle_bodies_angles(const jostle_world* world, const jostle_body* ids, size_t count,
                                   double* out) {
  return guarded([&] { open(world).angles(bodies(ids, count), array("out", out, count)); });
}

jostle_status jostle_bodies_angular_velocities(const jostle_world* world, const jostle_body* ids,
                                               size_t count, double* out) {
  return guarded([&] { open(world).angular_velocities(bodies(ids, count), array("out", out, count)); });
}

jostle_status jostle_bodies_tags(const jostle_world* world, const jostle_body* ids, size_t count,
                                 uint64_t* out) {
  return guarded([&] { open(world).tags(bodies(ids, count), array("out", out, count)); });
}

jostle_status jostle_bodies_set_positions(jostle_world* world, const jostle_body* ids, size_t count,
                                          const jostle_vec2* positions) {
  return guarded(
      [&] { open(world).set_positions(bodies(ids, count), array_of<Vec2>("positions", positions, count)); });
}

jostle_status jostle_bodies_set_velocities(jostle_world* world, const jostle_body* ids, size_t count,
                                           const jostle_vec2* velocities) {
  return guarded([&] {
    open(world).set_velocities(bodies(ids, count), array_of<Vec2>("velocities", velocities, count));
  });
}

jostle_status jostle_bodies_set_angular_velocities(jostle_world* world, const jostle_body* ids, size_t count,
                                                   const double* values) {
  return guarded(
      [&] { open(world).set_angular_velocities(bodies(ids, count), array("values", values, count)); });
}

jostle_status jostle_bodies_apply_forces(jostle_world* world, const jostle_body* ids, size_t count,
                                         const jostle_vec2* forces) {
  return guarded(
      [&] { open(world).apply_forces(bodies(ids, count), array_of<Vec2>("forces", forces, count)); });
}

jostle_status jostle_bodies_apply_torques(jostle_world* world, const jostle_body* ids, size_t count,
                                          const double* torques) {
  return guarded([&] { open(world).apply_torques(bodies(ids, count), array("torques", torques, count)); });
}

jostle_status jostle_bodies_steer(jostle_world* world, const jostle_body* ids, size_t count,
                                  const jostle_vec2* desired, double max_acceleration, double dt) {
  return guarded([&] {
    open(world).steer(bodies(ids, count), array_of<Vec2>("desired", desired, count), max_acceleration, dt);
  });
}

jostle_status jostle_world_moving_poses(const jostle_world* world, jostle_layers layers,
                                        jostle_body_pose* out, size_t item_size, size_t capacity,
                                        size_t* count) {
  return guarded([&] {
    std::vector<BodyPose> poses;
    open(world).moving_poses(poses, LayerMask::from_bits(layers));
    write_list(List{out, capacity, count, item_size}, poses, c_body_pose);
  });
}
