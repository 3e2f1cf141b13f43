#include "server/url.hpp"

#include <gtest/gtest.h>

namespace sandlot {
namespace {

// Each part of a URL, with bars between them.
std::string parts_of_url(std::string_view text) {
  const std::optional<Url> url = parse_url(text);
  if (!url) return "none";
  return url->scheme + "|" + url->authority + "|" + url->host + "|" + url->port + "|" + url->path;
}

TEST(Url, IsTakenApartWithOrWithoutAScheme) {
  EXPECT_EQ(parts_of_url("https://a.example:8/b/?c#d"), "https|a.example:8|a.example|8|/b/");
  EXPECT_EQ(parts_of_url("localhost:8080/r/x"), "|localhost:8080|localhost|8080|/r/x");
  EXPECT_EQ(parts_of_url("ws://[::1]:80"), "ws|[::1]:80|::1|80|");
  EXPECT_EQ(parts_of_url("http://a.example:port"), "none");
}

TEST(Url, AHostMayStartLikeAnIpAddress) {
  EXPECT_EQ(parts_of_url("http://1.2.3.4.example:8"), "http|1.2.3.4.example:8|1.2.3.4.example|8|");
}

TEST(Url, KeepsItsPartsAsTheyWereWritten) {
  EXPECT_EQ(parts_of_url("http://zoë.example/a%20b+é"), "http|zoë.example|zoë.example||/a%20b+é");
}

TEST(Url, APathLosesItsQueryAndEmptySegmentsAndNothingElse) {
  EXPECT_EQ(split_path("//r/name/?a=[|]/%"), (UrlPath{"r", "name"}));
  EXPECT_EQ(split_path("/./a/../%41/%zz/é+[|]#"),
            (UrlPath{".", "a", "..", "%41", "%zz", "é+[|]#"}));
  EXPECT_EQ(split_path("rooms/*"), (UrlPath{"rooms", "*"}));
  EXPECT_EQ(split_path(""), UrlPath{});
}

TEST(Url, AQueryKeepsEveryFieldWhateverIsLeftUnescaped) {
  for (const std::string raw :
       {"a|b", "Дюна", "[^`{}\"]", "100%", "%zz", "%4", "a?b=c#d/.", "\xff"}) {
    const std::string target = "/works?shelf=mine&search=" + raw + "&skip=2";
    EXPECT_EQ(query_field(target, "shelf"), "mine") << raw;
    EXPECT_EQ(query_field(target, "search"), raw);
    EXPECT_EQ(query_field(target, "skip"), "2") << raw;
  }
}

TEST(Url, AQueryIsDecodedOnce) {
  EXPECT_EQ(query_field("/?%61=%D0%94+5%+%2B%26%2541|", "a"), "Д 5% +&%41|");
  EXPECT_EQ(query_field("/?a&b=1", "a"), "");
  EXPECT_EQ(query_field("/?", "a"), "");
  EXPECT_EQ(query_field("/a=1", "a"), "");
}

}  // namespace
}  // namespace sandlot
