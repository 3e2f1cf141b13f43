// The sheets and pages that most visits never open. They are fetched when the first is wanted, which
// keeps them out of the page's first load.

export { InstrumentsPanel } from "../instruments/panel";
export { AboutWork, WorkBar, WorkCaption } from "../works/bar";
export { Teach } from "../works/class";
export { GalleryPage, GallerySheet } from "../works/gallery";
export { openWork } from "../works/open";
export { Share } from "../works/share";
export { ClimateSheet } from "./climate";
export { Help } from "./help";
export { Invite } from "./invite";
export { MaterialCard } from "./material-card";
export { NewRoom } from "./new-room";
export { Admin } from "./owner/admin";
export { AreaSheet } from "./owner/limits";
export { RoomSettings } from "./owner/settings";
export { PackEditor } from "./pack/editor";
export { Rooms } from "./rooms";
export { SignSheet } from "./sign";
export { Stamps } from "./stamps";
export { StandIns } from "./stand-ins";
export { Stats } from "./stats";
export { TimelineBar } from "./timeline-bar";
