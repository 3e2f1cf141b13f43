// Writes the types of page_types.hpp as JSON, with RapidJSON. A struct is an object, an enum or a
// material is its name, and a variant is {"kind": the name of its type, "value": ...}.
// bindings/write_types.cpp gives TypeScript the same shapes.
#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include "client-web/wasm/page_types.hpp"

namespace sandlot {

class JsonWriter {
 public:
  // `rules` give materials their names.
  explicit JsonWriter(const Ruleset& rules) : rules_(rules) {}

  std::string_view text() const { return {buffer_.GetString(), buffer_.GetSize()}; }

  void write(bool flag) { writer_.Bool(flag); }
  void write(std::string_view text) { writer_.String(text.data(), text.size()); }
  void write(PlayerId player) { writer_.Int64(static_cast<int64_t>(player)); }
  void write(Tool tool) { write(tool_names[static_cast<size_t>(tool)]); }
  void write(Material material) { write(rules_.spec(material).name); }

  template <class T>
  requires std::is_integral_v<T>
  void write(T number) { writer_.Int64(number); }

  template <DescribedEnum T>
  void write(T value) {
    writer_.String(boost::describe::enum_to_string(value, ""));
  }

  template <DescribedStruct T>
  void write(const T& value) {
    writer_.StartObject();
    for_each_field<T>([&](const char* name, auto pointer) {
      writer_.Key(name);
      write(value.*pointer);
    });
    writer_.EndObject();
  }

  template <class T>
  void write(const std::vector<T>& items) {
    writer_.StartArray();
    for (const T& item : items) write(item);
    writer_.EndArray();
  }

  template <class... Kinds>
  void write(const std::variant<Kinds...>& variant) {
    writer_.StartObject();
    std::visit(
        [this]<class Kind>(const Kind& value) {
          writer_.Key("kind");
          this->write(name_of_type<Kind>);
          writer_.Key("value");
          this->write(value);
        },
        variant);
    writer_.EndObject();
  }

 private:
  const Ruleset& rules_;
  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> writer_{buffer_};
};

}  // namespace sandlot
