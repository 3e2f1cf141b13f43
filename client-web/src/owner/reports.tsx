// The works that people have reported, for the host to look at.

import type { Report } from "generated/answers";
import type { JSX } from "preact";
import { site } from "../base/site";
import { timeOf } from "../base/text";
import { ConfirmButton } from "../kit/fields";
import { Problem, useApi } from "../kit/sheet";
import { api, apiJson } from "../net/api";

const path = "admin/reports";
const refreshMs = 10_000;

export function Reports(): JSX.Element | null {
  const { value: reports = [], error, run } = useApi<Report[]>(path, refreshMs);
  const remove = (what: string): Promise<void> =>
    run(() => api(what, "DELETE").then(() => apiJson(path)));
  return reports.length === 0 ? null : (
    <section aria-label="Reports">
      <h3>Reported works</h3>
      <Problem text={error} />
      <ul class="records">
        {reports.map(({ work, title, reason, at }) => (
          <li key={`${work} ${at} ${reason}`}>
            <p>
              <a class="who" href={site.url(`w/${work}`)}>
                <bdi>{title}</bdi>
              </a>
              <bdi>{reason}</bdi> <span class="quiet">{timeOf(at)}</span>
            </p>
            <div class="chips">
              <button type="button" onClick={() => remove(`${path}/${work}`)}>
                Dismiss
              </button>
              <ConfirmButton
                label="Remove the work"
                ask="For good?"
                run={() => remove(`works/${work}`)}
              />
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
