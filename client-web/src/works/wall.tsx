// A teacher's page: the class link, and every pupil's copy as it looks now.

import { Download, Pause, Play } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { download } from "../files/export";
import { api, apiJson, attempt, type Work } from "../net/api";
import { site } from "../site";
import { AskAddress, QrCode, useAddress, useLinks } from "../ui/address";
import { ConfirmButton, CopyField } from "../ui/fields";
import { IconButton } from "../ui/icon-button";
import { Page } from "../ui/page";
import { Problem, useApi } from "../ui/sheet";

interface Copy {
  pupil: string;
  room: string;
  players: number;
}

interface ClassState {
  owner_key: string;
  paused: boolean;
  resets: number;
  copies: Copy[];
}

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

export function Wall({ work }: { work: Work }): JSX.Element {
  const path = `classes/${work.id}`;
  const { value: state, error, round, run } = useApi<ClassState>(path, refreshMs);
  const link = useLinks()(`w/${work.id}`);
  const { address } = useAddress();
  const order = (what: string, body?: object): unknown =>
    run(() => apiJson(`${path}/${what}`, "POST", body));
  const saveAll = async (): Promise<void> =>
    download(await (await api(`${path}/worlds.zip`)).blob(), "zip", work.title);
  const end = (): Promise<void> =>
    api(`works/${work.id}`, "DELETE").then(() => location.assign(site.url("gallery")));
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
              icon={state.paused ? Play : Pause}
              label={state.paused ? "Let all go on" : "Pause all"}
              worded
              onClick={() => order("pause", { paused: !state.paused })}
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
                  <a
                    class={players > 0 ? "card" : "card away"}
                    href={site.url(`r/${room}#key=${state.owner_key}`)}
                  >
                    <LivePicture
                      url={site.url(
                        `api/rooms/${room}/thumbnail.png?${players > 0 ? round : state.resets}`,
                      )}
                    />
                    <span>
                      <bdi>{pupil}</bdi>
                    </span>
                  </a>
                </li>
              ))}
            </ul>
          </section>
          <QrCode text={link} />
          <details>
            <summary>On another device, or when you are done</summary>
            <p class="quiet">
              Whoever opens this link is the teacher too. Ending the class stops the links, and
              leaves the pupils their rooms.
            </p>
            <CopyField label="Teacher’s link" text={`${link}#key=${state.owner_key}`} />
            <ConfirmButton label="End the class" ask="End it for good?" run={() => attempt(end)} />
          </details>
        </>
      )}
    </Page>
  );
}
