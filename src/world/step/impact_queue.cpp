#include "world/step/impact_queue.hpp"

#include "core/prefetch.hpp"
#include "world/step/clearance.hpp"
#include "world/step/impacts.hpp"
#include "world/step/notes.hpp"

#include <algorithm>
#include <tuple>

namespace jostle::detail {
namespace {

constexpr std::uint32_t kLinksAhead = 128;
constexpr std::uint16_t kMostWallImpacts = 256;
/// A body with more links than this, such as a boss under fire, has only its newest looked at again after
/// each impact. The impacts already queued for the others are checked when their turn comes.
constexpr int kMostLinksRevisited = 32;

bool earlier(const Impact& a, const Impact& b) {
  return a.time != b.time ? a.time < b.time
                          : std::tie(a.slot, a.link, a.versions) < std::tie(b.slot, b.link, b.versions);
}

class ImpactQueue {
 public:
  explicit ImpactQueue(WorldState& world)
      : world_(world),
        step_(world.step),
        traits_(world.bodies.moving.traits.data()),
        worker_(step_.workers[0]),
        solid_bullets_(has_solid_bullets(world)) {}

  /// Impacts act on each other only through links, so each linked cluster is played by itself, while its
  /// bodies are in the cache. Solid bullets make links as they go, so with them there is only one cluster.
  void run() {
    collect();
    for (std::uint32_t link = 0, count = static_cast<std::uint32_t>(step_.links.size()); link < count;
         ++link) {
      if (link + kLinksAhead < count) prefetch(step_.links[link + kLinksAhead]);
      if (step_.links[link].first_time >= 0) play_cluster(step_.links[link].slots[0]);
    }
    for (const Chunk& chunk : step_.chunks()) {
      for (const Impact& impact : chunk.wall_impacts) play_cluster(impact.slot);
    }
    play_queue();
  }

 private:
  struct Later {
    bool operator()(const Impact& a, const Impact& b) const { return earlier(b, a); }
  };

  void prefetch(const Link& link) const {
    for (const std::uint32_t slot : link.slots) {
      detail::prefetch(&traits_[slot]);
      detail::prefetch(&step_.starts[slot]);
      detail::prefetch(&world_.bodies.moving.clearances[slot]);
      step_.paths.prefetch(slot);
    }
  }

  void collect() {
    step_.links.clear();
    step_.impact_bodies.assign(step_.starts.size(), {});
    step_.paths.make_room(step_.starts.size());
    bodies_ = step_.impact_bodies.data();
    for (const Chunk& chunk : step_.chunks()) {
      for (const Link& link : chunk.links) add_link(link);
      for (const Impact& impact : chunk.wall_impacts) bodies_[impact.slot].awaits_wall = true;
    }
  }

  std::uint32_t add_link(const Link& link) {
    const auto number = static_cast<std::uint32_t>(step_.links.size());
    const std::array next{std::exchange(bodies_[link.slots[0]].first_link, number),
                          std::exchange(bodies_[link.slots[1]].first_link, number)};
    step_.links.emplace_back(link.slots, next, 0U, link.first_time);
    return number;
  }

  void play_cluster(std::uint32_t seed) {
    Buffer<std::uint32_t>& cluster = step_.cluster;
    const auto join = [&](std::uint32_t slot) {
      if (!std::exchange(bodies_[slot].clustered, true)) cluster.push_back(slot);
    };
    cluster.clear();
    join(seed);
    for (std::size_t i = 0; i < cluster.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
      const std::uint32_t slot = cluster[i];
      if (bodies_[slot].awaits_wall) enqueue(first_wall_impact(slot));
      for (std::uint32_t at = bodies_[slot].first_link; at != kNothing; at = step_.links[at].next_of(slot)) {
        Link& link = step_.links[at];
        if (link.first_time >= 0)
          enqueue({std::exchange(link.first_time, -1), link.slots[0], at, {kNothing, kNothing}});
        join(link.partner_of(slot));
      }
    }
    if (!solid_bullets_) play_queue();
  }

  [[nodiscard]] const Impact& first_wall_impact(std::uint32_t slot) const {
    const Buffer<Impact>& impacts = step_.all_chunks[slot / kChunkSize].wall_impacts;
    return *std::partition_point(impacts.begin(), impacts.end(),
                                 [&](const Impact& impact) { return impact.slot < slot; });
  }

