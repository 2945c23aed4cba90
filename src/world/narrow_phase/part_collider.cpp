#include "world/narrow_phase/part_collider.hpp"

#include <optional>

namespace jostle::detail {
namespace {

/// A search that has not met by then takes the contact where it has got to.
constexpr int kMostAdvances = 48;
/// A pair that is nearly still keeps a normal within this cosine of the face, which is 45°. It can slide over
/// such a ramp. Where corners meet in a notch, to change their normals back and forth would keep a pile
/// stirring.
constexpr double kGentleRamp = 0.7;

Hull hull_of(const Meeting& meeting, std::uint32_t part) {
  Hull hull = meeting.parts[part];
  hull.radius += meeting.skin;
  return hull;
}

/// The normal of the obstacle's face on which a contact lies flat or, failing that, the contact's own if it
/// has two points.
std::optional<Vec2> face_under(const PartContact& contact) {
  const Manifold& manifold = contact.manifold;
  return contact.obstacle->with_hull([&](const Hull& hull, Vec2) -> std::optional<Vec2> {
    const auto face = std::ranges::find_if(
        hull.normals, [&](Vec2 normal) { return dot(normal, manifold.normal) > kOneFace; });
    if (face != hull.normals.end()) return *face;
    return manifold.count == 2 ? std::optional(manifold.normal) : std::nullopt;
  });
}

/// Whether one of the two hulls of `resting` reaches past its fellow in `contact`, along that one's normal.
/// The normal then points into a seam. At a real corner it does not, though two parts may share the corner.
bool is_screened(const Meeting& meeting, const PartContact& contact, const PartContact& resting) {
  constexpr double kRoundingShare = 1e-3;
  const double slack = kRoundingShare * meeting.tolerance;
  const Vec2 back = -contact.manifold.normal;
  return resting.obstacle->start_along(back) < contact.obstacle->start_along(back) - slack ||
         extent(meeting.parts[resting.part], back) > extent(meeting.parts[contact.part], back) + slack;
}

/// Gives a contact the normal `face`, if its two hulls only graze each other along that. `gap` is that of the
/// contact which lies on the face.
void slide_along(const Meeting& meeting, Vec2 face, double gap, PartContact& contact) {
  // A ghost collision is caught as it begins. To drop a deeper contact would keep a pile stirring.
  constexpr double kDeepestGhost = 2;
  if (contact.manifold.deepest().gap < -kDeepestGhost * meeting.tolerance) return;
  const Hull own = hull_of(meeting, contact.part);
  const double apart = contact.obstacle->start_along(-face) - extent(own, -face);
  if (apart < std::min(gap, 0.0) - meeting.tolerance || apart > std::max(gap, 0.0) + meeting.tolerance)
    return;
  const bool bears = contact.time == 0 && contact.manifold.deepest().gap <= 0 && !own.normals.empty();
  contact.is_smoothed = true;
  contact.manifold = contact.obstacle->with_hull([&](const Hull& other, Vec2 offset) {
    Manifold found =
        bears ? manifold_across(other, own, -offset, {face, apart}, meeting.margin, meeting.tolerance)
              : Manifold{};
    for (ManifoldPoint& one : found.points) one.point += offset;
    return found;
  });
}

}  // namespace

void PartCollider::collide_hulls(const Meeting& meeting, const Hull& own, const Hull& other, Vec2 offset,
                                 PartContact& contact) {
  const Vec2 travel = meeting.own.travel - meeting.other.travel;
  const double arcs = meeting.own.arc_of(own) + meeting.other.arc_of(other);
  const double closing = length(travel) + arcs;
  Hull own_now = own;
  Hull other_now = other;
  Vec2 own_at;
  Vec2 other_at = offset;
  double time = 0;
  const bool is_slow = closing <= kSlowShare * meeting.width;
  if (!is_slow) least_gap_ = -HUGE_VAL;
  for (int advance = 0; !is_slow && advance < kMostAdvances && time < 1; ++advance) {
    const Separation apart = separation(other_now, own_now, own_at - other_at);
    if (apart.gap <= meeting.tolerance) break;
    const double speed = arcs - dot(travel, apart.normal);
    if (speed * (1 - time) < apart.gap) {
      // The free motion never crosses this plane, so it can stay as a speculative contact.
      if (time > 0 || apart.gap > meeting.margin) return;
      break;
    }
    time += (apart.gap - meeting.tolerance / 2) / speed;
    own_now = own_turner_.turn(own, meeting.own.turn * time);
    other_now = other_turner_.turn(other, meeting.other.turn * time);
    own_at = meeting.own.shift_at(time);
    other_at = offset + meeting.other.shift_at(time);
  }
  contact.time = time;
  contact.manifold = manifold_of(other_now, own_now, own_at - other_at, meeting.margin + closing * (1 - time),
                                 meeting.tolerance);
  least_gap_ = std::min(least_gap_, contact.manifold.least_gap);
  for (ManifoldPoint& one : contact.manifold.points) one.point += other_at;
}

std::span<PartContact> PartCollider::collide(const Meeting& meeting, std::span<const Obstacle> obstacles) {
  contacts_.clear();
  least_gap_ = meeting.margin;
  const bool is_single = meeting.parts.is_convex() && obstacles.size() == 1;
  const double travel = length(meeting.own.travel - meeting.other.travel);
  for (std::uint32_t part = 0; part < meeting.parts.size(); ++part) {
    const Hull own = hull_of(meeting, part);
    const Aabb reach =
        is_single ? Aabb{} : expanded(bounds(own), meeting.margin + travel + meeting.own.arc_of(own));
    for (const Obstacle& obstacle : obstacles) {
      const PartContact contact = obstacle.with_hull([&](const Hull& other, Vec2 offset) {
        PartContact found{&obstacle, part};
        if (is_single ||
            touches(reach, expanded(translated(bounds(other), offset), meeting.other.arc_of(other))))
          collide_hulls(meeting, own, other, offset, found);
        return found;
      });
      if (contact.manifold.count > 0) contacts_.push_back(contact);
    }
  }
  return contacts_;
}

/// A body that slides over a seam has sunk in a little, so it would meet the side or the corner of the next
/// solid. But along the face that it rests on, the two barely touch. Such a contact takes that face's normal,
/// or is dropped.
std::span<PartContact> smooth_seams(const Meeting& meeting, std::span<PartContact> contacts) {
  if (contacts.size() < 2) return contacts;
  const bool is_still = length(meeting.own.travel - meeting.other.travel) < meeting.tolerance;
  for (const PartContact& resting : contacts) {
    if (resting.manifold.count == 0) continue;
    const std::optional<Vec2> face = face_under(resting);
    if (!face) continue;
    const double gap = resting.obstacle->start_along(-*face) - extent(hull_of(meeting, resting.part), -*face);
    for (PartContact& other : contacts) {
      const double cosine = dot(other.manifold.normal, *face);
      const bool is_harmless =
          (other.manifold.count == 2 && cosine > kOneFace) || (is_still && cosine > kGentleRamp);
      if (other.manifold.count > 0 && !is_harmless && is_screened(meeting, other, resting))
        slide_along(meeting, *face, gap, other);
    }
  }
  return {contacts.begin(), std::remove_if(contacts.begin(), contacts.end(),
                                           [](const PartContact& one) { return one.manifold.count == 0; })};
}

}  // namespace jostle::detail
