// The form for one material of a pack: the columns that people most want to change, and its reactions.

import { Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { labelOf } from "../base/text";
import { IconButton } from "../kit/icon-button";
import { type Key, labels, type Mistake } from "./labels";
import { valueAt, withValue } from "./rows";
import type { Pack, Row, Value } from "./text";

/** Every column of each of the room's materials, by name. */
export type Columns = Record<string, Row>;

interface Props {
  name: string;
  pack: Pack;
  columns: Columns;
  mistake?: Mistake;
  change: (pack: Pack) => void;
}

/** A column's value in the material's own row, or else the one that it inherits through `like`. */
function inherited({ pack, columns }: Props, name: string, key: string): Value | undefined {
  const seen = new Set<string>();
  while (Object.hasOwn(pack.material, name) && !seen.has(name)) {
    seen.add(name);
    const own = valueAt(pack.material[name], key);
    if (own !== undefined) return own;
    name = String(pack.material[name]?.like ?? name);
  }
  return valueAt(columns[name], key);
}

interface PickerProps {
  label: string;
  names: string[];
  value: Value | undefined;
  /** What choosing no material is called, if that may be done. */
  none?: string;
  set: (name: string) => void;
}

export function MaterialPicker({ label, names, value = "", none, set }: PickerProps): JSX.Element {
  const chosen = String(value);
  return (
    <label class="field">
      {label}
      <select value={chosen} onChange={(event) => set(event.currentTarget.value)}>
        {none && <option value="">{none}</option>}
        {[...new Set([chosen, ...names])]
          .filter(Boolean)
          .sort()
          .map((name) => (
            <option key={name} value={name}>
              {name === "empty" ? "Empty air" : labelOf(name)}
            </option>
          ))}
      </select>
    </label>
  );
}

/** While it is being typed in, it shows what was typed, which may not be a number yet. */
function NumberField(props: {
  label: string;
  value: Value | undefined;
  invalid: boolean;
  set: (value: number) => void;
}): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const odds = /^1 in (\d+)$/.exec(String(props.value));
  const show = (): void => {
    if (field.current)
      field.current.value = String(odds ? 100 / Number(odds[1]) : Number(props.value ?? 0));
  };
  useLayoutEffect(() => {
    if (document.activeElement !== field.current) show();
  });
  return (
    <label class="field">
      {props.label}
      <input
        ref={field}
        type="number"
        step="any"
        aria-invalid={props.invalid}
        onInput={({ currentTarget: { valueAsNumber } }) =>
          Number.isFinite(valueAsNumber) && props.set(valueAsNumber)
        }
        onBlur={show}
      />
    </label>
  );
}

const isWrong = (mistake: Mistake | undefined, row: string | number, key: Key): boolean =>
  mistake?.row === row && mistake.keys.includes(key);

function Reactions({
  name,
  pack,
  mistake,
  change,
  names,
}: Props & { names: string[] }): JSX.Element {
  const replace = (row: Row, ...by: Row[]): void =>
    change({ ...pack, reaction: pack.reaction.flatMap((each) => (each === row ? by : [each])) });
  const own = pack.reaction.filter((row) => row.actor === name);
  const partner = ["water", "fire", "sand", ...names].find((other) =>
    own.every((row) => row.with !== other),
  );
  return (
    <>
      {own.map((row, i) => {
        const picker = (key: Key, none?: string): JSX.Element => (
          <MaterialPicker
            label={labels[key]}
            names={names}
            value={row[key]}
            none={none}
            set={(value) => replace(row, { ...row, [key]: value })}
          />
        );
        return (
          <fieldset key={i} class="columns" aria-label={`Reaction ${i + 1}`}>
            {picker("with")}
            {picker("into", "No change")}
            {picker("with-into", "No change")}
            <div class="row last">
              <NumberField
                label={labels.percent}
                invalid={isWrong(mistake, pack.reaction.indexOf(row), "percent")}
                value={row.percent ?? 100}
                set={(percent) => replace(row, { ...row, percent })}
              />
              <IconButton icon={Trash2} label="Remove the reaction" onClick={() => replace(row)} />
            </div>
          </fieldset>
        );
      })}
      <IconButton
        icon={Plus}
        label="Add a reaction"
        worded
        onClick={() =>
          change({
            ...pack,
            reaction: [...pack.reaction, { actor: name, with: partner ?? "water", percent: 20 }],
          })
        }
      />
    </>
  );
}

export function MaterialForm(props: Props): JSX.Element {
  const { name, pack, columns, mistake, change } = props;
  const row = pack.material[name] ?? {};
  const names = [...new Set([...Object.keys(columns), ...Object.keys(pack.material)])];
  const get = (key: string): Value | undefined => inherited(props, name, key);
  const set = (values: Row): void => {
    const changed = Object.entries(values).reduce(
      (to, [key, value]) => withValue(to, key, value),
      row,
    );
    change({ ...pack, material: { ...pack.material, [name]: changed } });
  };
  const number = (key: Key): JSX.Element => (
    <NumberField
      label={labels[key]}
      invalid={isWrong(mistake, name, key)}
      value={get(key)}
      set={(value) => set({ [key]: value })}
    />
  );
  /** Choosing what it becomes also gives `key` a value that works, if it had none. */
  const outcome = (into: Key, otherwise: Row): JSX.Element => (
    <MaterialPicker
      label={labels[into]}
      names={names}
      value={get(into)}
      none="Never"
      set={(value) =>
        set({
          ...(value === "" && into === "fuel.into"
            ? { "fuel.catches": 0, "fuel.celsius": 0 }
            : get(into)
              ? {}
              : otherwise),
          [into]: value,
        })
      }
    />
  );
  const colours = [get("colours") ?? "#808080"].flat().map(String);
  const both = [colours[0] ?? "", colours.at(-1) ?? ""];
  return (
    <>
      <div class="columns">
        {["Dark colour", "Light colour"].map((label, i) => (
          <label key={label} class="field">
            {label}
            <input
              type="color"
              value={both[i]}
              onInput={({ currentTarget }) =>
                set({ colours: both.map((old, j) => (i === j ? currentTarget.value : old)) })
              }
            />
          </label>
        ))}
        {number("density")}
        {number("flow")}
        {outcome("heated.into", { "heated.celsius": 200 })}
        {get("heated.into") ? number("heated.celsius") : <span />}
        {outcome("cooled.into", { "cooled.celsius": -10 })}
        {get("cooled.into") ? number("cooled.celsius") : <span />}
        {outcome("fuel.into", { "fuel.catches": 20 })}
        {number("fuel.catches")}
        {number("fuel.blast")}
        {number("celsius")}
      </div>
      <label class="field">
        {labels.description}
        <input
          value={String(row.description ?? "")}
          maxLength={200}
          aria-invalid={isWrong(mistake, name, "description")}
          onInput={(event) => set({ description: event.currentTarget.value })}
        />
      </label>
      <Reactions {...props} names={names} />
    </>
  );
}
