// The sheets that are of no use without the server. They are fetched when the first is opened, which
// keeps them out of the page's first load.

export { Invite } from "./invite";
export { NewRoom } from "./new-room";
export { Admin } from "./owner/admin";
export { RoomSettings } from "./owner/settings";
export { PackEditor } from "./pack/editor";
export { Rooms } from "./rooms";
