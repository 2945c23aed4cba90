#include "spatial/cell_kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/prefetch.hpp"
#include "spatial/set_bits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/cell_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, 8>;
using OneDouble = hn::CappedTag<double, 1>;
using Integers = hn::RebindToSigned<Doubles>;

static_assert(std::endian::native == std::endian::little, "a Pair is written as one 64-bit lane");

const double* coordinates(std::span<const Vec2> points) { return &points.data()->x; }

template <class D>
DiscSpread measure_lanes(D d, Circles discs, DiscSpread spread) {
  auto left = hn::Set(d, spread.centers.min.x);
  auto top = hn::Set(d, spread.centers.min.y);
  auto right = hn::Set(d, spread.centers.max.x);
  auto bottom = hn::Set(d, spread.centers.max.y);
  auto smallest = hn::Set(d, spread.min_radius);
  auto largest = hn::Set(d, spread.max_radius);
  auto nan = hn::FirstN(d, 0);
  for (std::size_t i = 0; i < discs.radii.size(); i += hn::Lanes(d)) {
    hn::Vec<D> x;
    hn::Vec<D> y;
    hn::LoadInterleaved2(d, coordinates(discs.centers) + 2 * i, x, y);
    const auto radius = hn::LoadU(d, &discs.radii[i]);
    left = hn::Min(left, x);
    top = hn::Min(top, y);
    right = hn::Max(right, x);
    bottom = hn::Max(bottom, y);
    smallest = hn::Min(smallest, radius);
    largest = hn::Max(largest, radius);
    nan = hn::Or(nan, hn::IsNaN(hn::Add(hn::Add(x, y), radius)));
  }
  return {{{hn::GetLane(hn::MinOfLanes(d, left)), hn::GetLane(hn::MinOfLanes(d, top))},
           {hn::GetLane(hn::MaxOfLanes(d, right)), hn::GetLane(hn::MaxOfLanes(d, bottom))}},
          hn::GetLane(hn::MinOfLanes(d, smallest)),
          hn::GetLane(hn::MaxOfLanes(d, largest)),
          spread.has_nan || !hn::AllFalse(d, nan)};
}

DiscSpread measure_discs(Circles discs) {
  const std::size_t whole = discs.radii.size() / hn::Lanes(Doubles()) * hn::Lanes(Doubles());
  DiscSpread spread{{discs.centers[0], discs.centers[0]}, discs.radii[0], discs.radii[0]};
  spread = measure_lanes(Doubles(), {discs.centers.first(whole), discs.radii.first(whole)}, spread);
  return measure_lanes(OneDouble(), {discs.centers.subspan(whole), discs.radii.subspan(whole)}, spread);
}

/// Exact for whole numbers from 0 to 2^53.
template <class D>
HWY_INLINE hn::Vec<D> modulo(D d, hn::Vec<D> value, double divisor) {
  const auto modulus = hn::Set(d, divisor);
  auto rest = hn::Sub(value, hn::Mul(hn::Floor(hn::Mul(value, hn::Set(d, 1 / divisor))), modulus));
  rest = hn::Add(rest, hn::IfThenElseZero(hn::Lt(rest, hn::Zero(d)), modulus));
  return hn::Sub(rest, hn::IfThenZeroElse(hn::Lt(rest, modulus), modulus));
}

