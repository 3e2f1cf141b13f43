#include "server/room/vote.hpp"

#include <gtest/gtest.h>

namespace sandlot {
namespace {

constexpr Micros now = 1000 * micros_per_second;

// `count` players called NAME0, NAME1 and so on, who came so long ago.
void add(std::vector<Voter>& voters, const std::string& name, int count, int seconds_ago,
         bool one_address) {
  for (int i = 0; i < count; ++i) {
    const std::string player = name + std::to_string(i);
    voters.push_back({player, one_address ? name : player, now - seconds_ago * micros_per_second});
  }
}

void cast(Vote& vote, const std::string& name, int count, bool yes) {
  for (int i = 0; i < count; ++i) vote.cast(name + std::to_string(i), yes);
}

TEST(Vote, SomeoneAloneWinsAtOnce) {
  Vote vote({{"a", "home", now}}, now);
  vote.cast("a", true);
  EXPECT_EQ(vote.outcome(now), Outcome::passed);
}

TEST(Vote, NewTabsCannotOutvoteOrOutwaitOnePerson) {
  std::vector<Voter> voters;
  add(voters, "friend", 1, 5, true);
  add(voters, "tab", 8, 1, false);
  Vote vote(voters, now);
  cast(vote, "tab", 8, true);
  EXPECT_EQ(vote.outcome(now), Outcome::open);
  EXPECT_EQ(vote.outcome(now + vote_us), Outcome::failed);
  cast(vote, "friend", 1, false);
  EXPECT_EQ(vote.outcome(now), Outcome::failed);
}

TEST(Vote, NewTabsCannotBlockTwoPeople) {
  std::vector<Voter> voters;
  add(voters, "friend", 2, 300, true);
  add(voters, "tab", 8, 1, false);
  Vote vote(voters, now);
  cast(vote, "tab", 8, false);
  cast(vote, "friend", 2, true);
  EXPECT_EQ(vote.outcome(now), Outcome::passed);
}

TEST(Vote, PatientTabsAtOneAddressCountAsThree) {
  std::vector<Voter> voters;
  add(voters, "friend", 3, 300, false);
  add(voters, "tab", 20, 600, true);
  Vote vote(voters, now);
  cast(vote, "tab", 20, true);
  EXPECT_EQ(vote.percent(true), 50);
  cast(vote, "friend", 3, false);
  EXPECT_EQ(vote.outcome(now), Outcome::failed);
}

TEST(Vote, ALossDespiteMoreHeadsNamesWhoseVotesWereShared) {
  const auto loss = [](int friends, int tabs, int tabs_came_ago) {
    std::vector<Voter> voters;
    add(voters, "friend", friends, 900, false);
    add(voters, "tab", tabs, tabs_came_ago, true);
    Vote vote(voters, now);
    cast(vote, "tab", tabs, true);
    cast(vote, "friend", friends, false);
    EXPECT_EQ(vote.outcome(now), Outcome::failed);
    EXPECT_EQ(std::pair(vote.heads(true), vote.heads(false)), std::pair(tabs, friends));
    return vote.lost_by(now);
  };
  EXPECT_EQ(loss(1, 2, 1), Sharing::among_newcomers);
  EXPECT_EQ(loss(3, 4, 600), Sharing::within_address);
  EXPECT_EQ(loss(1, 1, 1), Sharing::none);
  EXPECT_EQ(loss(2, 2, 600), Sharing::none);
}

TEST(Vote, ThoseWhoSayNothingDoNotBlockItAndNobodyVotesTwice) {
  std::vector<Voter> voters;
  add(voters, "friend", 4, 300, false);
  Vote vote(voters, now);
  vote.cast("friend1", true);
  vote.cast("friend1", false);
  vote.cast("latecomer", false);
  EXPECT_EQ(vote.outcome(now + vote_us - 1), Outcome::open);
  EXPECT_EQ(vote.outcome(now + vote_us), Outcome::passed);
}

}  // namespace
}  // namespace sandlot
