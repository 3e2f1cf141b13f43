// The program as it is installed, away from the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { draw, launchChromium, openPage } from "../support/browser.js";
import { built, scratchFolder, sourceRoot, startServer, until } from "../support/program.js";

const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8" }).trim();
const [deb, tarball] = run(join(sourceRoot, "scripts/package"), scratchFolder()).split("\n");

const browser = await launchChromium();
after(() => browser.close());

/** Each unpacks into a folder, and gives where the program is. */
const ways = {
  "the .deb"(folder) {
    run("dpkg-deb", "-x", deb, folder);
    assert.match(run("dpkg-deb", "-f", deb, "Depends"), /libsqlite3-0/);
    const unit = readFileSync(join(folder, "lib/systemd/system/sandlot.service"), "utf8");
    return join(folder, unit.match(/^ExecStart=(\S+) serve$/m)[1]);
  },
  "the tarball"(folder) {
    run("tar", "-xzf", tarball, "-C", folder, "--strip-components=1");
    const foreign = run("ldd", join(folder, "bin/sandlot"))
      .split("\n")
      .filter((line) => line.includes("=>") && !line.includes(folder));
    assert.deepEqual(
      foreign.filter((line) => !/lib(c|m|resolv)\.so/.test(line)),
      [],
    );
    return join(folder, "bin/sandlot");
  },
  "cmake --install"(folder) {
    run("cmake", "--install", built("."), "--prefix", folder);
    return join(folder, "bin/sandlot");
  },
};

for (const [way, install] of Object.entries(ways)) {
  test(`installed from ${way}, it hosts a room that a browser plays in`, async (t) => {
    const server = await startServer({ program: install(scratchFolder()) });
    t.after(() => server.stop());
    await draw(await openPage(t, browser, server.url), "wall", 2, [500, 300], [510, 300]);
    await until(
      "the room has the stroke",
      async () => (await server.room("commons")).counts.wall > 0,
    );
  });
}
