// What each release stored: a database with the room "beach", its files, and a browser's storage.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, sourceRoot, startServer } from "./program.js";

export const releasedPath = (name, release = 1) =>
  join(sourceRoot, `tests/samples/release-${release}`, name);
export const releasedLines = (name, release) =>
  readFileSync(releasedPath(name, release), "utf8").trim().split("\n");
export const releasedJson = (name, release) =>
  JSON.parse(readFileSync(releasedPath(name, release), "utf8"));

export const secrets = {
  owner: "the-secret-of-the-owner",
  guest: "the-secret-of-a-guest",
  vandal: "the-secret-of-a-vandal",
};

/** The fields of `value` that the release had too. */
export function asReleased(value, released) {
  if (released === null || typeof released !== "object") return value;
  if (Array.isArray(value)) return value.map((item, i) => asReleased(item, released[i]));
  return Object.fromEntries(
    Object.keys(released).map((field) => [field, asReleased(value[field], released[field])]),
  );
}

/** A server on a copy of the database, whose room may be renamed. It stops when test `t` ends. */
export async function serveReleasedDatabase(
  t,
  { room = "beach", release, file = "sandlot.db" } = {},
) {
  const data = scratchFolder();
  copyFileSync(releasedPath(file, release), join(data, "sandlot.db"));
  const renames = ["rooms", "checkpoints", "keyframes", "pages", "thumbnails"].map(
    (table) => `UPDATE ${table} SET room = '${room}';`,
  );
  if (room !== "beach") execFileSync("sqlite3", [join(data, "sandlot.db"), renames.join("")]);
  const server = await startServer({ data });
  t.after(() => server.stop());
  return server;
}
