// WebKit, the engine of Safari, as Debian builds it for GTK. It is driven over WebDriver, and its
// page takes the same evaluate() and mouse calls as the others.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { endWithTheTests, onPath, patienceMs, scratchFolder, until } from "./program.js";

const elementKey = "element-6066-11e4-a52e-4f735466cecf";

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** It has no headless mode, so it gets a display of its own. */
async function startDisplay() {
  const xvfb = spawn(onPath("Xvfb"), ["-displayfd", "1", "-screen", "0", "1400x900x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  endWithTheTests(xvfb, "SIGTERM");
  xvfb.stdout.ref();
  const [number] = await once(xvfb.stdout, "data");
  xvfb.stdout.unref();
  return `:${String(number).trim()}`;
}

async function startDriver() {
  const [port, home] = [await freePort(), scratchFolder()];
  const env = {
    ...process.env,
    DISPLAY: await startDisplay(),
    HOME: home,
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  endWithTheTests(
    spawn(onPath("WebKitWebDriver"), [`--port=${port}`], { env, stdio: "ignore" }),
    "SIGTERM",
  );
  const ask = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await until("WebKit's driver listens", () => ask("GET", "status").catch(() => false));
  return ask;
}

export async function launchWebKit() {
  const ask = await startDriver();
  const timeouts = { implicit: patienceMs, script: patienceMs };
  const { sessionId, capabilities } = await ask("POST", "session", {
    capabilities: { alwaysMatch: { timeouts } },
  });
  const post = (path, body = {}) => ask("POST", `session/${sessionId}/${path}`, body);
  const point = (...actions) =>
    post("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  const find = async (xpath) =>
    `element/${(await post("element", { using: "xpath", value: xpath }))[elementKey]}`;
  const evaluate = (script, argument = null) =>
    post("execute/sync", { script: `return (${script})(arguments[0])`, args: [argument] });
  await post("window/rect", { width: 1280, height: 800 });
  return {
    version: capabilities.browserVersion,
    goto: (url) => post("url", { url }),
    reload: () => post("refresh"),
    evaluate,
    screenshot: async () =>
      Buffer.from(await ask("GET", `session/${sessionId}/screenshot`), "base64"),
    mouse: {
      move: (x, y) =>
        point({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 }),
      down: () => point({ type: "pointerDown", button: 0 }),
      up: () => point({ type: "pointerUp", button: 0 }),
    },
    /** Waits for the element that an XPath names. */
    waitFor: find,
    /** Clicks the button of that label or text, once nothing lies over it. */
    press: (name) =>
      until(`${name} can be pressed`, async () => {
        const element = await find(
          `//button[(@aria-label="${name}" or .="${name}" or img/@alt="${name}") and not(@disabled)]`,
        );
        await evaluate(() => {
          window.wasClicked = false;
          addEventListener("click", () => Object.assign(window, { wasClicked: true }), true);
        });
        try {
          await post(`${element}/click`);
          return true;
        } catch (error) {
          if (error.message.includes("click intercepted")) return false;
          // Just after a load the driver now and then fails with no reason, so the page is asked.
          if (error.message.endsWith("unknown error: ")) return evaluate(() => window.wasClicked);
          throw error;
        }
      }),
    /** Types into a field, or gives a file field a path. */
    async type(xpath, text) {
      await post(`${await find(xpath)}/value`, { text });
    },
    close: () => ask("DELETE", `session/${sessionId}`),
  };
}
