// The sheet in which an owner invents materials. The draft is the pack's text, and the server
// compiles it after each change, for the test tank.

import { signal } from "@preact/signals";
import { Download, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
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
import { type Columns, MaterialForm, MaterialPicker } from "./form";
import { TestTank } from "./test-tank";
import { merge, type Pack, readPack, rewrite } from "./text";

const path = `${thisRoom}/pack`;
const checkAfterMs = 250;
const maxFileBytes = 2 ** 18;

/** The unsaved text. It outlives the sheet, so that closing that by accident loses nothing. */
const draft = signal<string | null>(null);

/** The room's pack, as text. */
function useSavedText(fail: (reason: string) => void): string | null {
  const [saved, setSaved] = useState<string | null>(null);
  useEffect(() => {
    api(path)
      .then((response) => response.text())
      .then(setSaved, (error) => fail(reasonOf(error)));
  }, [materials.value]);
  return saved;
}

/** The last text that compiled, as bytes, and what is wrong with the present one. */
function useTrial(text: string | null): { compiled?: Uint8Array; mistake?: string } {
  const [trial, setTrial] = useState<{ compiled?: Uint8Array; mistake?: string }>({});
  useEffect(() => {
    if (text === null) return;
    let current = true;
    const check = async (): Promise<void> => {
      try {
        const bytes = await (await api(`${path}/trial`, "PUT", new Blob([text]))).arrayBuffer();
        if (current) setTrial({ compiled: new Uint8Array(bytes) });
      } catch (error) {
        if (current) setTrial((last) => ({ ...last, mistake: reasonOf(error) }));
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
  const [typed, setTyped] = useState("");
  const [like, setLike] = useState(brush.materialName.peek());
  const name = typed
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "-");
  const taken = names.includes(name);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        add(name, like);
        setTyped("");
      }}
    >
      <div class="row last">
        <label class="field">
          {taken ? "That name is taken" : "A new material’s name"}
          <input
            value={typed}
            maxLength={40}
            pattern="[^0-9]*"
            title="Words, without digits"
            onInput={(event) => setTyped(event.currentTarget.value)}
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

/** Takes out a material, and the reactions that name it. */
function without(pack: Pack, name: string): Pack {
  const { [name]: _, ...material } = pack.material;
  const names = (row: object): boolean => Object.values(row).flat().includes(name);
  return { material, reaction: pack.reaction.filter((row) => !names(row)) };
}

export function PackEditor({ tank, world }: { tank: Tank; world: World }): JSX.Element {
  const [failure, setFailure] = useState<string>();
  const saved = useSavedText(setFailure);
  const columns = useApi<Columns>(`${thisRoom}/materials`).value;
  const text = draft.value ?? saved;
  const { compiled, mistake } = useTrial(text);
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

  const edit = (changed: string): void => {
    draft.value = changed;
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
    const replace = inUse.map((m) => `${m.name}:${substitutes[m.name] ?? "empty"}`).join();
    try {
      await api(`${path}?${new URLSearchParams({ replace })}`, "PUT", new Blob([text ?? ""]));
      draft.value = null;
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
      note={draft.value !== null && draft.value !== saved ? "Not saved" : undefined}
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
          <Problem text={failure ?? mistake} />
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
            <button
              type="button"
              class="primary once"
              disabled={text === null || text === saved}
              onClick={save}
            >
              Save for everyone
            </button>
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
            {name && <MaterialForm name={name} pack={pack} columns={columns} change={change} />}
            {name && (
              <ConfirmButton
                label={`Remove ${labelOf(name).toLowerCase()}`}
                ask="Remove it?"
                run={() => change(without(pack, name))}
              />
            )}
          </div>
        )}
      </div>
    </Sheet>
  );
}
