// Runs an invasion, so that a dependency missing from the component `outbreak` shows.
#include <jostle/outbreak/simulation.hpp>

int main() {
  jostle::outbreak::Scenario scenario;
  scenario.humans = 200;
  scenario.steps = 10;
  jostle::outbreak::Simulation simulation(scenario);
  simulation.run();
  return simulation.steps() == 10 ? 0 : 1;
}
