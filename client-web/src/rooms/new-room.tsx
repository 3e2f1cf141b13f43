import type { ServerInfo, Settings } from "generated/answers";
import { maxTitleBytes } from "generated/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { site } from "../base/site";
import { fitText, labelOf } from "../base/text";
import { Choice } from "../kit/fields";
import { Expiry, Problem, Sheet, useApi } from "../kit/sheet";
import { makeAndEnter, reasonOf } from "../net/api";
import { visibilities } from "../owner/settings";

const sizes = {
  Small: [512, 288],
  Upright: [384, 640],
  Medium: [1024, 576],
  Large: [1536, 864],
  Huge: [2048, 1152],
};

export function NewRoom(): JSX.Element {
  const server = useApi<ServerInfo>("server").value;
  const fits = ([width = 0, height = 0]: number[]): boolean =>
    !server || (width <= server.max_width && height <= server.max_height);
  const starters = server?.starters ?? [];
  const offered = Object.entries(sizes).filter(([, sides]) => fits(sides));
  const [chosenSize, setSize] = useState("Medium");
  const [size, [width, height] = []] =
    offered.find(([name]) => name === chosenSize) ?? offered[0] ?? [];
  const [visibility, setVisibility] = useState<Settings["visibility"]>("listed");
  const [starter, setStarter] = useState("");
  const [problem, setProblem] = useState("");

  const submit = async (event: JSX.TargetedSubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const title = fitText(String(form.get("title")), maxTitleBytes) || labelOf(starter);
    try {
      await makeAndEnter("rooms", { title, width, height, starter, visibility });
    } catch (error) {
      setProblem(reasonOf(error));
    }
  };
  return (
    <Sheet title="New room">
      <form onSubmit={submit}>
        <div class="row">
          <label class="field">
            Name <input name="title" dir="auto" maxLength={50} />
          </label>
          <label class="field">
            Size
            <select
              name="size"
              value={size}
              onChange={(event) => setSize(event.currentTarget.value)}
            >
              {offered.map(([name, sides]) => (
                <option key={name} value={name}>
                  {name}, {sides.join("×")}
                </option>
              ))}
            </select>
          </label>
        </div>
        <div class="cards">
          {[{ name: "", description: "Nothing but air." }, ...starters].map(
            ({ name, description }) => (
              <button
                key={name}
                type="button"
                class="card"
                title={description}
                aria-pressed={name === starter}
                onClick={() => setStarter(name)}
              >
                {name ? <img src={site.url(`api/starters/${name}/thumbnail.png`)} alt="" /> : <i />}
                <span>{labelOf(name || "empty")}</span>
              </button>
            ),
          )}
        </div>
        <div class="row last">
          <Choice
            label="Who can come"
            choices={visibilities}
            value={visibility}
            set={setVisibility}
          />
          <button type="submit" class="primary">
            Make the room
          </button>
        </div>
        <Expiry />
        <Problem text={problem} />
      </form>
    </Sheet>
  );
}
