// What is needed less often: views, files and help.

import {
  Activity,
  Camera,
  FolderOpen,
  History,
  ImagePlus,
  Keyboard,
  LayoutGrid,
  type LucideIcon,
  Redo2,
  Save,
  Settings,
  StepForward,
  Trash2,
  Tv,
  Video,
  Volume2,
  VolumeX,
} from "lucide-preact";
import type { JSX } from "preact";
import { clearWorld, redo, singleStep, toggle, toggleHistory } from "../actions";
import { labelOf } from "../core/materials";
import { saveFromRoom, toggleRecording } from "../files/export";
import { chooseFile } from "../files/import";
import type { Game } from "../game";
import { site } from "../site";
import { onlyLooking, room, ui, views } from "../state";
import { IconButton } from "./icon-button";
import { Sheet, showPanel } from "./sheet";

export function Menu({ game }: { game: Game }): JSX.Element {
  const muted = ui.muted.value;
  const { role, controls } = room.standing.value;
  const drawing = !onlyLooking.value;
  const controlling = drawing && controls !== "no";
  const items: [icon: LucideIcon, label: string, run: () => unknown, shown?: boolean][] = [
    [LayoutGrid, "Rooms", () => showPanel("rooms")],
    [Settings, "Room settings", () => showPanel("settings"), role === "owner"],
    [History, "History", () => toggleHistory(game)],
    [Redo2, "Redo", () => redo(game), drawing && room.steps.value.redo > 0],
    [Save, "Save the world", () => saveFromRoom("world.sandlot")],
    [FolderOpen, "Open a world", () => chooseFile(game, ""), controlling],
    [ImagePlus, "Add a picture", () => chooseFile(game, "image/*"), drawing],
    [Camera, "Export a PNG", () => saveFromRoom("image.png")],
    [Video, "Record a video", () => toggleRecording(game)],
    [StepForward, "Single step", () => singleStep(game), controlling],
    [Trash2, "Clear the world", () => clearWorld(game), controlling],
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
