#include "common/render/sprites.hpp"

namespace sandlot {
namespace {

// Rows with a space between them. 's' is the suit, 'l' and 'd' its light and its shade, 'v' the
// visor, 'p' the pack, 'b' the boots, and 'f' and 'y' flame. All face right.
constexpr std::string_view helmet = "..lll.. .llvvv. .lsvvv. ..sss.. ";
enum Drawing : uint8_t {
  standing,
  running,
  rising = running + 4,
  falling,
  jetting,
  climbing = jetting + 2,
  swimming = climbing + 2,
  bursting = swimming + 2,
  drawings = bursting + 3
};
constexpr std::array<std::string_view, drawings> drawn_as{
    ".psss.. .psls.. .psls.. ..ddd.. ..d.d.. ..b.bb.",
    ".psss.. .plssl. .psss.. ..ddd.. .dd.dd. .b...bb",
    ".psss.. .psls.. .pssl.. ..ddd.. .bdd... ...bb..",
    ".psss.. .pssll. .plss.. ..dddd. bdd..d. .....bb",
    ".psss.. .psls.. .plss.. ..ddd.. ..bdd.. ...bb..",
    ".psssl. .psss.. .plss.. ..dddd. ..d..b. .b.....",
    "lpsssl. .psss.. .psss.. ..ddd.. .d...d. .b...b.",
    ".psss.. .psls.. .pssl.. .yddd.. fyd.d.. fyb.b.. .f..... .f.....",
    ".psss.. .psls.. .pssl.. .yddd.. yyd.d.. .yb.b.. fyf.... .f..... .f.....",
    ".psssl. .psss.. .psss.. ..dddd. ..d..b. ..bb...",
    ".psss.. .psssl. .psss.. ..ddd.. ..bbd.. ....bb.",
    ".psssll .psss.. .psss.. .ddd... dd.d... b..b...",
    ".psss.. .pssll. .psss.. .ddd... .dd.... bb.....",
    "....... ....... ...l... ..sys.. .lyyyl. ..sys.. ...l...",
    "....... .s.l.s. ....... ..y.y.. l.....l ..y.y.. ....... .s.l.s.",
    "s..l..s ....... ....... ....... ....... ....... ....... ....... d..s..d"};
constexpr int turned_look = drawings;
constexpr int sore_look = 2 * drawings;
constexpr int unseen_look = 4 * drawings;

constexpr int pole_cells = 16;
constexpr int dash_cells = 3;
constexpr Pixel white = from_rgb(0xffffff);
constexpr Pixel black = from_rgb(0x14161e);

int drawing_of(const Character& c) {
  const auto stride = [](int parts, int cells, int frames) {
    return parts / (cells * parts_per_cell) % frames;
  };
  switch (c.stance) {
    case Stance::stand:
      return standing;
    case Stance::run:
      return running + stride(c.at.x, 4, 4);
    case Stance::leap:
      return rising;
    case Stance::fall:
      return c.velocity.y < parts_per_cell / 2 ? rising : falling;
    case Stance::jet:
      return jetting + c.jet / 2 % 2;
    case Stance::climb:
      return climbing + stride(c.at.y, 3, 2);
    case Stance::swim:
      return swimming + stride(c.at.x + c.at.y, 5, 2);
    case Stance::out:
      return bursting + std::max(ticks_per_second - c.sore, 0) / 6;
  }
  return standing;
}

void add_flag(std::vector<Dot>& dots, Point foot, int size, Pixel light, Pixel dark) {
  const int height = std::min(2 * size, pole_cells);
  for (int up = 0; up < height; ++up) dots.push_back({foot - Point{0, up}, from_rgb(0xd8dce6)});
  for (int y = 0; y < size * 3 / 4; ++y) {
    for (int x = 0; x < size; ++x)
      dots.push_back(
          {foot + Point{x + 1, y + 1 - height}, (x / 2 + y / 2) % 2 == 0 ? light : dark});
  }
}

void add_dashes(std::vector<Dot>& dots, Rect area, Pixel colour) {
  for (int x = area.left; x < area.right; ++x) {
    if (x / dash_cells % 2 != 0) continue;
    for (const int y : {area.top, area.bottom - 1}) dots.push_back({{x, y}, colour});
  }
  for (int y = area.top; y < area.bottom; ++y) {
    if (y / dash_cells % 2 != 0) continue;
    for (const int x : {area.left, area.right - 1}) dots.push_back({{x, y}, colour});
  }
}

void add_marks(std::vector<Dot>& dots, const Course& course,
               const std::vector<Character>& runners) {
  constexpr Pixel green = from_rgb(0x5fd693);
  constexpr Pixel grey = from_rgb(0x8890a8);
  const auto has_anyone = [&](auto done) {
    return course.run && std::any_of(runners.begin(), runners.end(), done);
  };
  if (course.plan.start) add_flag(dots, *course.plan.start - Point{4, 0}, 4, white, white);
  for (const Point at : course.plan.checkpoints) {
    const Pixel colour =
        has_anyone([&](const Character& c) { return c.home == at; }) ? green : grey;
    add_flag(dots, at, 6, colour, colour);
  }
  for (size_t i = 0; i < course.plan.goals.size(); ++i) {
    const auto& [kind, area, material, amount] = course.plan.goals[i];
    if (kind == GoalKind::reach) {
      const bool is_reached =
          has_anyone([&](const Character& c) { return (c.reached >> i & 1) != 0; });
      add_flag(dots, {(area.left + area.right) / 2, area.bottom - 1}, 8, white,
               is_reached ? green : black);
    } else {
      const bool is_met = course.run && (course.run->met >> i & 1) != 0;
      add_dashes(dots, area,
                 is_met ? green : from_rgb(kind == GoalKind::fill ? 0x7fd0ff : 0xffd070));
    }
  }
}

}  // namespace

int look_of(const Character& character) {
  const int drawing = drawing_of(character);
  if (drawing >= drawings) return unseen_look;
  const bool flashes = character.sore > 30 && character.stance != Stance::out;
  return drawing + (character.faces_left ? turned_look : 0) + (flashes ? sore_look : 0);
}

std::vector<Pixel> sprite_for(int look, uint32_t colour) {
  std::vector<Pixel> pixels(static_cast<size_t>(sprite_size.width) * sprite_size.height);
  if (look < 0 || look >= unseen_look) return pixels;
  const int drawing = look % drawings;
  const bool is_turned = look % sore_look >= turned_look;
  const Pixel suit = from_rgb(look >= sore_look ? 0xff5040 : colour);
  constexpr std::string_view letters = "sldvpbfy";
  const std::array<Pixel, letters.size()> colours{suit,
                                                  blend(suit, white, 120),
                                                  blend(suit, black, 90),
                                                  from_rgb(0x182848),
                                                  from_rgb(0xa8b0c4),
                                                  from_rgb(0x30343e),
                                                  from_rgb(0xff7a28),
                                                  from_rgb(0xffe890)};
  Point p;
  for (const std::string_view rows : {drawing < bursting ? helmet : "", drawn_as[drawing]}) {
    for (const char letter : rows) {
      if (const size_t found = letters.find(letter); found < colours.size())
        pixels[p.y * sprite_size.width + (is_turned ? sprite_size.width - 1 - p.x : p.x)] =
            colours[found];
      p = letter == ' ' ? Point{0, p.y + 1} : Point{p.x + 1, p.y};
    }
  }
  return pixels;
}

std::vector<Dot> dots_of(const Course& course, const Characters& runners, const Characters& drawn) {
  std::vector<Dot> dots;
  add_marks(dots, course, runners.all());
  for (const Character& character : drawn.all()) {
    const std::vector<Pixel> sprite = sprite_for(look_of(character), character.colour);
    for (int i = 0; i < std::ssize(sprite); ++i) {
      const Point in_sprite{i % sprite_size.width, i / sprite_size.width};
      if (sprite[i] != 0) dots.push_back({character.feet() - sprite_feet + in_sprite, sprite[i]});
    }
  }
  return dots;
}

}  // namespace sandlot
