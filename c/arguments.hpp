#pragma once

#include <jostle/jostle.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <span>

// Reads and writes through the caller's pointers. Whatever can be checked is, and throws `Error` if it is
// wrong.

namespace jostle::c {

[[noreturn]] void reject_null(const char* name);
void check_array(const char* name, const void* data, std::size_t count);
void check_choice(const char* name, std::int32_t value, std::int32_t first, std::int32_t last);
/// `least` is the struct's size in the release that added it.
void check_struct_size(const char* name, std::size_t size, std::size_t least);
/// Throws unless the bytes past `known`, which only a later release can read, are all zero.
void check_unknown_fields(const char* name, const void* given, std::size_t size, std::size_t known);
/// Throws `TooSmall` unless it does.
void check_list_fits(std::size_t length, std::size_t capacity);

template <class T>
[[nodiscard]] T& required(const char* name, T* pointer) {
  if (pointer == nullptr) reject_null(name);
  return *pointer;
}

template <class T>
[[nodiscard]] std::span<T> array(const char* name, T* data, std::size_t count) {
  check_array(name, data, count);
  return {data, count};
}

/// `convert(*pointer)`, or nothing for null.
template <class T, class Convert>
[[nodiscard]] auto unless_null(const T* pointer, Convert convert)
    -> std::optional<decltype(convert(*pointer))> {
  if (pointer == nullptr) return std::nullopt;
  return convert(*pointer);
}

/// `value`, if its flag is set.
template <class T>
[[nodiscard]] std::optional<T> given_if(bool has, const T& value) {
  return has ? std::optional(value) : std::nullopt;
}

/// The enumerator with the number `value`. They are numbered from 0 to `last`.
template <class Enum>
[[nodiscard]] Enum choice(const char* name, std::int32_t value, Enum last) {
  check_choice(name, value, 0, static_cast<std::int32_t>(last));
  return static_cast<Enum>(value);
}

/// The size that a struct had in the release that added it, which is the least that any program passes. To
/// grow a struct, specialise this with its old size, and put the new fields past that size and not into its
/// padding. A new field's default must be all zeros, since that is what an older library's `_init` leaves in
/// it.
template <class Struct>
inline constexpr std::size_t kFirstSize = sizeof(Struct);

/// A copy of the caller's struct, with zeros for the fields that its release did not have.
template <class Struct>
[[nodiscard]] Struct read_struct(const char* name, const Struct* given) {
  const std::size_t size = required(name, given).struct_size;
  check_struct_size(name, size, kFirstSize<Struct>);
  check_unknown_fields(name, given, size, sizeof(Struct));
  Struct copy{};
  std::memcpy(&copy, given, std::min(size, sizeof(Struct)));
  return copy;
}

/// The caller's array of structs, which may be of an earlier or a later release's size.
template <class Struct>
class Output {
 public:
  Output(const char* name, Struct* items, std::size_t item_size, std::size_t count = 1)
      : bytes_(reinterpret_cast<std::byte*>(items)), item_size_(item_size) {
    check_array(name, items, count);
    if (count > 0) check_struct_size(name, item_size, kFirstSize<Struct>);
  }

  void set(std::size_t index, const Struct& value) const {
    std::byte* const place = bytes_ + index * item_size_;
    std::memcpy(place, &value, std::min(item_size_, sizeof(Struct)));
    if (item_size_ > sizeof(Struct)) std::memset(place + sizeof(Struct), 0, item_size_ - sizeof(Struct));
  }

 private:
  std::byte* bytes_;
  std::size_t item_size_;
};

template <class Struct>
void write_struct(const char* name, Struct* out, std::size_t size, Struct value) {
  if constexpr (requires { value.struct_size; }) value.struct_size = static_cast<std::uint32_t>(size);
  Output(name, out, size).set(0, value);
}

/// The caller's room for a list.
template <class Item>
struct List {
  Item* items = nullptr;
  std::size_t capacity = 0;
  std::size_t* count = nullptr;
  std::size_t item_size = sizeof(Item);
};

template <class Item, class... Rest>
List(Item*, Rest...) -> List<Item>;

/// Sets the list's count, and fills it with `convert` of each of `values` unless the caller only counts.
template <class Item, class Values, class Convert = std::identity>
void write_list(const List<Item>& list, const Values& values, Convert convert = {}) {
  required("count", list.count) = values.size();
  if (list.items == nullptr) return;
  const Output out("out", list.items, list.item_size);
  check_list_fits(values.size(), list.capacity);
  for (std::size_t i = 0; i < values.size(); ++i) out.set(i, convert(values[i]));
}

void write_bytes(std::span<const std::byte> bytes, void* out, std::size_t capacity, std::size_t* count);
[[nodiscard]] std::span<const std::byte> read_bytes(const char* name, const void* data, std::size_t size);

}  // namespace jostle::c
