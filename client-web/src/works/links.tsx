// A published work's link, its embed code, and what its maker can do with it.

import type { Work } from "generated/answers";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAddress, useLinks } from "../kit/address";
import { Checkbox, ConfirmButton, CopyField } from "../kit/fields";
import { api, attempt } from "../net/api";

/** It is left out on a server whose host has turned the gallery off. */
export function ListingChoice({
  on,
  set,
}: {
  on: boolean;
  set(on: boolean): unknown;
}): JSX.Element | null {
  return useAddress().server?.gallery ? (
    <Checkbox label="Show it in the gallery" on={on} set={set} />
  ) : null;
}

export function WorkLinks({ work, withdrawn }: { work: Work; withdrawn(): void }): JSX.Element {
  const link = useLinks()(`w/${work.id}`);
  const [listed, setListed] = useState(work.listed);
  const path = `works/${work.id}`;
  return (
    <>
      <CopyField label="Link to the work" text={link} />
      <p class="quiet">To show it on a page of your own:</p>
      <CopyField
        label="Embed code"
        text={`<iframe src="${link}?watch" title="Sandlot" width="640" height="360"></iframe>`}
      />
      {work.yours && (
        <div class="row">
          <ListingChoice
            on={listed}
            set={(on) =>
              attempt(() => api(path, "PATCH", { listed: on }).then(() => setListed(on)))
            }
          />
          <ConfirmButton
            label="Withdraw"
            ask="Withdraw it for good?"
            run={() => attempt(() => api(path, "DELETE").then(withdrawn))}
          />
        </div>
      )}
    </>
  );
}
