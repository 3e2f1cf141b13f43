// A room's receipts, as rows of their table. Both calls throw a StoreError if the database fails.
#pragma once

#include "server/store/store.hpp"

namespace sandlot {

// Rows that are damaged are left out, and noted in the store's damage().
std::vector<Receipt> read_receipts(Store& store, const std::string& room);
void write_receipts(Store& store, const std::string& room, const ReceiptChanges& changes);

}  // namespace sandlot
