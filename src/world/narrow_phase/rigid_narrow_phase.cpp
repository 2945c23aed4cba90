#include "world/narrow_phase/rigid_narrow_phase.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

void copy_run(const RigidContacts& from, ContactMark begin, ContactMark end, ContactMark place,
              RigidContacts& to) {
  const std::size_t count = end.contact - begin.contact;
  std::copy_n(from.contacts.data() + begin.contact, count, to.contacts.data() + place.contact);
  std::copy_n(from.pairs.data() + begin.contact, count, to.pairs.data() + place.contact);
  std::copy_n(from.states.data() + begin.contact, count, to.states.data() + place.contact);
  for (std::size_t i = begin.reporting; i < end.reporting; ++i) {
    RigidContactSource& source = to.reporting[place.reporting++] = from.reporting[i];
    source.contact = source.contact - begin.contact + place.contact;
  }
}

}  // namespace

RigidContacts& RigidNarrowPhase::collide(const SweptBodies& bodies, const BodyIndex& index,
                                         const CandidatePairs& pairs, const RigidContactCache& cache,
                                         double warm_start_scale, Clearances& clearances,
                                         RigidBodies& rigid) {
  bands_.resize(rigid.band_count());
  if (rigid.empty()) {
    join_bands(rigid, joined_);
    return joined_;
  }
  const std::span all_pairs = pairs_.list(bodies, index, pairs);
  rigid.for_each_band(
      [&](const RigidBand& band) { bands_[band.index].take_pairs(bodies, rigid, band, all_pairs); });
  for (const Band& band : bands_) {
    for (const std::uint32_t handle : band.guests()) rigid.admit(bodies, handle);
  }

  const bool is_single = bands_.size() == 1;
  RigidContacts& result = is_single ? bands_[0].result() : joined_;
  result.wall_gaps.resize_for_overwrite(rigid.first_guest());
  rigid.for_each_band([&](const RigidBand& band) {
    bands_[band.index].collide(bodies, rigid, band, cache, warm_start_scale, clearances, result.wall_gaps);
  });
  if (is_single) {
    result.first_on_ground = bands_[0].runs()[BandCollider::kRuns - 1].contact;
  } else {
    join_bands(rigid, result);
  }
  return result;
}

void RigidNarrowPhase::join_bands(const RigidBodies& rigid, RigidContacts& result) {
  ContactMark end;
  for (std::size_t run = 0; run < BandCollider::kRuns; ++run) {
    result.first_on_ground = end.contact;
    for (Band& band : bands_) {
      band.places[run] = end;
      end.contact += band.runs()[run + 1].contact - band.runs()[run].contact;
      end.reporting += band.runs()[run + 1].reporting - band.runs()[run].reporting;
    }
  }
  result.resize(end.contact, end.reporting);
  rigid.for_each_band([&](const RigidBand& which) {
    Band& band = bands_[which.index];
    for (std::size_t run = 0; run < BandCollider::kRuns; ++run)
      copy_run(band.result(), band.runs()[run], band.runs()[run + 1], band.places[run], result);
  });
}

}  // namespace jostle::detail
