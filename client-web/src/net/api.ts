// The server's routes under /api.

import { site } from "../site";

export interface ServerFacts {
  public_url: string | null;
  lan_urls: string[];
  starters: { name: string; description: string }[];
}

export interface ListedRoom {
  name: string;
  title: string;
  players: number;
}

/** Throws an error with the server's own reason if it refuses. */
export async function api(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(site.url(`api/${path}`), options).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (!response.ok) throw new Error((await response.text()).trim().slice(0, 300));
  return response;
}

export async function apiJson<T>(path: string, body?: object): Promise<T> {
  return (await api(path, body && { method: "POST", body: JSON.stringify(body) })).json();
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