template <class D>
void compute_key_lanes(D d, const CellLayout layout, std::span<const Vec2> centers, std::uint32_t* keys) {
  const hn::Rebind<std::int32_t, D> narrow;
  const auto inverse_cell = hn::Set(d, layout.inverse_cell);
  const auto first_column = hn::Set(d, static_cast<double>(layout.first_column));
  const auto first_row = hn::Set(d, static_cast<double>(layout.first_row));
  for (std::size_t i = 0; i < centers.size(); i += hn::Lanes(d)) {
    hn::Vec<D> x;
    hn::Vec<D> y;
    hn::LoadInterleaved2(d, coordinates(centers) + 2 * i, x, y);
    const auto column = hn::Sub(hn::Floor(hn::Mul(x, inverse_cell)), first_column);
    auto row = hn::Sub(hn::Floor(hn::Mul(y, inverse_cell)), first_row);
    if (layout.folded) row = modulo(d, row, layout.key_count);
    auto key = hn::Add(hn::Mul(row, hn::Set(d, layout.stride)), column);
    if (layout.folded) key = modulo(d, key, layout.key_count);
    const hn::RebindToUnsigned<decltype(narrow)> unsigned_narrow;
    hn::StoreU(hn::BitCast(unsigned_narrow, hn::DemoteTo(narrow, key)), unsigned_narrow, keys + i);
  }
}

void compute_keys(const CellLayout& layout, std::span<const Vec2> centers, std::uint32_t* keys) {
  const std::size_t whole = centers.size() / hn::Lanes(Doubles()) * hn::Lanes(Doubles());
  compute_key_lanes(Doubles(), layout, centers.first(whole), keys);
  compute_key_lanes(OneDouble(), layout, centers.subspan(whole), keys + whole);
}

/// How many discs are tested at once.
constexpr std::size_t kPass = std::min<std::size_t>(8, 4 * hn::MaxLanes(Doubles()));

struct LabelledPath : LabelledDisc {
  Vec2 displacement;
  Vec2 per_distance;
};

/// Turns offsets from where a probe starts into offsets from where it is nearest.
HWY_INLINE void measure_from(const LabelledDisc& /*disc*/, hn::Vec<Doubles>& /*x*/, hn::Vec<Doubles>& /*y*/) {
}

HWY_INLINE void measure_from(const LabelledPath& path, hn::Vec<Doubles>& x, hn::Vec<Doubles>& y) {
  const Doubles d;
  const auto along =
      hn::Add(hn::Mul(x, hn::Set(d, path.per_distance.x)), hn::Mul(y, hn::Set(d, path.per_distance.y)));
  const auto share = hn::Min(hn::Max(along, hn::Zero(d)), hn::Set(d, 1));
  x = hn::Sub(x, hn::Mul(share, hn::Set(d, path.displacement.x)));
  y = hn::Sub(y, hn::Mul(share, hn::Set(d, path.displacement.y)));
}

/// Tests discs against runs of a table. It holds copies of what the loop reads, to keep them in registers.
class RunTester {
 public:
  RunTester(const CellTable& table, Proximity proximity, PairBuffer& out)
      : x_(table.x.data()),
        y_(table.y.data()),
        radius_(table.radius.data()),
        first_place_(table.first_place),
        proximity_(proximity),
        out_(out),
        cursor_(out.cursor()),
        limit_(out.limit()) {}

  /// Most runs are shorter than one pass, so the loop's branch is predictable.
  template <class Probe>
  HWY_INLINE void test(const Probe& disc, Range run) {
    std::size_t at = run.begin;
    do {
      const std::size_t left = std::min<std::size_t>(run.end - at, kPass);
      write_pairs(disc.label, at, near_bits(disc, at) & ((1U << left) - 1));
      at += kPass;
      if (HWY_UNLIKELY(cursor_ >= limit_)) hand_over();
    } while (HWY_UNLIKELY(at < run.end));
  }

  HWY_INLINE void test_window(const LabelledDisc& disc, const CellTable& table) {
    RunCursor runs(table, table.window({disc.center, disc.center}, disc.radius + proximity_.within));
    for (Range run; runs.next(run);) test(disc, run);
  }

  [[nodiscard]] HWY_INLINE LabelledDisc disc_at(std::uint32_t i) const {
    return {{x_[i], y_[i]}, radius_[i], static_cast<std::uint32_t>(first_place_ + i)};
  }

  HWY_INLINE void hand_over() {
    out_.advance_to(cursor_);
    cursor_ = out_.cursor();
  }

