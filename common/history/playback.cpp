#include "common/history/playback.hpp"

#include "common/brush/clip.hpp"
#include "common/scene/snapshot.hpp"
#include "common/sim/rules_id.hpp"

namespace sandlot {

bool Playback::same_rules() const { return heading_.rules == rules_id(); }

std::string Playback::take(Record record, ByteView ledger) {
  if (auto* heading = std::get_if<Heading>(&record)) {
    open(std::move(*heading));
    return {};
  }
  if (materials_.empty()) return "it does not start with a heading";
  if (const auto* keyframe = std::get_if<Keyframe>(&record)) return load(*keyframe, ledger);
  if (following_ && (same_rules() || policy_ == OtherRules::play_anyway)) {
    pages_.push_back(std::move(*std::get_if<Page>(&record)));
  } else {
    following_ = false;
  }
  return {};
}

void Playback::open(Heading heading) {
  following_ = following_ && pages_.empty() && heading.checksum == recorded_checksum_;
  heading_ = std::move(heading);
  materials_ = map_by_name(heading_.materials);
  if (following_) take_up_heading();
}

void Playback::take_up_heading() {
  std::vector<Hand> hands = heading_.hands;
  for (Hand& hand : hands) hand.brush = in_our_ids(hand.brush);
  stage_->stage().restore(heading_.tick, heading_.world_tick, heading_.paused, hands);
  if (heading_.steps_once) stage_->stage().apply(the_room, SingleStep{});
  recorded_checksum_ = heading_.checksum;
}

std::string Playback::load(const Keyframe& keyframe, ByteView ledger_bytes) {
  auto decoded = decode_snapshot(keyframe.snapshot);
  auto* world = std::get_if<World>(&decoded);
  if (world == nullptr) return *std::get_if<std::string>(&decoded);
  Ledger ledger;
  if (!ledger_bytes.empty()) {
    if (std::string error = ledger.decode(*world, ledger_bytes); !error.empty()) return error;
  }
  stage_ = std::make_unique<TaggedStage>(std::move(*world), std::move(ledger));
  checksums_ = {};
  pages_.clear();
  entry_ = ticks_into_entry_ = 0;
  following_ = true;
  take_up_heading();
  return {};
}

bool Playback::step() {
  for (bool stepped = false; following_ && !pages_.empty();) {
    const Page& page = pages_.front();
    if (entry_ == page.entries.size()) {
      if (same_rules()) {
        ++(checksums_.of(stage_->world()) == page.checksum ? matches_ : mismatches_);
      }
      recorded_checksum_ = page.checksum;
      pages_.pop_front();
      entry_ = 0;
      if (stepped) return true;
      continue;
    }
    if (stepped) return true;

    const Entry& entry = page.entries[entry_];
    if (ticks_into_entry_ == 0) {
      stage_->stage().skip_to(std::max(entry.tick, stage_->stage().tick()));
      for (const Deed& deed : entry.deeds) stage_->apply(same_rules() ? deed : in_our_ids(deed));
    }
    stepped = entry.ticks_run > 0;
    if (stepped) stage_->advance();
    if (++ticks_into_entry_ >= entry.ticks_run) {
      ticks_into_entry_ = 0;
      ++entry_;
    }
  }
  return false;
}

Brush Playback::in_our_ids(Brush brush) const {
  const auto id = static_cast<size_t>(brush.material);
  brush.material = id < materials_.size() ? materials_[id] : Material::empty;
  return brush;
}

Deed Playback::in_our_ids(Deed deed) const {
  if (Brush* brush = brush_of(deed.command)) *brush = in_our_ids(*brush);
  if (auto* paste = std::get_if<Paste>(&deed.command)) {
    const auto piece = piece_of(*paste, materials_);
    const auto* cells = std::get_if<World>(&piece);
    paste->delta = cells != nullptr ? encode_chunk(*cells, 0) : Bytes{};
  }
  // The grains of a patch have fallen elsewhere under these rules. Only the tags can find them.
  if (is_one_of<Patch>(deed.command)) deed.command = Patch{};
  return deed;
}

}  // namespace sandlot
