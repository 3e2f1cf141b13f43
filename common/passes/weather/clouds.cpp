// The band of the sky is cut into stretches, which drift, and come round again at the edge. The
// cells of cumulus in one stretch are a cloud. Each place there has a rank, which is least in the
// middle, and a cloud takes the places of least rank. So it has a shape at any size, and needs no
// state.
#include "common/base/sort.hpp"
#include "common/passes/weather/weather.hpp"

namespace sandlot {
namespace {

constexpr int usual_stretch_cells = 256;
constexpr int ticks_between_turns = 16;
// A shower, or a dry spell, lasts so long.
constexpr int spell_ticks = 600;
constexpr Odds shower_over_land = percent(45);
constexpr Odds shower_over_water = percent(10);
// In a shower, one cell in so many falls in each turn.
constexpr int cells_per_drop = 70;

struct Place {
  Index at = 0;
  int rank = 0;
  int shade = 0;
};

class Cloud {
 public:
  Cloud(const StepContext& step, int number, int left, int width)
      : step_(step),
        world_(step.world),
        band_(cloud_band(world_.size())),
        number_(number),
        left_(left),
        width_(width) {}

  void take_turn() {
    survey();
    if (cells_ == 0) return;
    // A place of a higher rank than this is wanted only if something is in the way.
    std::erase_if(places_, [&](const Place& place) {
      return place.rank > 3 * cells_ + 900 && !is_cloud(place.at);
    });
    sort_by(places_, [](const Place& place) { return place.rank; });
    const bool rains = is_raining();
    auto stray = places_.rbegin();
    for (const Place& place : std::span(places_).first(cells_)) {
      const State state{.shade = static_cast<uint8_t>(place.shade - (rains ? 5 : 0))};
      if (is_cloud(place.at)) {
        world_.put_state(place.at, state);
        continue;
      }
      while (!is_cloud(stray->at)) ++stray;
      world_.move(stray->at, place.at, state);
    }
    Luck luck = step_.dice.luck(places_.front().at, Purpose::convection);
    for (int drops = rains ? luck.divide(cells_, cells_per_drop) : 0; drops > 0; --drops) {
      const Index at = places_[luck.below(std::min(cells_, 65536))].at;
      const int life = luck.between(1, 8);
      condense(at, life);
    }
  }

 private:
  bool is_cloud(Index at) const { return world_.material(at) == step_.named.cumulus; }
  int column_at(int along) const { return (left_ + along) % world_.size().width; }

  // Plain cloud turns to rain when its `life` has run out, so drops do not all fall at once.
  void condense(Index at, int life) const {
    step_.replace(at, {step_.named.cloud, {.shade = 2, .life = static_cast<uint8_t>(life)}});
  }

  // A cloud has a flat base, and a top of large and small domes.
  void survey() {
    const int base = band_.top + band_.height() * (5 + number_ * 2 % 3) / 8;
    for (int along = 0; along < width_; ++along) {
      const auto dome = [&](int period) {
        const int off_centre = (along + 11 * number_) % period - period / 2;
        return 3 * off_centre * off_centre / (2 * period);
      };
      const int dent = dome(41 - number_ % 3 * 6) + dome(13);
      const int across = along - width_ / 2;
      bool is_covered = false;
      for (int y = 0; y < band_.bottom; ++y) {
        const Index at = world_.layout().index({column_at(along), y});
        is_covered = is_covered || step_.is_solid(at);
        if (is_covered || y < band_.top) {
          if (is_cloud(at)) condense(at, 8);
        } else if (is_cloud(at) || world_.material(at) == Material::empty) {
          const int rise =
              y < base ? 2 * (base - y) + dent * std::min(base - y, 8) / 8 : 9 * (y - base);
          places_.push_back({at, across * across + rise * rise,
                             std::clamp(9 + (base - y) / 2 - dent / 6, 7, shades - 1)});
          cells_ += int{is_cloud(at)};
        }
      }
    }
  }

  bool is_raining() const {
    const int capacity = width_ * band_.height() / 5;
    Index ground = world_.layout().index({column_at(width_ / 2), band_.bottom - 1});
    while (step_.is_airy(ground) || (step_.is_loose(ground) && step_.is_airy(step_.below(ground))))
      ground = step_.below(ground);
    const auto spell =
        static_cast<uint32_t>((world_.tick() + number_ * spell_ticks / 4) / spell_ticks);
    Luck luck(scramble(scramble(spell + world_.seed()) + number_));
    const Odds odds = step_.is_liquid(ground) ? shower_over_water : shower_over_land;
    return cells_ > capacity * 3 / 2 ||
           (cells_ > capacity / 6 && luck.chance(cells_ > capacity ? percent(70) : odds));
  }

  const StepContext& step_;
  World& world_;
  Rect band_;
  int number_;
  int left_;
  int width_;
  std::vector<Place> places_;  // that are open to the sky, and empty or its own
  int cells_ = 0;
};

}  // namespace

Rect cloud_band(Size world) {
  const int top = world.height / 16;
  return {0, top, world.width, top + std::clamp(world.height / 6, 1, 80)};
}

void tend_clouds(const StepContext& step) {
  const World& world = step.world;
  if (world.count(step.named.cumulus) == 0) return;
  const int width = world.size().width;
  const int clouds = std::max(width / usual_stretch_cells, 1);
  const int wind = step.climate.wind;
  const int cells_per_turn = wind < 0 ? wind / 2 - 1 : wind / 2 + 1;
  const int drift =
      static_cast<int>(world.tick() / ticks_between_turns % width) * cells_per_turn % width + width;
  for (int number = 0; number < clouds; ++number) {
    if (world.tick() % ticks_between_turns != number * ticks_between_turns / clouds) continue;
    const int left = number * width / clouds;
    Cloud(step, number, left + drift, (number + 1) * width / clouds - left).take_turn();
  }
}

}  // namespace sandlot
