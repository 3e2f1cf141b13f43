// The commands by which a player has a character, and works it.
#pragma once

#include "common/brush/brush.hpp"
#include "common/characters/wield.hpp"

namespace sandlot {

inline constexpr Need needs_characters{&Features::characters, "characters need"};

// Gives the player a character with its feet at a cell, or moves theirs there. In a run it goes to
// the start instead, or to its last checkpoint.
struct Spawn {
  Point at;
  uint32_t colour = 0;

  static constexpr CommandTraits traits{Sender::drawer,     Hold::unchanged,     UndoStep::none,
                                        IfLost::sent_again, InRemoval::left_out, needs_characters};
  static Tools tools() { return {Tool::character}; }
  static Rect reach() { return {}; }
  static int64_t cost(Size world) { return area_of(world) / 32; }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Spawn& spawn) {
    transfer(s, spawn.at);
    s.integer("the colour", spawn.colour, 0, 0xffffff);
  }
  friend bool operator==(const Spawn&, const Spawn&) = default;
};

// The buttons that the player holds from now on.
struct Move {
  Buttons buttons = 0;

  static constexpr CommandTraits traits{Sender::drawer,     Hold::unchanged,     UndoStep::none,
                                        IfLost::sent_again, InRemoval::left_out, needs_characters};
  static Tools tools() { return {}; }
  static Rect reach() { return {}; }
  static int64_t cost(Size /*world*/) { return 0; }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Move& move) {
    s.integer("the buttons", move.buttons, 0, all_buttons);
  }
  friend bool operator==(const Move&, const Move&) = default;
};

enum class Wielding : uint8_t { dig, suck, squirt };

// One go of a character's hands. While a button is held, a client sends one every few ticks.
struct Wield {
  Wielding use = Wielding::dig;
  Point aim;  // from its chest
  bool continues = false;

  static constexpr CommandTraits traits{Sender::drawer,   Hold::unchanged,     UndoStep::continued,
                                        IfLost::given_up, InRemoval::left_out, needs_characters};
  Tools tools() const {
    return {Tool::character, use == Wielding::squirt ? Tool::brush : Tool::erase};
  }
  static Rect reach() { return anywhere; }
  static int64_t cost(Size /*world*/) { return 100; }
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Wield& wield) {
    s.integer("the use", wield.use, 0, static_cast<int>(Wielding::squirt));
    for (int* along : {&wield.aim.x, &wield.aim.y})
      s.integer("the aim", *along, -max_aim_cells, max_aim_cells);
    transfer_flag(s, "continues", wield.continues);
  }
  friend bool operator==(const Wield&, const Wield&) = default;
};

// Takes the player's character out of the world.
struct Leave {
  static constexpr CommandTraits traits{Sender::presser,    Hold::unchanged,     UndoStep::none,
                                        IfLost::sent_again, InRemoval::left_out, needs_characters};
  static Tools tools() { return {}; }
  static Rect reach() { return anywhere; }
  static int64_t cost(Size /*world*/) { return 0; }
  static void apply(const Target& target);
  friend bool operator==(const Leave&, const Leave&) = default;
};

// A Leave that the room makes for a player who has gone, or may no longer have a character.
struct Dismiss {
  PlayerId player{};

  static constexpr auto traits = CommandTraits::of_the_room(Sender::room);
  void apply(const Target& target) const;

  template <class Stream>
  friend void transfer(Stream& s, Dismiss& dismiss) {
    transfer(s, dismiss.player);
  }
  friend bool operator==(const Dismiss&, const Dismiss&) = default;
};

}  // namespace sandlot
