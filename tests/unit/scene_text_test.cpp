#include "common/scene/scene.hpp"
#include "tests/support/lab.hpp"

namespace sandlot {
namespace {

const std::string clean = "s = sand\n# = wall\nw = water 90\n\n..sss..\n.......\n#wwwww#\n";

World world_of(std::string_view text) {
  return std::get<Scene>(read_scene(latest_rules(), text)).world;
}

std::string error_of(std::string_view text) {
  const auto read = read_scene(latest_rules(), text);
  const auto* error = std::get_if<SceneError>(&read);
  if (error == nullptr) return "no error";
  return std::to_string(error->line) + ":" + std::to_string(error->column) + " " + error->message;
}

TEST(SceneText, ReadsTheLegendAndTheRows) {
  const Lab lab(world_of(clean));
  EXPECT_EQ(lab.at(2, 0), "sand");
  EXPECT_EQ(lab.at(0, 2), "wall");
  EXPECT_EQ(lab.celsius(1, 2), 90);
  EXPECT_EQ(lab.celsius(2, 0), 20);
  EXPECT_EQ(lab.count("empty"), 11);
}

TEST(SceneText, MakesAPieceOfEachGroupOfALooseCharacter) {
  const std::string rows = "\naaaa.aaaa\naaaa.aaaa\naaaa.aaaa\nbbbbbbbbb\nbbbbbbbbb\n";
  const auto pieces_with = [&](const std::string& legend) {
    return Lab(legend + rows).pieces().all().size();
  };
  EXPECT_EQ(pieces_with("a = iron\nb = wood"), 0U);
  EXPECT_EQ(pieces_with("a = iron loose\nb = wood"), 2U);
  EXPECT_EQ(pieces_with("a = Iron 200 °C  LOOSE // hot\nb = wood loose"), 3U);
  EXPECT_EQ(pieces_with("a = iron loose cart\nb = wood loose Cart"), 1U);
  EXPECT_EQ(Lab("a = iron 200 loose\nb = wood" + rows).celsius(0, 0), 200);

  Lab joined("a = iron loose\nb = wood loose\nrope 0,0 8,0 20\nMotor 4, 4" + rows);
  EXPECT_EQ(joined.joints().at(0).length, 20);
  const std::string written = write_scene(joined.simulation());
  Lab again(written);
  EXPECT_EQ(write_scene(again.simulation()), written);
  EXPECT_EQ(again.pieces().all().size(), 3U);
}

TEST(SceneText, SaysWhatIsWrongWithAPieceOrAJoint) {
  for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"a = sand loose\n\na", "1:10 sand cannot be loose"},
           {"a = iron loose 200\n\na", "1:16 write any temperature before 'loose'"},
           {"a = iron\nrope 0,0 1,0\n\na.", "2:1 there is no solid at 1,0"},
           {"a = iron\nrope 0,0\n\na.", "2:6 a joint has two places"},
           {"a = iron\nweld 0,0 -1,0\n\na.", "2:10 a joint's places are whole numbers"},
           {"a = iron\npin 0,0\n\na.", "2:1 only a loose piece can turn on a pin"}})
    EXPECT_TRUE(error_of(text).starts_with(error)) << error_of(text);
}

TEST(SceneText, ReadsTheSameAsPeopleSaveIt) {
  std::string utf16 = "\xff\xfe";
  for (const char c : clean) utf16 += {c, '\0'};
  for (const std::string& text : std::vector<std::string>{
           "s = sand\r\n# = wall\r\nw = water 90\r\n\r\n..sss..\r\n.......\r\n#wwwww#\r\n",
           "s = sand\r# = wall\rw = water 90\r\r..sss..\r.......\r#wwwww#",
           "\xef\xbb\xbf" + clean,
           utf16,
           "s=SAND\n  #\t=  Wall \nw =Water   90 °C\n\n..sss..\n.......\n#wwwww#\n",
           "S = SAND\n# = WALL\nW = WATER 90\n\n..sss..\n.......\n#wwwww#\n",
           "s = sand\n# = wall\nw = water 90\n\n..sss\n\n#wwwww#\n",
           "s = sand\n# = wall\nw = water 90\n\n  sss    \n \n#wwwww#  \t\n",
           "\n \n" + clean + "\n  \n\n",
           "s = sand\n\n# = wall\n\nw = water 90.0\n\n\n\n..sss..\n.......\n#wwwww#\n",
           "s = sand\n# = wall\nw = water 90\n..sss..\n.......\n#wwwww#\n",
           "// sandlot scene 1\ns = sand // grains\n// more\n# = wall\nw = water 90\n\n// rows\n" +
               clean.substr(clean.find("..sss")),
           "░ = sand\n█ = wall\n= = water 90\n\n..░░░..\n.......\n█=====█\n",
       }) {
    ASSERT_EQ(error_of(text), "no error") << text;
    EXPECT_TRUE(same_cells(world_of(text), world_of(clean))) << text;
  }
}

