#include <jostle/outbreak/settings.hpp>

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include <sstream>
#include <string>

namespace jostle::outbreak {
namespace {

template <class Number>
void check_range(const std::string& name, Number value, Number low, Number high) {
  if (value >= low && value <= high) return;
  std::ostringstream message;
  message << name << " is " << value << ", but must be from " << low << " to " << high;
  throw Error(message.str());
}

void check_size(const std::string& name, double value) {
  check_range(name, value, 0.0, limits::kMaxCoordinate);
}

void check_traits(const std::string& side, const Traits& traits) {
  check_size(side + ".walk_speed", traits.walk_speed);
  check_size(side + ".run_speed", traits.run_speed);
  check_size(side + ".sight", traits.sight);
}

}  // namespace

void check(const Settings& settings) {
  check_range<std::size_t>("humans", settings.humans, 0, limits::kMaxItems);
  check_range<std::size_t>("zombies", settings.zombies, 0, limits::kMaxItems - settings.humans);
  check_range("radius", settings.radius, 1 / limits::kMaxCoordinate, limits::kMaxCoordinate);
  check_size("acceleration", settings.acceleration);
  check_traits("human", settings.human);
  check_traits("zombie", settings.zombie);
  check_size("bite_rate", settings.bite_rate);
  check_size("kill_rate", settings.kill_rate);
  check_range("time_step", settings.time_step, limits::kMinStep, limits::kMaxStep);
  check_range("steps_per_look", settings.steps_per_look, 1, 1000);
  check_range("threads", settings.threads, 0, limits::kMaxThreads);
}

}  // namespace jostle::outbreak
