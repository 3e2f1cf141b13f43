// The menu, for what is needed less often: views, files and help.

import {
  Activity,
  Atom,
  BookOpen,
  Camera as CameraIcon,
  ChartLine,
  Film,
  Flag,
  FlaskConical,
  FolderOpen,
  GraduationCap,
  History,
  ImagePlus,
  Images,
  Keyboard,
  LayoutGrid,
  type LucideIcon,
  Package,
  Redo2,
  RotateCcw,
  Save,
  Settings,
  Share2,
  StepForward,
  Sunset,
  Trash2,
  Tv,
  UserRound,
  Video,
  Volume2,
  VolumeX,
  Wind,
} from "lucide-preact";
import type { JSX } from "preact";
import { unseenDiscoveries } from "../base/discoveries";
import { site } from "../base/site";
import { labelOf } from "../base/text";
import type { Core } from "../core/core";
import { rulesHave } from "../core/rules";
import { saveFromRoom, saveGif, toggleRecording } from "../files/export";
import { savePicture } from "../files/snapshot";
import type { Timeline } from "../history/timeline";
import { chooseFile } from "../import/import";
import { clearWorld, toggleHistory } from "../input/actions";
import { IconButton } from "../kit/icon-button";
import { Sheet, showPanel } from "../kit/sheet";
import { mayMoveRules, moveRules } from "../rooms/rules";
import { onlyLooking, room, toggle, ui, views } from "../state/state";
import type { Camera } from "../view/camera";
import type { Screen } from "../view/screen";
import { startAgain } from "../works/copy";

interface Props {
  core: Core;
  camera: Camera;
  screen: Screen;
  timeline: Timeline;
}

export function Menu({ core, camera, screen, timeline }: Props): JSX.Element {
  const { editor, clip } = core;
  const unseen = unseenDiscoveries.value;
  const muted = ui.muted.value;
  const { role, controls } = room.permissions.value;
  const drawing = !onlyLooking.value;
  const controlling = drawing && controls !== "no";
  const inCopy = room.copy.value !== null;
  const items: [icon: LucideIcon, label: string, run: () => unknown, shown?: boolean][] = [
    [RotateCcw, "Start again", startAgain, inCopy && controlling],
    [UserRound, "This copy", () => showPanel("copy"), inCopy],
    [LayoutGrid, "Rooms", () => showPanel("rooms")],
    [Images, "Gallery", () => showPanel("gallery")],
    [Share2, "Publish", () => showPanel("share")],
    [Settings, "Room settings", () => showPanel("settings"), role === "owner"],
    [
      FlaskConical,
      "Invent a material",
      () => showPanel("pack"),
      role === "owner" && rulesHave("packs"),
    ],
    [
      Flag,
      "Make a course",
      () => toggle(ui.makingCourse),
      role === "owner" && rulesHave("characters"),
    ],
    [Package, "More materials", () => showPanel("packs"), role === "owner" && rulesHave("weather")],
    [
      BookOpen,
      `Discoveries${unseen > 0 ? ` (${unseen} new)` : ""}`,
      () => showPanel("discoveries"),
    ],
    [Atom, "Use the newest physics", moveRules, mayMoveRules.value],
    [Sunset, "Day and night", () => showPanel("hour"), controlling],
    [Wind, "Wind and gravity", () => showPanel("climate"), controlling && rulesHave("climate")],
    [ChartLine, "Instruments and speed", () => toggle(ui.instrumentsOpen)],
    [GraduationCap, "Teach a class", () => showPanel("teach"), role === "owner"],
    [History, "History", () => toggleHistory(timeline)],
    [Redo2, "Redo", () => editor.redo(), drawing && room.undoDepth.value.redo > 0],
    [Save, "Save the world", () => saveFromRoom("world.sandlot")],
    [FolderOpen, "Open a world", () => chooseFile(clip, camera, ""), controlling],
    [ImagePlus, "Add a picture", () => chooseFile(clip, camera, "image/*"), drawing],
    [CameraIcon, "Export a PNG", () => savePicture(core)],
    [Film, "Save a GIF", () => saveGif("clip", camera)],
    [Video, "Record a video", () => toggleRecording(screen)],
    [StepForward, "Single step", () => editor.singleStep(), controlling],
    [Trash2, "Clear the world", () => clearWorld(editor), controlling],
    [muted ? Volume2 : VolumeX, muted ? "Turn sound on" : "Turn sound off", () => toggle(ui.muted)],
    [Tv, "Watch, with no tools", () => open(site.url(`r/${site.room}?watch`))],
    [Activity, "Stats", () => toggle(ui.stats)],
    [Keyboard, "Shortcuts", () => showPanel("help")],
  ];
  return (
    <Sheet title="Menu" class="menu">
      <div class="choices">
        {views.map((view) => (
          <button
            key={view}
            type="button"
            aria-label={`${labelOf(view)} view`}
            aria-pressed={ui.view.value === view}
            onClick={() => {
              ui.view.value = view;
            }}
          >
            {labelOf(view)}
          </button>
        ))}
      </div>
      <div class="items">
        {items
          .filter(([, , , shown = true]) => shown)
          .map(([icon, label, run]) => (
            <IconButton
              key={label}
              icon={icon}
              label={label}
              worded
              onClick={() => {
                showPanel(null);
                run();
              }}
            />
          ))}
      </div>
    </Sheet>
  );
}
