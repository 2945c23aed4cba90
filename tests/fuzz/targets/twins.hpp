#pragma once

#include <jostle/world/world.hpp>

#include "fuzz/targets/answers.hpp"
#include "fuzz/targets/spelling.hpp"
#include "fuzz/targets/targets.hpp"

#include <optional>
#include <utility>
#include <vector>

namespace jostle::fuzz {

inline constexpr double kDt = 1.0 / 60;

/// Whether JOSTLE_FUZZ_TRACE is set in the environment.
[[nodiscard]] bool is_tracing();
void trace(const std::string& line);

/// A world under test, and a twin that must agree with it bit for bit. The twin has the other index, is
/// spared the calls that throw and half of the queries, and is at times remade from the world's snapshot.
class Twins {
 public:
  /// `world` has no contacts yet, or was restored, in which case its first step's phases are taken on trust.
  /// The twin runs on `executor`, if there is one.
  explicit Twins(World world, std::shared_ptr<Executor> executor = nullptr);

  [[nodiscard]] const World& world() const { return world_; }

  /// Makes a call that may change the world. Returns whether it was accepted.
  bool write(FunctionRef<void(World&, Answers&)> call);
  void read(FunctionRef<void(const World&, Answers&)> call);
  void step(double dt);
  void remake_twin();
  void save();
  void roll_back();

 private:
  /// Sorted, with the lower id first, and once for each contact of the pair.
  using Pairs = std::vector<std::pair<BodyId, BodyId>>;
  struct Saved {
    WorldSave in_memory;
    std::vector<std::byte> snapshot;
    std::uint64_t hash = 0;
    std::optional<Pairs> contacts;
  };

  void check_phases();
  void check_agreement();

  World world_;
  World twin_;
  std::uint64_t hash_;
  std::optional<Pairs> contacts_;
  std::optional<Saved> saved_;
  unsigned reads_ = 0;
};

}  // namespace jostle::fuzz
