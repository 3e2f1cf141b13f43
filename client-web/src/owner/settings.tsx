// What a room's owner can choose.

import type { Settings } from "generated/answers";
import { maxTitleBytes } from "generated/types";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { keepKey, type LinkKind } from "../base/identity";
import { site } from "../base/site";
import { fitText, labelOf } from "../base/text";
import { palette } from "../core/materials";
import { Checkbox, Choice, ConfirmButton, CopyField } from "../kit/fields";
import { Expiry, Problem, Sheet, useApi } from "../kit/sheet";
import { api, apiJson, thisRoom } from "../net/api";
import { noteOwnerLinkShown, ownerLinkWanted, whileReplacingLink } from "../net/ownership";
import { room } from "../state/state";
import { Shelf } from "../works/gallery";
import { Limits } from "./limits";
import { Moderation } from "./moderation";

/** Single materials are allowed and barred by name, so that two owners' changes add up. */
type Fields = Partial<Settings> & { allow?: string[]; bar?: string[] };
type Change = (fields: Fields) => Promise<void>;

const path = `${thisRoom}/settings`;
const refreshMs = 2500;

function withChange(settings: Settings, { allow, bar, ...fields }: Fields): Settings {
  if (!allow && !bar) return { ...settings, ...fields };
  const allowed = [...(settings.materials ?? palette.value.map((m) => m.name)), ...(allow ?? [])];
  return { ...settings, materials: allowed.filter((name) => !bar?.includes(name)) };
}

/** The settings as the server has them, with the changes that it has yet to answer laid over them. */
function useSettings() {
  const { value, error, run } = useApi<Settings>(path, refreshMs);
  const [unsaved, setUnsaved] = useState<Fields[]>([]);
  const queue = useRef(Promise.resolve());
  const change: Change = (fields) => {
    setUnsaved((all) => [...all, fields]);
    queue.current = queue.current
      .then(() => run(() => apiJson(path, "PATCH", fields)))
      .then(() => setUnsaved((all) => all.filter((other) => other !== fields)));
    return queue.current;
  };
  const settings = value && unsaved.reduce(withChange, value);
  return { settings, saving: unsaved.length > 0, error, change, run };
}

/** Shows the saved title, except while another is being typed. */
function TitleField({ title, change }: { title: string; change: Change }): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null);
  const save = (): void => {
    if (draft !== null) void change({ title: fitText(draft, maxTitleBytes) });
    setDraft(null);
  };
  return (
    <label class="field">
      Name
      <input
        dir="auto"
        maxLength={Math.max(50, title.length)}
        value={draft ?? title}
        placeholder={site.room}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={save}
      />
    </label>
  );
}

const othersHere = (): number => room.people.value.filter(({ me }) => !me).length;

function InviteOnlyQuestion({ answer }: { answer: (yes: boolean) => void }): JSX.Element {
  const others = othersHere();
  return (
    <>
      <p class="problem" role="alert">
        {others === 1 ? "1 other person is" : `${others} other people are`} here. Invite only sends
        away everyone who came without an invitation link, until you give them one from Invite.
      </p>
      <div class="row">
        <button type="button" class="plain" onClick={() => answer(false)}>
          Leave it open
        </button>
        <button type="button" class="danger" onClick={() => answer(true)}>
          Send them away
        </button>
      </div>
    </>
  );
}

function Materials({ allowed, change }: { allowed: string[] | null; change: Change }): JSX.Element {
  const names = palette.value.map((m) => m.name);
  const isOn = (name: string): boolean => allowed?.includes(name) ?? true;
  const flip = (name: string): Promise<void> =>
    change(isOn(name) ? { bar: [name] } : { allow: [name] });
  return (
    <>
      <div class="row">
        <p class="quiet">What others may draw with. Owners may use everything.</p>
        <button type="button" onClick={() => change({ materials: null })}>
          All
        </button>
        <button type="button" onClick={() => change({ materials: [] })}>
          None
        </button>
      </div>
      <div class="chips allowed">
        {names.map((name) => (
          <button key={name} type="button" aria-pressed={isOn(name)} onClick={() => flip(name)}>
            {labelOf(name)}
          </button>
        ))}
      </div>
    </>
  );
}

