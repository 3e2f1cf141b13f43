import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { labelOf } from "../core/materials";
import { apiJson, reasonOf, type ServerFacts } from "../net/api";
import { site } from "../site";
import { fitText, maxTitleBytes } from "../text";
import { Problem, Sheet, useApi } from "./sheet";

const sizes = {
  Small: [512, 288],
  Upright: [384, 640],
  Medium: [1024, 576],
  Large: [1536, 864],
  Huge: [2048, 1152],
};

export function NewRoom(): JSX.Element {
  const starters = useApi<ServerFacts>("server").value?.starters ?? [];
  const [starter, setStarter] = useState("");
  const [problem, setProblem] = useState("");

  const submit = async (event: JSX.TargetedSubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const [width, height] = sizes[(form.get("size") ?? "Medium") as keyof typeof sizes];
    const title = fitText(String(form.get("title")), maxTitleBytes) || labelOf(starter);
    try {
      const plan = { title, width, height, starter, listed: form.has("listed") };
      const { name } = await apiJson<{ name: string }>("rooms", plan);
      location.assign(site.url(`r/${name}`));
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
            <select name="size" disabled={starter !== ""}>
              {Object.entries(sizes).map(([name, size]) => (
                <option key={name} value={name} selected={name === "Medium"}>
                  {name}, {size.join("×")}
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
        <div class="row">
          <label class="check">
            <input type="checkbox" name="listed" defaultChecked /> List it for everyone on this
            server
          </label>
          <button type="submit" class="primary">
            Make the room
          </button>
        </div>
        <Problem text={problem} />
      </form>
    </Sheet>
  );
}
