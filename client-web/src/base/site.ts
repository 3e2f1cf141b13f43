// Where this page is: what the server wrote into it, and the addresses that follow from that.

const { room = "commons", work = "", root = "./", build = "" } = document.documentElement.dataset;
const rootUrl = new URL(root, location.href);
const query = new URLSearchParams(location.search);

export const site = {
  /** The room's name, which is empty on a page with no world. A work's room is yet to be made. */
  room,
  /** The id of the published work that the page opened on, if it did. */
  work,
  /** The moment of history that the address names, as "checkpoint.ticks". */
  moment: query.get("moment"),
  build,
  /** Whether the page has no tools, for a second screen or an iframe. */
  watching: query.has("watch"),
  /** Whether it lies in another page, whose scrolling it must leave alone. */
  embedded: top !== window,
  /** "on" or "off" overrules the choice between WebGL2 and a plain canvas. */
  effects: query.get("effects"),
  url: (path: string): string => new URL(path, rootUrl).href,
  assetUrl: (name: string): string => site.url(`assets/${build}/${name}`),
  socketUrl: (): string => site.url(`ws/${room}`).replace(/^http/, "ws"),
};
