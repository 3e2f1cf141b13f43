// A published work's link, its embed code, and what its maker can do with it.

import type { Work } from "generated/answers";
import type { Size } from "generated/types";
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

/** It is as wide as its place, up to a screen's height. Sites that strip styles get the attributes. */
function embedCode(link: string, { width, height }: Size): string {
  const style = `width:100%;height:auto;max-height:90vh;aspect-ratio:${width}/${height};border:0`;
  return `<iframe src="${link}?watch" title="Sandlot" width="640" height="360" style="${style}"></iframe>`;
}

interface Props {
  work: Work;
  /** Of its world, in cells. */
  size: Size;
  withdrawn(): void;
}

export function WorkLinks({ work, size, withdrawn }: Props): JSX.Element {
  const link = useLinks()(`w/${work.id}`);
  const [listed, setListed] = useState(work.listed);
  const path = `works/${work.id}`;
  return (
    <>
      <CopyField label="Link to the work" text={link} />
      <p class="quiet">To show it on a page of your own:</p>
      <CopyField label="Embed code" text={embedCode(link, size)} />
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
