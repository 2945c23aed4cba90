// Moving characters.

#include "errors.hpp"
#include "handles.hpp"
#include "values.hpp"

using namespace jostle;
using namespace jostle::c;

namespace {

jostle_move_hit c_move_hit(const MoveHit& hit) {
  return {.body = hit.body.bits(),
          .tag = hit.tag,
          .normal = to_c(hit.normal),
          .point = to_c(hit.point),
          .t = hit.t,
          .cell = to_c(hit.cell),
          .layer = hit.layer,
          .part = hit.part,
          .side = to_c(hit.side),
          .response = static_cast<jostle_move_response>(hit.response)};
}

MoveOptions read_move_options(const jostle_move_options* given) {
  if (given == nullptr) return {};
  const auto options = read_struct("options", given);
  MoveOptions result{.max_slope = options.max_slope,
                     .step_height = options.step_height,
                     .snap_distance = given_if(options.has_snap_distance, options.snap_distance),
                     .drop_through = options.drop_through,
                     .top_down = options.top_down,
                     .max_push_mass = options.max_push_mass,
                     .bears_weight = options.bears_weight};
  if (options.filter != nullptr) {
    result.filter = [filter = options.filter, context = options.filter_context](const MoveHit& hit) {
      const jostle_move_hit asked = c_move_hit(hit);
      return choice("the filter's response", filter(&asked, context), MoveResponse::kPass);
    };
  }
  return result;
}

/// Both `jostle_footing` and `jostle_move_result` have these fields.
template <class Struct>
Struct with_footing(Struct result, const Footing& footing) {
  result.floor = footing.floor.bits();
  result.floor_normal = to_c(footing.floor_normal);
  result.floor_velocity = to_c(footing.floor_velocity);
  result.wall_normal = to_c(footing.wall_normal);
  result.on_floor = footing.on_floor;
  result.on_wall = footing.on_wall;
  result.on_ceiling = footing.on_ceiling;
  result.crushed = footing.crushed;
  return result;
}

/// Where a move's outcome goes. It is checked before the move, so that a call that fails has moved nothing.
class MoveOutput {
 public:
  MoveOutput(jostle_move_result* out, std::size_t out_size, jostle_move_hit* hits, std::size_t hit_size,
             std::size_t capacity)
      : capacity_(hits == nullptr ? 0 : capacity),
        result_("out", out, out_size),
        hits_("hits", hits, hit_size, capacity_) {}

  void write(const MoveResult& move) const {
    const std::size_t kept = std::min(move.hits.size(), capacity_);
    for (std::size_t i = 0; i < kept; ++i) hits_.set(i, c_move_hit(move.hits[i]));
    const jostle_move_result result{.position = to_c(move.position),
                                    .onward = to_c(move.onward),
                                    .hit_count = static_cast<std::uint32_t>(kept),
                                    .hits_met = static_cast<std::uint32_t>(move.hits.size())};
    result_.set(0, with_footing(result, move));
  }

 private:
  std::size_t capacity_;
  Output<jostle_move_result> result_;
  Output<jostle_move_hit> hits_;
};

}  // namespace

jostle_status jostle_move_options_init(jostle_move_options* options, size_t struct_size) {
  return guarded([&] {
    const MoveOptions usual;
    write_struct("options", options, struct_size,
                 {.max_slope = usual.max_slope, .max_push_mass = usual.max_push_mass});
  });
}

jostle_status jostle_body_move_and_slide(jostle_world* world, jostle_body id, double x, double y,
                                         const jostle_move_options* options, jostle_move_result* out,
                                         size_t out_size, jostle_move_hit* hits, size_t hit_size,
                                         size_t capacity) {
  return guarded([&] {
    const MoveOutput output(out, out_size, hits, hit_size, capacity);
    output.write(open(world).move_and_slide(body(id), {x, y}, read_move_options(options)));
  });
}

jostle_status jostle_body_preview_move(const jostle_world* world, jostle_body id, double x, double y,
                                       const jostle_move_options* options, jostle_move_result* out,
                                       size_t out_size, jostle_move_hit* hits, size_t hit_size,
                                       size_t capacity) {
  return guarded([&] {
    const MoveOutput output(out, out_size, hits, hit_size, capacity);
    output.write(open(world).preview_move(body(id), {x, y}, read_move_options(options)));
  });
}

jostle_status jostle_body_footing(const jostle_world* world, jostle_body id, jostle_footing* out,
                                  size_t out_size) {
  return guarded([&] {
    write_struct("out", out, out_size, with_footing(jostle_footing{}, open(world).footing(body(id))));
  });
}

jostle_status jostle_body_try_resize(jostle_world* world, jostle_body id, const jostle_shape* shape,
                                     jostle_side anchor, bool* resized) {
  return guarded([&] {
    bool& answer = required("resized", resized);
    answer = open(world).try_resize(body(id), open(shape), choice("anchor", anchor, Side::kRight));
  });
}
