#include "world/step/wall_contacts.hpp"

#include "world/step/clearance.hpp"
#include "world/step/kinematics.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

void apply(const WallContact& contact, SolverBody& body, float push, float drag) {
  body.velocity_x -= contact.normal_x * push - contact.normal_y * drag;
  body.velocity_y -= contact.normal_y * push + contact.normal_x * drag;
}

/// Takes over what the same wall gave in the last step, and uses it up so that no other contact does.
void recall(WallContact& contact, std::uint32_t owner, std::span<WallPush> old_walls, float scale) {
  for (WallPush& old : old_walls) {
    if (old.owner != owner || old.normal_x * contact.normal_x + old.normal_y * contact.normal_y < 0.9F)
      continue;
    contact.push = old.push * scale;
    contact.drag = old.drag * scale;
    old.owner = kNothing;
    return;
  }
}

void solve_contact(WallContact& contact, SolverBody& body) {
  const float gap = contact.gap - (contact.normal_x * body.moved_x + contact.normal_y * body.moved_y);
  const float closing = contact.normal_x * body.velocity_x + contact.normal_y * body.velocity_y;
  const float sliding = contact.normal_x * body.velocity_y - contact.normal_y * body.velocity_x;
  const float push = std::max(0.0F, contact.push + (closing - std::max(0.0F, gap)));
  const float drag = std::clamp(contact.drag + sliding, -contact.friction * push, contact.friction * push);
  apply(contact, body, push - contact.push, drag - contact.drag);
  contact.push = push;
  contact.drag = drag;
}

}  // namespace

void find_wall_contacts(WorldState& world, Chunk& chunk, Worker& worker, float history_scale) {
  StepData& step = world.step;
  chunk.wall_contacts.clear();
  chunk.walls.clear();
  worker.slots.clear();
  list_near_terrain(columns_of(world), chunk.slots, worker.slots);
  for (const std::uint32_t slot : worker.slots) {
    const Traits& body = world.bodies.moving.traits[slot];
    if (body.is(flag::kUnpushed)) continue;
    const Vec2 velocity = step.starts[slot].velocity;
    const Leg leg = last_leg(world, slot);
    const Vec2 rest = velocity * ((1 - leg.time) * step.dt);
    const double margin = wall_margin(world, body, leg.start, rest);
    if (is_in_the_open(world, slot, leg.start, length(rest) + margin)) continue;

    const std::span found = worker.walls.gather(solid_mover(world, body), leg.start, rest, margin);
    float& clearance = world.bodies.moving.clearances[slot];
    clearance = found.empty() ? std::max(clearance, 0.0F) : kAtWall;
    const std::span old_walls =
        found.empty() ? std::span<WallPush>() : world.history.walls_of(step.old_slots[slot]);
    for (const Wall& wall : found) {
      WallContact contact{
          slot, static_cast<float>(wall.normal.x), static_cast<float>(wall.normal.y),
          static_cast<float>(kSubsteps * (wall.gap / step.dt + dot(velocity, wall.normal) * leg.time)),
          body.friction_root * wall.obstacle.owner->friction_root};
      recall(contact, wall.obstacle.owner->handle, old_walls, history_scale);
      apply(contact, step.solver.bodies[slot], contact.push, contact.drag);
      chunk.wall_contacts.push_back(contact);
      chunk.walls.push_back(wall);
    }
  }
}

void solve_wall_contacts(Chunk& chunk, SolverBody* bodies, bool is_final) {
  for (WallContact& contact : chunk.wall_contacts) {
    solve_contact(contact, bodies[contact.slot]);
    if (is_final) contact.total_push += contact.push;
  }
}

void finish_wall_contacts(Chunk& chunk, SolverBody* bodies) {
  for (WallContact& contact : chunk.wall_contacts) {
    if (contact.push > 0) solve_contact(contact, bodies[contact.slot]);
    contact.total_push += contact.push;
  }
}

}  // namespace jostle::detail
