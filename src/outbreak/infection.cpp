#include "outbreak/infection.hpp"

#include "outbreak/streams.hpp"

namespace jostle::outbreak {
namespace {

void turn(Model& model, Agent& human, BodyId body) {
  human.state = State::kZombie;
  model.world.set_layer(body, kZombieLayer);
  --model.counts.humans;
  ++model.counts.zombies;
}

void destroy(Model& model, Agent& zombie, BodyId body) {
  zombie = {model.world.position(body), State::kDestroyed};
  model.world.remove(body);
  --model.counts.zombies;
  ++model.counts.destroyed;
}

void fight(Model& model, const CollisionEvent& contact) {
  Agent& human = model.agents[contact.src_tag];
  Agent& zombie = model.agents[contact.dst_tag];
  // Either may have lost another fight in this step.
  if (human.state != State::kHuman || zombie.state != State::kZombie) return;

  const Settings& settings = model.settings;
  Random random =
      stream(settings.seed, Purpose::kFight, model.step, (contact.src_tag << 32U) | contact.dst_tag);
  // Whether it ends and who wins are drawn apart, so that the odds do not depend on the time step.
  const double rate = settings.bite_rate + settings.kill_rate;
  if (random.uniform() >= rate * settings.time_step) return;
  if (random.uniform() * rate < settings.bite_rate) {
    turn(model, human, contact.src);
  } else {
    destroy(model, zombie, contact.dst);
  }
}

void drop_the_destroyed(Model& model) {
  Walkers& walkers = model.walkers;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < walkers.agents.size(); ++i) {
    if (model.agents[walkers.agents[i]].state == State::kDestroyed) continue;
    walkers.agents[kept] = walkers.agents[i];
    walkers.bodies[kept] = walkers.bodies[i];
    walkers.desired_velocities[kept] = walkers.desired_velocities[i];
    ++kept;
  }
  walkers.agents.resize(kept);
  walkers.bodies.resize(kept);
  walkers.desired_velocities.resize(kept);
}

}  // namespace

void resolve_fights(Model& model) {
  const std::size_t destroyed_before = model.counts.destroyed;
  for (const CollisionEvent& contact : model.world.events_between(kHumanLayer, kZombieLayer)) {
    if (contact.phase != Phase::kEnd) fight(model, contact);
  }
  if (model.counts.destroyed > destroyed_before) drop_the_destroyed(model);
}

}  // namespace jostle::outbreak
