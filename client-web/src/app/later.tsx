// The sheets and pages that most visits never open. They are fetched when the first is wanted, which
// keeps them out of the page's first load.

// With this, the bundler puts all of the first load in one shared script, which compresses best.
import "./start";

export { TimelineBar } from "../history/timeline-bar";
export { StandIns } from "../import/stand-ins";
export { Help } from "../input/help";
export { logOf } from "../instruments/log";
export { InstrumentsPanel } from "../instruments/panel";
export { Admin } from "../owner/admin";
export { AreaSheet } from "../owner/limits";
export { RoomSettings } from "../owner/settings";
export { PackEditor } from "../packs/editor";
export { PackShelf } from "../packs/shelf";
export { Book } from "../palette/book";
export { MaterialCard } from "../palette/material-card";
export { PlayLayer } from "../play/layer";
export { TimesSheet } from "../play/times";
export { ClimateSheet } from "../rooms/climate";
export { HourSheet } from "../rooms/hour";
export { Invite } from "../rooms/invite";
export { NewRoom } from "../rooms/new-room";
export { Rooms } from "../rooms/rooms";
export { SignSheet } from "../tools/sign-sheet";
export { Stamps } from "../tools/stamps-sheet";
export { Stats } from "../view/stats";
export { AboutWork, WorkBar, WorkCaption } from "../works/bar";
export { Teach } from "../works/class";
export { CopySheet } from "../works/copy-sheet";
export { GalleryPage, GallerySheet } from "../works/gallery";
export { openWork } from "../works/open";
export { Share } from "../works/share";
export { Menu } from "./menu";
