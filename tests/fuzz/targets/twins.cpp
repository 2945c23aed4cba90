#include "fuzz/targets/twins.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace jostle::fuzz {
namespace {

WorldConfig config_of_twin(WorldConfig config, std::shared_ptr<Executor> executor) {
  config.executor = std::move(executor);
  config.index = config.index == Index::kGrid ? Index::kQuadtree : Index::kGrid;
  return config;
}

std::pair<BodyId, BodyId> pair_of(const CollisionEvent& event) { return std::minmax(event.src, event.dst); }

void restore_own(World& world, Bytes snapshot) {
  try {
    world.restore(snapshot);
  } catch (const Error& error) {
    expect(false, (std::string("a world's own snapshot opens, but ") + error.what()).c_str());
  }
}

}  // namespace

bool is_tracing() {
  static const bool tracing = std::getenv("JOSTLE_FUZZ_TRACE") != nullptr;
  return tracing;
}

void trace(const std::string& line) {
  if (is_tracing()) std::fprintf(stderr, "%s\n", line.c_str());
}

Twins::Twins(World world, std::shared_ptr<Executor> executor)
    : world_(std::move(world)),
      twin_(config_of_twin(world_.config(), std::move(executor))),
      hash_(world_.hash()) {
  if (world_.size() == 0 && world_.events().empty()) contacts_.emplace();
}

bool Twins::write(FunctionRef<void(World&, Answers&)> call) {
  Answers answers;
  if (!accepts([&] { call(world_, answers); })) {
    trace("// That threw.");
    expect(world_.hash() == hash_, "a call that throws changes nothing");
    return false;
  }
  Answers twin_answers;
  expect(accepts([&] { call(twin_, twin_answers); }), "the twin accepts the same writes");
  expect(answers == twin_answers, "the twin gives the same results");
  hash_ = world_.hash();
  return true;
}

void Twins::read(FunctionRef<void(const World&, Answers&)> call) {
  Answers answers;
  const bool accepted = accepts([&] { call(world_, answers); });
  expect(world_.hash() == hash_, "a query changes nothing");
  if (++reads_ % 2 == 0) return;
  Answers twin_answers;
  expect(accepts([&] { call(twin_, twin_answers); }) == accepted && answers == twin_answers,
         "the twin gives the same answers");
}

void Twins::step(double dt) {
  if (is_tracing()) trace("world.step(" + spelled(dt) + ");");
  const bool stepped = write([&](World& world, Answers& answers) {
    world.step(dt);
    answers.add(world.events());
    answers.add(world.stats().collisions);  // The candidates are work, which differs by index.
  });
  if (!stepped) return;
  check_agreement();
  check_phases();
}

void Twins::check_agreement() {
  Answers checked;
  checked.add(world_.gravity());
  for (const BodyId id : world_.bodies()) checked.add(world_.definition(id));
  expect(twin_.hash() == hash_, "the twin goes on bit for bit");
}

void Twins::check_phases() {
  Pairs continued;  // The ends and the stays, shown or not.
  Pairs current;
  std::ptrdiff_t unshown_begins = 0;
  for (const CollisionEvent& event : world_.events()) {
    if (event.phase == Phase::kEnd) continued.push_back(pair_of(event));
    if (event.phase == Phase::kBegin) --unshown_begins;
  }
  for (const BodyId id : world_.bodies()) {
    for (const CollisionEvent& event : world_.contacts_of(id)) {
      const bool with_body = world_.contains(event.dst) && !world_.is_terrain(event.dst);
      if (with_body && event.dst < id) continue;
      current.push_back(pair_of(event));
      if (event.phase == Phase::kStay) continued.push_back(pair_of(event));
      if (event.phase == Phase::kBegin) ++unshown_begins;
    }
  }
  std::sort(continued.begin(), continued.end());
  std::sort(current.begin(), current.end());
  if (contacts_) {
    expect(continued == *contacts_, "each contact stays or ends, and nothing else does");
    expect(unshown_begins == 0, "each contact has its begin");
    expect(current.size() == world_.stats().collisions, "the stats count the contacts");
    for (std::size_t i = 1; i < current.size(); ++i) {
      const auto [a, b] = current[i];
      expect(current[i - 1] != current[i] || world_.is_terrain(a) || world_.is_terrain(b),
             "two bodies have one contact");
    }
  }
  contacts_ = std::move(current);
}

void Twins::remake_twin() {
  trace("twin.restore(world.snapshot());");
  const std::vector<std::byte> snapshot = world_.snapshot();
  restore_own(twin_, snapshot);
  expect(twin_.snapshot() == snapshot, "a restored world has the same snapshot");
  check_agreement();
}

void Twins::save() {
  trace("saved = world.save();");
  saved_ = {world_.save(), world_.snapshot(), hash_, contacts_};
}

void Twins::roll_back() {
  if (!saved_) return;
  trace("world.rollback(saved);");
  world_.rollback(saved_->in_memory);
  expect(world_.snapshot() == saved_->snapshot, "a rollback does what a restore does");
  twin_ = World(twin_.config());
  restore_own(twin_, saved_->snapshot);
  hash_ = world_.hash();
  contacts_ = saved_->contacts;
  expect(hash_ == saved_->hash, "a restored world has the same hash");
}

}  // namespace jostle::fuzz
