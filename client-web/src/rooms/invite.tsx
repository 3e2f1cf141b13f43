// The room's link, at an address that others can reach, to copy or to scan.

import type { RoomStatus, Settings } from "generated/answers";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { keys } from "../base/identity";
import { site } from "../base/site";
import { AskAddress, givenAddress, QrCode, useAddress } from "../kit/address";
import { Checkbox, ConfirmButton, CopyField } from "../kit/fields";
import { Problem, Sheet, useApi } from "../kit/sheet";
import { apiJson, thisRoom } from "../net/api";
import { revoke } from "../owner/settings";
import { room } from "../state/state";

export function Invite(): JSX.Element {
  const { address, typed, error } = useAddress();
  const { role } = room.permissions.value;
  const owned = useApi<Settings>(role === "owner" ? `${thisRoom}/settings` : null);
  const status = useApi<RoomStatus>(role === "owner" ? null : thisRoom);
  const shutOut = (owned.value ?? status.value)?.newcomers === false;
  const letIn = (): Promise<void> =>
    owned.run(() => apiJson(`${thisRoom}/settings`, "PATCH", { newcomers: true }));
  const [watchOnly, setWatchOnly] = useState(role === "watcher");
  const kind = watchOnly ? "watch" : "draw";
  const inviteOnly = owned.value?.visibility === "invite-only";
  // A guest passes on the link that they came by.
  const key =
    role === "owner" ? (inviteOnly ? owned.value?.links[kind] : undefined) : keys.value[kind];
  const hasOnlyOne = role !== "owner" && Boolean(keys.value.draw) !== Boolean(keys.value.watch);
  const ending = `${watchOnly ? "?watch" : ""}${key ? `#key=${key}` : ""}`;
  const link = address && (role !== "owner" || owned.value) && `${address}/r/${site.room}${ending}`;
  return (
    <Sheet title="Invite friends" class="narrow">
      {shutOut && (
        <div class="row" role="status">
          <p class="problem">
            This room is shut to newcomers, so the link will not let anyone new in.
          </p>
          {role === "owner" && (
            <button type="button" class="plain" onClick={letIn}>
              Let them in
            </button>
          )}
        </div>
      )}
      {link && (
        <>
          <QrCode text={link} />
          <CopyField label="Link" text={link} />
          {!hasOnlyOne && (
            <Checkbox label="To watch, with no tools" on={watchOnly} set={setWatchOnly} />
          )}
          {inviteOnly && (
            <ConfirmButton
              label="Revoke this link"
              ask="Send away all who came by it?"
              run={() => owned.run(() => revoke(kind))}
            />
          )}
          {owned.value && !inviteOnly && (
            <p class="quiet">
              Anyone with the address can draw. For links that you can revoke, make the room
              invite-only in its settings.
            </p>
          )}
        </>
      )}
      {link && typed && (
        <button
          type="button"
          onClick={() => {
            givenAddress.value = "";
          }}
        >
          Use another address
        </button>
      )}
      {address === "" && <AskAddress />}
      <Problem text={owned.error ?? (link ? undefined : error)} />
    </Sheet>
  );
}
