// Writes types.ts: the core's constants, and the types of wasm/page_types.hpp, for TypeScript.
// The build runs it, with the path to write.
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>

#include "client-web/wasm/page_types.hpp"
#include "common/render/air_picture.hpp"
#include "common/render/sprites.hpp"
#include "common/rules/columns.hpp"
#include "server/formats/replay_file.hpp"
#include "server/limits.hpp"

namespace sandlot {
namespace {

template <class T>
using Tag = std::type_identity<T>;

class TypeScriptWriter {
 public:
  std::string text() const { return out_.str(); }

  void constant(std::string_view name, int64_t value) {
    out_ << "export const " << name << " = " << value << ";\n";
  }

  void strings(std::string_view name, const std::vector<std::string_view>& values) {
    out_ << "export const " << name << " = [";
    for (const std::string_view value : values) out_ << '"' << value << "\", ";
    out_ << "];\n";
  }

  // Declares an enum or a struct, and every type that its fields need.
  template <class... Types>
  void declare() {
    (type_of(Tag<Types>{}), ...);
  }

  // Declares a struct, and lists its fields in their order in memory.
  template <class T>
  void declare_packed() {
    using Fields = boost::describe::describe_members<T, boost::describe::mod_public>;
    static_assert(sizeof(T) == sizeof(int32_t) * boost::mp11::mp_size<Fields>::value,
                  "every field of a packed struct must be described");
    declare<T>();
    const T sample;
    std::map<const int32_t*, std::string_view> by_address;
    for_each_field<T>(
        [&](const char* name, int32_t T::*field) { by_address[&(sample.*field)] = name; });
    out_ << "\nexport const " << name_of_type<T> << "Fields = [";
    for (const auto& [address, name] : by_address) out_ << '"' << name << "\", ";
    out_ << "] as const;\n";
  }

  template <class... Kinds>
  void declare_variant(std::string_view name, Tag<std::variant<Kinds...>>) {
    declare<Kinds...>();
    out_ << "\nexport type " << name << " =";
    for (const std::string_view kind : {name_of_type<Kinds>...}) {
      out_ << "\n  | { kind: \"" << kind << "\"; value: " << kind << " }";
    }
    out_ << ";\n";
  }

 private:
  // Each overload returns the TypeScript type of what wasm/json.hpp writes for a C++ type, and
  // declares it if that has not been done.
  static std::string type_of(Tag<bool>) { return "boolean"; }
  static std::string type_of(Tag<std::string>) { return "string"; }
  static std::string type_of(Tag<std::string_view>) { return "string"; }
  static std::string type_of(Tag<Material>) { return "string"; }
  static std::string type_of(Tag<PlayerId>) { return "number"; }

  template <class T>
  requires std::is_integral_v<T>
  static std::string type_of(Tag<T>) { return "number"; }

  template <class T>
  std::string type_of(Tag<std::vector<T>>) {
    return type_of(Tag<T>{}) + "[]";
  }

  using Enumerators = std::vector<std::pair<std::string_view, int>>;

  // An enum becomes a union of its names, and an object that gives each name's number.
  std::string declare_enum(std::string name, const Enumerators& enumerators) {
    if (!declared_.insert(name).second) return name;
    out_ << "\nexport const " << name << " = {\n";
    for (const auto& [key, number] : enumerators) out_ << "  " << key << ": " << number << ",\n";
    out_ << "} as const;\nexport type " << name << " = keyof typeof " << name << ";\n";
    return name;
  }

  template <DescribedEnum T>
  std::string type_of(Tag<T>) {
    Enumerators all;
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<T>>([&](auto enumerator) {
      all.emplace_back(enumerator.name, static_cast<int>(enumerator.value));
    });
    return declare_enum(std::string(name_of_type<T>), all);
  }

  std::string type_of(Tag<Tool>) {
    Enumerators all;
    for (const std::string_view name : tool_names) all.emplace_back(name, all.size());
    return declare_enum("Tool", all);
  }

  template <DescribedStruct T>
  std::string type_of(Tag<T>) {
    std::string name(name_of_type<T>);
    if (!declared_.insert(name).second) return name;
    std::ostringstream fields;
    for_each_field<T>([&]<class Field>(const char* field, Field T::*) {
      fields << "  " << field << ": " << this->type_of(Tag<Field>{}) << ";\n";
    });
    out_ << "\nexport interface " << name << " {\n" << fields.str() << "}\n";
    return name;
  }

  std::ostringstream out_;
  std::set<std::string> declared_;
};

// The keys by which a material's row in a pack names other materials.
std::vector<std::string_view> keys_that_name_materials() {
  struct : IdleVisitor {
    void material(Key key, Ref& /*value*/) override { keys.push_back(key); }
    void materials(Key key, std::span<Ref> /*values*/) override { keys.push_back(key); }
    std::vector<Key> keys;
  } finder;
  MaterialSpec row;
  visit_columns(row, finder);
  return finder.keys;
}

std::string typescript() {
  TypeScriptWriter ts;
  ts.constant("emptyMaterialId", static_cast<int>(Material::empty));
  ts.constant("maxWorldSide", max_world_side);
  ts.constant("latestRulesVersion", latest_rules().version());
  ts.constant("maxBrushRadius", max_brush_radius);
  ts.constant("maxWind", max_wind);
  ts.constant("normalGravity", normal_gravity);
  ts.constant("fullColourAtmospheres", full_colour_atmospheres);
  ts.constant("normalSpeed", normal_speed);
  ts.constant("maxSignBytes", max_sign_bytes);
  ts.constant("maxDescriptionBytes", max_work_description_bytes);
  ts.constant("maxWorksListed", max_works_listed);
  ts.constant("maxChatBytes", max_chat_bytes);
  ts.constant("maxNameBytes", max_name_bytes);
  ts.constant("maxTitleBytes", max_title_bytes);
  ts.constant("normalTickUs", normal_tick_us);
  ts.constant("packedMarker", packed_marker);
  ts.constant("replayHeaderBytes", replay_header.size());
  ts.constant("ticksPerSecond", ticks_per_second);
  ts.constant("partsPerCell", parts_per_cell);
  ts.constant("spriteWidth", sprite_size.width);
  ts.constant("spriteHeight", sprite_size.height);
  ts.constant("spriteFeetRow", sprite_feet.y);
  ts.constant("maxGoals", max_goals);
  ts.constant("maxCheckpoints", max_checkpoints);
  ts.constant("maxRunTicks", max_run_ticks);
  ts.constant("maxInks", max_inks);
  ts.strings("keysThatNameMaterials", keys_that_name_materials());

  ts.declare<Action, CloseCode, Deed, Feed, Figure, Handling, Hour, JointKind, SoundKind, View,
             Features, MaterialInfo, MaterialCard, SignInfo, MaterialCount, PlayerInfo, Wielding,
             CourseInfo>();
  ts.declare_variant("News", Tag<News>{});
  ts.declare_packed<Cursor>();
  ts.declare_packed<Sound>();
  ts.declare_packed<Rect>();
  ts.declare_packed<Span>();
  ts.declare_packed<Sprite>();
  ts.declare_packed<Vitals>();
  return ts.text();
}

}  // namespace
}  // namespace sandlot

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: write_types OUTPUT\n";
    return 2;
  }
  std::ofstream file(argv[1]);
  file << "// Generated by client-web/bindings/write_types.cpp. Do not edit.\n\n"
       << sandlot::typescript() << std::flush;
  return file ? 0 : 1;
}
