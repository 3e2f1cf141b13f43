#include "common/render/haze/sparks.hpp"

namespace sandlot {
namespace {

constexpr size_t max_shed_sparks = 300;
constexpr size_t max_sparks = 600;
constexpr int max_trail_cells = 5;

Point cell_under(Point place) { return {place.x >> 4, place.y >> 4}; }

}  // namespace

void Sparks::shed(Point node, float heat) {
  Luck luck = next_luck();
  if (static_cast<float>(luck.below(260)) >= heat || sparks_.size() >= max_shed_sparks) return;
  const Point cell = cell_of(node);
  Spark spark{.at = {cell.x * 16, cell.y * 16}};
  spark.velocity.x = luck.between(-14, 14);
  spark.velocity.y = -luck.between(24, 50);
  spark.life = luck.between(15, 50);
  sparks_.push_back(spark);
}

void Sparks::burst(const Fireball& fireball) {
  for (int i = 0; i < fireball.radius * 2 && sparks_.size() < max_sparks; ++i) {
    Luck luck = next_luck();
    const int fastest = 50 + std::min(fireball.radius * 3, 130);
    Spark spark{.at = {fireball.centre.x * 16, fireball.centre.y * 16}, .weight = 5};
    spark.velocity.x = luck.between(-fastest, fastest);
    spark.velocity.y = luck.between(-fastest * 5 / 4, fastest / 3);
    spark.life = luck.between(12, 45);
    sparks_.push_back(spark);
  }
}

void Sparks::advance(const NodeSurvey& survey, const Climate& climate) {
  std::erase_if(sparks_, [&](Spark& spark) {
    Luck luck = next_luck();
    spark.velocity.x += luck.between(-4, 4) + climate.wind / 3 - spark.velocity.x / 24;
    spark.velocity.y += spark.weight * climate.gravity / normal_gravity - spark.velocity.y / 32;
    // In three parts, so that it cannot jump a wall.
    for (int part = 0; part < 3; ++part) {
      spark.at = spark.at + Point{spark.velocity.x / 3, spark.velocity.y / 3};
      const Point node = node_near(cell_under(spark.at));
      if (!survey.is_open().contains(node) || survey.is_open()[node] == 0) return true;
    }
    return --spark.life == 0;
  });
}

void Sparks::mark(NodeSet& blocks) const {
  for (const Spark& spark : sparks_) {
    const Point cell = cell_under(spark.at);
    blocks.add(square_round({cell.x / block_side, cell.y / block_side}, spark.weight > 0 ? 2 : 1));
  }
}

void Sparks::draw(const Layer& layer, const NodeSet& blocks, std::span<Pixel> picture) const {
  for (const Spark& spark : sparks_) {
    const int speed = std::max({std::abs(spark.velocity.x), std::abs(spark.velocity.y), 1});
    const int length = std::min(speed / 24 + 1, spark.weight > 0 ? max_trail_cells : 2);
    const Pixel colour =
        blend(from_rgb(0xff5a14), from_rgb(0xfff0a0), std::min(spark.life * 8, 256));
    for (int i = 0; i < length; ++i) {
      const Point p = cell_under(
          spark.at - Point{spark.velocity.x * 16 * i / speed, spark.velocity.y * 16 * i / speed});
      if (!Rect{0, 0, layer.size.width, layer.size.height}.contains(p) ||
          !blocks.contains({p.x / block_side, p.y / block_side}))
        continue;
      Pixel& pixel = picture[layer.place(p)];
      pixel = blend(pixel, colour, std::min(spark.life * 32, 256) * (length - i) / length);
    }
  }
}

}  // namespace sandlot
