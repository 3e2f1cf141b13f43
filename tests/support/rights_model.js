// Who may do what, written from the manual and sharing no code with the server. A person is
// `{name, secret, id, keys}`, where `keys` has every link's key that they were ever given.

export function newRoom(name, maker, ownerKey, more) {
  return {
    name,
    maker,
    links: { owner: ownerKey },
    visibility: "unlisted",
    controls: "owner",
    publishing: "if-listed",
    locked: false,
    closed: false,
    materials: null,
    muted: new Set(),
    banned: new Set(),
    /** The class that it is a pupil's copy of. */
    lesson: null,
    /** Whether that class is paused. */
    held: false,
    /** The rooms that guests took its world out of, and whether one of them forbade publishing. */
    sources: [],
    forbidden: false,
    deleted: false,
    ...more,
  };
}

export const isHost = (who) => who.name === "host";
const holds = (who, room, link) => who.keys.has(room.links[link]);
export const owns = (who, room) => isHost(who) || room.maker === who || holds(who, room, "owner");
export const isListed = (room) => room.visibility === "listed" && !room.closed;
export const isInvited = (who, room) =>
  room.visibility !== "invite-only" || holds(who, room, "draw");

const guestsPublish = (room) =>
  room.publishing === "everyone" ||
  (room.publishing === "if-listed" && isListed(room) && room.lesson === null);

export function may(who, room, right) {
  if (isHost(who)) return true;
  if (room.closed) return false;
  if (room.forbidden && (right === "publish" || right === "teach")) return false;
  if (owns(who, room)) return true;
  if (room.banned.has(who) || !(isInvited(who, room) || holds(who, room, "watch"))) return false;
  const draw = isInvited(who, room) && !room.locked && !room.held;
  const chat = !room.muted.has(who);
  return {
    see: true,
    chat,
    write: draw && chat,
    control: draw && room.controls === "everyone",
    fork: room.lesson === null,
    publish: chat && guestsPublish(room),
    teach: false,
    manage: false,
  }[right];
}

/** What a fork, a work or a class inherits when `who` takes it from the room. */
export function inherited(who, room) {
  const free = owns(who, room) || (isListed(room) && guestsPublish(room));
  return {
    sources: free ? room.sources : [...room.sources, room],
    forbidden: room.forbidden || (!free && !guestsPublish(room)),
  };
}

export const made = (who, work) => isHost(who) || work.maker === who || who.keys.has(work.key);
export const cameFrom = (work, room) => work.room === room || work.sources.includes(room);
export const mayWithdraw = (who, work) =>
  made(who, work) ||
  [work.room, ...work.sources].some((room) => !room.deleted && may(who, room, "manage"));
