// Every column of the two tables, with its key in a pack and its range. Reading a pack's text,
// storing it, hashing it and showing it all walk this one list.
#pragma once

#include <span>

#include "common/rules/spec.hpp"

namespace sandlot {

inline constexpr size_t max_description_bytes = 200;

// A key with a dot, such as "heated.into", is in a table of its own.
class ColumnVisitor {
 public:
  using Key = std::string_view;

  // It is shown only the columns that this version of the rules has.
  explicit ColumnVisitor(int version = INT32_MAX) : version_(version) {}
  virtual ~ColumnVisitor() = default;

  // The visitor to show a column to, given the first version that has it. Under earlier versions
  // the column keeps the default that spec.hpp gives it, and packs do not store it.
  ColumnVisitor& since(int version);
  bool has_version(int version) const { return version <= version_; }
  virtual void number(Key key, int& value, int min, int max) = 0;
  virtual void flag(Key key, bool& value) = 0;
  virtual void odds(Key key, Odds& value) = 0;
  virtual void choice(Key key, int& value, std::span<const std::string_view> names) = 0;
  virtual void text(Key key, std::string_view& value, size_t max_bytes) = 0;
  virtual void colours(Key key, std::array<uint32_t, 2>& values) = 0;
  virtual void material(Key key, Ref& value) = 0;
  // Those that are set come first.
  virtual void materials(Key key, std::span<Ref> values) = 0;

 private:
  int version_;
};

// All but its name, its other names and its symbol, which `like` does not copy.
void visit_columns(MaterialSpec& s, ColumnVisitor& visit);
void visit_columns(Reaction& r, ColumnVisitor& visit);

// Does nothing with any column, for a visitor that wants only some.
class IdleVisitor : public ColumnVisitor {
 public:
  using ColumnVisitor::ColumnVisitor;
  void number(Key, int&, int, int) override {}
  void flag(Key, bool&) override {}
  void odds(Key, Odds&) override {}
  void choice(Key, int&, std::span<const std::string_view>) override {}
  void text(Key, std::string_view&, size_t) override {}
  void colours(Key, std::array<uint32_t, 2>&) override {}
  void material(Key, Ref&) override {}
  void materials(Key key, std::span<Ref> values) override {
    for (Ref& value : values) material(key, value);
  }
};

// Calls `use(ref)` for each other material that a row names.
template <class Row, class Use>
void for_each_ref(Row& row, Use use) {
  struct Finder : IdleVisitor {
    explicit Finder(Use& used) : use(used) {}
    void material(Key /*key*/, Ref& value) override {
      if (value) use(value);
    }
    Use& use;
  } finder(use);
  visit_columns(row, finder);
}

}  // namespace sandlot
