#include "world/continuous/impact_queue.hpp"

#include "core/prefetch.hpp"
#include "world/broad_phase/swept_bounds.hpp"
#include "world/continuous/impact_response.hpp"
#include "world/continuous/rigid_target.hpp"

#include <algorithm>
#include <tuple>

namespace jostle::detail {
namespace {

constexpr std::uint32_t kEdgesPrefetched = 128;
/// A ball between two close walls could bounce without end. After this many it stops against them.
constexpr std::uint16_t kMostWallImpacts = 256;
/// After an impact, a body's edges are tested again, but only this many of the newest. Otherwise a boss under
/// fire would cost the square of its bullets. Impacts already queued on its other edges are still played.
constexpr int kMostEdgesRevisited = 32;

/// The order of the heap. No two impacts tie, so the result does not depend on how the heap is built.
constexpr auto kIsLater = [](const QueuedImpact& a, const QueuedImpact& b) {
  return a.time != b.time ? a.time > b.time
                          : std::tie(a.slot, a.edge, a.versions) > std::tie(b.slot, b.edge, b.versions);
};

}  // namespace

/// One step's use of the queue.
class ImpactQueue::Run {
 public:
  Run(ImpactQueue& memory, const PerChunk<FirstImpacts>& first, const TimeOfImpact& next_impact,
      SweptBodies& bodies, Clearances& clearances, BodyIndex& index, TouchingPairs& touching)
      : edges_(memory.edges_),
        nodes_(memory.nodes_),
        heap_(memory.heap_),
        island_(memory.island_),
        group_(memory.group_),
        walls_(memory.walls_),
        search_(memory.search_),
        first_(first),
        bodies_(bodies),
        clearances_(clearances),
        index_(index),
        touching_(touching),
        next_impact_(next_impact),
        describer_{bodies.filter(), bodies.context()},
        solid_bullets_(has_solid_bullets(index)) {}

  void build_graph() {
    edges_.clear();
    nodes_.assign(bodies_.size(), {});
    for (const FirstImpacts& chunk : first_) {
      for (const ImpactEdge& edge : chunk.edges) add_edge(edge);
      for (const QueuedImpact& impact : chunk.on_walls) nodes_[impact.slot].awaits_wall = true;
    }
  }

  /// Each island is played by itself, while its bodies are in the cache. Solid bullets and thrown bodies make
  /// new edges as they go, so with them all islands share the heap, and are played together at the end.
  void play_islands() {
    for (std::uint32_t edge = 0, count = static_cast<std::uint32_t>(edges_.size()); edge < count; ++edge) {
      if (edge + kEdgesPrefetched < count) prefetch_bodies(edges_[edge + kEdgesPrefetched]);
      if (edges_[edge].first_time >= 0) play_island(edges_[edge].slots[0]);
    }
    for (const FirstImpacts& chunk : first_) {
      for (const QueuedImpact& impact : chunk.on_walls) play_island(impact.slot);
    }
    play_heap();
  }

 private:
  void prefetch_bodies(const ImpactEdge& edge) const {
    for (const std::uint32_t slot : edge.slots) {
      prefetch(&bodies_[slot]);
      prefetch(&bodies_.start(slot));
      prefetch(&clearances_.values()[slot]);
      bodies_.sweeps().paths.prefetch(slot);
    }
  }

  std::uint32_t add_edge(const ImpactEdge& edge) {
    const auto number = static_cast<std::uint32_t>(edges_.size());
    const std::array next{std::exchange(nodes_[edge.slots[0]].first_edge, number),
                          std::exchange(nodes_[edge.slots[1]].first_edge, number)};
    edges_.emplace_back(edge.slots, next, 0U, edge.first_time);
    return number;
  }

