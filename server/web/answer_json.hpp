// Writes the structs of answers.hpp as JSON. client-web/bindings/write_answers.cpp gives TypeScript
// the same shapes.
#pragma once

#include "server/formats/json.hpp"
#include "server/web/answers.hpp"

namespace sandlot::api {

class AnswerJson {
 public:
  template <class T>
  static Json of(const T& value) {
    if constexpr (boost::describe::has_describe_members<T>::value) {
      Json object = Json::object();
      for_each_field<T>(
          [&](const std::string& name, auto pointer) { put(object, name, value.*pointer); });
      return object;
    } else {
      return value;
    }
  }

  template <class T>
  static Json of(const std::optional<T>& value) {
    return value ? of(*value) : Json();
  }

  template <class T>
  static Json of(const std::vector<T>& items) {
    Json array = Json::array();
    for (const T& item : items) array.push_back(of(item));
    return array;
  }

  template <class T>
  static Json of(const Record<T>& record) {
    Json object = Json::object();
    for (const auto& [name, value] : record) put(object, name, value);
    return object;
  }

  template <const auto& Names>
  static Json of(const OneOf<Names>& choice) {
    return choice.name;
  }

 private:
  template <class T>
  static void put(Json& object, const std::string& name, const T& value) {
    object[name] = of(value);
  }

  template <class T>
  static void put(Json& object, const std::string& name, const Omittable<T>& field) {
    if (field.value) put(object, name, *field.value);
  }
};

}  // namespace sandlot::api