function Works({ settings, change }: { settings: Settings; change: Change }): JSX.Element {
  return (
    <>
      <Choice
        label="Who can publish from this room"
        choices={{
          "if-listed": "Everyone, but only while it is listed",
          owner: "Owners only",
          everyone: "Everyone who can come",
        }}
        value={settings.publishing}
        set={(publishing) => change({ publishing })}
      />
      <div class="shelves" data-none="Nothing has been published from this room.">
        <Shelf heading="Published from this room" route={`${thisRoom}/works`} removal="Withdraw" />
      </div>
    </>
  );
}

/** Revokes a link, and returns the settings, which hold the link that replaces it. */
export async function revoke(kind: LinkKind): Promise<Settings> {
  const settings = await whileReplacingLink(
    apiJson<Settings>(`${thisRoom}/links/${kind}`, "DELETE"),
  );
  if (kind === "owner") keepKey(settings.links.owner);
  return settings;
}

export function RoomSettings(): JSX.Element {
  const { settings, saving, error, change, run } = useSettings();
  const [tab, setTab] = useState("Room");
  const [linkShown, setLinkShown] = useState(false);
  const [closing, setClosing] = useState(false);
  const chooseVisibility = (visibility: Settings["visibility"]): void => {
    const asks = visibility === "invite-only" && othersHere() > 0;
    setClosing(asks);
    if (!asks) void change({ visibility });
  };
  const showLink = (): void => {
    setLinkShown(true);
    noteOwnerLinkShown();
  };
  useEffect(() => {
    if (ownerLinkWanted.peek()) showLink();
    ownerLinkWanted.value = false;
  }, []);
  return (
    <Sheet title="Room settings" class="settings" note={saving ? "Saving…" : ""}>
      <div class="choices">
        {["Room", "People", "Materials", "Tools", "Works"].map((name) => (
          <button key={name} type="button" aria-pressed={tab === name} onClick={() => setTab(name)}>
            {name}
          </button>
        ))}
      </div>
      {tab === "People" && <Moderation />}
      {settings && tab === "Materials" && (
        <Materials allowed={settings.materials} change={change} />
      )}
      {settings && tab === "Tools" && <Limits settings={settings} change={change} run={run} />}
      {settings && tab === "Works" && <Works settings={settings} change={change} />}
      {settings && tab === "Room" && (
        <>
          <TitleField title={settings.title} change={change} />
          <div class="row">
            <Choice
              label="Who can come"
              choices={visibilities}
              value={settings.visibility}
              set={chooseVisibility}
            />
            <Choice
              label="Clear, pause, restore"
              choices={{ owner: "Owners only", vote: "By vote", everyone: "Everyone" }}
              value={settings.controls}
              set={(controls) => change({ controls })}
            />
          </div>
          {closing && (
            <InviteOnlyQuestion
              answer={(yes) => {
                setClosing(false);
                if (yes) void change({ visibility: "invite-only" });
              }}
            />
          )}
          {!closing && settings.visibility === "unlisted" && settings.address_guessable && (
            <p class="problem" role="status">
              This room’s address is no secret: it can be guessed, or has been in the list. To keep
              strangers out, choose “Invite only”.
            </p>
          )}
          <div>
            <Checkbox
              label="Lock drawing"
              on={settings.locked}
              set={(locked) => change({ locked })}
            />
            <Checkbox
              label="Shut out newcomers"
              on={!settings.newcomers}
              set={(shut) => change({ newcomers: !shut })}
            />
          </div>
          <p class="quiet">
            This browser owns the room. Keep the owner link somewhere safe: whoever opens it owns
            the room too. <Expiry />
          </p>
          {linkShown && (
            <CopyField
              label="Owner link"
              text={site.url(`r/${site.room}#key=${settings.links.owner}`)}
            />
          )}
          <div class="row">
            {linkShown ? (
              <ConfirmButton
                label="Revoke the owner link"
                ask="Revoke it?"
                run={() => run(() => revoke("owner"))}
              />
            ) : (
              <button type="button" class="plain" onClick={showLink}>
                Show the owner link
              </button>
            )}
            <ConfirmButton
              label="Delete the room"
              ask="Delete it for good?"
              run={() => run(() => api(thisRoom, "DELETE").then(() => settings))}
            />
          </div>
        </>
      )}
      <Problem text={error} />
    </Sheet>
  );
}

export const visibilities: Record<Settings["visibility"], string> = {
  listed: "Anyone: listed",
  unlisted: "Anyone with the address",
  "invite-only": "Invite only",
};
