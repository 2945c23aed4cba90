#pragma once

#include <jostle/world/layers.hpp>

#include "world/bodies/layer_bits.hpp"

#include <array>

namespace jostle::detail {

/// The rule of every pair of layers, as one mask for each layer and part of a rule.
class RuleTable {
 public:
  RuleTable() { rows_.fill({kEveryLayer, kEveryLayer, kEveryLayer}); }

  void set(int a, int b, Rule rule) {
    set_in_row(a, b, rule);
    set_in_row(b, a, rule);
  }
  [[nodiscard]] Rule get(int a, int b) const {
    return {(solid(a) & bit_of(b)) != 0, (report(a) & bit_of(b)) != 0, (row(a).stay & bit_of(b)) != 0};
  }

  [[nodiscard]] LayerBits solid(int layer) const { return row(layer).solid; }
  [[nodiscard]] LayerBits report(int layer) const { return row(layer).report; }
  [[nodiscard]] LayerBits stay(int layer) const { return row(layer).stay; }

 private:
  struct Row {
    LayerBits solid;
    LayerBits report;
    LayerBits stay;
  };

  [[nodiscard]] const Row& row(int layer) const { return rows_[static_cast<std::size_t>(layer)]; }

  void set_in_row(int from, int to, Rule rule) {
    const auto with = [&](LayerBits mask, bool on) { return on ? mask | bit_of(to) : mask & ~bit_of(to); };
    const Row old = row(from);
    rows_[static_cast<std::size_t>(from)] = {with(old.solid, rule.solid), with(old.report, rule.report),
                                             with(old.stay, rule.stay)};
  }

  std::array<Row, kLayerCount> rows_{};
};

}  // namespace jostle::detail
