#pragma once

#include <cstddef>

// Memory as the system hands it out.

namespace jostle::detail {

inline constexpr std::size_t kHugePage = std::size_t{1} << 21;

/// A block of whole huge pages, aligned to one.
[[nodiscard]] void* allocate_pages(std::size_t pages);
void free_pages(void* memory, std::size_t pages);

/// Lets the system take a block's pages back whenever it needs them. Returns false where it cannot.
[[nodiscard]] bool offer_pages(void* memory, std::size_t pages);

/// Returns the pages inside a part of the heap, which would hold on to what growing arrays leave behind.
void give_back_pages(void* memory, std::size_t bytes);

/// Asks for huge pages for a large block: touching fresh small pages takes longer than the work done in them.
void prefer_huge_pages(void* memory, std::size_t bytes);

}  // namespace jostle::detail
