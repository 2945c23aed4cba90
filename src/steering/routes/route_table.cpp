#include "steering/routes/route_table.hpp"

namespace jostle::detail {
namespace {

/// A table has this share more nodes than its bodies need, and this many besides, as they may stray.
constexpr double kSpareShare = 0.25;
constexpr std::uint32_t kSpareNodes = 64;

using SortKey = std::tuple<std::int64_t, double, double>;

SortKey key_of(Vec2 point) { return {BlockPlace::of(point).row, point.x, point.y}; }

std::uint32_t first_from(const RouteTree& tree, const SortKey& key) {
  const auto found =
      std::ranges::lower_bound(tree.nodes, key, {}, [](const NodeRoute& node) { return key_of(node.point); });
  return static_cast<std::uint32_t>(found - tree.nodes.begin());
}

/// The numbers in the search of the nodes to keep.
std::vector<std::uint32_t> choose_nodes(RouteSearch& search, std::span<const NodeId> starts) {
  std::uint32_t needed = 0;
  std::vector<std::uint32_t> stranded_roots;
  for (const NodeId start : starts) {
    const std::uint32_t number = search.settle(start);
    if (number == kNothing) continue;
    if (search.tree()[number].reaches != 0) {
      needed = std::max(needed, search.rank_of(number) + 1);
    } else {
      stranded_roots.push_back(search.root_of(number));
    }
  }
  std::ranges::sort(stranded_roots);
  const std::uint32_t kept = static_cast<std::uint32_t>(needed * (1 + kSpareShare)) + kSpareNodes;
  // Ground from which no way leads to a target is kept whole.
  search.settle_first(stranded_roots.empty() ? kept : kNothing);

  std::vector<std::uint32_t> numbers;
  for (std::uint32_t number = 0; number < search.size(); ++number) {
    if (search.tree()[number].reaches != 0
            ? search.rank_of(number) < kept
            : std::ranges::binary_search(stranded_roots, search.root_of(number)))
      numbers.push_back(number);
  }
  return numbers;
}

/// Sorts by row first, which leaves only short runs to compare.
void put_in_order(const RouteTree& tree, std::vector<std::uint32_t>& numbers) {
  std::map<std::int64_t, std::vector<std::pair<double, std::uint32_t>>> rows;
  for (const std::uint32_t number : numbers)
    rows[BlockPlace::of(tree[number].point).row].emplace_back(tree[number].point.x, number);
  numbers.clear();
  for (auto& [row, nodes] : rows) {
    std::ranges::sort(nodes, [&](const auto& a, const auto& b) {
      if (a.first != b.first) return a.first < b.first;
      return std::tuple(tree[a.second].point.y, tree[a.second].cost, a.second) <
             std::tuple(tree[b.second].point.y, tree[b.second].cost, b.second);
    });
    for (const auto& [x, number] : nodes) numbers.push_back(number);
  }
}

}  // namespace

std::optional<WayStart> RouteTable::join(NavMap& map, Vec2 from, const Foothold& foothold,
                                         double room) const {
  const Vec2 own = foothold.node_point;
  const std::uint32_t found = first_from(tree, key_of(own));
  if (found < tree.nodes.size() && tree[found].point == own) return WayStart{&tree, found, foothold.point};

  // The block has changed, or lies beyond the table. The best node in sight will do.
  std::optional<WayStart> best;
  std::pair least{true, HUGE_VAL};
  const std::int64_t own_row = BlockPlace::of(from).row;
  for (std::int64_t row = own_row - 1; row <= own_row + 1; ++row) {
    const std::uint32_t end = first_from(tree, {row, from.x + kBlockSide, 0});
    for (std::uint32_t number = first_from(tree, {row, from.x - kBlockSide, 0}); number < end; ++number) {
      const std::pair worth{tree[number].reaches == 0, tree[number].cost + length(tree[number].point - from)};
      if (worth >= least || !map.sees(from, tree[number].point, room)) continue;
      least = worth;
      best = {&tree, number, from};
    }
  }
  return best;
}

bool RouteTable::is_in_order() const {
  return std::ranges::is_sorted(tree.nodes, {}, [](const NodeRoute& node) { return key_of(node.point); });
}

RouteTable make_table(RouteSearch& search, std::span<const NodeId> starts) {
  std::vector numbers = choose_nodes(search, starts);
  const RouteTree& whole = search.tree();
  put_in_order(whole, numbers);
  std::vector<std::uint32_t> new_numbers(whole.nodes.size(), kNothing);
  for (std::uint32_t i = 0; i < numbers.size(); ++i) new_numbers[numbers[i]] = i;
  std::vector<std::uint32_t> new_ends(whole.ends.size(), kNothing);

  RouteTable table{search.map().kind(), {.radius = whole.radius}};
  RouteTree& tree = table.tree;
  tree.nodes.reserve(numbers.size());
  for (const std::uint32_t number : numbers) {
    NodeRoute& node = tree.nodes.emplace_back(whole[number]);
    for (std::uint32_t* other : {&node.next, &node.corner}) {
      if (*other == kNothing) continue;
      *other = new_numbers[*other];
      JOSTLE_ASSERT(*other != kNothing);
    }
    if (node.bends != kNothing) {
      tree.bends.push_back(whole.bends[node.bends]);
      node.bends = static_cast<std::uint32_t>(tree.bends.size() - 1);
    }
    if (new_ends[node.end] == kNothing) {
      new_ends[node.end] = static_cast<std::uint32_t>(tree.ends.size());
      tree.ends.push_back(whole.ends[node.end]);
    }
    node.end = new_ends[node.end];
  }
  return table;
}

}  // namespace jostle::detail
