#include "world/continuous/impact_group.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {
namespace {

/// What is still closing after this many rounds is played as a new impact.
constexpr int kMostRounds = 64;
constexpr int kFrictionRounds = 16;
/// The descent ends when a round gains less than this share of the energy that the first gained.
constexpr double kConverged = 1e-26;
/// Impulses that open the contacts by less than this share of what each would do alone cancel each other.
constexpr double kCancelling = 1e-6;

double mass_of(const JointImpact& impact) {
  return 1 / (impact.inverse_masses[0] + impact.inverse_masses[1]);
}

}  // namespace

bool ImpactGroup::solve(std::span<const JointImpact> impacts, std::size_t member_count) {
  impacts_ = impacts;
  normal_impulses_.assign(impacts.size(), 0);
  trial_.assign(impacts.size(), 0);
  impulses_.assign(impacts.size(), {});
  changes_.assign(member_count, {});
  if (!stop_closing() || !bounce()) return false;
  apply_friction();
  return std::ranges::all_of(changes_, [](Vec2 change) { return std::isfinite(change.x + change.y); });
}

void ImpactGroup::apply_impulses() {
  std::ranges::fill(changes_, Vec2{});
  for (std::size_t i = 0; i < impacts_.size(); ++i) {
    changes_[impacts_[i].members[0]] -= impulses_[i] * impacts_[i].inverse_masses[0];
    changes_[impacts_[i].members[1]] += impulses_[i] * impacts_[i].inverse_masses[1];
  }
}

Vec2 ImpactGroup::opening(const JointImpact& impact) const {
  return changes_[impact.members[1]] - changes_[impact.members[0]];
}

double ImpactGroup::response_to(std::span<const double> normal_impulses) {
  for (std::size_t i = 0; i < impacts_.size(); ++i) impulses_[i] = impacts_[i].normal * normal_impulses[i];
  apply_impulses();
  double response = 0;
  for (std::size_t i = 0; i < impacts_.size(); ++i) response += dot(impulses_[i], opening(impacts_[i]));
  return response;
}

bool ImpactGroup::stop_closing() {
  double first_gain = 0;
  for (int round = 0; round < kMostRounds; ++round) {
    // The trial is what each contact would add if it were alone, and the line search says how much of it to
    // take.
    response_to(normal_impulses_);
    double gain = 0;
    double alone = 0;
    for (std::size_t i = 0; i < impacts_.size(); ++i) {
      const double still_closing = impacts_[i].approach_speed - dot(opening(impacts_[i]), impacts_[i].normal);
      trial_[i] = std::max(still_closing * mass_of(impacts_[i]), -normal_impulses_[i]);
      gain += trial_[i] * still_closing;
      alone += trial_[i] * trial_[i] / mass_of(impacts_[i]);
    }
    if (round == 0) first_gain = gain;
    if (gain <= kConverged * first_gain) break;
    const double response = response_to(trial_);
    if (response <= kCancelling * alone && std::ranges::min(trial_) >= 0) return false;
    double share = response > 0 ? gain / response : HUGE_VAL;
    for (std::size_t i = 0; i < impacts_.size(); ++i) {
      if (trial_[i] < 0) share = std::min(share, normal_impulses_[i] / -trial_[i]);
    }
    for (std::size_t i = 0; i < impacts_.size(); ++i)
      normal_impulses_[i] = std::max(0.0, normal_impulses_[i] + share * trial_[i]);
  }
  return first_gain > 0;
}

/// Scales the impulses so that they take exactly the energy that stopping does, even if the descent has not
/// converged. The rebound then gives back no more of it than the highest restitution allows. Returns false if
/// they would take none.
bool ImpactGroup::bounce() {
  double work = 0;
  double highest = 0;
  for (std::size_t i = 0; i < impacts_.size(); ++i) {
    work += normal_impulses_[i] * impacts_[i].approach_speed;
    trial_[i] = normal_impulses_[i] * impacts_[i].restitution;
    highest = std::max(highest, impacts_[i].restitution);
  }
  const double stopping = response_to(normal_impulses_);
  if (!(work > 0 && stopping > 0)) return false;
  const double rebound = response_to(trial_);
  const double allowed = highest * highest * stopping;
  const double kept = rebound > allowed ? std::sqrt(allowed / rebound) : 1;
  for (std::size_t i = 0; i < impacts_.size(); ++i)
    normal_impulses_[i] = (normal_impulses_[i] + kept * trial_[i]) * (work / stopping);
  response_to(normal_impulses_);
  return true;
}

/// Jacobi iteration. A body's contacts each take a share of its mass, so that together they do not overshoot.
void ImpactGroup::apply_friction() {
  if (std::ranges::none_of(impacts_, [](const JointImpact& impact) { return impact.friction > 0; })) return;
  contact_counts_.assign(changes_.size(), 0);
  for (const JointImpact& impact : impacts_) {
    for (const std::uint32_t member : impact.members) ++contact_counts_[member];
  }
  for (int round = 0; round < kFrictionRounds; ++round) {
    for (std::size_t i = 0; i < impacts_.size(); ++i) {
      const JointImpact& impact = impacts_[i];
      const Vec2 tangent = perpendicular(impact.normal);
      const double inverse_mass = impact.inverse_masses[0] * contact_counts_[impact.members[0]] +
                                  impact.inverse_masses[1] * contact_counts_[impact.members[1]];
      const double sticking =
          dot(impulses_[i], tangent) + dot(impact.closing - opening(impact), tangent) / inverse_mass;
      const double limit = impact.friction * normal_impulses_[i];
      impulses_[i] = impact.normal * normal_impulses_[i] + tangent * std::clamp(sticking, -limit, limit);
    }
    apply_impulses();
  }
}

}  // namespace jostle::detail
