// Real PostgreSQL, HAProxy and nginx, each on loopback with a folder of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { dirname, join } from "node:path";
import { endWithTheTests, onPath, scratchFolder, siteAt, sourceRoot, until } from "./program.js";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

function listening(port) {
  return new Promise((answer) => {
    const socket = connect(port, "127.0.0.1", () => answer(socket.destroy()));
    socket.on("error", () => answer(false));
  });
}

async function run(program, args, ready, options = {}) {
  const child = spawn(program, args, { stdio: ["ignore", "ignore", "pipe"], ...options });
  const exited = once(child, "exit");
  endWithTheTests(child, "SIGQUIT");
  let printed = "";
  child.stderr.on("data", (data) => {
    printed += data;
  });
  await until(`${program} is ready`, () => {
    if (child.exitCode !== null) throw new Error(`${program} stopped: ${printed}`);
    return ready(printed);
  });
  return {
    pid: child.pid,
    async stop(signal = "SIGTERM") {
      child.ref();
      child.kill(signal);
      await exited;
    },
  };
}

/** Who a program runs as if it must not be root. */
export const unprivileged = process.getuid() === 0 ? { uid: 65534, gid: 65534, cwd: "/" } : {};

export async function startPostgres() {
  const folder = scratchFolder();
  let bin = dirname(onPath("initdb"));
  if (unprivileged.uid) {
    chownSync(folder, unprivileged.uid, unprivileged.gid);
    // That user may not be able to reach the checkout.
    if (bin.startsWith(sourceRoot)) {
      for (const part of ["lib", "share"]) {
        cpSync(
          join(bin, "../../../..", part, "postgresql"),
          join(folder, "usr", part, "postgresql"),
          { recursive: true },
        );
      }
      bin = join(folder, "usr/lib/postgresql/15/bin");
    }
  }
  const data = join(folder, "data");
  const port = await freePort();
  execFileSync(
    join(bin, "initdb"),
    ["-D", data, "-U", "sandlot", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"],
    unprivileged,
  );
  const args = ["-D", data, "-h", "127.0.0.1", "-p", port, "-k", ""];
  const start = () =>
    run(
      join(bin, "postgres"),
      args,
      (printed) => printed.includes("ready to accept"),
      unprivileged,
    );
  let running = await start();
  let databases = 0;
  const sql = (database, input) =>
    execFileSync(
      join(bin, "pgbench"),
      ["-h", "127.0.0.1", "-p", port, "-U", "sandlot", "-n", "-t", "1", "-f", "-", database],
      { input, stdio: "pipe" },
    );
  return {
    data,
    pid: () => running.pid,
    /** Makes an empty database, and gives its address. */
    database() {
      sql("postgres", `CREATE DATABASE d${++databases};`);
      return `postgres://sandlot@127.0.0.1:${port}/d${databases}`;
    },
    /** Runs statements. The server's package has no psql, and pgbench does as well. */
    sql: (url, statements) => sql(url.split("/").pop(), statements),
    stop: (signal = "SIGINT") => running.stop(signal),
    async start() {
      running = await start();
    },
  };
}

/** With the configuration that the cluster ships, for nodes on these ports. */
export async function startHaproxy(nodePorts) {
  const port = await freePort();
  const file = join(scratchFolder(), "haproxy.cfg");
  const shipped = readFileSync(join(sourceRoot, "deploy/haproxy.cfg"), "utf8");
  const servers = nodePorts.map((at, i) => `  server node${i} 127.0.0.1:${at}`).join("\n");
  writeFileSync(
    file,
    shipped
      .replace(/^resolvers[\s\S]*?\n\n/m, "")
      .replace("bind :8080", `bind 127.0.0.1:${port}`)
      .replace(/^ +server-template.*$/m, servers),
  );
  return {
    ...siteAt(`http://127.0.0.1:${port}`),
    ...(await run(onPath("haproxy"), ["-db", "-f", file], () => listening(port))),
  };
}

/** `locations` is the body of a server block. Every time-out is nginx's own. */
export async function startNginx(locations, port, { tls = false } = {}) {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  const temporaries = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; events {}
    http { access_log access.log; ${temporaries.join(" ")} server { listen 127.0.0.1:${port}${tls ? " ssl" : ""}; ${locations} } }`,
  );
  const running = await run(
    onPath("nginx"),
    ["-p", folder, "-c", "nginx.conf", "-e", "stderr"],
    () => listening(port),
  );
  return {
    url: `${tls ? "https" : "http"}://127.0.0.1:${port}`,
    log: () => readFileSync(join(folder, "access.log"), "utf8"),
    ...running,
  };
}

/** A certificate for 127.0.0.1 alone, which is its own authority. */
export function makeCertificate() {
  const [certificate, key] = ["certificate.pem", "key.pem"].map((name) =>
    join(scratchFolder(), name),
  );
  const request =
    "req -x509 -newkey ed25519 -noenc -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-out", certificate, "-keyout", key], {
    stdio: "pipe",
  });
  return { certificate, key };
}
