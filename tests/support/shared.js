// One browser and one server for all the tests of the file that imports this.

import { after, before } from "node:test";
import { launchChromium } from "./browser.js";
import { startServer } from "./program.js";

export let browser;
export let server;
before(async () => {
  [browser, server] = await Promise.all([launchChromium(), startServer()]);
});
after(() => Promise.all([browser.close(), server.stop()]));
