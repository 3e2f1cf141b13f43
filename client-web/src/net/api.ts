// The server's routes under /api.

import type { NewRoom } from "generated/answers";
import { credentials, keepKey } from "../base/identity";
import { site } from "../base/site";
import { toast } from "../state/state";

export const thisRoom = `rooms/${site.room}`;

/** Sandlot refuses in plain text. Anything else is from a proxy, and not for a player to read. */
async function refusalIn(response: Response): Promise<string> {
  const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
  const text = plain ? (await response.text()).trim() : "";
  if (text !== "" && !text.startsWith("<")) return text.slice(0, 300);
  if (response.status === 413) return "it is more than the server’s proxy will take";
  return `the server ${response.status >= 500 ? "cannot be reached" : "refused it"} (error ${response.status})`;
}

async function send(
  path: string,
  method: string,
  body?: BodyInit,
  signal?: AbortSignal,
): Promise<Response> {
  const response = await fetch(site.url(`api/${path}`), {
    method,
    headers: { "Sandlot-Key": credentials.value },
    body,
    signal,
  }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (!response.ok)
    throw Object.assign(new Error(await refusalIn(response)), { status: response.status });
  return response;
}

const underWay = new Map<string, Promise<Response>>();

/**
 * Makes a request. If the server refuses it, throws an error with the server's reason. A POST or
 * DELETE that is asked for again before it is answered is made once, and both get that answer.
 * Any other can be given up with `signal`.
 */
export async function api(
  path: string,
  method = "GET",
  body?: object,
  signal?: AbortSignal,
): Promise<Response> {
  if (body instanceof Blob) return send(path, method, body, signal);
  const text = JSON.stringify(body);
  if (method !== "POST" && method !== "DELETE") return send(path, method, text, signal);
  const key = `${method} ${path} ${text}`;
  const answer = underWay.get(key) ?? send(path, method, text).finally(() => underWay.delete(key));
  underWay.set(key, answer);
  return (await answer).clone();
}

export async function apiJson<T>(path: string, method?: string, body?: object): Promise<T> {
  return (await api(path, method, body)).json().catch(() => {
    throw new Error("something other than the server answered");
  });
}

/** The page stays for a while after a room is made, and a press in that time must make no other. */
let entering = false;
addEventListener("pageshow", () => {
  entering = false;
});

/** Has the server make a room, and goes there as its owner. */
export async function makeAndEnter(path: string, plan: object): Promise<void> {
  if (entering) return;
  entering = true;
  try {
    const made = await apiJson<NewRoom>(path, "POST", plan);
    const kept = keepKey(made.owner_key, made.name);
    location.assign(site.url(`r/${made.name}${kept ? "" : `#key=${made.owner_key}`}`));
  } catch (error) {
    entering = false;
    throw error;
  }
}

/** The status with which the server refused a request, if that is what the error is. */
export const statusOf = (error: unknown): number | undefined =>
  (error as { status?: number }).status;

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `action`, and shows the player the reason if it throws. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    toast(`That did not work: ${reasonOf(error)}.`);
  }
}
