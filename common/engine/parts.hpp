// The state of a simulation is a list of parts, and all that is done to the whole of it is a loop
// over that list.
//
// Every part has:
//   void copy_from(Part& source)   becomes the same, as cheaply as it can
//   bool asleep() const            whether a tick would leave it as it is
//
// A part is mirrored as it lies in memory if it is plain data, or else as it is saved. One that is
// large, or is neither, has:
//   void mirror(Stream&)           copy_from in two halves, with a MirrorWriter and a MirrorReader
//
// A physical part is a piece of the world itself, so it stands still in a pause. It also has:
//   Checksum checksum()            0 while it is blank, so that a part which some version of the
//                                  rules never uses leaves that version's checksums alone
//   void clear()                   makes it blank
//
// Cells are saved and sent as deltas. Every other physical part is saved and sent whole, and has:
//   static constexpr std::string_view name
//   template <class Stream> void transfer(Stream&)   with a Writer or a Reader
#pragma once

#include <tuple>

#include "common/base/hash.hpp"
#include "common/base/mirror_stream.hpp"

namespace sandlot {

inline constexpr size_t max_part_bytes = size_t{16} << 20;

template <class Part>
concept Physical = requires(Part part) {
  part.checksum();
};

template <class Part>
concept SavedWhole = Physical<Part> && requires {
  Part::name;
};

// What is done with a saved part that is not in the list.
enum class OtherParts : uint8_t { refused, skipped };

template <class... Parts>
class PartList {
 public:
  explicit PartList(Parts... parts) : parts_(std::move(parts)...) {}

  template <class Part>
  Part& get() {
    return std::get<Part>(parts_);
  }
  template <class Part>
  const Part& get() const {
    return std::get<Part>(parts_);
  }

  void copy_from(PartList& source) { (get<Parts>().copy_from(source.get<Parts>()), ...); }

  template <class Stream>
  void mirror(Stream& s) {
    for_each([&]<class Part>(Part& part) {
      if constexpr (requires { part.mirror(s); }) {
        part.mirror(s);
      } else if constexpr (PlainData<Part>) {
        s.copy(part);
      } else if constexpr (Stream::reads) {
        const auto saved = s.template read<Bytes>();
        Reader in(saved);
        part.clear();
        part.transfer(in);
      } else {
        Writer out;
        part.transfer(out);
        s.copy(out.take());
      }
    });
  }

  bool asleep(bool paused) const {
    return (((paused && Physical<Parts>) || get<Parts>().asleep()) && ...);
  }

  Checksum checksum() {
    Checksum sum = 0;
    for_each([&]<class Part>(Part& part) {
      if constexpr (Physical<Part>) sum += part.checksum();
    });
    return sum;
  }

  void clear() {
    for_each([]<class Part>(Part& part) {
      if constexpr (Physical<Part>) part.clear();
    });
  }

  // The name and the bytes of each part that is saved whole and is not blank.
  Bytes save() const {
    Writer out;
    (save_part(out, get<Parts>()), ...);
    return out.take();
  }

  template <class... Some>
  static Bytes save_only(const Some&... parts) {
    Writer out;
    (save_part(out, parts), ...);
    return out.take();
  }

  // Reads what save() wrote, and clears the parts that it left out. Returns what is wrong, if
  // anything.
  [[nodiscard]] std::string load(ByteView saved, OtherParts others = OtherParts::refused) {
    for_each([]<class Part>(Part& part) {
      if constexpr (SavedWhole<Part>) part.clear();
    });
    for (Reader in(saved); in.room() > 0;) {
      std::string name;
      Bytes bytes;
      in.text("a part's name", name, max_part_name_bytes);
      in.blob("a part", bytes, max_part_bytes);
      std::string error = in.failed() ? in.finish() : load_part(name, bytes, others);
      if (!error.empty()) return error;
    }
    return {};
  }

 private:
  static constexpr size_t max_part_name_bytes = 32;

  template <class Visit>
  void for_each(Visit visit) {
    (visit(get<Parts>()), ...);
  }

  template <class Part>
  static void save_part(Writer& out, const Part& part) {
    if constexpr (SavedWhole<Part>) {
      Part copy = part;  // transfer() reads as well as writes, so it takes nothing const
      if (copy.checksum() == 0) return;
      Writer bytes;
      copy.transfer(bytes);
      out.text("a part's name", std::string(Part::name), max_part_name_bytes);
      out.blob("a part", bytes.take(), max_part_bytes);
    }
  }

  std::string load_part(const std::string& name, ByteView bytes, OtherParts others) {
    std::string error;
    if (others == OtherParts::refused)
      error = "it has a part named '" + name + "', and needs a newer Sandlot";
    for_each([&]<class Part>(Part& part) {
      if constexpr (SavedWhole<Part>) {
        if (name != Part::name) return;
        Reader in(bytes);
        part.transfer(in);
        error = in.finish();
      }
    });
    return error;
  }

  std::tuple<Parts...> parts_;
};

}  // namespace sandlot
