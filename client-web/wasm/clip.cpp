// The clip: a piece of a world that the player has copied, and can turn, paste and keep.
#include "common/brush/clip.hpp"

#include <cstring>

#include "client-web/wasm/bridge.hpp"
#include "common/render/picture_clip.hpp"
#include "common/scene/snapshot.hpp"

namespace sandlot {
namespace {

std::optional<World> clip;
// While the clip is a picture: the same in its other form, firm or loose.
std::optional<World> other_form;

// The clip under the room's rules, or why it cannot go in this room.
std::variant<World, std::string> clip_for_room(const World& held) {
  Snapshot ours{held};
  if (std::string error = convert(ours, client().rules()); !error.empty()) return error;
  const MaterialSet materials = materials_in(ours.world);
  for (const Material material : client().permissions().barred) {
    if (materials.contains(material)) {
      return "the owner does not allow " + std::string(client().rules().spec(material).name);
    }
  }
  return std::move(ours.world);
}

}  // namespace

// Makes a rectangle of the world the clip. Returns false, and keeps the old clip, if the rectangle
// holds only air. Needs ready().
SANDLOT_EXPORT bool copy_area(int left, int top, int right, int bottom) {
  const Rect area = Rect{left, top, right, bottom}.within(shown_world().size());
  if (area.empty()) return false;
  World copied = clip_of(shown_world(), area);
  if (copied.is_empty()) return false;
  clip = std::move(copied);
  other_form.reset();
  return true;
}

SANDLOT_EXPORT void erase_area(int left, int top, int right, int bottom) {
  const Brush eraser{.material = Material::empty};
  client().command(Shape{Figure::box, false, eraser, within_margin({left, top}),
                         within_margin({right - 1, bottom - 1})});
}

// Makes a picture the clip, firm if the room allows that. Input: its RGBA pixels. Returns why not,
// and keeps the old clip, if nothing of it would show.
SANDLOT_EXPORT Text copy_picture(int width, int height) {
  std::vector<Pixel> pixels(bridge.input.size() / sizeof(Pixel));
  std::memcpy(pixels.data(), bridge.input.data(), pixels.size() * sizeof(Pixel));
  const auto made = [&](PictureForm form, std::span<const Material> barred) {
    return clip_of_picture(client().rules(), pixels, {width, height}, form, barred);
  };
  World first = made(PictureForm::firm, client().permissions().barred);
  World second = made(PictureForm::loose, client().permissions().barred);
  if (first.is_empty()) std::swap(first, second);
  if (first.is_empty()) {
    return output_text(made(PictureForm::firm, {}).is_empty()
                           ? "it is wholly transparent"
                           : "the owner allows nothing that a picture can be made of");
  }
  clip = std::move(first);
  other_form = second.is_empty() ? std::nullopt : std::optional(std::move(second));
  return {0};
}

// Whether the clip is a picture that can be either firm or loose.
SANDLOT_EXPORT bool clip_has_two_forms() { return other_form.has_value(); }

SANDLOT_EXPORT void swap_clip_form() {
  if (other_form) std::swap(clip, other_form);
}

SANDLOT_EXPORT void mirror_clip() {
  if (clip) clip = mirrored(*clip);
  if (other_form) other_form = mirrored(*other_form);
}

SANDLOT_EXPORT void turn_clip() {
  if (clip) clip = turned_clockwise(*clip);
  if (other_form) other_form = turned_clockwise(*other_form);
}

SANDLOT_EXPORT int clip_width() { return clip ? clip->size().width : 0; }

// The clip as RGBA pixels, in which air is transparent.
SANDLOT_EXPORT Binary clip_pixels() {
  if (!clip) return {0};
  const Colours colours(clip->rules());
  std::vector<Pixel> pixels;
  for (Point p; p.y < clip->size().height; ++p.y) {
    for (p.x = 0; p.x < clip->size().width; ++p.x) {
      const Cell cell = clip->cell(p);
      pixels.push_back(cell.material == Material::empty ? 0 : colours.of(cell, colours.sky(0, 1)));
    }
  }
  return output_binary<Pixel>(pixels);
}

// Why the clip cannot go in this room, if it cannot.
SANDLOT_EXPORT Text clip_fault() {
  if (!clip) return {0};
  const auto ours = clip_for_room(*clip);
  const auto* fault = std::get_if<std::string>(&ours);
  return output_text(fault != nullptr ? *fault : "");
}

// The text of the pack of the room that the clip is from.
SANDLOT_EXPORT Text clip_pack() { return output_text(clip ? pack_text_of(clip->rules()) : ""); }

// Lays all of the clip, or else none of it and returns why.
SANDLOT_EXPORT Text paste_clip(int left, int top) {
  if (!clip) return {0};
  const auto ours = clip_for_room(*clip);
  if (const auto* fault = std::get_if<std::string>(&ours)) return output_text(*fault);
  if (!client().can_draw()) return output_text("drawing must wait for the connection");
  const auto pieces = pastes_of(*std::get_if<World>(&ours), {left, top}, shown_world().size());
  if (client().outbox().pending().size() + pieces.size() > max_pending_inputs) {
    return output_text("the last one is still on its way");
  }
  for (const Paste& piece : pieces) client().command(piece);
  return {0};
}

// The clip as a snapshot.
SANDLOT_EXPORT Binary save_clip() {
  return output_binary<uint8_t>(clip ? encode_snapshot(*clip) : Bytes{});
}

// Input: a snapshot from save_clip(). Returns what is wrong with it, if anything.
SANDLOT_EXPORT Text load_clip() {
  auto read = decode_snapshot(bridge.input);
  if (const auto* error = std::get_if<std::string>(&read)) return output_text(*error);
  clip = std::move(std::get_if<Snapshot>(&read)->world);
  other_form.reset();
  return {0};
}

}  // namespace sandlot
