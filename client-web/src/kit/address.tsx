// The address at which others can reach this server, which a page on localhost has to find out.

import type { ServerInfo } from "generated/answers";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { encode } from "uqr";
import { site } from "../base/site";
import { rememberedSignal } from "../base/storage";
import { Problem, useApi } from "./sheet";

/** The address that the player typed for this computer, when the server knew of none. */
export const givenAddress = rememberedSignal("address", "");
const onLocalhost = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(
  location.hostname,
);

/** Browsers parse a URL with spaces or other marks in its host, but can reach no such host. */
function isReachable(address: string): boolean {
  return /^https?:\/\/([a-z0-9_-]+(\.[a-z0-9_-]+)*\.?|\[[0-9a-f:]+\])(:\d+)?(\/|$)/.test(address);
}

export function QrCode({ text }: { text: string }): JSX.Element {
  const { data, size } = encode(text, { border: 3 });
  const path = data
    .flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="A QR code of the link">
      <path d={path} />
    </svg>
  );
}

export function AskAddress(): JSX.Element {
  const [problem, setProblem] = useState("");
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget).get("address")).trim();
    try {
      const bare = !/^https?:\/\//i.test(typed);
      const url = new URL(bare ? `http://${typed}` : typed);
      if (bare && !/:\d+/.test(typed)) url.port = location.port;
      // A mistyped number such as 192.168.20 would be read as another address.
      const misread = /^[\d.]+$/.test(url.hostname) && !typed.includes(url.hostname);
      if (misread || /\s/.test(typed) || !isReachable(url.origin)) throw new RangeError(typed);
      givenAddress.value =
        url.origin + (url.pathname === "/" ? new URL(site.url(".")).pathname : url.pathname);
    } catch {
      setProblem("that is not an address. One has no spaces, like 192.168.1.20 or laptop.local");
    }
  };
  return (
    <form onSubmit={submit}>
      <p>
        “{location.hostname}” works only on this computer. What address do friends reach it by? Its
        network settings show one, such as 192.168.1.20.
      </p>
      <div class="row">
        <input name="address" aria-label="This computer's address" required />
        <button type="submit" class="primary">
          Use it
        </button>
      </div>
      <Problem text={problem} />
    </form>
  );
}

interface Address {
  /** With no slash at its end. It is "" if the player must be asked, and undefined until that is known. */
  address?: string;
  /** Whether the player gave it. */
  typed: boolean;
  server?: ServerInfo;
  error?: string;
}

export function useAddress(): Address {
  const { value: server, error } = useApi<ServerInfo>("server");
  const known = onLocalhost ? (server?.public_url ?? server?.lan_urls[0]) : site.url(".");
  const address = known ?? (server && (isReachable(givenAddress.value) ? givenAddress.value : ""));
  return { address: address?.replace(/\/$/, ""), typed: !known, server, error };
}

/** Links to paths on this server, at the best address that is known. */
export function useLinks(): (path: string) => string {
  const { address } = useAddress();
  return (path) => (address ? `${address}/${path}` : site.url(path));
}
