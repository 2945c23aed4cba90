#include "play/game/game.hpp"

#include <jostle/formats/tiled.hpp>

#include <gtest/gtest.h>

#include <stdexcept>

namespace jostle::cli {
namespace {

constexpr Controls kRight{.run = 1};
constexpr Controls kLeap{.run = 1, .jump = true};

// Plays with the controls alone. Places are in tiles.
class Player {
 public:
  explicit Player(Level level) : game_(std::move(level)) {}

  [[nodiscard]] Game& game() { return game_; }
  [[nodiscard]] Aabb box_of(const Entity& entity) const {
    const Aabb box = bounding_box(entity.shape(), {entity.position()});
    return {box.min / game_.level().tile, box.max / game_.level().tile};
  }
  [[nodiscard]] Vec2 feet() const { return foot_of(box_of(game_.hero())); }
  /// The box of the entity of this name that is nearest to the hero.
  [[nodiscard]] Aabb nearest(std::string_view name) const {
    Aabb best{{1e9, 1e9}, {1e9, 1e9}};
    for (const Entity* entity : game_.scene().entities()) {
      const Aabb box = box_of(*entity);
      if (entity->name() == name && length(box.center() - feet()) < length(best.center() - feet()))
        best = box;
    }
    return best;
  }

  void hold(Controls controls, int frames) {
    for (int frame = 0; frame < frames; ++frame) game_.update(1.0 / 60, controls);
  }
  /// Throws if that takes twenty seconds.
  void hold_until(Controls controls, const std::function<bool()>& is_done) {
    for (int frame = 0; !is_done(); ++frame) {
      if (frame == 1200)
        throw std::runtime_error("stuck at " + std::to_string(feet().x) + ", " + std::to_string(feet().y));
      hold(controls, 1);
    }
  }
  void go_to(double x, Controls controls = kRight) {
    hold_until(controls, [&] { return (feet().x - x) * controls.run >= 0; });
  }
  void land(Controls controls = {}) {
    hold(controls, 2);
    hold_until(controls, [&] { return game_.hero().footing().on_floor; });
    hold({}, 8);
  }
  void stomp() {
    hold_until(kRight, [&] { return nearest("enemy").min.x - feet().x < 4; });
    const int before = game_.score().enemies;
    hold(kLeap, 15);
    double last_x = feet().x;
    for (int frame = 0; frame < 60 && game_.score().enemies == before; ++frame) {
      const double ahead = feet().x + 10 * (feet().x - last_x);  // It takes a while to stop in the air.
      last_x = feet().x;
      hold({.run = nearest("enemy").center().x > ahead ? 1 : -1, .jump = true}, 1);
    }
    land();
  }

