// The clip: a piece of a world that the player has copied, and can turn, paste and keep.
#include <cstring>

#include "client-web/wasm/bridge.hpp"
#include "common/render/picture_clip.hpp"
#include "common/scene/copying.hpp"

namespace sandlot {
namespace {

struct HeldClip {
  explicit HeldClip(Snapshot copied, std::optional<Snapshot> other = {})
      : original(copied), other_form(std::move(other)), laid(std::move(copied)) {}

  void orient(Orientation to) {
    orientation = to;
    laid = turned(original, to);
  }

  Snapshot original;
  std::optional<Snapshot> other_form;  // of a picture, which is either firm or loose
  Orientation orientation;
  Snapshot laid;               // the original, in that orientation
  bool awaits_pieces = false;  // from the room, in answer to the last Copy
};
std::optional<HeldClip> clip;
int64_t last_copy_id = 0;

// The clip under the room's rules, or why it cannot go in this room.
std::variant<Snapshot, std::string> clip_for_room(Snapshot ours) {
  if (std::string error = convert(ours, client().rules()); !error.empty()) return error;
  const MaterialSet materials = materials_in(ours.world);
  for (const Material material : client().permissions().barred) {
    if (materials.contains(material)) {
      return "the owner does not allow " + std::string(client().rules().spec(material).name);
    }
  }
  return ours;
}

}  // namespace

// Makes a rectangle of the world the clip. Returns false, and keeps the old clip, if the rectangle
// holds only air. Needs ready().
SANDLOT_EXPORT bool copy_area(int left, int top, int right, int bottom) {
  const Rect area = Rect{left, top, right, bottom}.within(shown_world().size());
  if (area.empty()) return false;
  Snapshot copied = copy_of(shown(), area);
  if (copied.world.is_empty()) return false;
  clip.emplace(std::move(copied));
  clip->awaits_pieces =
      !bridge.playback && client().feed() == Feed::cells && client().rules().features().pieces &&
      client().tell(Copy{++last_copy_id, {area.left, area.top}, {area.width(), area.height()}});
  return true;
}

// On the cells feed a copy has no pieces until the room has sent them. This takes them if they have
// come, and returns whether to ask again.
SANDLOT_EXPORT bool await_clip_pieces(bool give_up) {
  const std::optional<Copied> answer = client().take_copied();
  if (!clip || !clip->awaits_pieces) return false;
  if (!answer || answer->id != last_copy_id) return clip->awaits_pieces = !give_up;
  clip->awaits_pieces = false;
  auto read = decode_snapshot(answer->snapshot);
  if (auto* whole = std::get_if<Snapshot>(&read)) {
    clip->original = std::move(*whole);
    clip->orient(clip->orientation);
  }
  return false;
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
  clip.emplace(Snapshot{std::move(first)},
               second.is_empty() ? std::nullopt : std::optional(Snapshot{std::move(second)}));
  return {0};
}

// Whether the clip is a picture that can be either firm or loose.
SANDLOT_EXPORT bool clip_has_two_forms() { return clip && clip->other_form; }

SANDLOT_EXPORT void swap_clip_form() {
  if (!clip || !clip->other_form) return;
  std::swap(clip->original, *clip->other_form);
  clip->orient(clip->orientation);
}

// Swaps left and right if `mirror`, and then makes so many quarter turns clockwise.
SANDLOT_EXPORT void turn_clip(bool mirror, int quarters) {
  if (!clip) return;
  Orientation to = mirror ? clip->orientation.then_mirrored() : clip->orientation;
  for (; quarters > 0; --quarters) to = to.then_turned();
  clip->orient(to);
}

// The name of a material in the clip, or of its family, that cannot face as the rest now does.
SANDLOT_EXPORT Text clip_unturnable() {
  if (!clip) return {0};
  const std::vector<Material> found = unturnable_in(clip->original.world, clip->orientation);
  if (found.empty()) return {0};
  const MaterialSpec& s = clip->original.world.rules().spec(found.front());
  return output_text(s.family.empty() ? s.name : s.family);
}

SANDLOT_EXPORT int clip_width() { return clip ? clip->laid.world.size().width : 0; }

// The clip as RGBA pixels, in which air is transparent.
SANDLOT_EXPORT Binary clip_pixels() {
  if (!clip) return {0};
  const World& cells = clip->laid.world;
  const Colours colours(cells.rules());
  std::vector<Pixel> pixels;
  for (Point p; p.y < cells.size().height; ++p.y) {
    for (p.x = 0; p.x < cells.size().width; ++p.x) {
      const Cell cell = cells.cell(p);
      pixels.push_back(cell.material == Material::empty ? 0 : colours.of(cell, colours.sky(0, 1)));
    }
  }
  return output_binary<Pixel>(pixels);
}

// Why the clip cannot go in this room, if it cannot.
SANDLOT_EXPORT Text clip_fault() {
  if (!clip) return {0};
  const auto ours = clip_for_room(clip->laid);
  const auto* fault = std::get_if<std::string>(&ours);
  return output_text(fault != nullptr ? *fault : "");
}

// The text of the pack of the room that the clip is from.
SANDLOT_EXPORT Text clip_pack() {
  return output_text(clip ? pack_text_of(clip->laid.world.rules()) : "");
}

// Lays all of the clip, or else none of it and returns why.
SANDLOT_EXPORT Text paste_clip(int left, int top) {
  if (!clip) return {0};
  if (await_clip_pieces(false)) return output_text("it is still being copied");
  const auto ours = clip_for_room(clip->laid);
  if (const auto* fault = std::get_if<std::string>(&ours)) return output_text(*fault);
  if (!client().can_draw()) return output_text("drawing must wait for the connection");
  const auto made =
      commands_to_paste(*std::get_if<Snapshot>(&ours), {left, top}, shown_world().size());
  const auto* commands = std::get_if<0>(&made);
  if (commands == nullptr) return output_text(*std::get_if<std::string>(&made));
  if (client().outbox().pending().size() + commands->size() > max_pending_inputs) {
    return output_text("the last one is still on its way");
  }
  for (const Command& command : *commands) {
    if (!client().command(command)) break;
  }
  return {0};
}

// The clip as a snapshot.
SANDLOT_EXPORT Binary save_clip() {
  return output_binary<uint8_t>(clip ? encode_snapshot(clip->laid.world, clip->laid.parts)
                                     : Bytes{});
}

// Input: a snapshot from save_clip(). Returns what is wrong with it, if anything.
SANDLOT_EXPORT Text load_clip() {
  auto read = decode_snapshot(bridge.input);
  if (const auto* error = std::get_if<std::string>(&read)) return output_text(*error);
  clip.emplace(std::move(*std::get_if<Snapshot>(&read)));
  return {0};
}

}  // namespace sandlot
