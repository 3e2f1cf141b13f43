// The folder that holds a server's SQLite database. Only one program at a time may write there.
#pragma once

#include <filesystem>

#include "server/store/store.hpp"

namespace sandlot {

// Everything here throws an error that says what to do.
class DataFolder {
 public:
  // Makes it if it is new, and locks it for as long as this lives.
  explicit DataFolder(const std::string& path);
  DataFolder(const DataFolder&) = delete;
  DataFolder& operator=(const DataFolder&) = delete;
  ~DataFolder();

  std::unique_ptr<Store> open() const;
  // Puts a copy of a backup in place. Returns where the database that was there has gone, if any
  // was.
  std::optional<std::string> restore(const std::string& backup) const;

 private:
  std::filesystem::path path_;
  int lock_ = -1;
};

bool has_database(const std::string& folder);
// These two take no lock, and work beside a running server.
std::unique_ptr<Store> read_data_folder(const std::string& folder);
// The file appears only when it is whole.
void write_backup(Store& store, const std::string& file);

}  // namespace sandlot
