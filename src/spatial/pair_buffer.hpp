#pragma once

#include <jostle/core/function_ref.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace jostle::detail {

/// Collects the pairs of a search and hands them on in batches, so that memory stays bounded. The receiver
/// may rewrite a batch in place. It must outlive the buffer.
class PairBuffer {
 public:
  using Receiver = FunctionRef<void(std::span<Pair>)>;
  /// How many pairs may be written at `cursor()` before the next `advance_to`.
  static constexpr std::size_t kHeadroom = 64;

  explicit PairBuffer(Receiver receiver) : receiver_(receiver) {}

  void push(Pair pair) {
    *cursor() = pair;
    advance_to(cursor() + 1);
  }

  [[nodiscard]] Pair* cursor() { return pairs_.data() + size_; }
  /// The cursor must be handed back to `advance_to` once it has reached this.
  [[nodiscard]] const Pair* limit() const { return pairs_.data() + kBatch; }
  /// Keeps the pairs written up to `end`.
  void advance_to(const Pair* end) {
    size_ = static_cast<std::size_t>(end - pairs_.data());
    if (size_ >= kBatch) flush();
  }

  /// Hands on what is left. Call it when the search is over.
  void flush() {
    const std::span batch(pairs_.data(), size_);
    size_ = 0;
    if (!batch.empty()) receiver_(batch);
  }

 private:
  static constexpr std::size_t kBatch = 512;

  Receiver receiver_;
  std::size_t size_ = 0;
  std::array<Pair, kBatch + kHeadroom> pairs_;
};

}  // namespace jostle::detail
