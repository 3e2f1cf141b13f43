// The sheet in which an owner invents materials. The draft is the pack's text, and the server
// compiles it after each change, for the test tank.

import { Download, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { drafted, draftOf } from "../base/drafts";
import { labelOf } from "../base/text";
import { materialNamed, materials } from "../core/materials";
import type { Tank } from "../core/tank";
import type { World } from "../core/world";
import { download } from "../files/export";
import { pickFile } from "../import/import";
import { ConfirmButton } from "../kit/fields";
import { IconButton } from "../kit/icon-button";
import { Problem, Sheet, showPanel, useApi } from "../kit/sheet";
import { api, reasonOf, thisRoom } from "../net/api";
import { brush, packToImport } from "../state/state";
import { chooseMaterial } from "../tools/materials";
import { packPath, usePackDraft } from "./draft";
import { type Columns, MaterialForm, MaterialPicker } from "./form";
import { inFormsWords, type Mistake } from "./labels";
import { without } from "./rows";
import { TestTank } from "./test-tank";
import { merge, type Pack, readPack, rewrite } from "./text";

const checkAfterMs = 250;
const maxFileBytes = 2 ** 18;

interface Trial {
  /** The last text that compiled, as bytes. */
  compiled?: Uint8Array;
  /** Why the last text that was tried did not, and that text. */
  refusal?: { reason: string; text: string };
}

function useTrial(text: string | null): Trial {
  const [trial, setTrial] = useState<Trial>({});
  useEffect(() => {
    if (text === null) return;
    let current = true;
    const check = async (): Promise<void> => {
      try {
        const bytes = await (await api(`${packPath}/trial`, "PUT", new Blob([text]))).arrayBuffer();
        if (current) setTrial({ compiled: new Uint8Array(bytes) });
      } catch (error) {
        if (current) setTrial((last) => ({ ...last, refusal: { reason: reasonOf(error), text } }));
      }
    };
    const timer = setTimeout(check, checkAfterMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [text]);
  return trial;
}

function NewMaterial({
  names,
  add,
}: {
  names: string[];
  add: (name: string, like: string) => void;
}): JSX.Element {
  const typed = draftOf("material");
  const [like, setLike] = useState(brush.materialName.peek());
  const name =
    (typed.value ?? "")
      .toLowerCase()
      .match(/[^\s\p{P}\d$+<=>^`|~]+/gu)
      ?.join("-") ?? "";
  const taken = names.includes(name);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        add(name, like);
        typed.value = null;
      }}
    >
      <div class="row last">
        <label class="field">
          {taken ? "That name is taken" : "A new material’s name"}
          <input
            maxLength={40}
            pattern="[^0-9]*"
            title="Words, without digits"
            {...drafted(typed)}
          />
        </label>
        <MaterialPicker
          label="Starts like"
          names={names.filter((n) => n !== "empty")}
          value={like}
          set={setLike}
        />
        <button type="submit" class="primary" disabled={name === "" || taken}>
          Add
        </button>
      </div>
    </form>
  );
}

export function PackEditor({ tank, world }: { tank: Tank; world: World }): JSX.Element {
  const [failure, setFailure] = useState<string>();
  const [clash, setClash] = useState<string>();
  const draft = usePackDraft(setFailure, setClash);
  const columns = useApi<Columns>(`${thisRoom}/materials`).value;
  const { text } = draft;
  const { compiled, refusal } = useTrial(text);
  const [asText, setAsText] = useState(false);
  const [picked, setPicked] = useState("");
  const [partner, setPartner] = useState("water");
  const [substitutes, setSubstitutes] = useState<Record<string, string>>({});

  const pack = text === null ? null : readPack(text);
  const own = Object.keys(pack?.material ?? {});
  const name = own.includes(picked) ? picked : own.at(-1);
  const going = pack ? materials.value.filter((m) => m.own && !own.includes(m.name)) : [];
  const names = [
    ...new Set([...materials.value.filter((m) => !going.includes(m)).map((m) => m.name), ...own]),
  ];
  const inUse = going.filter((m) => world.count(m) > 0);

  const complaint = failure ? { reason: failure, text: text ?? "" } : refusal;
  const mistake: Mistake | undefined =
    complaint &&
    (asText || !pack
      ? { text: complaint.reason, keys: [] }
      : inFormsWords(complaint.reason, complaint.text));

  // The mistake lies along the bottom, where the field that caused it may be.
  useEffect(() => {
    if (mistake?.row !== undefined)
      document.querySelector("[aria-invalid=true]:focus")?.scrollIntoView({ block: "nearest" });
  }, [mistake?.text]);

  const edit = (changed: string): void => {
    draft.edit(changed);
    setClash(undefined);
    setFailure(undefined);
  };
  const change = (changed: Pack): void => edit(rewrite(text ?? "", changed));
  const addText = (other: string): void => {
    const merged = merge(text ?? "", other);
    if (merged === null) setFailure("that file, or this pack, is not TOML");
    else edit(merged);
  };
  useEffect(() => {
    if (text === null || packToImport.value === null) return;
    addText(packToImport.value);
    packToImport.value = null;
  }, [text, packToImport.value]);

  const save = async (): Promise<void> => {
    const replace = (saved: string): string =>
      inUse
        .filter((m) => !Object.hasOwn(readPack(saved)?.material ?? {}, m.name))
        .map((m) => `${m.name}:${substitutes[m.name] ?? "empty"}`)
        .join();
    try {
      await draft.save(replace);
      showPanel(null);
      const material =
        name === undefined || brush.tool.value === "paste" ? undefined : materialNamed(name);
      if (material) chooseMaterial(material);
      else if (name !== undefined) brush.materialName.value = name;
    } catch (error) {
      setFailure(reasonOf(error));
    }
  };
  const importFile = async (file: File): Promise<void> => {
    if (file.size > maxFileBytes) setFailure("a pack may be at most 64 KiB");
    else addText(await file.text());
  };

  return (
    <Sheet
      title="The room’s own materials"
      class="pack browse"
      note={draft.unsaved ? "Not saved" : undefined}
    >
      <div class="workbench">
        <div class="bench">
          {compiled && name && (
            <TestTank tank={tank} pack={compiled} material={name} partner={partner} />
          )}
          {name && (
            <MaterialPicker
              label="Try it with (press the tank for more)"
              names={names}
              value={partner}
              set={setPartner}
            />
          )}
          {!name && (
            <p class="quiet">
              Name a material, and start it like one that exists. Once it is saved, everyone here
              has it.
            </p>
          )}
          {inUse.map((m) => (
            <MaterialPicker
              key={m.name}
              label={`The ${world.count(m)} cells of ${labelOf(m.name).toLowerCase()} become`}
              names={names}
              value={substitutes[m.name] ?? "empty"}
              set={(by) => setSubstitutes({ ...substitutes, [m.name]: by })}
            />
          ))}
          <div class="row">
            <IconButton
              icon={Upload}
              label="Import a pack"
              onClick={() => pickFile(".toml,text/plain", importFile)}
            />
            <IconButton
              icon={Download}
              label="Export the pack"
              onClick={() => download(new Blob([text ?? ""]), "toml")}
            />
            <button type="button" aria-pressed={asText || !pack} onClick={() => setAsText(!asText)}>
              Text
            </button>
            <button type="button" class="primary once" disabled={!draft.unsaved} onClick={save}>
              Save for everyone
            </button>
          </div>
          <div class="discard" style={{ visibility: draft.unsaved ? "visible" : "hidden" }}>
            <ConfirmButton
              label="Discard the changes"
              ask="Discard them?"
              run={() => {
                draft.discard();
                setFailure(undefined);
              }}
            />
          </div>
        </div>
        {text !== null && (asText || !pack) && (
          <textarea
            aria-label="The pack, in TOML"
            spellcheck={false}
            autocapitalize="off"
            value={text}
            onInput={(event) => {
              setAsText(true);
              edit(event.currentTarget.value);
            }}
          />
        )}
        {pack && columns && !asText && (
          <div class="form">
            <NewMaterial
              names={names}
              add={(added, like) => {
                change({ ...pack, material: { ...pack.material, [added]: { like } } });
                setPicked(added);
              }}
            />
            <div class="chips">
              {own.map((each) => (
                <button
                  key={each}
                  type="button"
                  aria-pressed={each === name}
                  onClick={() => setPicked(each)}
                >
                  {labelOf(each)}
                </button>
              ))}
            </div>
            {name && (
              <MaterialForm
                key={name}
                name={name}
                pack={pack}
                columns={columns}
                mistake={mistake}
                change={change}
              />
            )}
            {name && (
              <ConfirmButton
                label={`Remove ${labelOf(name).toLowerCase()}`}
                ask="Remove it?"
                run={() => change(without(pack, name, materialNamed(name)?.own === false))}
              />
            )}
          </div>
        )}
      </div>
      <Problem text={mistake?.text} />
      {clash && draft.unsaved && !mistake && (
        <p class="problem" role="alert">
          Take care: {clash}.
        </p>
      )}
    </Sheet>
  );
}
