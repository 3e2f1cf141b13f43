// Where this page is: what the server wrote into it, and the addresses that follow from that.

const { room = "commons", root = "./", build = "" } = document.documentElement.dataset;
const rootUrl = new URL(root, location.href);

export const site = {
  room,
  build,
  assetUrl: (name: string): URL => new URL(`assets/${build}/${name}`, rootUrl),
  socketUrl: (): string => new URL(`ws/${room}`, rootUrl).href.replace(/^http/, "ws"),
};
