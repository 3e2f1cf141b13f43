// Who made what in a world that keeps tags, and each author's steps to undo and redo.
//
// Each use of a tool gets a new tag. Taking one back removes the cells that have its tag,
// wherever they have got to, and so never those of anyone else.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "common/engine/simulation.hpp"
#include "common/history/edit.hpp"
#include "common/history/makers.hpp"
#include "common/protocol/messages.hpp"

namespace sandlot {

// A journal plays only with the undo that it was written under, so a ledger keeps its version until
// a ChangeUndo raises it.
inline constexpr int ledger_version = 3;
inline constexpr size_t max_undo_steps = 50;
// Those who drew longest ago lose their steps first. Their cells stay theirs.
inline constexpr size_t max_authors_with_steps = 256;

class Ledger {
 public:
  Ledger() = default;
  explicit Ledger(int version) : version_(version) {}

  int version() const { return version_; }
  void upgrade_to(int version) { version_ = std::clamp(version, version_, ledger_version); }

  // What brushes lay from now on is `author`'s: part of this player's last step if it `goes_on`,
  // and otherwise a new one.
  void begin(World& world, PlayerId player, Author author, bool goes_on);
  // What brushes lay from now on is part of this player's last step, whose brush is still down.
  void resume(World& world, PlayerId player);
  // Call it before brushes lay anything, so that it is known which of what they cover was loose.
  void note_pieces(const Pieces& pieces) { pieces_ = pieces.all(); }
  // Where brushes should note what they lay.
  PaintRecord& record();
  // Where a step should note its reactions. Null if this version keeps none.
  Mixtures* mixtures() { return version_ > 1 ? &makers_.mixtures : nullptr; }
  // Adds what is in record() to the step that it is part of.
  void settle(World& world);
  // Says that the player's last step has filled or emptied their character's tank.
  void note_hosing(PlayerId player);
  // Call it after a tick: adds what heat has changed beyond any brush to the steps that it came
  // from.
  void settle_spread_heat(World& world, const Pieces& pieces);

  // These each make a step, if anything was done. Before version 3 they do nothing.
  // Of what the hand has noted in record(), and has since made into `pieces`.
  void add_handling(World& world, const Pieces& pieces, PlayerId player, Author author);
  void add_signs(World& world, PlayerId player, Author author, std::vector<SignChange> changes);
  // One that starts where the player's last ended is part of that step.
  void add_sweep(World& world, PlayerId player, Author author, Rect reach, Point from, Point to);

  // Takes back the author's last step, but for what lies behind the player's fence.
  Changes undo(Simulation& simulation, PlayerId player, Author author);
  // Brings back the step that was undone last, likewise.
  Changes redo(Simulation& simulation, PlayerId player, Author author);
  // As a Cancel says. The player is in the middle of a sweep, or of any step if they were `holding`
  // a brush or a piece.
  Changes cancel(Simulation& simulation, PlayerId player, Author author, bool holding);
  // Undoes every step, for good, and removes whatever else is the author's.
  Changes retract(Simulation& simulation, Author author);

  // The materials of the author's own cells that their next undo may put back, with those that
  // any cloners among them pour.
  std::set<Material> own_materials_to_undo(const Ruleset& rules, Author author) const;
  // The materials that the author's next redo may put back, with those that its cloners pour.
  std::set<Material> materials_to_redo(const Ruleset& rules, Author author) const;
  // Whether the author's next undo, or redo, would put up words that they wrote.
  bool would_write(Author author, bool by_redo) const;
  // The steps that stand, were begun since `past` and were not carried over, by author.
  std::map<Author, std::vector<const Edit*>> steps_since(const Ledger& past) const;
  // The step whose cell has this tag.
  Tag stroke_of(Tag tag) const { return makers_.mixtures.stroke_of(tag); }
  Author author_of_stroke(Tag stroke) const { return makers_.author_of(stroke); }
  UndoDepth undo_depth_of(Author author) const;
  // The step that the author's next undo would take back, or 0 if there is none.
  Tag last_step_of(Author author) const;
  std::map<Author, int> cells_by_author(const World& world) const;
  // Whose the player's last stroke was.
  Author author_of(PlayerId player) const;

  // For a world whose cells have all been replaced: no step is left, and every cell is `author`'s.
  void start_afresh(World& world, Author author);
  // Becomes `past`, except that it keeps its version, no tag given out since is given out again,
  // and held brushes stay.
  void go_back_to(Ledger past);

  // For a world that has gone under other rules.
  void translate(const MaterialMap& map);

  // The ledger and the world's tags, as bytes. docs/formats.md has the layout.
  Bytes encode(const World& world) const;
  // Reads what was encoded with these cells, and tags them. Returns what is wrong, if anything.
  [[nodiscard]] std::string decode(World& world, ByteView bytes);

 private:
  struct Pen {
    Author author{};
    Tag tag = 0;
  };
  struct Edits {
    std::deque<Edit> done;
    std::deque<Edit> undone;
    std::deque<Edit> ended;  // the redos that the last step put an end to, in case it is cancelled
  };

  // Null if the pen's step has not begun, or has been undone or forgotten.
  Edit* edit_of(Pen pen);
  Edit& add_edit(Pen pen);
  Edit& add_step(World& world, PlayerId player, Author author, EditKind kind);
  void add_joints(const World& world, const PaintRecord& laid, Edit& edit) const;
  void end_redos(Author author);
  Changes changes_to(Simulation& simulation, ClosedCells* closed) const;
  void begin_change(Edit& edit, Changes& changed) const;
  void take_back(Simulation& simulation, Edit& edit, Changes& changed);
  bool is_any_mark_stored(Tag stroke) const;
  void keep_to_budget(const World& world);
  void forget_oldest_author();
  void forget_unused_tags(const World& world);

  int version_ = ledger_version;
  Tag last_tag_ = 0;
  Makers makers_;
  std::map<Author, Edits> edits_;
  std::map<PlayerId, Pen> pens_;
  Pen pen_;
  PaintRecord record_;
  std::vector<Piece> pieces_;  // as they were when what is in the record was laid
  size_t tidy_at_ = 0;
};

}  // namespace sandlot
