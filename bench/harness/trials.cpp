#include "harness/trials.hpp"

#include "harness/meters.hpp"
#include "workloads/hit_audit.hpp"
#include "workloads/quality.hpp"

#include <utility>

namespace jostle::bench {
namespace {

using workloads::Crowd;
using workloads::Frame;

constexpr int kTimedSearches = 5;
constexpr int kTimedSteps = 60;
constexpr int kAuditedSteps = 30;

void read(const Simulation& simulation, Frame& frame) {
  simulation.read_bodies(frame.bodies);
  simulation.read_bullets(frame.bullets);
}

void steer(Simulation& simulation, const Crowd& crowd, Frame& frame) {
  if (crowd.goals.empty()) return;
  read(simulation, frame);
  workloads::steer(crowd.goals, frame.bodies);
  simulation.set_velocities(frame.bodies.velocities);
}

void time_steps(Simulation& simulation, const Crowd& crowd, Frame& frame, Figures& figures) {
  const bool has_bullets = !crowd.bullets.positions.empty();
  Stopwatch stopwatch;
  for (int i = 0; i < kTimedSteps; ++i) {
    steer(simulation, crowd, frame);
    stopwatch.time([&] { simulation.step(); });
    if (has_bullets) figures["hits"] += static_cast<double>(simulation.hits().size()) / kTimedSteps;
  }
  stopwatch.report(figures);
}

void report_quality(const Crowd& crowd, const Frame& frame, Figures& figures) {
  const workloads::Quality quality = workloads::measure_quality(crowd, frame.bodies);
  figures["overlap_p99"] = 100 * quality.overlap_p99;
  figures["overlap_max"] = 100 * quality.overlap_max;
  figures["outside"] = static_cast<double>(quality.outside + workloads::count_outside(crowd, frame.bullets));
  figures["rms_speed"] = quality.rms_speed;
}

/// In steps of its own, as the audit would spoil the caches and the memory figure of the timed ones.
void audit_hits(Simulation& simulation, const Crowd& crowd, Frame before, Figures& figures) {
  workloads::HitAudit audit(crowd.walls);
  Frame after = before;
  for (int i = 0; i <= kAuditedSteps; ++i) {
    steer(simulation, crowd, before);
    simulation.step();
    read(simulation, after);
    audit.add_step(before, after, simulation.hits());
    std::swap(before, after);
  }
  figures["audited"] = static_cast<double>(audit.tally().expected);
  figures["missed"] = static_cast<double>(audit.tally().missed);
  figures["invented"] = static_cast<double>(audit.tally().invented);
  figures["deepest_miss"] = audit.tally().deepest_miss;
}

}  // namespace

Figures try_search(const Engine& engine, const workloads::Discs& discs, const Options& options) {
  Figures figures;
  const MemoryGauge memory;
  std::vector<Pair> pairs = engine.search(discs, options);
  memory.report(discs.centers.size(), figures);

  Stopwatch stopwatch;
  for (int i = 0; i < kTimedSearches; ++i) {
    pairs = std::vector<Pair>();
    stopwatch.time([&] { pairs = engine.search(discs, options); });
  }
  stopwatch.report(figures);
  figures["pairs"] = static_cast<double>(pairs.size());
  // As many digits as a double holds.
  figures["checksum"] = static_cast<double>(workloads::checksum(pairs) % 1'000'000'000'000'000);
  return figures;
}

Figures try_steps(const Engine& engine, const Crowd& crowd, const Options& options) {
  Figures figures;
  Frame frame{crowd.start, crowd.bullets};
  const MemoryGauge memory;
  const std::unique_ptr<Simulation> simulation = engine.simulate(crowd, options);
  for (int i = 0; i < crowd.warm_up_steps; ++i) {
    steer(*simulation, crowd, frame);
    simulation->step();
  }
  time_steps(*simulation, crowd, frame, figures);
  memory.report(crowd.figures.size() + crowd.bullets.positions.size(), figures);

  read(*simulation, frame);
  report_quality(crowd, frame, figures);
  if (!crowd.bullets.positions.empty()) audit_hits(*simulation, crowd, std::move(frame), figures);
  return figures;
}

Figures try_scene(const Engine& engine, workloads::RigidScene scene, const Options& options) {
  for (BodyDef& body : scene.bodies) body.rotates &= options.rotation;
  Figures figures;
  const MemoryGauge memory;
  const std::unique_ptr<RigidSimulation> simulation = engine.play(scene, options);
  for (int i = 0; i < scene.warm_up_steps; ++i) simulation->step();
  Stopwatch stopwatch;
  for (int i = 0; i < scene.steps; ++i) stopwatch.time([&] { simulation->step(); });
  stopwatch.report(figures);
  memory.report(scene.bodies.size(), figures);

  const workloads::RigidQuality quality = workloads::measure_quality(scene, simulation->states());
  figures["overlap_p99"] = 100 * quality.overlap_p99;
  figures["rms_speed"] = quality.rms_speed;
  if (scene.room) figures["outside"] = static_cast<double>(quality.outside);
  if (scene.top) figures["top_moved"] = quality.top_moved;
  if (!scene.hinges.empty()) figures["joint_gap"] = quality.joint_gap;
  return figures;
}

}  // namespace jostle::bench
