// A teacher's page: the class link, and every pupil's copy as it looks now.

import type { ClassState, Work } from "generated/answers";
import { Download, Pause, Play, StepForward } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { keepKey, keyOnTrial } from "../base/identity";
import { site } from "../base/site";
import { download } from "../files/export";
import { AskAddress, QrCode, useAddress, useLinks } from "../kit/address";
import { ConfirmButton, CopyField } from "../kit/fields";
import { IconButton } from "../kit/icon-button";
import { Page } from "../kit/page";
import { Problem, useApi } from "../kit/sheet";
import { api, apiJson, attempt } from "../net/api";
import { forgetRoom } from "../net/known-rooms";
import { noteGreeted } from "../net/ownership";

const refreshMs = 1500;

/** Keeps the last picture until the next has come, and asks for no more than one at a time. */
function LivePicture({ url }: { url: string }): JSX.Element {
  const [shown, setShown] = useState("");
  const [asked, setAsked] = useState({ url: "", waiting: false });
  useEffect(() => {
    if (asked.waiting || asked.url === url) return;
    setAsked({ url, waiting: true });
    const image = Object.assign(new Image(), { src: url });
    image
      .decode()
      .then(
        () => setShown(url),
        () => {},
      )
      .finally(() => setAsked({ url, waiting: false }));
  }, [url, asked]);
  return shown ? <img src={shown} alt="" /> : <i />;
}

/** Passes the key through storage: in the address, a hover would show it on a projected page. */
function CopyLink({
  room,
  ownerKey,
  ...rest
}: {
  room: string;
  ownerKey: string;
  class: string;
  children: ComponentChildren;
}): JSX.Element {
  const url = site.url(`r/${room}`);
  const keep = (): boolean => {
    noteGreeted(room);
    return keepKey(ownerKey, room);
  };
  const open = (event: Event): void => {
    if (keep()) return;
    event.preventDefault();
    location.assign(`${url}#key=${ownerKey}`);
  };
  return <a href={url} onClick={open} onAuxClick={keep} onContextMenu={keep} {...rest} />;
}

/** The copies are deleted, or go to this browser's list of rooms, even if another began the class. */
async function endClass(id: string, copiesAre: "kept" | "deleted"): Promise<void> {
  const { owner_key, copies } = await apiJson<ClassState>(`classes/${id}`);
  keyOnTrial.value = owner_key;
  await api(`works/${id}`, "DELETE");
  for (const { room } of copies) keepKey(owner_key, room);
  if (copiesAre === "deleted") {
    for (const { room } of copies) {
      await api(`rooms/${room}`, "DELETE");
      forgetRoom(room);
    }
  }
  location.assign(site.url("gallery"));
}

function Ending({ id, teachersLink }: { id: string; teachersLink: string }): JSX.Element {
  const [linkShown, setLinkShown] = useState(false);
  return (
    <details onToggle={() => setLinkShown(false)}>
      <summary>On another device, or when you are done</summary>
      <p class="quiet">
        Whoever opens the teacher’s link is the teacher too, so keep it off a shared screen.
      </p>
      {linkShown ? (
        <CopyField label="Teacher’s link" text={teachersLink} />
      ) : (
        <button type="button" class="plain" onClick={() => setLinkShown(true)}>
          Show the teacher’s link
        </button>
      )}
      <p class="quiet">
        Ending the class stops its links. The pupils’ copies, which have their names, stay yours and
        move to your list of Rooms, unless you delete them.
      </p>
      <div class="chips">
        <ConfirmButton
          label="End the class"
          ask="End it for good?"
          run={() => attempt(() => endClass(id, "kept"))}
        />
        <ConfirmButton
          label="End it and delete the copies"
          ask="Delete them all for good?"
          run={() => attempt(() => endClass(id, "deleted"))}
        />
      </div>
    </details>
  );
}

export function Wall({ work }: { work: Work }): JSX.Element {
  const path = `classes/${work.id}`;
  const { value: state, error, round, run } = useApi<ClassState>(path, refreshMs);
  const link = useLinks()(`w/${work.id}`);
  const { address } = useAddress();
  const order = (what: string, body?: object): unknown =>
    run(() => apiJson(`${path}/${what}`, "POST", body));
  const saveAll = async (): Promise<void> =>
    download(await (await api(`${path}/worlds.zip`)).blob(), "zip", work.title);
  return (
    <Page title={work.title} wide>
      <div class="row">
        <p class="quiet">Pupils open this link:</p>
        <CopyField label="Class link" text={link} />
      </div>
      {address === "" && <AskAddress />}
      <Problem text={error} />
      {state && (
        <>
          <div class="chips">
            <IconButton
              icon={Play}
              label="Start all"
              worded
              onClick={() => order("pause", { paused: false })}
            />
            <IconButton
              icon={state.paused ? StepForward : Pause}
              label={state.paused ? "Let all go on" : "Pause all"}
              worded
              onClick={() => (state.paused ? order("resume") : order("pause", { paused: true }))}
            />
            <ConfirmButton label="Reset all" ask="Reset them all?" run={() => order("reset")} />
            <IconButton
              icon={Download}
              label="Download all"
              worded
              disabled={state.copies.length === 0}
              onClick={() => attempt(saveAll)}
            />
          </div>
          <section class="rooms" aria-label="Pupils">
            <h3>
              {state.copies.filter(({ players }) => players > 0).length} of {state.copies.length}{" "}
              here
            </h3>
            <ul class="cards">
              {state.copies.map(({ pupil, room, players }) => (
                <li key={room}>
                  <CopyLink
                    class={players > 0 ? "card" : "card away"}
                    room={room}
                    ownerKey={state.owner_key}
                  >
                    <LivePicture
                      url={site.url(
                        `api/rooms/${room}/thumbnail.png?${players > 0 ? round : state.resets}`,
                      )}
                    />
                    <span>
                      <bdi>{pupil}</bdi>
                    </span>
                  </CopyLink>
                </li>
              ))}
            </ul>
          </section>
          <QrCode text={link} />
          <Ending id={work.id} teachersLink={`${link}#key=${state.owner_key}`} />
        </>
      )}
    </Page>
  );
}
