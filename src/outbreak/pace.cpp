#include "outbreak/pace.hpp"

#include <jostle/core/limits.hpp>

#include "outbreak/streams.hpp"

namespace jostle::outbreak {

// Three uniform numbers add up to a bell curve with a standard deviation of a half. Unlike a normal one it
// ends, so nobody stands still or walks backwards.
double pace_of(const Model& model, std::size_t walker, const Traits& side) {
  constexpr int kTerms = 3;
  if (side.speed_spread == 0) return 1;
  Random random = stream(model.scenario.seed, Purpose::kPace, 0, model.walkers.agents[walker]);
  double sum = 0;
  for (int term = 0; term < kTerms; ++term) sum += random.uniform(-1, 1);
  return 1 + side.speed_spread * sum;
}

void send_walking(Model& model, std::span<const std::size_t> walkers, const Goal& goal, const Traits& side) {
  if (walkers.empty()) return;
  std::vector<BodyId> bodies;
  std::vector<double> speeds;
  for (const std::size_t walker : walkers) {
    bodies.push_back(model.walkers.bodies[walker]);
    speeds.push_back(std::clamp(side.walk_speed * pace_of(model, walker, side), 1 / limits::kMaxCoordinate,
                                limits::kMaxCoordinate));
  }
  model.navigator.send(bodies, goal, speeds);
}

}  // namespace jostle::outbreak