  /// Finds the island of `seed` breadth first, and queues its first impacts.
  void play_island(std::uint32_t seed) {
    const auto join = [&](std::uint32_t slot) {
      if (!nodes_[slot].in_island) island_.push_back(slot);
      nodes_[slot].in_island = true;
    };
    island_.clear();
    join(seed);
    for (std::size_t i = 0; i < island_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
      const std::uint32_t slot = island_[i];
      if (nodes_[slot].awaits_wall) enqueue(first_wall_impact(slot));
      for (std::uint32_t at = nodes_[slot].first_edge; at != kNothing; at = edges_[at].next_of(slot)) {
        ImpactEdge& edge = edges_[at];
        if (edge.first_time >= 0) enqueue({std::exchange(edge.first_time, kNoImpact), edge.slots[0], at});
        join(edge.partner_of(slot));
      }
    }
    if (!next_impact_.may_throw) play_heap();
  }

  [[nodiscard]] const QueuedImpact& first_wall_impact(std::uint32_t slot) const {
    const Buffer<QueuedImpact>& impacts = first_[slot / kChunkSize].on_walls;
    const QueuedImpact* found = std::partition_point(
        impacts.begin(), impacts.end(), [&](const QueuedImpact& impact) { return impact.slot < slot; });
    JOSTLE_ASSERT(found != impacts.end() && found->slot == slot);
    return *found;
  }

  void enqueue(const QueuedImpact& impact) {
    heap_.emplace_back(impact.time, impact.slot, impact.edge, impact.versions);
    if (heap_.size() > 1) std::push_heap(heap_.begin(), heap_.end(), kIsLater);
  }

