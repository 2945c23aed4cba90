#include "outbreak/infection.hpp"

#include "outbreak/streams.hpp"

#include <cmath>
#include <tuple>

namespace jostle::outbreak {
namespace {

// The natural logarithm of a positive number, from arithmetic that has the same bits everywhere.
double logarithm(double value) {
  constexpr double kLogOfTwo = 0.6931471805599453;
  int exponent = 0;
  const double mantissa = std::frexp(value, &exponent);
  const double ratio = (2 * mantissa - 1) / (2 * mantissa + 1);
  double series = 0;
  for (int odd = 35; odd > 0; odd -= 2) series = series * ratio * ratio + 1.0 / odd;
  return 2 * ratio * series + (exponent - 1) * kLogOfTwo;
}

struct Fight {
  Infection bite;  // When and where it ends, whoever wins.
  bool zombie_wins = false;
};

// The first of a bite and a kill comes at the sum of their rates, and which it is does not depend on when.
std::vector<Fight> draw_fights(const Model& model) {
  const Scenario& scenario = model.scenario;
  const double rate = scenario.bite_rate + scenario.kill_rate;
  std::vector<Fight> fights;
  if (rate == 0) return fights;
  for (const CollisionEvent& contact : model.world.events_between(kHumanLayer, kZombieLayer)) {
    if (contact.phase == Phase::kEnd) continue;
    Random random =
        stream(scenario.seed, Purpose::kFight, model.step, (contact.src_tag << 32U) | contact.dst_tag);
    const double wait = std::max(0.0, -logarithm(1 - random.uniform()) / rate);
    const double part_of_step = contact.time + wait / scenario.time_step;
    if (part_of_step >= 1) continue;
    fights.push_back({{(static_cast<double>(model.step) + part_of_step) * scenario.time_step,
                       static_cast<std::uint32_t>(contact.src_tag),
                       static_cast<std::uint32_t>(contact.dst_tag), contact.point},
                      random.uniform() * rate < scenario.bite_rate});
  }
  std::sort(fights.begin(), fights.end(), [](const Fight& a, const Fight& b) {
    return std::tie(a.bite.time, a.bite.human, a.bite.zombie) <
           std::tie(b.bite.time, b.bite.human, b.bite.zombie);
  });
  return fights;
}

void update_layer(Model& model, std::uint32_t agent) {
  const std::size_t walker = model.walkers.find(agent);
  const int layer = layer_of(model.agents[agent]);
  model.walkers.layers[walker] = static_cast<std::uint8_t>(layer);
  model.world.set_layer(model.walkers.bodies[walker], layer);
}

void infect(Model& model, const Infection& bite) {
  model.agents[bite.human].bitten = true;
  update_layer(model, bite.human);
  model.infections.push_back(bite);
  ++model.counts.bitten;
}

void destroy(Model& model, std::uint32_t zombie) {
  const std::size_t walker = model.walkers.find(zombie);
  model.agents[zombie].position = model.walkers.positions[walker];
  model.agents[zombie].state = State::kDestroyed;
  model.world.remove(model.walkers.bodies[walker]);
  model.walkers.bodies[walker] = {};
  --model.counts.zombies;
  ++model.counts.destroyed;
}

// The first test spares nearly everyone the logarithm, which is never less than the number drawn.
bool happens_in_step(const Model& model, std::uint32_t agent, double rate) {
  const double expected = rate * model.scenario.time_step;
  const double drawn = stream(model.scenario.seed, Purpose::kRecovery, model.step, agent).uniform();
  return drawn < expected && -logarithm(1 - drawn) < expected;
}

void cure(Model& model, std::size_t walker) {
  const std::uint32_t agent = model.walkers.agents[walker];
  model.agents[agent].state = State::kHuman;
  model.agents[agent].immune = true;
  update_layer(model, agent);
  model.navigator.release(std::span(model.walkers.bodies).subspan(walker, 1));
  --model.counts.zombies;
  ++model.counts.humans;
  ++model.counts.immune;
}

}  // namespace

void recover(Model& model) {
  const Scenario& scenario = model.scenario;
  if (scenario.recovery_rate == 0 && scenario.waning_rate == 0) return;
  for (std::size_t walker = 0; walker < model.walkers.agents.size(); ++walker) {
    const std::uint32_t number = model.walkers.agents[walker];
    Agent& agent = model.agents[number];
    if (agent.state == State::kZombie && happens_in_step(model, number, scenario.recovery_rate)) {
      cure(model, walker);
    } else if (agent.immune && happens_in_step(model, number, scenario.waning_rate)) {
      agent.immune = false;
      update_layer(model, number);
      --model.counts.immune;
    }
  }
}

// Each is chosen with the chance that leaves just enough for the rest, so the share is met exactly.
void immunise(const Scenario& scenario, std::span<Agent> agents) {
  const auto can_be_chosen = [](const Agent& agent) { return agent.state == State::kHuman && !agent.immune; };
  auto left = static_cast<double>(std::ranges::count_if(agents, can_be_chosen));
  double wanted = std::round(scenario.immune_share * left);
  Random random = stream(scenario.seed, Purpose::kImmunity);
  for (Agent& agent : agents) {
    if (!can_be_chosen(agent)) continue;
    agent.immune = random.uniform() < wanted / left;
    wanted -= agent.immune ? 1 : 0;
    left -= 1;
  }
}

void resolve_fights(Model& model) {
  const std::size_t destroyed_before = model.counts.destroyed;
  for (const auto& [bite, zombie_wins] : draw_fights(model)) {
    // Either may have lost an earlier fight.
    if (model.agents[bite.human].bitten || model.agents[bite.zombie].state == State::kDestroyed) continue;
    if (zombie_wins) {
      infect(model, bite);
    } else {
      destroy(model, bite.zombie);
    }
  }
  if (model.counts.destroyed > destroyed_before) model.walkers.drop_the_bodiless();
}

void turn_the_bitten(Model& model) {
  Counts& counts = model.counts;
  for (; counts.bitten > 0; --counts.bitten) {
    const Infection& bite = model.infections[model.infections.size() - counts.bitten];
    if (bite.time + model.scenario.incubation > model.time_at(model.step + 1)) return;
    model.agents[bite.human].state = State::kZombie;
    model.agents[bite.human].bitten = false;
    update_layer(model, bite.human);
    --counts.humans;
    ++counts.zombies;
  }
}

}  // namespace jostle::outbreak
