// What is needed less often: views, files and help.

import {
  Activity,
  Camera,
  FolderOpen,
  ImagePlus,
  Keyboard,
  LayoutGrid,
  type LucideIcon,
  Save,
  StepForward,
  Trash2,
  Tv,
  Video,
  Volume2,
  VolumeX,
} from "lucide-preact";
import type { JSX } from "preact";
import { clearWorld, singleStep, toggle } from "../actions";
import { labelOf } from "../core/materials";
import { saveFromRoom, toggleRecording } from "../files/export";
import { chooseFile } from "../files/import";
import type { Game } from "../game";
import { site } from "../site";
import { ui, views } from "../state";
import { IconButton } from "./icon-button";
import { Sheet, showPanel } from "./sheet";

export function Menu({ game }: { game: Game }): JSX.Element {
  const muted = ui.muted.value;
  const items: [LucideIcon, string, () => unknown][] = [
    [LayoutGrid, "Rooms", () => showPanel("rooms")],
    [Save, "Save the world", () => saveFromRoom("world.sandlot")],
    [FolderOpen, "Open a world", () => chooseFile(game, "")],
    [ImagePlus, "Add a picture", () => chooseFile(game, "image/*")],
    [Camera, "Export a PNG", () => saveFromRoom("image.png")],
    [Video, "Record a video", () => toggleRecording(game)],
    [StepForward, "Single step", () => singleStep(game)],
    [Trash2, "Clear the world", () => clearWorld(game)],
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
        {items.map(([icon, label, run]) => (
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
