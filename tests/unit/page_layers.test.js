// Each folder of the page imports only from itself and those before it in the list.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const layers = [
  ...["base", "core", "state", "net", "kit", "view", "files"],
  ...["history", "tools", "palette", "input", "import", "packs", "instruments", "people"],
  ...["game", "works", "play", "owner", "rooms", "app", "."],
];

const root = fileURLToPath(new URL("../../client-web/src", import.meta.url));

const pathsIn = (folder) =>
  readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    return entry.isDirectory() ? pathsIn(path) : [path];
  });

const folderOf = (path) => (path.includes("/") ? path.split("/")[0] : ".");

/** Imports of types, of style sheets and on demand all count. */
const files = pathsIn(".").map((path) => {
  const text = readFileSync(join(root, path), "utf8");
  const names = [...text.matchAll(/\b(?:from |import[ (])"([^"]+)"/g)].map(([, name]) => name);
  const own = names
    .filter((name) => name.startsWith("."))
    .map((name) => posix.join(posix.dirname(path), name));
  return { path, text, names, own };
});

test("no import points upwards", () => {
  const layerOf = (path) => layers.indexOf(folderOf(path));
  assert.deepEqual(new Set(files.map(({ path }) => folderOf(path))), new Set(layers));
  assert.ok(files.flatMap(({ own }) => own).length > 100);
  const upwards = files.flatMap(({ path, own }) =>
    own.filter((other) => layerOf(other) > layerOf(path)).map((other) => `${path}: ${other}`),
  );
  assert.deepEqual(upwards, []);
});

test("only core/ calls WASM", () => {
  const callers = files.filter(
    ({ text, names, own }) =>
      names.includes("generated/exports") ||
      own.includes("core/module") ||
      /WebAssembly\.(instantiate|compile|Instance|Module)/.test(text),
  );
  assert.ok(callers.length > 0);
  assert.deepEqual(
    callers.map(({ path }) => path).filter((path) => folderOf(path) !== "core"),
    [],
  );
});

test("styles.css has every style sheet", () => {
  const sheets = files.map(({ path }) => path).filter((path) => /\/.*\.css$/.test(path));
  const { own } = files.find(({ path }) => path === "styles.css");
  assert.deepEqual(new Set(own), new Set(sheets));
});
