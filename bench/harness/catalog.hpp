#pragma once

#include "workloads/crowd.hpp"
#include "workloads/discs.hpp"
#include "workloads/rigid_scene.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace jostle::bench {

/// It has discs to search, a crowd or rigid bodies to step, or is played in a city.
struct Workload {
  std::string_view name;
  std::size_t bodies = 0;
  workloads::Discs (*discs)(const workloads::Recipe&) = nullptr;
  workloads::Crowd (*crowd)(const workloads::Recipe&) = nullptr;
  workloads::RigidScene (*rigid)(const workloads::Recipe&) = nullptr;
  bool is_in_city = false;
};

inline constexpr std::array kWorkloads{
    Workload{.name = "scatter", .bodies = 1'000'000, .discs = workloads::scatter},
    Workload{.name = "clusters", .bodies = 1'000'000, .discs = workloads::clusters},
    Workload{.name = "mixed", .bodies = 1'000'000, .discs = workloads::mixed},
    Workload{.name = "gas", .bodies = 100'000, .crowd = workloads::gas},
    Workload{.name = "horde", .bodies = 100'000, .crowd = workloads::horde},
    Workload{.name = "crush", .bodies = 20'000, .crowd = workloads::crush},
    Workload{.name = "medley", .bodies = 100'000, .crowd = workloads::medley},
    Workload{.name = "barrage", .bodies = 100'000, .crowd = workloads::barrage},
    Workload{.name = "tower", .bodies = 40, .rigid = workloads::tower},
    Workload{.name = "pyramid", .bodies = 5'050, .rigid = workloads::pyramid},
    Workload{.name = "gravel", .bodies = 20'000, .rigid = workloads::gravel},
    Workload{.name = "rubble", .bodies = 8'000, .rigid = workloads::rubble},
    Workload{.name = "pyramids", .bodies = 22'000, .rigid = workloads::pyramids},
    Workload{.name = "tumbler", .bodies = 2'025, .rigid = workloads::tumbler},
    Workload{.name = "smash", .bodies = 9'600, .rigid = workloads::smash},
    Workload{.name = "compounds", .bodies = 3'000, .rigid = workloads::compounds},
    Workload{.name = "net", .bodies = 10'000, .rigid = workloads::net},
    Workload{.name = "ragdolls", .bodies = 5'500, .rigid = workloads::ragdolls},
    Workload{.name = "idle", .bodies = 20'000, .rigid = workloads::idle},
    Workload{.name = "siege", .bodies = 100'000, .is_in_city = true},
    Workload{.name = "invasion", .bodies = 100'000, .is_in_city = true},
};

/// `name` must be that of one of `kWorkloads`.
[[nodiscard]] inline const Workload& workload_named(std::string_view name) {
  return *std::ranges::find(kWorkloads, name, &Workload::name);
}

struct EngineInfo {
  std::string_view name;
  bool searches = false;
  bool steps = false;
  std::string_view remedy;  ///< If it is missing.

  [[nodiscard]] bool runs(const Workload& workload) const {
    if (workload.is_in_city) return name == "jostle";
    if (workload.rigid != nullptr) return name == "jostle" || name == "box2d3";
    return workload.discs != nullptr ? searches : steps;
  }
};

/// Jostle is first, as the others are compared with it.
inline constexpr std::array kEngines{
    EngineInfo{.name = "jostle", .searches = true, .steps = true},
    EngineInfo{.name = "nanoflann", .searches = true, .remedy = "install libnanoflann-dev"},
    EngineInfo{.name = "cgal", .searches = true, .remedy = "install libcgal-dev"},
    EngineInfo{.name = "boost", .searches = true, .remedy = "install libboost-dev"},
    EngineInfo{.name = "box2d3", .steps = true, .remedy = "add Box2D 3.2's prefix to CMAKE_PREFIX_PATH"},
    EngineInfo{.name = "chipmunk", .steps = true, .remedy = "install libchipmunk-dev"},
    EngineInfo{.name = "box2d2", .steps = true, .remedy = "install libbox2d-dev 2.4"},
};

}  // namespace jostle::bench
