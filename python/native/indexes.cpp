#include "arrays.hpp"
#include "threads.hpp"

// Python checks the numbers of a bulk call first, and these check its ids, so one that fails changes nothing.

namespace jostle::python {
namespace {

/// A row of an array of poses: x, y and the angle.
using PoseRows = std::span<const Pose>;
static_assert(sizeof(Pose) == 3 * sizeof(double));

nb::object to_item_ids(std::span<const IndexItemId> ids) {
  const NewArray<std::uint64_t> out(ids.size(), "i8");
  std::ranges::transform(ids, out.items.begin(), &IndexItemId::bits);
  return out.array;
}

/// Without a `shape`, each item is a circle of its own radius.
nb::object insert_items(SpatialIndex& index, PoseRows poses, const std::optional<Shape>& shape, Numbers radii,
                        IdBits tags) {
  const NewArray<std::uint64_t> out(poses.size(), "i8");
  without_gil([&] {
    std::size_t row = 0;
    try {
      for (; row < poses.size(); ++row)
        out.items[row] =
            index.insert(shape ? *shape : Shape(Circle{radii[row]}), poses[row], tags[row]).bits();
    } catch (...) {
      while (row > 0) index.remove(IndexItemId::from_bits(out.items[--row]));
      throw;
    }
  });
  return out.array;
}

/// Without `angles`, each item keeps its own.
void move_items(SpatialIndex& index, IdBits ids, Points positions, Numbers angles) {
  const ReleasedGil released;
  for (const std::uint64_t bits : ids) static_cast<void>(index.item(IndexItemId::from_bits(bits)));
  for (std::size_t row = 0; row < ids.size(); ++row) {
    const auto id = IndexItemId::from_bits(ids[row]);
    index.move(id, {positions[row], angles.empty() ? index.item(id).pose.angle : angles[row]});
  }
}

std::size_t remove_items(SpatialIndex& index, IdBits ids) {
  std::size_t removed = 0;
  for (const std::uint64_t bits : ids) removed += index.remove(IndexItemId::from_bits(bits)) ? 1 : 0;
  return removed;
}

nb::object ids_in(const SpatialIndex& index) {
  std::vector<IndexItemId> ids(index.size());
  std::ranges::transform(index, ids.begin(), &IndexItem::id);
  std::ranges::sort(ids);
  return to_item_ids(ids);
}

/// An array of what `field` gives for each item, which is `width` values of NumPy's `type`.
template <class Field>
nb::object item_column(const SpatialIndex& index, IdBits ids, const char* type, std::size_t width,
                       const Field& field) {
  const NewArray<decltype(field(IndexItem{}))> out(ids.size(), type, width);
  std::ranges::transform(ids, out.items.begin(),
                         [&](std::uint64_t bits) { return field(index.item(IndexItemId::from_bits(bits))); });
  return out.array;
}

struct ItemFound {
  std::int64_t query = 0;
  std::int64_t item = 0;
};

nb::object overlapping_items(const SpatialIndex& index, const Shape& shape, PoseRows poses,
                             std::optional<double> within) {
  std::vector<ItemFound> found;
  without_gil([&] {
    SignalWatch signals;
    for (std::size_t query = 0; query < poses.size(); ++query, signals.poll()) {
      for (const IndexItemId id : index.overlapping(shape, poses[query], within))
        found.push_back({with_sign(query), with_sign(id.bits())});
    }
  });
  return to_table<ItemFound>(found, [](auto& column, const ItemFound& one) {
    column("query", one.query);
    column("item", one.item);
  });
}

nb::object item_pairs(const SpatialIndex& index, std::optional<double> within) {
  const std::vector<IndexItemPair> pairs = without_gil([&] { return index.pairs(within); });
  const NewArray<std::array<std::uint64_t, 2>> out(pairs.size(), "i8", 2);
  std::ranges::transform(pairs, out.items.begin(), [](IndexItemPair pair) {
    return std::array{pair.a.bits(), pair.b.bits()};
  });
  return out.array;
}

nb::object quadtree_cells(const Quadtree& tree) {
  return to_table<QuadtreeCell>(tree.cells(), [](auto& column, const QuadtreeCell& cell) {
    column("left", cell.box.min.x);
    column("top", cell.box.min.y);
    column("right", cell.box.max.x);
    column("bottom", cell.box.max.y);
    column("depth", cell.depth);
    column("item_count", with_sign(cell.item_count));
  });
}

}  // namespace

void bind_indexes(nb::module_& module) {
  nb::class_<SpatialIndex>(module, "SpatialIndex")
      .def("insert",
           [](SpatialIndex& index, const Shape& shape, const Pose& pose, std::int64_t tag) {
             return index.insert(shape, pose, static_cast<std::uint64_t>(tag)).bits();
           })
      .def("move", [](SpatialIndex& index, std::uint64_t id,
                      const Pose& pose) { index.move(IndexItemId::from_bits(id), pose); })
      .def("insert_many", &insert_items, nb::arg(), nb::arg().none(), nb::arg(), nb::arg())
      .def("move_many", &move_items)
      .def("remove_many", &remove_items)
      .def("clear", &SpatialIndex::clear)
      .def("size", [](const SpatialIndex& index) { return index.size(); })
      .def("contains", [](const SpatialIndex& index,
                          std::uint64_t id) { return index.contains(IndexItemId::from_bits(id)); })
      .def("item",
           [](const SpatialIndex& index, std::uint64_t id) {
             const IndexItem& item = index.item(IndexItemId::from_bits(id));
             return make("IndexItem", id, item.shape, item.pose, with_sign(item.tag));
           })
      .def("ids", &ids_in)
      .def("positions",
           [](const SpatialIndex& index, IdBits ids) {
             return item_column(index, ids, "f8", 2,
                                [](const IndexItem& item) { return item.pose.position; });
           })
      .def("tags",
           [](const SpatialIndex& index, IdBits ids) {
             return item_column(index, ids, "i8", 1, [](const IndexItem& item) { return item.tag; });
           })
      .def(
          "overlapping",
          [](const SpatialIndex& index, const Shape& shape, const Pose& pose, std::optional<double> within) {
            return to_item_ids(index.overlapping(shape, pose, within));
          },
          nb::arg(), nb::arg(), nb::arg().none())
      .def("overlapping_batch", &overlapping_items, nb::arg(), nb::arg(), nb::arg().none())
      .def(
          "colliding_with",
          [](const SpatialIndex& index, std::uint64_t id, std::optional<double> within) {
            return to_item_ids(index.colliding_with(IndexItemId::from_bits(id), within));
          },
          nb::arg(), nb::arg().none())
      .def("pairs", &item_pairs, nb::arg().none());
  nb::class_<HashGrid, SpatialIndex>(module, "HashGrid").def(nb::init<>());
  nb::class_<Quadtree, SpatialIndex>(module, "Quadtree")
      .def("__init__",
           [](Quadtree* tree, int max_items, int max_depth) {
             new (tree) Quadtree({max_items, max_depth});
           })
      .def("cells", &quadtree_cells);
}

}  // namespace jostle::python