 private:
  Game game_;
};

void play_to_the_crate(Player& player) {
  player.go_to(20);
  player.stomp();
  player.go_to(30.3);
  player.land(kLeap);
}

void climb_by_the_crate(Player& player) {
  player.hold_until(kRight, [&] { return player.nearest("crate").max.x > 44.9; });
  player.land(kLeap);
  player.land(kLeap);
}

void play_to_the_lift(Player& player) {
  player.go_to(51.6, {.run = 1, .duck = true});
  player.hold_until({}, [&] { return player.nearest("platform").min.x > 54; });
  player.hold_until({}, [&] { return player.nearest("platform").min.x < 53.05; });
  player.go_to(53.7);
  player.hold_until({}, [&] { return player.nearest("platform").max.x > 62.9; });
  player.go_to(70);
  player.hold({}, 8);
  player.land({.jump = true});
  player.land({.jump = true});
  player.go_to(75);
  player.land({.duck = true});
  player.stomp();
  player.go_to(85.5);
}

void play_to_the_seesaw(Player& player) {
  play_to_the_crate(player);
  climb_by_the_crate(player);
  play_to_the_lift(player);
  player.hold_until({}, [&] { return player.nearest("platform").min.y < 15; });
  player.hold_until({}, [&] { return player.nearest("platform").min.y > 15.95; });
  player.go_to(87.9);
  player.hold_until({}, [&] { return player.feet().y < 9.05; });
  player.go_to(95);
}

TEST(Game, AScriptedRunFinishesTheBuiltInLevel) {
  Player player(built_in_level());
  play_to_the_seesaw(player);
  Game& game = player.game();
  player.hold_until(kRight, [&] { return game.is_won(); });
  EXPECT_EQ(game.score().coins, game.coins_in_level());
  EXPECT_EQ(game.score().enemies, 2);
  EXPECT_EQ(game.score().mishaps, 0);

  const double time = game.score().time;
  player.hold(kRight, 200);
  EXPECT_NE(game.scene().find("prize"), nullptr);
  EXPECT_EQ(game.score().time, time);
  game.restart();
  EXPECT_FALSE(game.is_won());
  EXPECT_EQ(player.feet(), (Vec2{2.5, 16}));
}

TEST(Game, TheHeroTipsTheSeesawAndWeighsDownTheRopeBridge) {
  Player player(built_in_level());
  play_to_the_seesaw(player);
  const Entity& seesaw = *player.game().scene().find("plank");
  const auto stand_at = [&](double x) {
    player.go_to(x);
    player.hold({}, 150);
  };
  stand_at(97.5);
  EXPECT_NEAR(seesaw.angle(), 0, 0.01);
  EXPECT_LT(player.feet().y, 8.7);
  stand_at(101);
  EXPECT_NEAR(seesaw.angle(), 2 * std::atan(1.5 / 7), 0.01);
  stand_at(105);
  EXPECT_NEAR(seesaw.angle(), 0, 0.01);

  // With no load, the middle of the bridge hangs 0.875 below its ends.
  stand_at(112.6);
  EXPECT_GT(player.feet().y, 9.9);
  EXPECT_LT(player.feet().y, 10.3);
  player.hold({}, 450);  // The bridge bounces for a while.
  const Vec2 before = player.feet();
  player.hold({}, 60);
  EXPECT_LT(length(player.feet() - before), 0.01);
  EXPECT_EQ(player.game().score().mishaps, 0);
}

TEST(Game, AnEnemyFromTheSideSendsTheHeroToTheStart) {
  Player player(built_in_level());
  player.hold_until(kRight, [&] { return player.game().score().mishaps == 1; });
  EXPECT_EQ(player.feet(), (Vec2{2.5, 16}));
  EXPECT_EQ(player.game().score().enemies, 0);
}

TEST(Game, TheWallNeedsTheCrateAndThePitSendsTheHeroToACheckpoint) {
  Player player(built_in_level());
  play_to_the_crate(player);
  player.go_to(37.5);
  player.land(kLeap);
  for (int attempt = 0; attempt < 3; ++attempt) player.land(kLeap);
  EXPECT_NEAR(player.feet().y, 16, 0.01);

  player.game().restart();
  play_to_the_crate(player);
  climb_by_the_crate(player);
  player.hold(kRight, 60);
  EXPECT_LT(player.feet().x, 48) << "the tunnel is too low to walk through";
  player.go_to(51.6, {.run = 1, .duck = true});
  player.hold_until(kRight, [&] { return player.game().score().mishaps == 1; });
  EXPECT_NEAR(player.feet().x, 52, 0.2);
}

TEST(Game, TheLiftCrushesWhoeverWaitsUnderIt) {
  Player player(built_in_level());
  play_to_the_crate(player);
  climb_by_the_crate(player);
  play_to_the_lift(player);
  player.hold_until({}, [&] { return player.nearest("platform").min.y < 10; });
  player.go_to(88);
  player.hold_until({}, [&] { return player.game().score().mishaps == 1; });
  EXPECT_NEAR(player.feet().x, 65.5, 0.01);
}

// A room with a sealed hole in its left wall.
Level room(int tile, const std::string& objects = "", const std::string& layer = "walls") {
  const std::string size =
      "tilewidth='" + std::to_string(tile) + "' tileheight='" + std::to_string(tile) + "'";
  const std::string text = "<map orientation='orthogonal' width='9' height='7' " + size +
                           "><tileset firstgid='1' name='t' tilecount='1' " + size + "/><layer name='" +
                           layer + R"(' width='9' height='7'><data encoding='csv'>
      1,1,1,1,1,1,1,1,1,
      1,1,1,0,0,0,0,0,1,
      1,1,1,0,0,0,0,0,1,
      1,0,1,0,0,0,0,0,1,
      1,1,1,0,0,0,0,0,1,
      1,1,1,0,0,0,0,0,1,
      1,1,1,1,1,1,1,1,1</data></layer><objectgroup name='things'>)" +
                           objects + "</objectgroup></map>";
  return make_level(formats::parse_tiled_map({"room.tmx", text}), "room.tmx");
}

TEST(Game, AMapWithNoStartBeginsOnAFreeFloorAndFeelsTheSameAtAnyTileSize) {
  for (const int tile : {1, 16, 512}) {
    Player player(room(tile));
    EXPECT_LT(length(player.feet() - Vec2{3.5, 6}), 0.01) << tile;
    player.hold({}, 2);
    player.hold({.jump = true}, 21);
    EXPECT_NEAR(player.feet().y, 6 - 3.47, 0.02) << tile;
  }
}

TEST(Game, ObjectsBecomeTheStartAndTheCoinsOfWhichTheLastEndsTheLevel) {
  Player player(room(10,
                     "<object id='1' name='Player Start' x='70' y='60'><point/></object>"
                     "<object id='2' type='Coin' x='30' y='50' width='10' height='10'/>"));
  EXPECT_EQ(player.feet(), (Vec2{7, 6}));
  player.hold_until({.run = -1}, [&] { return player.game().is_won(); });
  EXPECT_EQ(player.game().score().coins, 1);
}

}  // namespace
}  // namespace jostle::cli
