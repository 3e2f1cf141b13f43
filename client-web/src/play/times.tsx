// The best times of the course that a room began as, each to watch or to race.

import type { RoomStatus, Time, Work } from "generated/answers";
import { ticksPerSecond } from "generated/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { keys } from "../base/identity";
import { cssColour } from "../base/profile";
import { site } from "../base/site";
import { nameOf } from "../base/text";
import { ConfirmButton } from "../kit/fields";
import { Problem, Sheet, showPanel, useApi } from "../kit/sheet";
import { api, apiJson, attempt, thisRoom } from "../net/api";
import { Shelf } from "../works/gallery";
import { LikeButton, ReportForm } from "../works/opinions";
import { race, rival } from "./ghost";

const refreshMs = 2000;
/** A time is in the list within about so long of its finish. */
const savingMs = 1500;

/** Such as "1:05.32". */
export function timeText(ticks: number): string {
  const hundredths = Math.floor((100 * ticks) / ticksPerSecond);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

/** The id of the course that the room began as, if it did and the player may know it. */
export function useCourseWork(): string | undefined {
  const source = useApi<RoomStatus>(site.work ? null : thisRoom).value?.remix_of?.id;
  const id = site.work || source;
  const work = useApi<Work>(id ? `works/${id}` : null).value;
  return work?.course ? work.id : undefined;
}

/** What has become of a run that the player has just finished. */
export function Standing({ work, ticks }: { work: string; ticks: number }): JSX.Element {
  const { value: times = [], round } = useApi<Time[]>(`works/${work}/times`, savingMs);
  const [shownAt] = useState(Date.now());
  const place = times.findIndex(({ yours }) => yours);
  const best = times[place]?.ticks ?? Number.POSITIVE_INFINITY;
  if (best === ticks) return <p>Your best, in place {place + 1}.</p>;
  if (best < ticks)
    return (
      <p>
        Your best is {timeText(best)}, in place {place + 1}.
      </p>
    );
  const isSettled = round - shownAt > savingMs;
  return (
    <p class="quiet">
      {isSettled
        ? "It is not among the best times. Only a run alone counts, of the course as it was published."
        : "…"}
    </p>
  );
}

export function NextCourse({ after }: { after: string }): JSX.Element | null {
  const courses = useApi<Work[]>("works?shelf=courses").value ?? [];
  const next = courses[courses.findIndex(({ id }) => id === after) + 1];
  return next ? (
    <button type="button" onClick={() => location.assign(site.url(`w/${next.id}`))}>
      Next course
    </button>
  ) : null;
}

function Times({ work }: { work: Work }): JSX.Element {
  const path = `works/${work.id}/times`;
  const { value: times, error, run } = useApi<Time[]>(path, refreshMs);
  const removeName = ({ id }: Time): unknown =>
    run(() => api(`${path}/${id}/name`, "DELETE").then(() => apiJson(path)));
  const flipRace = async (time: Time): Promise<void> => {
    if (rival.value?.id === time.id) rival.value = null;
    else await race(work.id, time).then(() => showPanel(null));
  };
  return (
    <>
      <Problem text={error} />
      {times?.length === 0 && (
        <p class="quiet">Nobody has finished it yet. Only a run alone makes a time.</p>
      )}
      <ul class="records" aria-label="Best times">
        {times?.map((time, place) => (
          <li key={time.id}>
            <p style={{ "--colour": cssColour(time.colour) }}>
              {place + 1}. <bdi class="who">{nameOf(time)}</bdi>
              {timeText(time.ticks)}{" "}
              <span class="quiet">
                {time.ink > 0 && `${time.ink} cells`} {time.yours && "(you)"}
              </span>
            </p>
            <div class="chips">
              <button type="button" onClick={() => open(site.url(`w/${work.id}?run=${time.id}`))}>
                Watch
              </button>
              {time.ink === 0 && (
                <button
                  type="button"
                  aria-pressed={rival.value?.id === time.id}
                  onClick={() => attempt(() => flipRace(time))}
                >
                  Race
                </button>
              )}
              {(work.yours || keys.value.host) && time.name !== "" && (
                <ConfirmButton
                  label="Remove the name"
                  ask="For good?"
                  run={() => removeName(time)}
                />
              )}
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}

export function TimesSheet(): JSX.Element {
  const id = useCourseWork();
  const work = useApi<Work>(id ? `works/${id}` : null).value;
  return (
    <Sheet title="Best times" class="narrow">
      {work && (
        <>
          <div class="row">
            <bdi class="quiet">{work.title + (work.author && `, by ${work.author}`)}</bdi>
            <LikeButton work={work} />
          </div>
          <Times work={work} />
          <Shelf heading={`More by ${work.author}`} route={`works/${work.id}/others`} />
          <ReportForm work={work} />
        </>
      )}
    </Sheet>
  );
}