 private:
  /// One bit for each of the discs of a pass that makes a pair with `disc`.
  template <class Probe>
  [[nodiscard]] HWY_INLINE unsigned near_bits(const Probe& disc, std::size_t at) const {
    const Doubles d;
    const Integers di;
    unsigned bits = 0;
    for (std::size_t lane = 0; lane < kPass; lane += hn::Lanes(d)) {
      auto dx = hn::Sub(hn::LoadU(d, x_ + at + lane), hn::Set(d, disc.center.x));
      auto dy = hn::Sub(hn::LoadU(d, y_ + at + lane), hn::Set(d, disc.center.y));
      measure_from(disc, dx, dy);
      const auto reach = hn::Add(hn::Add(hn::LoadU(d, radius_ + at + lane), hn::Set(d, disc.radius)),
                                 hn::Set(d, proximity_.within));
      // Squares are not negative, so they compare like their bits, and "at most" is "less than the next".
      const auto distance = hn::BitCast(di, hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)));
      const auto limit =
          hn::Add(hn::BitCast(di, hn::Mul(reach, reach)), hn::Set(di, proximity_.inclusive ? 1 : 0));
      std::array<std::uint8_t, 8> mask{};
      hn::StoreMaskBits(di, hn::Lt(distance, limit), mask.data());
      bits |= unsigned{mask[0]} << lane;
    }
    return bits;
  }

  /// Writes a whole pass of pairs, with the chosen ones first, and keeps those.
  HWY_INLINE void write_pairs(std::uint32_t label, std::size_t at, unsigned chosen) {
    const std::uint64_t first = (first_place_ + at) << 32U | label;
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t i = 0; i < kPass; ++i) cursor_[i] = std::bit_cast<Pair>(first + kSetBits[chosen][i]);
#else
    const hn::RebindToUnsigned<Doubles> d;
    const hn::Repartition<std::uint32_t, Doubles> halves;
    for (std::size_t lane = 0; lane < kPass; lane += hn::Lanes(d)) {
      const auto pairs = hn::Add(hn::Set(d, first), hn::Load(d, &kSetBits[chosen][lane]));
      hn::StoreU(hn::BitCast(halves, pairs), halves, &cursor_[lane].a);
    }
#endif
    cursor_ += hwy::PopCount(chosen);
  }

  const double* x_;
  const double* y_;
  const double* radius_;
  std::uint64_t first_place_;
  Proximity proximity_;
  PairBuffer& out_;
  Pair* cursor_;
  const Pair* limit_;
};

void pair_forward(const CellTable& table, Range range, Proximity proximity, PairBuffer& out) {
  RunTester tester(table, proximity, out);
  const std::uint32_t* keys = table.keys.data();
  const std::uint32_t* starts = table.starts.data();
  const std::uint32_t* starts_below = starts + table.layout.stride - 1;
  for (std::uint32_t i = range.begin; i < range.end; ++i) {
    const LabelledDisc disc = tester.disc_at(i);
    const std::size_t key = keys[i];
    tester.test(disc, {i + 1, starts[key + 2]});
    tester.test(disc, {starts_below[key], starts_below[key + 3]});
  }
  tester.hand_over();
}

void pair_across_fold(const CellTable& table, Proximity proximity, PairBuffer& out) {
  RunTester tester(table, proximity, out);
  const std::uint32_t key_count = table.layout.key_count;
  const std::uint32_t stride = table.layout.stride;
  for (std::uint32_t i = table.starts[key_count - stride - 1]; i < table.size(); ++i) {
    const LabelledDisc disc = tester.disc_at(i);
    if (table.keys[i] + 1 == key_count) tester.test(disc, {0, table.starts[1]});
    const std::uint32_t end_below = table.keys[i] + stride + 2 - key_count;
    tester.test(disc, {table.starts[std::max(end_below, 3U) - 3], table.starts[end_below]});
  }
  tester.hand_over();
}

