// The program as a host deploys it: in a container, and behind TLS.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  runBots,
  sandlot,
  scratchFolder,
  sourceRoot,
  startServer,
  until,
} from "../support/program.js";
import { freePort, makeCertificate, startHaproxy, startNginx } from "../support/servers.js";

test("the banner and the host's link give the address that is published", async (t) => {
  const server = await startServer({ env: { SANDLOT_PUBLISHED_AT: "9000" } });
  t.after(() => server.stop());
  await until("the banner is whole", () => server.printed().includes("owns them all"));
  assert.deepEqual(server.printed().match(/http:\S+/g), ["http://localhost:9000"]);
  for (const [published, authority] of [
    ["9000", "localhost:9000"],
    ["127.0.0.1:81", "127.0.0.1:81"],
    ["[::1]:81", "[::1]:81"],
    ["0.0.0.0:81", "localhost:81"],
    ["0.0.0.0", "localhost:8080"],
    ["9000-9009", "localhost:8080"],
  ]) {
    const { stdout } = sandlot(["admin-link", "--data", server.data, "--published-at", published]);
    assert.equal(stdout.split("#")[0], `http://${authority}/admin`);
  }
});

test("bots follow an invitation over TLS, and only to a certificate that they trust", async (t) => {
  const server = await startServer();
  const { certificate, key } = makeCertificate();
  const location = readFileSync(join(sourceRoot, "deploy/nginx.conf"), "utf8").replace(
    "8080",
    server.port,
  );
  const nginx = await startNginx(
    `ssl_certificate ${certificate}; ssl_certificate_key ${key}; ${location}`,
    await freePort(),
    { tls: true },
  );
  t.after(() => nginx.stop().then(() => server.stop()));
  const body = { width: 64, height: 64, visibility: "invite-only" };
  const { name, owner_key } = await server.json("rooms", { method: "POST", body });
  const asOwner = { key: `.${owner_key}` };
  const { links } = await server.json(`rooms/${name}/settings`, asOwner);
  const link = `${nginx.url}/r/${name}#key=${links.draw}`;

  const options = { players: 3, painters: 1, seconds: 1, material: "wall", "ca-file": certificate };
  const report = await runBots(link, options);
  const room = await server.json(`rooms/${name}`, asOwner);
  assert.deepEqual([report.joined, report.dropped, report.hash], [3, 0, room.hash]);
  assert.ok(room.counts.wall > 0);

  const trusting = ["--ca-file", certificate];
  for (const [args, message] of [
    [[link], /not trusted: self-signed/],
    [[link, "--ca-file", makeCertificate().certificate], /not trusted/],
    [[link.replace("127.0.0.1", "localhost"), ...trusting], /not trusted: hostname mismatch/],
    [[link.split("#")[0], ...trusting], /invite-only/],
    [[link, "--ca-file", key], /cannot read any PEM certificate/],
    [[server.url.replace("http", "https")], /TLS failed/],
    [[server.url, ...trusting], /--ca-file needs/],
  ]) {
    const { status, stderr } = sandlot(["bots", ...args]);
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.ok(!stderr.includes(links.draw));
  }
});

const shipped = (path) => readFileSync(join(sourceRoot, path), "utf8");

test("the longest owner's cookie goes through nginx and HAProxy, both ways", async (t) => {
  const server = await startServer();
  const proxies = [
    await startNginx(shipped("deploy/nginx.conf").replace("8080", server.port), await freePort()),
    await startHaproxy([server.port]),
  ];
  t.after(() => Promise.all([...proxies, server].map((running) => running.stop())));
  const backup = "k".repeat(3900);
  for (const { url } of proxies) {
    const route = `${url}/api/browser/backup`;
    const put = await fetch(route, { method: "POST", body: JSON.stringify({ backup }) });
    assert.equal(put.status, 204);
    const [cookie] = put.headers.get("set-cookie").split(";");
    assert.deepEqual(await (await fetch(route, { headers: { cookie } })).json(), { backup });
  }
});

test("neither git nor docker build picks up a backup that is left in the checkout", () => {
  const inManual = [...shipped("docs/hosting.md").matchAll(/sandlot backup \S*?([\w.]+)[\s"]/g)];
  assert.ok(inManual.length > 0);
  const secrets = [
    ...inManual.map(([, name]) => name),
    "deploy/rooms.db",
    "rooms.db-wal",
    "rooms.db.gz",
    "other-data/sandlot.db.before-1",
  ];

  const cwd = scratchFolder();
  execFileSync("git", ["init", "--quiet"], { cwd });
  copyFileSync(join(sourceRoot, ".gitignore"), join(cwd, ".gitignore"));
  const paths = [...secrets, "tests/samples/release-2/sandlot.db"];
  const ignored = execFileSync("git", ["check-ignore", ...paths], { cwd, encoding: "utf8" });
  assert.deepEqual(ignored.trim().split("\n"), secrets);

  // Docker matches a pattern against the whole path, and only ** crosses a slash.
  const parts = { "**/": "(.*/)?", "*": "[^/]*", ".": "\\." };
  const patterns = shipped(".dockerignore")
    .split("\n")
    .map((line) => new RegExp(`^${line.replace(/\*\*\/|[*.]/g, (part) => parts[part])}$`));
  for (const path of secrets)
    assert.ok(
      patterns.some((pattern) => pattern.test(path)),
      path,
    );
});
