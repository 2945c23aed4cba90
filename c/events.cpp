// The events of the last step.

#include "errors.hpp"
#include "handles.hpp"
#include "values.hpp"

using namespace jostle;
using namespace jostle::c;

namespace {

jostle_event c_event(const CollisionEvent& event) {
  return {.src = event.src.bits(),
          .dst = event.dst.bits(),
          .src_tag = event.src_tag,
          .dst_tag = event.dst_tag,
          .normal = to_c(event.normal),
          .point = to_c(event.point),
          .depth = event.depth,
          .time = event.time,
          .approach_speed = event.approach_speed,
          .impulse = event.impulse,
          .cell = to_c(event.cell),
          .src_layer = event.src_layer,
          .dst_layer = event.dst_layer,
          .src_part = event.src_part,
          .dst_part = event.dst_part,
          .side = to_c(event.side),
          .phase = static_cast<jostle_phase>(event.phase),
          .src_crushed = event.src_crushed,
          .dst_crushed = event.dst_crushed};
}

}  // namespace

jostle_status jostle_world_events(const jostle_world* world, jostle_event* out, size_t item_size,
                                  size_t capacity, size_t* count) {
  return guarded([&] { write_list(List{out, capacity, count, item_size}, open(world).events(), c_event); });
}

jostle_status jostle_world_events_between(const jostle_world* world, int32_t src_layer, int32_t dst_layer,
                                          jostle_event* out, size_t item_size, size_t capacity,
                                          size_t* count) {
  return guarded([&] {
    write_list(List{out, capacity, count, item_size}, open(world).events_between(src_layer, dst_layer),
               c_event);
  });
}

jostle_status jostle_body_events(const jostle_world* world, jostle_body id, jostle_event* out,
                                 size_t item_size, size_t capacity, size_t* count) {
  return guarded([&] {
    write_list(List{out, capacity, count, item_size}, open(world).events_of(body(id)), c_event);
  });
}

jostle_status jostle_body_contacts(const jostle_world* world, jostle_body id, jostle_event* out,
                                   size_t item_size, size_t capacity, size_t* count) {
  return guarded([&] {
    write_list(List{out, capacity, count, item_size}, open(world).contacts_of(body(id)), c_event);
  });
}
