#pragma once

#include "values.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <vector>

// Arrays come in as views that last for one call, and go out as copies that NumPy owns.

namespace jostle::python {

/// The memory of a contiguous array, which cannot be freed or resized while this lives.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(nb::handle array) {
    if (!open(array)) throw nb::python_error();
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { PyBuffer_Release(&view_); }

  bool open(nb::handle array) noexcept { return PyObject_GetBuffer(array.ptr(), &view_, PyBUF_SIMPLE) == 0; }

  template <class Item>
  [[nodiscard]] std::span<Item> as() const {
    return {static_cast<Item*>(view_.buf), static_cast<std::size_t>(view_.len) / sizeof(Item)};
  }

 private:
  Py_buffer view_{};
};

using Numbers = std::span<const double>;
using Points = std::span<const Vec2>;
using IdBits = std::span<const std::uint64_t>;

/// A new array of zeros. `type` is anything that NumPy takes for one.
nb::object zeros(nb::handle shape, nb::handle type);

/// A new array of `Item`s, each of which is `width` values of NumPy's `type`.
template <class Item>
struct NewArray {
  NewArray(std::size_t count, const char* type, std::size_t width = 1)
      : array(zeros(width == 1 ? nb::make_tuple(count) : nb::make_tuple(count, width), nb::str(type))),
        items(Buffer(array).as<Item>()) {}

  nb::object array;
  std::span<Item> items;
};

template <class Item>
nb::object to_array(std::span<const Item> items, const char* type, std::size_t width = 1) {
  const NewArray<Item> out(items.size(), type, width);
  std::ranges::copy(items, out.items.begin());
  return out.array;
}

std::vector<BodyId> ids_of(IdBits bits);
nb::object to_array(std::span<const BodyId> ids);

/// An array of the `count` ids that `get_ids()` returns. The array is made first, so if `get_ids` adds
/// bodies, nothing can fail once they are in.
template <class GetIds>
nb::object to_id_array(std::size_t count, const GetIds& get_ids) {
  const NewArray<std::uint64_t> out(count, "i8");
  std::ranges::transform(get_ids(), out.items.begin(), &BodyId::bits);
  return out.array;
}

/// A value of a column of text, as NumPy keeps it.
template <std::size_t Length>
using Word = std::array<char32_t, Length>;

/// The names of an enumeration's first members.
template <class Enum, std::size_t Count, std::size_t Length>
inline constexpr auto kWords = [] {
  std::array<Word<Length>, Count> words{};
  for (std::size_t i = 0; i < Count; ++i)
    std::ranges::copy(to_string(static_cast<Enum>(i)), words[i].begin());
  return words;
}();

inline const auto& word_for(Side side) { return kWords<Side, 4, 6>[static_cast<std::size_t>(side)]; }
inline const auto& word_for(Phase phase) { return kWords<Phase, 3, 5>[static_cast<std::size_t>(phase)]; }

/// Learns a table's columns from one row.
class RowLayout {
 public:
  void operator()(const char* name, double /*value*/) { add(name, "f8"); }
  void operator()(const char* name, std::int64_t /*value*/) { add(name, "i8"); }
  void operator()(const char* name, std::int32_t /*value*/) { add(name, "i4"); }
  void operator()(const char* name, std::uint8_t /*value*/) { add(name, "u1"); }
  void operator()(const char* name, bool /*value*/) { add(name, "?"); }
  template <std::size_t Length>
  void operator()(const char* name, const Word<Length>& /*value*/) {
    add(name, nb::str("U{}").format(Length).c_str());
  }

  /// The NumPy type of a row, with each column aligned.
  [[nodiscard]] nb::object type() const;

 private:
  void add(const char* name, const char* type);

  nb::list columns_;
};

/// Fills one row of that layout.
struct RowWriter {
  template <class Value>
  NB_INLINE void operator()(const char* /*name*/, const Value& value) {
    offset = (offset + alignof(Value) - 1) / alignof(Value) * alignof(Value);
    std::memcpy(row + offset, &value, sizeof value);
    offset += sizeof value;
  }

  std::byte* row;
  std::size_t offset = 0;
};

/// A structured array with a row for each item. `describe(column, item)` calls `column(name, value)` for each
/// column in turn.
template <class Item, class Describe>
nb::object to_table(std::span<const Item> items, const Describe& describe) {
  static nb::handle row_type;  // Kept for good, and guarded by the GIL.
  if (!row_type) {
    RowLayout layout;
    describe(layout, Item{});
    row_type = layout.type().release();
  }
  nb::object table = zeros(nb::int_(items.size()), row_type);
  const std::span<std::byte> bytes = Buffer(table).as<std::byte>();
  const std::size_t row_size = items.empty() ? 0 : bytes.size() / items.size();
  for (std::size_t i = 0; i < items.size(); ++i) {
    RowWriter writer{&bytes[i * row_size]};
    describe(writer, items[i]);
  }
  return table;
}

}  // namespace jostle::python

namespace nanobind::detail {

template <class Item>
struct type_caster<std::span<const Item>> {
  NB_TYPE_CASTER(std::span<const Item>, const_name("numpy.ndarray"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    if (!buffer.open(source)) {
      PyErr_Clear();
      return false;
    }
    value = buffer.as<const Item>();
    return true;
  }

  jostle::python::Buffer buffer;
};

}  // namespace nanobind::detail
