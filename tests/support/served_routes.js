// The routes that the server has under /api, so that a test can check that it tries them all.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sourceRoot } from "./program.js";

/** Each row of the server's table, as its method and its path, such as "rooms/*". */
export function servedRoutes() {
  const table = readFileSync(join(sourceRoot, "server/web/route_table.hpp"), "utf8");
  const rows = [...table.matchAll(/\{"([A-Z]+)",\s*"([^"]+)"/g)];
  assert.ok(rows.length > 0, "the table of routes has moved");
  return rows.map(([, method, path]) => ({ method, path }));
}
