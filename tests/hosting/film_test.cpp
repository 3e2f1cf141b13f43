// A GIF has every frame of what it films.
#include "server/store/film.hpp"

#include <gif_lib.h>
#include <gtest/gtest.h>

#include "common/rules/versions.hpp"
#include "server/formats/compression.hpp"
#include "server/formats/replay_file.hpp"

namespace sandlot {
namespace {

constexpr Rect filmed_area{0, 0, 128, 256};

// Four checkpoints of 40 ticks each, in which scattered sand falls.
class FilmedRoom {
 public:
  FilmedRoom() {
    World world(latest_rules(), {filmed_area.right, filmed_area.bottom});
    const Material sand = *world.rules().find("sand");
    for (int i = 0; i < 128 * 100; i += 3) world.put(Point{i % 128, i / 128}, Cell{sand});
    Simulation simulation(std::move(world));
    for (int64_t id = 1; id <= 4; ++id) {
      store.put_checkpoint(
          "room", {.id = id},
          {pack(header_of(simulation, simulation.checksum(), 0)),
           pack(Keyframe{encode_snapshot(simulation.world(), simulation.save_parts())}),
           compress({}),
           {}});
      JournalPage page;
      page.entries.push_back({simulation.tick(), {}, 40});
      for (int tick = 0; tick < 40; ++tick) simulation.advance();
      page.checksum = simulation.checksum();
      store.put_page("room", {id, 1, 40}, pack(std::move(page)));
    }
  }

  std::string film(std::optional<int64_t> ticks, size_t most_bytes = max_film_bytes) {
    shares.clear();
    const auto report = [&](double share) { shares.push_back(share); };
    return film_history(store, "room", {ticks, filmed_area, 128, most_bytes, report}, {});
  }

  std::vector<double> shares;  // that the last film reported as done
  Store store{open_sqlite(":memory:", Access::write), Access::write};
};

// As giflib reads it.
std::pair<int, int> frames_and_width(std::string_view bytes) {
  const auto read = [](GifFileType* file, GifByteType* into, int count) {
    auto& left = *static_cast<std::string_view*>(file->UserData);
    const size_t taken = left.copy(reinterpret_cast<char*>(into), count);
    left.remove_prefix(taken);
    return static_cast<int>(taken);
  };
  GifFileType* file = DGifOpen(&bytes, read, nullptr);
  EXPECT_EQ(DGifSlurp(file), GIF_OK);
  const std::pair result(file->ImageCount, file->SWidth);
  DGifCloseFile(file, nullptr);
  return result;
}

TEST(Film, AClipHasEveryThirdTickAndTheEnd) {
  FilmedRoom room;
  EXPECT_EQ(frames_and_width(room.film(150)), std::pair(51, 128));
  EXPECT_EQ(frames_and_width(room.film(1200)), std::pair(55, 128));
}

TEST(Film, AClipIsTheSameWhenItsKeyframesHaveBeenThinned) {
  FilmedRoom room;
  const std::string whole = room.film(90);
  for (const int64_t id : {2, 3}) room.store.drop_keyframe("room", id, Rows::remove);
  EXPECT_TRUE(room.film(90) == whole);
}

TEST(Film, OneThatWouldBeTooLargeIsNarrowerAndHasEveryFrame) {
  FilmedRoom room;
  for (const std::optional<int64_t> ticks : {std::optional<int64_t>(150), {}}) {
    const std::string whole = room.film(ticks);
    const std::string small = room.film(ticks, whole.size() * 2 / 3);
    EXPECT_LE(small.size(), whole.size() * 2 / 3);
    EXPECT_EQ(frames_and_width(small).first, frames_and_width(whole).first);
    EXPECT_LT(frames_and_width(small).second, 128);
  }
}

TEST(Film, ItsProgressRisesBySmallStepsToOneThoughItStartsAgain) {
  FilmedRoom room;
  for (const std::optional<int64_t> ticks : {std::optional<int64_t>(150), {}}) {
    const size_t whole = room.film(ticks).size();
    for (const size_t most_bytes : {whole, whole * 2 / 3}) {
      room.film(ticks, most_bytes);
      double last = 0;
      for (const double share : room.shares) {
        EXPECT_GE(share, last);
        EXPECT_LT(share, last + 0.05);
        last = share;
      }
      EXPECT_DOUBLE_EQ(last, 1);
    }
  }
}

}  // namespace
}  // namespace sandlot
