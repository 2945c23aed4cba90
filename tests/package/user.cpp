#include <jostle/jostle.hpp>

#include <cstdlib>
#include <vector>

// Calls into the vector code, the threads and the world, so that a dependency missing from the package shows.
int main() {
  const std::vector<jostle::Vec2> centers{{0, 0}, {0.5, 0}, {9, 0}};
  const std::vector<double> radii(centers.size(), 0.5);
  jostle::World world;
  world.add_many(centers);
  world.step(1.0 / 60);
  const bool is_right = jostle::find_pairs(centers, radii).size() == 1 && world.events().size() == 1;
  return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