  void enqueue(const Impact& impact) {
    step_.impacts.emplace_back(impact.time, impact.slot, impact.link, impact.versions);
    if (step_.impacts.size() > 1) std::push_heap(step_.impacts.begin(), step_.impacts.end(), Later());
  }

  void play_queue() {
    while (!step_.impacts.empty()) {
      std::pop_heap(step_.impacts.begin(), step_.impacts.end(), Later());
      const Impact impact = step_.impacts.back();
      step_.impacts.resize(step_.impacts.size() - 1);
      play(impact);
    }
  }

  [[nodiscard]] std::array<std::uint32_t, 2> versions_of(const Link& link) const {
    return {version_of(world_, link.slots[0]), version_of(world_, link.slots[1])};
  }

  void play(const Impact& impact) {
    if (impact.link != kNothing) return play_pair(impact);
    if (impact.versions[0] == version_of(world_, impact.slot)) play_wall(impact.slot);
  }

  void play_pair(const Impact& queued) {
    Link& link = step_.links[queued.link];
    const auto [a, b] = link.slots;
    const std::optional<PairImpact> impact = next_pair_impact(world_, link);
    if (!impact) return;
    const Course& course = impact->course;
    if (queued.versions != versions_of(link) && course.time() > queued.time) {
      return enqueue({course.time(), a, queued.link, versions_of(link)});
    }
    ++link.impacts;
    const Vec2 speedup =
        speedup_at(world_, traits_[a], course.time()) - speedup_at(world_, traits_[b], course.time());
    const Vec2 change = impact_change(course.closing, speedup, course.normal, impact->restitution,
                                      traits_[a].friction_root * traits_[b].friction_root);
    const auto share = share_of(traits_[a], traits_[b]);
    const auto other_share = share_of(traits_[b], traits_[a]);
    if (world_.rule_between(traits_[a], traits_[b]).report) note_pair(a, b, course, change);
    if (share > 0) deflect(a, course.time(), change * -share);
    if (other_share > 0) deflect(b, course.time(), change * other_share);
    if (share > 0) foresee(a, queued.link);
    if (other_share > 0) foresee(b, queued.link);
  }

  void play_wall(std::uint32_t slot) {
    const std::optional<WallImpact> impact = next_wall_impact(world_, slot, worker_.walls);
    if (!impact) return;
    ++bodies_[slot].wall_impacts;
    const Traits& body = traits_[slot];
    const Wall& wall = impact->wall;
    const Leg leg = last_leg(world_, slot);
    const Vec2 change =
        impact_change(leg.velocity, speedup_at(world_, body, impact->time), wall.normal, impact->restitution,
                      body.friction_root * wall.obstacle.owner->friction_root);
    if (reports(world_, body, wall)) {
      step_.notes.push_back(wall_note(world_, body, wall, impact->from, impact->displacement,
                                      {.depth = leg.time == 0 ? std::max(0.0, -wall.gap) : 0,
                                       .time = impact->time,
                                       .approach_speed = dot(leg.velocity, wall.normal),
                                       .impulse = dot(change, wall.normal) / body.inverse_mass}));
    }
    deflect(slot, impact->time, -change);
    foresee(slot, kNothing);
  }

  [[nodiscard]] Vec2 position_at(std::uint32_t slot, double time) const {
    const Leg leg = last_leg(world_, slot);
    return leg.start + leg.velocity * ((time - leg.time) * step_.dt);
  }

  void note_pair(std::uint32_t a, std::uint32_t b, const Course& course, Vec2 change) {
    const Vec2 at = position_at(a, course.time());
    const Vec2 point = contact_point(world_.bodies.hull(traits_[a]), world_.bodies.hull(traits_[b]),
                                     world_.torus.reduced(position_at(b, course.time()) - at),
                                     {course.normal, std::min(course.gap, 0.0)});
    step_.notes.push_back(
        pair_note(world_, traits_[a], traits_[b],
                  {.normal = course.normal,
                   .point = at + point,
                   .depth = course.from_time == 0 ? std::max(0.0, -course.gap) : 0,
                   .time = course.time(),
                   .approach_speed = dot(course.closing, course.normal),
                   .impulse = dot(change, course.normal) * pair_mass(traits_[a], traits_[b])}));
  }

