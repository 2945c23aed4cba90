#pragma once

#include "harness/engine.hpp"
#include "harness/figures.hpp"

namespace jostle::bench {

[[nodiscard]] Figures try_search(const Engine& engine, const workloads::Discs& discs, const Options& options);
[[nodiscard]] Figures try_steps(const Engine& engine, const workloads::Crowd& crowd, const Options& options);
[[nodiscard]] Figures try_scene(const Engine& engine, workloads::RigidScene scene, const Options& options);

}  // namespace jostle::bench
