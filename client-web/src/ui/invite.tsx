// The room's link, at an address that others can reach, to copy or to scan.

import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import type { ServerFacts } from "../net/api";
import { site } from "../site";
import { rememberedSignal } from "../storage";
import { IconButton } from "./icon-button";
import { Problem, Sheet, useApi } from "./sheet";

/** What the host said when asked. */
const givenAddress = rememberedSignal("address", "");
const onLocalhost = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(
  location.hostname,
);

function QrCode({ text }: { text: string }): JSX.Element {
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

function CopyField({ label, text }: { label: string; text: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const copy = async (): Promise<void> => {
    field.current?.select();
    // A page on plain http has only the old way.
    if (!document.execCommand("copy")) await navigator.clipboard.writeText(text);
    setCopied(text);
  };
  return (
    <div class="row">
      <input ref={field} aria-label={label} readOnly value={text} />
      <IconButton
        icon={copied === text ? Check : Copy}
        label={copied === text ? "Copied" : "Copy"}
        class="primary"
        worded
        onClick={copy}
      />
    </div>
  );
}

function AskAddress(): JSX.Element {
  const [problem, setProblem] = useState("");
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget).get("address")).trim();
    try {
      const bare = !/^https?:\/\//i.test(typed);
      const url = new URL(bare ? `http://${typed}` : typed);
      if (bare && !/:\d+/.test(typed)) url.port = location.port;
      givenAddress.value = url.origin + url.pathname;
    } catch {
      setProblem("that is not an address");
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

export function Invite(): JSX.Element {
  const { value: facts, error } = useApi<ServerFacts>("server");
  const [watchOnly, setWatchOnly] = useState(false);
  const known = onLocalhost ? (facts?.public_url ?? facts?.lan_urls[0]) : site.url(".");
  const address = known ?? (facts && givenAddress.value);
  const link =
    address && `${address.replace(/\/$/, "")}/r/${site.room}${watchOnly ? "?watch" : ""}`;
  return (
    <Sheet title="Invite friends" class="narrow">
      {link && (
        <>
          <QrCode text={link} />
          <CopyField label="Link" text={link} />
          <label class="check">
            <input type="checkbox" checked={watchOnly} onChange={() => setWatchOnly(!watchOnly)} />
            To watch, with no tools
          </label>
        </>
      )}
      {link && !known && (
        <button
          type="button"
          onClick={() => {
            givenAddress.value = "";
          }}
        >
          Use another address
        </button>
      )}
      {address === "" && <AskAddress />}
      {!link && <Problem text={error} />}
    </Sheet>
  );
}