  void play_heap() {
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), kIsLater);
      const QueuedImpact impact = heap_.pop_back();
      if (impact.edge != kNothing) {
        play_pair(impact);
      } else if (impact.versions[0] == version_of(impact.slot)) {
        play_wall(impact);
      }
    }
  }

  [[nodiscard]] std::uint32_t version_of(std::uint32_t slot) const {
    return bodies_[slot].is(flag::kDeflected) ? bodies_.sweeps().paths.version(slot) : kNothing;
  }
  [[nodiscard]] std::array<std::uint32_t, 2> versions_of(const ImpactEdge& edge) const {
    return {version_of(edge.slots[0]), version_of(edge.slots[1])};
  }

  /// Whether a deflection has tested the pair again since this impact was queued.
  [[nodiscard]] bool is_superseded(const QueuedImpact& queued) const {
    const ImpactEdge& edge = edges_[queued.edge];
    return queued.versions != versions_of(edge) && !nodes_[edge.slots[0]].has_unrevisited_edges &&
           !nodes_[edge.slots[1]].has_unrevisited_edges && !bodies_[edge.slots[1]].is(flag::kRigid);
  }

  void play_pair(const QueuedImpact& queued) {
    ImpactEdge& edge = edges_[queued.edge];
    const auto [a, b] = edge.slots;
    if (is_superseded(queued)) return;
    const std::optional<PairImpact> impact = next_impact_.of_pair(a, b, edge.played);
    if (!impact) return;
    const PairApproach& approach = impact->approach;
    const double time = approach.time();
    if (queued.versions != versions_of(edge) && time > queued.time)
      return enqueue({time, a, queued.edge, versions_of(edge)});
    if (bodies_[b].is(flag::kRigid)) return play_rigid_target(queued.edge, *impact);
    if (may_have_company(time) && play_together(time, bodies_[a].rank <= bodies_[b].rank ? a : b, queued))
      return;
    ++edge.played;
    const BodyTraits& body_a = bodies_[a];
    const BodyTraits& body_b = bodies_[b];
    const Vec2 speedup = speedup_at(bodies_, body_a, time) - speedup_at(bodies_, body_b, time);
    const Vec2 change = impact_response(approach.closing, speedup, approach.normal, impact->restitution,
                                        mixed_friction(body_a, body_b));
    const double share_a = mass_share(body_a, body_b);
    const double share_b = mass_share(body_b, body_a);
    if (bodies_.filter().between(body_a, body_b).report) report_pair(a, b, approach, change);
    if (share_a > 0) deflect(a, time, change * -share_a);
    if (share_b > 0) deflect(b, time, change * share_b);
    if (share_a > 0) foresee(a, queued.edge);
    if (share_b > 0) foresee(b, queued.edge);
  }

  void play_rigid_target(std::uint32_t edge, const PairImpact& impact) {
    ++edges_[edge].played;
    const auto [bullet, target] = edges_[edge].slots;
    JOSTLE_ASSERT(bodies_[bullet].is(flag::kBullet) && !bodies_[bullet].is(flag::kRigid));
    const TargetHit hit = hit_on_rigid_body(bodies_, bullet, target, impact);
    if (bodies_.filter().between(bodies_[bullet], bodies_[target]).report)
      touching_.push_back(describer_.of_pair(bodies_[bullet], bodies_[target], hit.contact));
    bodies_.kick(target, hit.target_change, hit.spin_change);
    if (hit.bullet_change == Vec2{}) return;
    deflect(bullet, hit.contact.time, hit.bullet_change);
    foresee(bullet, edge);
  }

  void play_wall(const QueuedImpact& queued) {
    const std::uint32_t slot = queued.slot;
    const std::optional<WallImpact> impact = next_impact_.on_wall(slot, clearances_, walls_);
    if (!impact) return;
    const auto is_simultaneous = [&](const Wall& wall) {
      return wall.hit && std::abs(wall.t - impact->wall.t) * impact->duration <= kSameMoment;
    };
    if ((may_have_company(impact->time) || std::ranges::count_if(walls_.walls(), is_simultaneous) > 1) &&
        play_together(impact->time, slot, queued))
      return;
    const BodyTraits& body = bodies_[slot];
    const Vec2 change = impact_response(
        bodies_.last_leg(slot).velocity - surface_velocity(impact->surface, impact->wall.normal),
        speedup_at(bodies_, body, impact->time), impact->wall.normal, impact->restitution,
        body.friction_root * impact->surface.friction_root);
    count_wall_impact(slot, *impact, change);
    deflect(slot, impact->time, -change);
    foresee(slot, kNothing);
  }

  [[nodiscard]] bool may_have_company(double time) const {
    return !heap_.empty() && heap_[0].time <= time + kSameMoment;
  }

  /// Gathers the impacts at `time` that are linked to a body, breadth first.
  void gather_group(double time, std::uint32_t seed) {
    group_.begin(time);
    group_.join(seed);
    for (std::size_t i = 0; i < group_.members().size() && !group_.is_too_large(); ++i) {
      const std::uint32_t slot = group_.members()[i];
      if (bodies_[slot].is(flag::kUnpushed)) continue;  // It passes nothing on.
      std::uint32_t at = nodes_[slot].first_edge;
      for (int seen = 0; at != kNothing && seen < kMostEdgesRevisited;
           ++seen, at = edges_[at].next_of(slot)) {
        const ImpactEdge& edge = edges_[at];
        if (bodies_[edge.slots[1]].is(flag::kRigid)) continue;
        const std::optional<PairImpact> impact =
            next_impact_.of_pair(edge.slots[0], edge.slots[1], edge.played);
        if (impact && !group_.has(at)) group_.add(bodies_, {at, edge.slots, *impact});
      }
      if (nodes_[slot].wall_impacts >= kMostWallImpacts) continue;
      if (const std::optional<WallImpact> first = next_impact_.on_wall(slot, clearances_, walls_)) {
        next_impact_.for_each_on_walls(slot, *first, walls_, [&](const WallImpact& impact) {
          group_.add(bodies_, SimultaneousImpacts::OnWall{slot, impact});
        });
      }
    }
  }

  /// Plays `queued` with the impacts that are simultaneous with it. Returns false if it is to be played
  /// alone.
  bool play_together(double time, std::uint32_t seed, const QueuedImpact& queued) {
    if (nodes_[seed].plays_singly) return false;
    gather_group(time, seed);
    if (group_.is_too_large()) {
      for (const std::uint32_t slot : group_.members()) nodes_[slot].plays_singly = true;
    }
    const bool is_in_group = queued.edge != kNothing
                                 ? group_.has(queued.edge)
                                 : !group_.walls().empty() && group_.walls()[0].slot == seed;
    if (!is_in_group || !group_.resolve(bodies_)) return false;

    for (std::size_t i = 0; i < group_.pairs().size(); ++i) {
      const auto& [edge, slots, impact] = group_.pairs()[i];
      ++edges_[edge].played;
      if (bodies_.filter().between(bodies_[slots[0]], bodies_[slots[1]]).report)
        report_pair(slots[0], slots[1], impact.approach, group_.change_by_pair(i));
    }
    for (std::size_t i = 0; i < group_.walls().size(); ++i)
      count_wall_impact(group_.walls()[i].slot, group_.walls()[i].impact, group_.change_by_wall(i));
    const std::span members = group_.members();
    for (std::uint32_t i = 0; i < members.size(); ++i) {
      if (group_.change_of_member(i) != Vec2{})
        deflect(members[i], std::max(time, bodies_.last_leg(members[i]).time), group_.change_of_member(i));
    }
    for (std::uint32_t i = 0; i < members.size(); ++i) {
      if (group_.change_of_member(i) != Vec2{}) foresee(members[i], kNothing);
    }
    return true;
  }

  /// Counts an impact on a wall, and reports it if it makes an event. Call it before the body is deflected.
  void count_wall_impact(std::uint32_t slot, const WallImpact& impact, Vec2 change) {
    ++nodes_[slot].wall_impacts;
    const BodyTraits& body = bodies_[slot];
    const Wall& wall = impact.wall;
    const Leg leg = bodies_.last_leg(slot);
    if (!describer_.reports(body, wall)) return;
    touching_.push_back(describer_.of_wall(body, wall, impact.from, impact.displacement,
                                           {.depth = reported_depth(leg.time, wall.gap),
                                            .time = impact.time,
                                            .approach_speed = dot(leg.velocity, wall.normal),
                                            .impulse = dot(change, wall.normal) / body.inverse_mass}));
  }

  [[nodiscard]] Vec2 position_at(std::uint32_t slot, double time) const {
    const Leg leg = bodies_.last_leg(slot);
    return leg.start + leg.velocity * ((time - leg.time) * bodies_.dt());
  }

  void report_pair(std::uint32_t a, std::uint32_t b, const PairApproach& approach, Vec2 change) {
    const Vec2 at = position_at(a, approach.time());
    const Vec2 point = contact_point(bodies_.parts(a), bodies_.parts(b),
                                     bodies_.torus().reduced(position_at(b, approach.time()) - at),
                                     {approach.normal, std::min(approach.gap, 0.0)});
    touching_.push_back(describer_.of_pair(
        bodies_[a], bodies_[b],
        {.normal = approach.normal,
         .point = at + point,
         .depth = reported_depth(approach.from_time, approach.gap),
         .time = approach.time(),
         .approach_speed = dot(approach.closing, approach.normal),
         .impulse = dot(change, approach.normal) * effective_mass(bodies_[a], bodies_[b])}));
  }

  /// A body's first deflection, if it is small, only widens its partition's margin. After any other the body
  /// is marked, so that `Refit` measures where it really went.
  void allow_for(std::uint32_t slot, Vec2 deviation) {
    Partition* partition = index_.partitions().data();
    while (slot >= partition->slots.end) ++partition;
    const double distance = length(deviation);
    const BodyTraits& body = bodies_[slot];
    if (distance > partition->most_margin() || body.is(flag::kDeflected) ||
        outruns_bounds(body, bodies_.start(slot).velocity * bodies_.dt()))
      return bodies_.set_flag(slot, flag::kEscaped);
    partition->impact_margin = std::max(partition->impact_margin, distance);
  }

  /// Starts a new leg. Its start is a place that the body can reach without crossing a wall.
  void deflect(std::uint32_t slot, double time, Vec2 change) {
    JOSTLE_ASSERT(!bodies_[slot].is(flag::kUnpushed));
    const Leg leg = bodies_.last_leg(slot);
    Vec2 travel = leg.velocity * ((time - leg.time) * bodies_.dt());
    if (!clearances_.is_in_the_open(slot, leg.start, length(travel)))
      travel = walls_.slide(solid_mover(bodies_.store(), bodies_.layers(), bodies_[slot]), leg.start, travel);
    clearances_.spend(slot, leg.start, travel);
    allow_for(slot, change * ((1 - time) * bodies_.dt()));
    bodies_.deflect(slot, {time, within_limits(leg.start + travel), leg.velocity + change});
  }

  /// Queues what a body meets on its new leg. It is parting from its partner on the edge `just_played`.
  void foresee(std::uint32_t slot, std::uint32_t just_played) {
    if (solid_bullets_ || next_impact_.is_thrown(slot)) add_edges_along_path(slot);
    foresee_pairs(slot, just_played);
    if (nodes_[slot].wall_impacts >= kMostWallImpacts) return;
    if (const std::optional<WallImpact> impact = next_impact_.on_wall(slot, clearances_, walls_))
      enqueue({impact->time, slot, kNothing, {version_of(slot), kNothing}});
  }

  /// It first lists the edges that pass a quick test, since a branch on each could not be predicted.
  void foresee_pairs(std::uint32_t slot, std::uint32_t just_played) {
    const double now = bodies_.last_leg(slot).time;
    const bool wraps = bodies_.torus().wraps();
    std::array<std::uint32_t, kMostEdgesRevisited>
        likely;  // NOLINT(*-member-init): written before it is read
    std::size_t count = 0;
    std::uint32_t at = nodes_[slot].first_edge;
    for (int seen = 0; at != kNothing && seen < kMostEdgesRevisited; ++seen, at = edges_[at].next_of(slot)) {
      likely[count] = at;
      count += std::size_t{at != just_played} &
               std::size_t{wraps || may_hit(bodies_, slot, edges_[at].partner_of(slot), now)};
    }
    if (at != kNothing) nodes_[slot].has_unrevisited_edges = true;
    for (const std::uint32_t number : std::span(likely).first(count)) foresee_pair(number);
  }

  void foresee_pair(std::uint32_t number) {
    const ImpactEdge& edge = edges_[number];
    if (const std::optional<PairImpact> impact =
            next_impact_.of_pair(edge.slots[0], edge.slots[1], edge.played))
      enqueue({impact->approach.time(), edge.slots[0], number, versions_of(edge)});
  }

  /// It walks the edges of the bullet or the thrown body, which are few, where its target's may be many.
  [[nodiscard]] bool are_joined(std::uint32_t missile, std::uint32_t other) const {
    for (std::uint32_t at = nodes_[missile].first_edge; at != kNothing; at = edges_[at].next_of(missile)) {
      if (edges_[at].partner_of(missile) == other) return true;
    }
    return false;
  }

  void add_edges_along_path(std::uint32_t slot) {
    next_impact_.for_each_partner_on_path(slot, search_, [&](std::uint32_t other) {
      const bool joined = bodies_[slot].is(flag::kBullet) || !bodies_[other].is(flag::kBullet)
                              ? are_joined(slot, other)
                              : are_joined(other, slot);
      if (!joined) foresee_pair(add_edge({{slot, other}}));
    });
  }

  Buffer<ImpactEdge>& edges_;
  Buffer<Node>& nodes_;
  Buffer<QueuedImpact>& heap_;
  Buffer<std::uint32_t>& island_;
  SimultaneousImpacts& group_;
  WallSet& walls_;
  PathSearch& search_;

  const PerChunk<FirstImpacts>& first_;
  SweptBodies& bodies_;
  Clearances& clearances_;
  BodyIndex& index_;
  TouchingPairs& touching_;
  TimeOfImpact next_impact_;
  ContactDescriber describer_;
  bool solid_bullets_;
};

void ImpactQueue::play(const PerChunk<FirstImpacts>& first, const TimeOfImpact& next_impact,
                       SweptBodies& bodies, Clearances& clearances, BodyIndex& index,
                       TouchingPairs& touching) {
  JOSTLE_ASSERT(heap_.empty());
  bodies.make_room_for_paths();
  walls_.bind(clearances.terrain());
  Run run(*this, first, next_impact, bodies, clearances, index, touching);
  run.build_graph();
  run.play_islands();
}

}  // namespace jostle::detail
