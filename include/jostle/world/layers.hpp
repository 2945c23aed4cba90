#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>

namespace jostle {

/// Layers are numbered from 0 to one less than this.
inline constexpr int kLayerCount = 32;
/// The layer that terrain is on by default.
inline constexpr int kTerrainLayer = 31;

namespace detail {
[[noreturn]] void reject_layer(int layer);
}

/// A set of layers, written as their list: `{0, 3}`.
class LayerMask {
 public:
  /// `{}` could be meant as either, so say `all()` or `none()`.
  LayerMask() = delete;
  /// Both throw `Error` for a layer that is not from 0 to 31.
  constexpr LayerMask(std::initializer_list<int> layers)
      : LayerMask(std::span(layers.begin(), layers.size())) {}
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

  /// False for a number that is no layer.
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

/// What happens between two layers.
struct Rule {
  bool solid = true;   ///< Push apart.
  bool report = true;  ///< Make events.
  bool stay = true;    ///< Include `Phase::kStay` among those events.

  /// They pass through each other, and make events.
  [[nodiscard]] static constexpr Rule sensor() { return {.solid = false}; }
  /// They pass through each other unreported. Such a pair costs nothing.
  [[nodiscard]] static constexpr Rule none() { return {.solid = false, .report = false}; }

  friend bool operator==(const Rule&, const Rule&) = default;
};

}  // namespace jostle
