#pragma once

#include "steering/orders.hpp"

namespace jostle::detail {

/// Decides in which steps each agent has its turn to choose a velocity.
///
/// A large crowd gives up a little care for speed. The turns go by handle, but in a very large crowd they go
/// by stripes of the world, so that a step need only look at the bodies in and beside the stripes whose turn
/// it is.
class Rota {
 public:
  void start(std::uint64_t step, double dt, double typical_radius, std::size_t count);

  /// The steps from one turn of an agent to its next. It is a power of two.
  [[nodiscard]] unsigned period_of(const Agent& agent, double radius) const {
    // This counts the doublings without a branch, as neighbours differ in size and in whether they are clear.
    const double travel = agent.speed * time_per_share_;
    const unsigned is_slow = 2 * travel <= radius ? 1U : 0U;
    const unsigned is_slower = 4 * travel <= radius ? 1U : 0U;
    const unsigned is_clear = agent.is(agent_flag::kIsClear) ? 1U : 0U;
    return 1U << (is_slow + is_slower + (is_clear & is_slow) +
                  (is_clear & is_slower & (is_large_ ? 1U : 0U)));
  }
  /// An agent has its turn when this is a multiple of its period.
  [[nodiscard]] std::uint32_t count_for(std::uint32_t handle, Vec2 position) const {
    return step_ + (is_striped_ ? row_of(position.y) / kRowsPerStripe : handle);
  }

  /// Notes that an agent whose turn it is will look this far. Call `finish` after the last.
  void note_sight(Vec2 position, double reach) {
    double& furthest = reaches_[row_of(position.y) % kRows];
    furthest = std::max(furthest, reach);
  }
  void finish();
  /// Whether any agent may see a body in this step.
  [[nodiscard]] bool may_be_seen(Vec2 position, double radius) const {
    return !is_striped_ || radius * per_row_ > 1 || is_seen_[row_of(position.y) % kRows];
  }

 private:
  static constexpr std::uint32_t kRowsPerStripe = 32;
  /// The rows wrap round after a whole number of the longest periods.
  static constexpr std::uint32_t kRows = 16 * kRowsPerStripe;

  [[nodiscard]] std::uint32_t row_of(double y) const { return wrapped_floor(y * per_row_); }

  std::uint32_t step_ = 0;
  bool is_large_ = false;
  bool is_striped_ = false;
  double time_per_share_ = 0;
  double per_row_ = 1;
  std::array<double, kRows> reaches_{};
  std::array<bool, kRows> is_seen_{};
};

}  // namespace jostle::detail
