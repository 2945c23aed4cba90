#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>

namespace jostle {

/// The number of layers. They are numbered from 0.
inline constexpr int kLayerCount = 32;
/// The layer that terrain is on by default.
inline constexpr int kTerrainLayer = 31;

namespace detail {
[[noreturn]] void reject_layer(int layer);
}

/// A set of layers, written as a list: `{0, 3}`.
class LayerMask {
 public:
  /// An empty `{}` could mean every layer or none, so write `all()` or `none()` instead.
  LayerMask() = delete;
  /// Throws `Error` for a layer that is not from 0 to 31.
  constexpr LayerMask(std::initializer_list<int> layers)
      : LayerMask(std::span(layers.begin(), layers.size())) {}
  /// The same for a list that is made at run time.
  constexpr explicit LayerMask(std::span<const int> layers) {
    for (const int layer : layers) {
      if (layer < 0 || layer >= kLayerCount) detail::reject_layer(layer);
      bits_ |= std::uint32_t{1} << static_cast<unsigned>(layer);
    }
  }

  [[nodiscard]] static constexpr LayerMask all() { return from_bits(~std::uint32_t{0}); }
  [[nodiscard]] static constexpr LayerMask none() { return from_bits(0); }

  /// Bit i stands for layer i.
  [[nodiscard]] static constexpr LayerMask from_bits(std::uint32_t bits) {
    LayerMask mask(std::span<const int>{});
    mask.bits_ = bits;
    return mask;
  }
  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }

  /// Whether `layer` is in the set. It is false for a number that is not a layer.
  [[nodiscard]] constexpr bool contains(int layer) const {
    return layer >= 0 && layer < kLayerCount && ((bits_ >> static_cast<unsigned>(layer)) & 1U) != 0;
  }

  // Union, intersection and complement.

  friend constexpr LayerMask operator|(LayerMask a, LayerMask b) { return from_bits(a.bits_ | b.bits_); }
  friend constexpr LayerMask operator&(LayerMask a, LayerMask b) { return from_bits(a.bits_ & b.bits_); }
  friend constexpr LayerMask operator~(LayerMask mask) { return from_bits(~mask.bits_); }
  constexpr LayerMask& operator|=(LayerMask other) { return *this = *this | other; }
  constexpr LayerMask& operator&=(LayerMask other) { return *this = *this & other; }
  friend constexpr bool operator==(LayerMask a, LayerMask b) { return a.bits_ == b.bits_; }

 private:
  std::uint32_t bits_ = 0;
};

/// What happens when bodies of two layers meet.
struct Rule {
  bool solid = true;   ///< Whether they are pushed apart.
  bool report = true;  ///< Whether they make events.
  bool stay = true;    ///< Whether those events include a `Phase::kStay` in each step.

  /// They pass through each other, and make events.
  [[nodiscard]] static constexpr Rule sensor() { return {.solid = false}; }
  /// They pass through each other unreported. Such a pair costs nothing.
  [[nodiscard]] static constexpr Rule none() { return {.solid = false, .report = false}; }

  friend bool operator==(const Rule&, const Rule&) = default;
};

}  // namespace jostle
