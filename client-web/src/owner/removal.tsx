// Shows an owner what the room would be without someone's work, and asks whether to make it so.

import type { Checkpoint, Person, RemovalPreview } from "generated/answers";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { fetchCheckpoints } from "../history/checkpoints";
import { Problem, showPanel } from "../kit/sheet";
import { api, apiJson, attempt, reasonOf, thisRoom } from "../net/api";
import { offer, toast } from "../state/state";

type Method = RemovalPreview["method"];

interface Order {
  since: number;
  method: Method;
}

interface Pictures {
  now: string;
  after: string;
}

/** Polling stops the server from dropping the preview, and keeps it in step with the room. */
const refreshMs = 3000;

const routeOf = (person: Person, action: string): string =>
  `${thisRoom}/removals/${person.id}/${action}`;

async function pictureAt(path: string): Promise<string> {
  const bytes = await (await api(path)).blob();
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(bytes);
  });
}

/** Has the server work on the preview until it is ready, and then keeps it up to date. */
function usePreview(
  person: Person,
  order: Order,
): { preview?: RemovalPreview; pictures?: Pictures; error?: string } {
  const [state, setState] = useState<ReturnType<typeof usePreview>>({});
  useEffect(() => {
    let wanted = true;
    const follow = async (): Promise<void> => {
      while (wanted) {
        const preview = await apiJson<RemovalPreview>(routeOf(person, "preview"), "POST", order);
        if (!wanted) return;
        if (!preview.ready) {
          setState((last) =>
            last.pictures && last.preview?.method === preview.method ? last : { preview },
          );
          continue;
        }
        const [now, after] = await Promise.all([
          pictureAt(`${thisRoom}/image.png`),
          pictureAt(routeOf(person, "preview.png")),
        ]);
        if (wanted) setState({ preview, pictures: { now, after } });
        await new Promise((resolve) => setTimeout(resolve, refreshMs));
      }
    };
    setState({});
    follow().catch((error) => wanted && setState({ error: reasonOf(error) }));
    return () => {
      wanted = false;
    };
  }, [person.id, order]);
  return state;
}

function timeOf(id: number, checkpoints: Checkpoint[]): string {
  const checkpoint = checkpoints.filter((each) => each.id <= id).pop();
  const format = { dateStyle: "medium", timeStyle: "short" } as const;
  return checkpoint ? new Date(checkpoint.at * 1000).toLocaleString([], format) : "long ago";
}

function explanationOf({ method, checkpoint }: RemovalPreview, checkpoints: Checkpoint[]): string {
  const time = timeOf(checkpoint, checkpoints);
  return {
    replay: `The room has been played again from ${time} without them. What everyone else did is kept.`,
    checkpoint: `Their visit is too long ago, or too much has happened since, to play it again. The room can go back to ${time}, but then everyone’s work since is lost too.`,
    cells: "Their cells are taken out. Whatever those burnt, melted or let out stays as it is.",
  }[method];
}

export function takeBackRemoval(person: Person): Promise<unknown> {
  return api(routeOf(person, "take-back"), "POST").then(() =>
    toast(`The work of ${person.name || "that guest"} is back.`),
  );
}

export function Removal({ person, close }: { person: Person; close: () => void }): JSX.Element {
  const [order, setOrder] = useState<Order>({ since: 0, method: "replay" });
  const [checkpoints, setCheckpoints] = useState<Checkpoint[]>([]);
  const [applying, setApplying] = useState(false);
  const [failure, setFailure] = useState<string>();
  const { preview, pictures, error } = usePreview(person, order);
  useEffect(() => void fetchCheckpoints().then(setCheckpoints, () => {}), []);
  const name = person.name || "this guest";

  const apply = async (): Promise<void> => {
    setApplying(true);
    try {
      await api(routeOf(person, "apply"), "POST");
      showPanel(null);
      offer(`The work of ${name} is gone.`, "Take it back", () =>
        attempt(() => takeBackRemoval(person)),
      );
    } catch (reason) {
      setFailure(reasonOf(reason));
      setApplying(false);
    }
  };
  return (
    <section class="removal" aria-label="Removal">
      <h3>
        The room without <bdi>{name}</bdi>
      </h3>
      {person.visits.length > 1 && (
        <label class="row">
          Remove
          <select
            value={order.since}
            onChange={({ currentTarget }) =>
              setOrder({ since: Number(currentTarget.value), method: "replay" })
            }
          >
            <option value={0}>all their work</option>
            {person.visits.slice(1).map((visit, index) => (
              <option key={visit} value={visit}>
                from visit {index + 2} on, {timeOf(visit, checkpoints)}
              </option>
            ))}
          </select>
        </label>
      )}
      <div class="compared">
        {pictures ? (
          <>
            <figure>
              <img src={pictures.now} alt="The room now" />
              <figcaption>Now</figcaption>
            </figure>
            <figure>
              <img src={pictures.after} alt="The room without their work" />
              <figcaption>Without them</figcaption>
            </figure>
          </>
        ) : (
          !error && (
            <label>
              Playing the room again…
              <progress value={preview?.progress ?? 0} />
            </label>
          )
        )}
      </div>
      {pictures && preview && (
        <p class="quiet">{explanationOf(preview, checkpoints)} Their chat goes too.</p>
      )}
      <Problem text={failure ?? error} />
      <div class="chips">
        <button type="button" onClick={close}>
          Cancel
        </button>
        {pictures && preview?.method === "checkpoint" && (
          <button type="button" onClick={() => setOrder({ ...order, method: "cells" })}>
            Only take out their cells
          </button>
        )}
        <button type="button" class="danger" disabled={!pictures || applying} onClick={apply}>
          Yes, remove it
        </button>
      </div>
    </section>
  );
}
