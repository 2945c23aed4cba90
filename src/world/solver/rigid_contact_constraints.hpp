#pragma once

#include "world/solver/rigid_motion.hpp"

namespace jostle::detail {

/// The solid contacts of the rigid bodies, as constraints. rigid_contact_constraints.cpp has the formulas.
class RigidContactConstraints {
 public:
  struct Settings {
    double substep = 0;       ///< Its duration.
    double step_ratio = 1;    ///< This step's duration over that of the longest recent one.
    double least_bounce = 0;  ///< Slower impacts do not bounce, so that piles can rest.
  };

  /// The other members work on `contacts` and `motions`, and accumulate the impulses in the first.
  void prepare(std::span<RigidContact> contacts, std::span<RigidMotion> motions, const Settings& settings);
  /// Adds what the accumulated impulses do to each body's velocity to `changes`.
  void warm_start(std::span<Twist> changes) const;
  /// Bounces the contacts that would close in the next substep.
  void bounce();
  void solve();
  /// Solves once more without the springs, and pushes out the overlap that the load does not account for.
  void relax();

  /// By contact: the normal impulse of the whole step.
  [[nodiscard]] std::span<const double> totals() const { return totals_; }
  void clear_totals() { totals_.assign(totals_.size(), 0); }

 private:
  /// What is derived from a contact and does not change in the step.
  struct Constraint {
    RigidContact* contact = nullptr;
    Mobility a;
    Mobility b;
    std::array<double, 2> response{};  ///< The diagonal of K.
    double coupling = 0;               ///< The rest of K.
    double inverse_determinant = 0;
    std::array<double, 2> normal_mass{};
    double tangent_mass = 0;
    double rolling_mass = 0;
    double compliance = 0;
    double least_bounce = 0;

    [[nodiscard]] Row normal_row(std::size_t point) const {
      return {contact->normal, contact->points[point].levers};
    }
    [[nodiscard]] Row tangent_row() const {
      return {perpendicular(contact->normal), contact->tangent_levers};
    }
    /// K λ at one point.
    [[nodiscard]] double load_at(std::size_t point) const {
      return response[point] * contact->impulses.normal[point] +
             coupling * contact->impulses.normal[1 - point];
    }
    [[nodiscard]] std::array<double, 2> impulses_for(std::array<double, 2> changes) const;
  };

  [[nodiscard]] Constraint constraint_of(RigidContact& contact) const;
  [[nodiscard]] double gap_now(const Constraint& constraint, std::size_t point) const;
  [[nodiscard]] double& total_of(const Constraint& constraint);
  template <bool kIsSoft>
  void solve_one(const Constraint& constraint);
  void solve_friction(const Constraint& constraint, Twist& a, Twist& b) const;
  void push_out(const Constraint& constraint);
  /// Returns whether it bounced.
  bool bounce_one(const Constraint& constraint);

  std::span<RigidContact> contacts_;
  std::span<RigidMotion> motions_;
  Settings settings_;
  double bias_rate_ = 0;
  Buffer<Constraint> constraints_;
  Buffer<std::uint32_t> bouncing_;  // The places of the constraints that have restitution.
  Buffer<double> totals_;
};

}  // namespace jostle::detail
