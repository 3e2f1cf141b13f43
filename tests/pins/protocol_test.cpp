// Every message has the bytes that it had when it was released.
#include <gtest/gtest.h>

#include <set>

#include "tests/pins/message_samples.hpp"
#include "tests/pins/samples.hpp"

namespace sandlot {
namespace {

TEST(Released, EveryMessageKeepsItsBytes) {
  std::set<std::pair<std::string, uint8_t>> types;
  const auto lines_of = [&](const std::vector<Bytes>& from_client,
                            const std::vector<Bytes>& from_server) {
    std::vector<std::string> lines;
    for (const auto& [sender, samples] :
         {std::pair{"client", from_client}, std::pair{"server", from_server}}) {
      for (const Bytes& bytes : samples) {
        types.emplace(sender, bytes[0]);
        std::string& line = lines.emplace_back(sender);
        for (const uint8_t byte : bytes) line += " " + to_hex(byte).substr(14);
      }
    }
    return lines;
  };
  EXPECT_EQ(lines_of(client_samples(), server_samples()), released_lines(1, "messages.txt"));
  EXPECT_EQ(types.size(), 35);
  EXPECT_EQ(lines_of(client_samples_of_release_2(), server_samples_of_release_2()),
            released_lines(2, "messages.txt"));
  EXPECT_EQ(types.size(), 46);
  EXPECT_EQ(lines_of(client_samples_of_release_3(), server_samples_of_release_3()),
            released_lines(3, "messages.txt"));
  EXPECT_EQ(types.size(), 55);
}

}  // namespace
}  // namespace sandlot