void pair_tables(const CellTable& from, Range range, const CellTable& to, Proximity proximity,
                 PairBuffer& out) {
  RunTester tester(to, proximity, out);
  for (std::uint32_t i = range.begin; i < range.end; ++i) {
    tester.test_window({{from.x[i], from.y[i]}, from.radius[i], from.first_place + i}, to);
  }
  tester.hand_over();
}

void pair_disc(const LabelledDisc& disc, const CellTable& table, Proximity proximity, PairBuffer& out) {
  RunTester tester(table, proximity, out);
  tester.test_window(disc, table);
  tester.hand_over();
}

constexpr std::uint32_t kMostRowsAhead = 6;

void prefetch_starts(const CellTable& table, KeyWindow window) {
  for (std::uint32_t row = 0; row < std::min(window.rows, kMostRowsAhead); ++row)
    prefetch_line(table.starts.data(), window.first + std::size_t{row} * table.layout.stride);
}

void prefetch_discs(const CellTable& table, KeyWindow window) {
  RunCursor runs(table, window);
  Range run;
  for (std::uint32_t row = 0; row < kMostRowsAhead && runs.next(run); ++row) {
    for (const double* column : {table.x.data(), table.y.data(), table.radius.data()}) {
      prefetch(column + run.begin);
      prefetch(column + run.begin + kPass - 1);
    }
  }
}

/// Paths lie far apart, so each stage asks for what the next will read.
void pair_paths(std::span<const DiscPath> paths, const CellTable& table, PairBuffer& out) {
  constexpr std::size_t kAtOnce = 16;
  std::array<KeyWindow, kAtOnce> windows;
  RunTester tester(table, {0, true}, out);
  for (std::size_t first = 0; first < paths.size(); first += kAtOnce) {
    const std::span some = paths.subspan(first, std::min(kAtOnce, paths.size() - first));
    for (std::size_t i = 0; i < some.size(); ++i)
      prefetch_starts(table, windows[i] = table.window(some[i].bounds(), 0));
    for (std::size_t i = 0; i < some.size(); ++i) prefetch_discs(table, windows[i]);
    for (std::size_t i = 0; i < some.size(); ++i) {
      const DiscPath& path = some[i];
      const LabelledPath probe{{path.start, path.radius, path.label}, path.displacement, path.per_distance()};
      RunCursor runs(table, windows[i]);
      for (Range run; runs.next(run);) tester.test(probe, run);
    }
  }
  tester.hand_over();
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(measure_discs);
HWY_EXPORT(compute_keys);
HWY_EXPORT(pair_forward);
HWY_EXPORT(pair_across_fold);
HWY_EXPORT(pair_tables);
HWY_EXPORT(pair_disc);
HWY_EXPORT(pair_paths);

DiscSpread measure_discs(Circles discs) { return HWY_DYNAMIC_DISPATCH(measure_discs)(discs); }

void compute_keys(const CellLayout& layout, std::span<const Vec2> centers, std::uint32_t* keys) {
  HWY_DYNAMIC_DISPATCH(compute_keys)(layout, centers, keys);
}

void pair_forward(const CellTable& table, Range range, Proximity proximity, PairBuffer& out) {
  HWY_DYNAMIC_DISPATCH(pair_forward)(table, range, proximity, out);
}

void pair_across_fold(const CellTable& table, Proximity proximity, PairBuffer& out) {
  HWY_DYNAMIC_DISPATCH(pair_across_fold)(table, proximity, out);
}

void pair_tables(const CellTable& from, Range range, const CellTable& to, Proximity proximity,
                 PairBuffer& out) {
  HWY_DYNAMIC_DISPATCH(pair_tables)(from, range, to, proximity, out);
}

void pair_disc(const LabelledDisc& disc, const CellTable& table, Proximity proximity, PairBuffer& out) {
  HWY_DYNAMIC_DISPATCH(pair_disc)(disc, table, proximity, out);
}

void pair_paths(std::span<const DiscPath> paths, const CellTable& table, PairBuffer& out) {
  HWY_DYNAMIC_DISPATCH(pair_paths)(paths, table, out);
}

}  // namespace jostle::detail
#endif
