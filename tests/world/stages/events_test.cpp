#include "world/events/event_reporter.hpp"
#include "world/stages/rig.hpp"

#include <set>

namespace jostle::detail {
namespace {

TouchingPair touch(std::uint32_t a, std::uint32_t b, double time = 0, double impulse = 0) {
  return {{.src = {a, 1}, .dst = {b, 1}, .time = time, .impulse = impulse}};
}

EventRecords log_of(const std::vector<TouchingPair>& contacts) {
  EventRecords log;
  for (const TouchingPair& contact : contacts) {
    log.events.push_back(contact.event);
    log.features.push_back(contact.feature);
  }
  return log;
}

const Matches& match(ContactMatcher& matcher, const std::vector<TouchingPair>& old,
                     const std::vector<TouchingPair>& now) {
  matcher.clear();
  matcher.add(now, RuleTable());
  return matcher.match(log_of(old), std::vector<std::uint8_t>(old.size()));
}

TEST(ContactMatcher, AgreesWithSetsOfPairs) {
  Random random(9);
  const auto random_contacts = [&] {
    std::map<std::pair<std::uint32_t, std::uint32_t>, TouchingPair> contacts;
    for (int i = 0; i < 400; ++i) {
      const std::uint32_t a = random.below(30);
      const std::uint32_t b = (a + 1 + random.below(29)) % 30;
      contacts[std::minmax(a, b)] = touch(a, b, random.below(2) * random.uniform(0, 1));
    }
    return contacts;
  };
  const auto list = [](const auto& contacts) {
    std::vector<TouchingPair> values;
    values.reserve(contacts.size());
    for (const auto& [key, contact] : contacts) values.push_back(contact);
    return values;
  };
  const auto key_of = [](const CollisionEvent& event) -> std::pair<std::uint32_t, std::uint32_t> {
    return std::minmax(event.src.index, event.dst.index);
  };
  const auto old = random_contacts();
  const auto now = random_contacts();
  const std::vector<TouchingPair> old_list = list(old);
  const std::vector<TouchingPair> now_list = list(now);
  ContactMatcher matcher;
  const Matches& matches = match(matcher, old_list, now_list);

  ASSERT_EQ(matches.contacts.size(), now.size());
  EXPECT_TRUE(std::ranges::is_sorted(matches.contacts, {}, &MatchedContact::time));
  for (const MatchedContact& contact : matches.contacts)
    EXPECT_EQ(contact.stays, old.contains(key_of(contact.touching->event)));
  std::vector<std::uint32_t> ended;
  for (std::uint32_t i = 0; i < old_list.size(); ++i) {
    if (!now.contains(key_of(old_list[i].event))) ended.push_back(i);
  }
  EXPECT_GT(ended.size(), 50U);
  EXPECT_TRUE(std::ranges::equal(matches.ended, ended));
}

TEST(ContactMatcher, MergesRepeatsIntoTheFirstMeetingWithTheWholeImpulse) {
  ContactMatcher matcher;
  const std::vector now{touch(1, 2, 0.75, 1), touch(1, 2, 0.25, 2), touch(1, 2, 0.5, 4)};
  const Matches& matches = match(matcher, {}, now);
  ASSERT_EQ(matches.contacts.size(), 1U);
  EXPECT_EQ(matches.contacts[0].touching->event.time, 0.25);
  EXPECT_EQ(matches.contacts[0].touching->event.impulse, 7);
}

TEST(ContactMatcher, TellsANewBodyFromTheOldAndBeginsNoNearMiss) {
  std::vector now{touch(1, 2), touch(3, 4), touch(5, 6)};
  now[0].event.dst.generation = 2;
  now[1].passing = now[2].passing = true;
  ContactMatcher matcher;
  const Matches& matches = match(matcher, {touch(1, 2), touch(3, 4)}, now);
  ASSERT_EQ(matches.contacts.size(), 2U);
  EXPECT_FALSE(matches.contacts[0].stays);
  EXPECT_TRUE(matches.contacts[1].stays);
  EXPECT_TRUE(std::ranges::equal(matches.ended, std::array{0U}));
}

TEST(EventReporter, BeginsStaysAndEndsAPairThatNoOtherStageLists) {
  Rig rig;
  rig.add(ball({0, 0}, 0.5));
  rig.add(ball({0.9, 0}, 0.5));
  EventReporter reporter;
  EventLog log;
  std::vector<Phase> phases;
  for (const double x : {0.9, 0.9, 5.0, 5.0}) {
    rig.store.motion(1).position = {x, 0};
    const CandidatePairs& pairs = rig.find_pairs();
    const Manifolds& manifolds = rig.collide(pairs);
    // In place of the solver: nothing moves, and the cache knows the pair, if there is one.
    std::copy_n(rig.sweeps.starts.data(), 2, rig.store.moving.motions.data());
    Solution solution;
    solution.pair_impulses.assign(pairs.count, 0);
    rig.cache.reset(2, pairs.count, false, true);
    rig.cache.starts[1] = rig.cache.starts[2] = pairs.count;
    rig.cache.others[0] = 1;
    EXPECT_EQ(reporter.report(rig.bodies(), pairs, manifolds, solution, {}, log, rig.cache.events),
              x < 1 ? 1U : 0U);
    for (const CollisionEvent& event : log.events()) phases.push_back(event.phase);
  }
  EXPECT_EQ(phases, (std::vector{Phase::kBegin, Phase::kStay, Phase::kEnd}));
}

}  // namespace
}  // namespace jostle::detail
