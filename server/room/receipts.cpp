#include "server/room/receipts.hpp"

#include <algorithm>

#include "server/limits.hpp"

namespace sandlot {

Receipts::Receipts(const std::vector<Receipt>& stored) {
  for (const Receipt& receipt : stored) {
    entries_[receipt.seat] = {receipt, {receipt.inputs, receipt.last_post}};
    last_seen_ = std::max(last_seen_, receipt.seen);
  }
}

int64_t Receipts::inputs_of(const Fingerprint& seat) const {
  const auto found = entries_.find(seat);
  return found != entries_.end() ? found->second.latest.inputs : 0;
}

Saved Receipts::saved_of(const Fingerprint& seat) const {
  const auto found = entries_.find(seat);
  return found != entries_.end() ? found->second.saved : Saved{};
}

Receipt& Receipts::touch(const Fingerprint& seat) {
  if (!entries_.contains(seat) && entries_.size() >= max_receipts_kept) {
    const auto quietest = std::min_element(
        entries_.begin(), entries_.end(),
        [](const auto& a, const auto& b) { return a.second.latest.seen < b.second.latest.seen; });
    changed_.insert(quietest->first);
    entries_.erase(quietest);
  }
  changed_.insert(seat);
  Receipt& receipt = entries_.try_emplace(seat, Entry{{seat}, {}}).first->second.latest;
  receipt.seen = ++last_seen_;
  return receipt;
}

ReceiptChanges Receipts::take_changes() {
  ReceiptChanges changes;
  for (const Fingerprint& seat : std::exchange(changed_, {})) {
    const auto found = entries_.find(seat);
    if (found != entries_.end()) {
      changes.changed.push_back(found->second.latest);
    } else {
      changes.forgotten.push_back(seat);
    }
  }
  return changes;
}

std::set<Fingerprint> Receipts::settle(SaveTicket written) {
  std::set<Fingerprint> seats;
  for (; !waiting_.empty() && waiting_.front().first <= written; waiting_.pop_front()) {
    for (const Receipt& receipt : waiting_.front().second) {
      const auto found = entries_.find(receipt.seat);
      if (found == entries_.end()) continue;
      found->second.saved = {receipt.inputs, receipt.last_post};
      seats.insert(receipt.seat);
    }
  }
  return seats;
}

}  // namespace sandlot
