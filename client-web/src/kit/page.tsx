// The frame of a page that has no world on it.

import type { ComponentChildren, JSX } from "preact";
import { site } from "../base/site";
import { Shield } from "./presses";
import { Toasts } from "./toasts";

export function Page({
  title,
  wide,
  children,
}: {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <main class={wide ? "admin wall" : "admin"}>
      <div class="sheet once">
        <h1>
          <a href={site.url(".")}>
            <img src={site.assetUrl("icon.svg")} width="24" height="24" alt="Sandlot" />
          </a>
          <bdi>{title}</bdi>
        </h1>
        <Toasts />
        {children}
      </div>
      <Shield />
    </main>
  );
}
