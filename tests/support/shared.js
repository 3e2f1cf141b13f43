// One browser and one server for all the tests of the file that imports this.

import { after, before } from "node:test";
import { launchChromium } from "./browser.js";
import { startServer } from "./program.js";

export let browser;
export let server;
before(async () => {
  server = await startServer();
  browser = await launchChromium();
});
after(() => Promise.all([browser?.close(), server?.stop()]));
