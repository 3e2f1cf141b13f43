// What a chat finds when it follows a link through the nginx file that is shipped.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { sourceRoot, startServer } from "../support/program.js";
import { freePort, makeCertificate, startNginx } from "../support/servers.js";

const key = "the-secret-of-the-maker";
const { certificate, key: tlsKey } = makeCertificate();
const download = (url) =>
  new Promise((resolve, reject) =>
    get(url, { ca: readFileSync(certificate) }, (answer) => resolve(buffer(answer))).on(
      "error",
      reject,
    ),
  );

/** The bytes of a PNG's rows, each after the byte that names its filter. */
function rowsOf(png) {
  const parts = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString("latin1", at + 4, at + 8) === "IDAT")
      parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  return inflateSync(Buffer.concat(parts));
}

for (const location of ["/", "/sand/", "/play/sand"]) {
  test(`at ${location}, every card has a picture that can be fetched, of a size that chats take`, async (t) => {
    const server = await startServer({ args: ["--trusted-proxy", "127.0.0.1"] });
    const shipped = readFileSync(join(sourceRoot, "deploy/nginx.conf"), "utf8")
      .replace(/^location \//m, `location ${location}`)
      .replace("8080", server.port);
    const nginx = await startNginx(
      `ssl_certificate ${certificate}; ssl_certificate_key ${tlsKey}; ${shipped}`,
      await freePort(),
      { tls: true },
    );
    t.after(() => nginx.stop().then(() => server.stop()));
    const root = nginx.url + location.replace(/\/$/, "");

    const pages = ["", "gallery", "w/hourglass"];
    for (const size of [
      { width: 64, height: 900 },
      { width: 1024, height: 64 },
    ]) {
      const body = { ...size, starter: "hourglass" };
      const { name } = await server.json("rooms", { method: "POST", key, body });
      const publish = { method: "POST", key, body: { title: "Glass" } };
      pages.push(
        `r/${name}/?from=chat`,
        `w/${(await server.json(`rooms/${name}/publish`, publish)).id}`,
      );
    }
    for (const page of pages) {
      const [, image] = String(await download(`${root}/${page}`)).match(
        /"og:image" content="(.*?)"/,
      );
      assert.ok(image.startsWith(`${root}/api/`), image);
      const png = await download(image);
      assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [600, 315], page);
      assert.ok(png.length < 600_000 && new Set(rowsOf(png)).size > 20, page);
    }
  });
}
