// The published works and the starters, to look through and search.

import type { Work } from "generated/answers";
import { maxTitleBytes, maxWorksListed } from "generated/types";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { keys } from "../base/identity";
import { site } from "../base/site";
import { fitText } from "../base/text";
import { ConfirmButton } from "../kit/fields";
import { Page } from "../kit/page";
import { Problem, Sheet, useApi } from "../kit/sheet";
import { api } from "../net/api";
import { WorkPackButton } from "../packs/shelf";
import { LikeButton } from "./opinions";

const typingPauseMs = 250;

function Card({ work }: { work: Work }): JSX.Element {
  const facts = [work.author, work.class ? "Class" : !work.listed && "Unlisted"].filter(Boolean);
  return (
    <a class="card" href={site.url(`w/${work.id}`)} title={work.description}>
      <img src={site.url(`api/works/${work.id}/thumbnail.png`)} alt="" loading="lazy" />
      <span>
        <bdi>{work.title}</bdi>
      </span>
      {facts.length > 0 && <small dir="auto">{facts.join(" · ")}</small>}
    </a>
  );
}

interface ShelfProps {
  heading?: string;
  /** The route that lists the works, and the fields of its query. */
  route?: string;
  query?: Record<string, string>;
  /** If given, each work has a button with this label that withdraws it. */
  removal?: string;
  skip?: number;
}

export function Shelf({ heading, ...props }: ShelfProps): JSX.Element {
  const { route = "works", query, removal, skip = 0 } = props;
  const path = `${route}?${new URLSearchParams({ ...query, skip: String(skip) })}`;
  const { value: works = [], error, run } = useApi<Work[]>(path);
  const [more, setMore] = useState(false);
  const remove = ({ id }: Work): unknown =>
    run(() => api(`works/${id}`, "DELETE").then(() => works.filter((other) => other.id !== id)));
  return (
    <>
      {works.length > 0 && (
        <section class="rooms" aria-label={heading}>
          {heading && <h3>{heading}</h3>}
          <ul class="cards">
            {works.map((work) => (
              <li key={work.id}>
                <Card work={work} />
                {!work.class && <LikeButton work={work} />}
                {site.room !== "" && <WorkPackButton work={work} />}
                {removal && (
                  <ConfirmButton label={removal} ask="For good?" run={() => remove(work)} />
                )}
              </li>
            ))}
          </ul>
        </section>
      )}
      {more && <Shelf {...props} skip={skip + maxWorksListed} />}
      {!more && works.length >= maxWorksListed && (
        <button type="button" class="plain" onClick={() => setMore(true)}>
          Show more works
        </button>
      )}
      <Problem text={error} />
    </>
  );
}

function Shelves(): JSX.Element {
  const [typed, setTyped] = useState("");
  const [search, setSearch] = useState("");
  const [order, setOrder] = useState("new");
  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed), typingPauseMs);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <>
      <input
        type="search"
        aria-label="Find a work"
        placeholder="Find a work"
        dir="auto"
        onInput={(event) => setTyped(fitText(event.currentTarget.value, maxTitleBytes))}
      />
      <div class="choices">
        {Object.entries({ new: "Newest", liked: "Most liked" }).map(([name, label]) => (
          <button
            key={name}
            type="button"
            aria-pressed={order === name}
            onClick={() => setOrder(name)}
          >
            {label}
          </button>
        ))}
      </div>
      <div class="shelves" key={order + search} data-none={search && "Nothing is called that."}>
        <Shelf heading="Yours" query={{ shelf: "mine", search, order }} />
        {keys.value.host ? (
          <Shelf
            heading="Every work on this server"
            query={{ shelf: "all", search, order }}
            removal="Remove"
          />
        ) : (
          <Shelf heading="Published here" query={{ search, order }} />
        )}
        <Shelf heading="Courses" query={{ shelf: "courses", search, order }} />
        <Shelf heading="Starters" query={{ shelf: "starters", search, order }} />
      </div>
    </>
  );
}

export function GallerySheet(): JSX.Element {
  return (
    <Sheet title="Gallery" class="browse">
      <Shelves />
    </Sheet>
  );
}

/** The server also answers with this page for a work that it does not have. */
export function GalleryPage(): JSX.Element {
  return (
    <Page title="Gallery">
      {/\/w\/[^/]+\/?$/.test(location.pathname) && (
        <p class="problem" role="alert">
          That work has been withdrawn, or its link was not copied whole.
        </p>
      )}
      <Shelves />
    </Page>
  );
}