TEST(SceneText, RowsThatLookLikeOtherLinesAreStillRows) {
  EXPECT_EQ(world_of("/ = wood\n\n//.\n...\n").count(material::wood), 2);
  EXPECT_EQ(world_of("= = wood\ns = sand\n\ns=s\n").count(material::sand), 2);
}

TEST(SceneText, ErrorsGiveTheLineAndColumn) {
  EXPECT_EQ(error_of("s = sand\n\n.s.\n█.x\n"),
            "4:1 unknown character '█'; add a line such as '█ = sand' to the legend");
  EXPECT_EQ(error_of("█ = sand\r\n\r\n██x\r\n").substr(0, 25), "3:3 unknown character 'x'");
  EXPECT_EQ(error_of("s = sand\nw =  watr\n\ns\n"),
            "2:6 unknown material 'watr'; did you mean 'water'?");
  EXPECT_EQ(error_of("s = sand\ns = wood\n\ns\n"), "2:1 's' already stands for sand");
  EXPECT_EQ(error_of("s = sand 9000\n\ns\n").substr(0, 32), "1:10 '9000' is not a temperature");
  EXPECT_EQ(error_of("s = sand 1,200\n\ns\n").substr(0, 33), "1:10 '1,200' is not a temperature");
  EXPECT_EQ(error_of("s = sand 90 F\n\ns\n").substr(0, 32), "1:10 '90 F' is not a temperature");
  EXPECT_EQ(error_of("s = sand\n\n\ts\n"), "3:1 a tab in a row; use '.' or spaces for empty cells");
  EXPECT_EQ(error_of("s = sand\n\ns\xe9\n"),
            "3:2 this is not a character; save the scene as UTF-8");
  EXPECT_EQ(error_of("s = sand\n"), "2:1 the scene has no rows");
  EXPECT_EQ(error_of("// sandlot scene 2\n.\n"), "1:18 scene format 2 needs a newer Sandlot");
}

TEST(SceneText, HasASizeLimit) {
  const std::string widest(max_world_side, '.');
  EXPECT_EQ(error_of(widest), "no error");
  EXPECT_EQ(error_of(".\n" + widest + ".").substr(0, 27), "2:2049 this row is too long");
  std::string tall = "s = sand\n\n";
  for (int y = 0; y <= max_world_side; ++y) tall += "s\n";
  EXPECT_EQ(error_of(tall).substr(0, 20), "2051:1 too many rows");
}

TEST(SceneText, WritesWhatItRead) {
  const std::string text = "a = water -5\nb = water 90\nx = sand\n\n.ab\n...\nxx.\n";
  const Scene scene = std::get<Scene>(read_scene(latest_rules(), text));
  const std::string written = write_scene(scene.world, scene.symbols);
  EXPECT_TRUE(same_cells(world_of(written), scene.world)) << written;
  EXPECT_NE(written.find("xx.\n"), std::string::npos);
}

TEST(SceneText, RoundsTemperaturesWhenThereAreMoreThanCharacters) {
  Lab lab(Size{400, 1});
  for (int x = 0; x < 400; ++x) lab.fill("sand", {x, 0, x + 1, 1}, x);
  const Lab again(world_of(write_scene(lab.world())));
  for (int x = 0; x < 400; ++x) EXPECT_NEAR(again.celsius(x, 0), x, 3);
}

TEST(SceneText, PastALimitIsRefusedAtTheFirstLineTooMany) {
  const std::string blank(16 << 20, '\n');
  const auto error_in = [](const std::string& text) {
    const SceneError error = std::get<SceneError>(read_scene(latest_rules(), text));
    return std::to_string(error.line) + " " + error.message;
  };
  EXPECT_EQ(error_in(blank), "1 the scene has no rows");
  EXPECT_EQ(error_in(blank + "."),
            "65537 too many lines before the first row; a scene has at most 65536");
  EXPECT_EQ(error_in("." + blank + "."), "2049 too many rows; a scene has at most 2048 rows");
  EXPECT_EQ(error_in(std::string(16 << 20, '.')),
            "1 this row is too long; a scene has at most 2048 columns");
  EXPECT_EQ(world_of("." + blank).size(), (Size{1, 1}));
}

}  // namespace
}  // namespace sandlot
