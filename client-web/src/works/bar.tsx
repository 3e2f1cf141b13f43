// What is around a published work until it has become a room: its name, its words and its credit.

import { signal } from "@preact/signals";
import type { Work } from "generated/answers";
import type { Size } from "generated/types";
import { Images, Share2 } from "lucide-preact";
import type { JSX } from "preact";
import { uprightPhone } from "../base/screens";
import { site } from "../base/site";
import { IconButton } from "../kit/icon-button";
import { Sheet, showPanel } from "../kit/sheet";
import { visit } from "../state/state";
import { Shelf } from "./gallery";
import { JoinClass } from "./join";
import { WorkLinks } from "./links";
import { LikeButton, ReportForm } from "./opinions";

export const visited = signal<Work | null>(null);

const byline = ({ author }: { author: string }): string => (author ? `, by ${author}` : "");

function WorkName({ work: { title, author } }: { work: Work }): JSX.Element {
  return (
    <span class="work-name">
      <bdi>{title}</bdi>{" "}
      {author && (
        <small>
          by <bdi>{author}</bdi>
        </small>
      )}
    </span>
  );
}

/** It is as high as a room's top bar, so that the world stays where it is when that comes. */
export function WorkBar(): JSX.Element | null {
  const work = visited.value;
  if (work === null) return null;
  if (site.watching) {
    return (
      <a class="notice embedded" href={site.url(`w/${work.id}`)} target="_blank" rel="noopener">
        <bdi>{work.title + byline(work)}</bdi> · Play with it
      </a>
    );
  }
  return (
    <header class="work">
      <h1>
        <img src={site.assetUrl("icon.svg")} width="21" height="21" alt="" />
        {uprightPhone.value ? <b>Sandlot</b> : <WorkName work={work} />}
      </h1>
      <IconButton icon={Images} label="Gallery" onClick={() => showPanel("gallery")} />
      {!work.class && <LikeButton work={work} />}
      {!work.class && <IconButton icon={Share2} label="Share" onClick={() => showPanel("about")} />}
      {!work.class && (
        <button
          type="button"
          class="primary"
          disabled={visit.touched.value}
          onClick={() => {
            visit.touched.value = true;
          }}
        >
          {work.course ? "Run it" : "Make it yours"}
        </button>
      )}
    </header>
  );
}

export function WorkCaption(): JSX.Element | null {
  const work = visited.value;
  if (work === null || site.watching) return null;
  const source = work.remix_of;
  const credit = source && <bdi>{source.title + byline(source)}</bdi>;
  return (
    <div class="notice words">
      {uprightPhone.value && (
        <h2>
          <WorkName work={work} />
        </h2>
      )}
      {work.description && <p dir="auto">{work.description}</p>}
      {source && (
        <p class="quiet">
          A remix of {source.id ? <a href={site.url(`w/${source.id}`)}>{credit}</a> : credit}
        </p>
      )}
      {work.class ? (
        <JoinClass work={work} />
      ) : (
        <p class="quiet">
          {visit.touched.value ? "Making it yours…" : "Touch it to make it your own."}
        </p>
      )}
    </div>
  );
}

export function AboutWork({ size }: { size: Size }): JSX.Element | null {
  const work = visited.value;
  return (
    work && (
      <Sheet title="Share this work" class="narrow">
        <WorkLinks work={work} size={size} withdrawn={() => location.assign(site.url("gallery"))} />
        <Shelf heading={`More by ${work.author}`} route={`works/${work.id}/others`} />
        <ReportForm work={work} />
      </Sheet>
    )
  );
}
