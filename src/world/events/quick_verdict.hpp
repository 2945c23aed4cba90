#pragma once

#include "world/events/pair_events.hpp"

namespace jostle::detail {

/// An impact, a bullet's sweep or a character's move may have listed the pairs of such a body already. They
/// must go through the matcher, which merges repeats.
/// A follower is never a character.
[[nodiscard]] inline bool is_listed_elsewhere(const BodyTraits& body) {
  const unsigned flags = body.flags & (flag::kBullet | flag::kDeflected | flag::kUnpushed);
  return (unsigned{flags != 0} & unsigned{(flags & ~flag::kKinematic) != flag::kFollower}) != 0;
}

enum class Verdict : std::uint8_t {
  kApart,    ///< It makes no event.
  kStays,    ///< It was in contact in the last step, and still is.
  kUnknown,  ///< It needs the exact test, as does every contact that begins.
};

/// What can be told of one of a chunk's pairs without following its paths. The world must not wrap.
[[nodiscard]] Verdict quick_verdict(const SolvedPairs& pairs, std::uint32_t pair);

}  // namespace jostle::detail
