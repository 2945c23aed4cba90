#pragma once

#include "world/broad_phase/broad_phase.hpp"
#include "world/character/loads.hpp"
#include "world/character/riders.hpp"
#include "world/continuous/bullet_sweep.hpp"
#include "world/continuous/continuous.hpp"
#include "world/events/event_reporter.hpp"
#include "world/events/rigid_touches.hpp"
#include "world/events/sleeping_contacts.hpp"
#include "world/narrow_phase/narrow_phase.hpp"
#include "world/narrow_phase/receding.hpp"
#include "world/narrow_phase/rigid_narrow_phase.hpp"
#include "world/sleep/settling.hpp"
#include "world/sleep/waking.hpp"
#include "world/solver/depenetration.hpp"
#include "world/solver/integrator.hpp"
#include "world/solver/solver.hpp"

namespace jostle::detail {

struct WorldState;

/// The stages of a step, in order. Each owns its results and its scratch memory, and keeps that memory from
/// one step to the next, so a steady step without characters allocates nothing.
struct Stages {
  Waking waking;
  Loads loads;
  Riders riders;
  Depenetration depenetration;
  BroadPhase broad_phase;
  Sweeps sweeps;
  Continuous continuous;
  NarrowPhase narrow_phase;
  RecedingFinder receding;
  RigidBodies rigid_bodies;
  RigidNarrowPhase rigid_narrow_phase;
  RigidSolver rigid_solver;
  Solver solver;
  RigidIntegrator rigid_integrator;
  Integrator integrator;
  Refit refit;
  BulletSweep bullets;
  RigidTouches rigid_touches;
  SleepingContacts sleeping_contacts;
  EventReporter events;
  Settling settling;
};

/// Advances the world by `dt`. After `PairLimitError` no time has passed. After any other exception the world
/// is marked as failed.
void step_world(WorldState& world, double dt);

}  // namespace jostle::detail