  /// One small turn off a path that lies within the body's disc is left to the crowd's slack. `move` follows
  /// up any other.
  void widen_slack(std::uint32_t slot, Vec2 deviation) {
    Crowd* crowd = world_.index.crowds().data();
    while (slot >= crowd->slots.end) ++crowd;
    const double distance = length(deviation);
    Traits& body = traits_[slot];
    const bool outruns_disc = is_fast(body, step_.starts[slot].velocity * (step_.dt / kLookAhead));
    if (distance > crowd->most_slack() || outruns_disc || body.is(flag::kDeflected))
      return body.set(flag::kStray);
    crowd->turn_slack = std::max(crowd->turn_slack, distance);
  }

  /// Starts a new leg. Its start is a place that the body can reach without crossing a wall.
  void deflect(std::uint32_t slot, double time, Vec2 change) {
    Traits& body = traits_[slot];
    const Leg leg = last_leg(world_, slot);
    Vec2 travel = leg.velocity * ((time - leg.time) * step_.dt);
    if (!is_in_the_open(world_, slot, leg.start, length(travel))) {
      travel = worker_.walls.slide(solid_mover(world_, body), leg.start, travel);
    }
    spend_clearance(world_.bodies.moving.clearances[slot], leg.start, travel);
    widen_slack(slot, change * ((1 - time) * step_.dt));
    if (!body.is(flag::kDeflected)) step_.paths.begin(slot, step_.starts[slot]);
    body.set(flag::kDeflected);
    step_.deflected_groups |= GroupMask{1} << group_of(body);
    const Leg next{time, within_limits(leg.start + travel), leg.velocity + change};
    step_.paths.append(slot, next);
    step_.starts[slot] = {next.start - next.velocity * (time * step_.dt), next.velocity};
  }

  /// Queues what a body meets on its new leg. It is parting from its partner in the link `just_played`.
  void foresee(std::uint32_t slot, std::uint32_t just_played) {
    if (solid_bullets_) link_bullets(slot);
    std::uint32_t at = bodies_[slot].first_link;
    for (int seen = 0; at != kNothing && seen < kMostLinksRevisited; ++seen) {
      if (at != just_played) foresee_pair(at);
      at = step_.links[at].next_of(slot);
    }
    if (bodies_[slot].wall_impacts >= kMostWallImpacts) return;
    if (const std::optional<WallImpact> impact = next_wall_impact(world_, slot, worker_.walls)) {
      enqueue({impact->time, slot, kNothing, {version_of(world_, slot), kNothing}});
    }
  }

  void foresee_pair(std::uint32_t link) {
    if (const std::optional<PairImpact> impact = next_pair_impact(world_, step_.links[link])) {
      enqueue({impact->course.time(), step_.links[link].slots[0], link, versions_of(step_.links[link])});
    }
  }

  [[nodiscard]] bool are_linked(std::uint32_t bullet, std::uint32_t other) const {
    for (std::uint32_t at = bodies_[bullet].first_link; at != kNothing;
         at = step_.links[at].next_of(bullet)) {
      if (step_.links[at].partner_of(bullet) == other) return true;
    }
    return false;
  }

  void link_bullets(std::uint32_t slot) {
    for_each_bullet_partner(world_, slot, worker_.search, [&](std::uint32_t other) {
      const bool linked = traits_[slot].is(flag::kBullet) ? are_linked(slot, other) : are_linked(other, slot);
      if (!linked) foresee_pair(add_link({{slot, other}}));
    });
  }

  WorldState& world_;
  StepData& step_;
  Traits* traits_;
  ImpactBody* bodies_ = nullptr;
  Worker& worker_;
  bool solid_bullets_;
};

}  // namespace

void play_impacts(WorldState& world) { ImpactQueue(world).run(); }

bool has_solid_bullets(const WorldState& world) {
  return std::any_of(world.index.crowds().begin(), world.index.crowds().end(),
                     [](const Crowd& crowd) { return (crowd.partners >> 32U) != 0; });
}

}  // namespace jostle::detail
