// Gauges and the air view on the cells feed, where a client does not step the air.
#include <gtest/gtest.h>

#include "common/engine/readings.hpp"
#include "tests/netsim/network.hpp"

namespace sandlot {
namespace {

const Sign gauge_in_draught{{70, 64}, SignKind::gauge};

// Leaves the room paused, with a gust at the gauge.
void blow_and_pause(Network& network, Device& device) {
  device.client.command(Pause{false});
  device.client.command(Blow{20, {40, 64}, {60, 64}});
  network.run(ms(100));
  device.client.command(Pause{true});
  network.run(ms(600));
  ASSERT_NE(reading_of(network.room().simulation(), gauge_in_draught), 0);
}

// The most by which the pressure that a device shows is out, anywhere.
int worst_pressure_error(Network& network, Device& device) {
  int worst = 0;
  for (Point p; p.y < network.world().size().height; p.y += block_side) {
    for (p.x = 0; p.x < network.world().size().width; p.x += block_side) {
      worst = std::max(worst, std::abs(device.client.shown_air().pressure_at(p) -
                                       network.room().simulation().air().pressure_at(p)));
    }
  }
  return worst;
}

TEST(Gauges, ReadAsInTheRoomOnEitherFeedForLateComersAndAfterALostConnection) {
  for (const bool offer_steps : {true, false}) {
    Network network(1, {.offer_steps = offer_steps});
    Device& teacher = network.join({.link = {ms(100)}});
    Device& away = network.join();
    teacher.client.command(PutSign{gauge_in_draught});
    const auto expect_true_readings = [&] {
      for (Device& device : network.devices()) {
        EXPECT_EQ(device.client.shown_reading(gauge_in_draught),
                  reading_of(network.room().simulation(), gauge_in_draught));
      }
    };
    blow_and_pause(network, teacher);
    network.join();
    expect_true_readings();

    network.cut(away, seconds(1));
    teacher.client.command(Clear{});
    teacher.client.command(PutSign{gauge_in_draught});
    network.run(seconds(4));
    EXPECT_EQ(away.client.shown_reading(gauge_in_draught), 0);
    expect_true_readings();
  }
}

TEST(Gauges, ReadNothingOnTheCellsFeedUntilTheRoomHasThem) {
  Network network(1, {.offer_steps = false});
  Device& device = network.join({.link = {ms(100)}});
  blow_and_pause(network, device);
  device.client.command(PutSign{gauge_in_draught});
  EXPECT_EQ(device.client.shown_reading(gauge_in_draught), std::nullopt);
  ASSERT_TRUE(network.runs_until(
      seconds(1), [&] { return device.client.shown_reading(gauge_in_draught).has_value(); }));
  EXPECT_EQ(device.client.shown_reading(gauge_in_draught),
            reading_of(network.room().simulation(), gauge_in_draught));
}

TEST(Gauges, KeepReadingAsADeviceFallsBackToCellsAndReturns) {
  Network network(1);
  Device& device = network.join();
  device.client.command(PutSign{gauge_in_draught});
  for (const auto& [step_us, feed] : {std::pair{ms(40), Feed::cells}, {0, Feed::stepped}}) {
    device.spec.step_us = step_us;
    device.client.command(Pause{false});
    wander(device, {material::sand, 1}, 1);
    const Feed wanted = feed;
    ASSERT_TRUE(network.runs_until(seconds(90), [&] { return device.client.feed() == wanted; }));
    stop_painting(device);
    blow_and_pause(network, device);
    EXPECT_EQ(device.client.feed(), feed);
    EXPECT_EQ(device.client.shown_reading(gauge_in_draught),
              reading_of(network.room().simulation(), gauge_in_draught));
  }
}

TEST(AirView, IsSentOnTheCellsFeedWhileItIsOnEvenInARoomAtRest) {
  constexpr int half_a_digit = atmosphere / 200 + 1;
  Network network(1, {.offer_steps = false});
  Device& device = network.join();
  blow_and_pause(network, device);
  EXPECT_EQ(device.client.shown_air().checksum(), 0);

  device.client.set_watching_air(true);
  network.run(seconds(1));
  EXPECT_LE(worst_pressure_error(network, device), half_a_digit);
  EXPECT_GT(device.client.shown_air().velocity({60, 64}).x, 0);
  network.cut(device, seconds(1));
  network.run(seconds(3));
  blow_and_pause(network, device);
  EXPECT_LE(worst_pressure_error(network, device), half_a_digit);

  device.client.set_watching_air(false);
  blow_and_pause(network, device);
  EXPECT_EQ(device.client.shown_air().checksum(), 0);
}

TEST(AirView, CostsABoundedRateAndAGaugeAlmostNothing) {
  Network network(1, {.size = {1024, 576}, .offer_steps = false});
  Device& outsider = network.join({.rules = 0});
  Device& plain = network.join();
  Device& viewer = network.join();
  viewer.client.set_watching_air(true);
  outsider.client.set_watching_air(true);
  plain.client.command(PutSign{gauge_in_draught});
  network.run(seconds(1));
  for (Device& device : network.devices()) device.bytes_received = 0;
  constexpr int length = 5;
  for (int gust = 0; gust < 10 * length; ++gust) {
    const Point at = gust % 5 == 0 ? Point{40, 64} : network.random().point({900, 576});
    plain.client.command(Blow{60, at, at + Point{30, 0}});
    network.run(ms(100));
  }
  const int64_t for_gauge = (plain.bytes_received - outsider.bytes_received) / length;
  const int64_t for_view = (viewer.bytes_received - outsider.bytes_received) / length;
  RecordProperty("bytes_per_second", std::to_string(for_gauge) + " " + std::to_string(for_view));
  EXPECT_LT(for_gauge, 500);
  EXPECT_GT(for_view, 5'000);
  EXPECT_LT(for_view, 60'000);
  EXPECT_EQ(outsider.client.shown_air().checksum(), 0);
}

}  // namespace
}  // namespace sandlot
