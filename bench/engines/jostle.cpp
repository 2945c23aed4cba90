#include "harness/engine.hpp"
#include "workloads/crowd_world.hpp"

namespace jostle::bench {
namespace {

std::vector<Pair> search(const workloads::Discs& discs, const Options& options) {
  return find_pairs(discs.centers, discs.radii, {.index = options.index, .threads = options.threads});
}

class JostleSimulation final : public Simulation {
 public:
  JostleSimulation(const workloads::Crowd& crowd, const Options& options)
      : scene_(crowd, {.index = options.index, .threads = options.threads}, options.report) {}

  void step() override { scene_.world.step(workloads::kStep); }
  void read_bodies(workloads::Motion& motion) const override { scene_.read(scene_.bodies, motion); }
  void read_bullets(workloads::Motion& motion) const override { scene_.read(scene_.bullets, motion); }
  void set_velocities(std::span<const Vec2> velocities) override {
    scene_.world.set_velocities(scene_.bodies, velocities);
  }
  [[nodiscard]] std::vector<Pair> hits() const override { return scene_.hits(); }

 private:
  workloads::CrowdWorld scene_;
};

}  // namespace

Engine engine() { return {.search = search, .simulate = make_simulation<JostleSimulation>}; }

}  // namespace jostle::bench
