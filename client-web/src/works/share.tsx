// The sheet that publishes the moment on screen. For a moment of the past, it also has its link and
// the time-lapse.

import { effect } from "@preact/signals";
import type { Work } from "generated/answers";
import { Film, Video } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { keys } from "../base/identity";
import { site } from "../base/site";
import { saveGif, toggleRecording } from "../files/export";
import { useDenials } from "../history/denials";
import type { Timeline } from "../history/timeline";
import { useLinks } from "../kit/address";
import { CopyField } from "../kit/fields";
import { IconButton } from "../kit/icon-button";
import { Sheet, showPanel } from "../kit/sheet";
import { apiJson, thisRoom } from "../net/api";
import { backUpIdentity } from "../net/backup";
import { room, toast, ui } from "../state/state";
import type { Camera } from "../view/camera";
import type { Screen } from "../view/screen";
import { WorkForm } from "./form";
import { ListingChoice, WorkLinks } from "./links";

const longestVideoMs = 90_000;

interface Props {
  timeline: Timeline;
  camera: Camera;
  screen: Screen;
}

function recordTimeLapse({ timeline, screen }: Props): void {
  if (ui.recording.peek()) return;
  showPanel(null);
  timeline.goTo(0, true);
  toggleRecording(screen, longestVideoMs);
  const stop = effect(() => {
    if (timeline.playing.value) return;
    if (ui.recording.peek()) toggleRecording(screen);
    stop();
  });
}

function OfThePast(props: Props): JSX.Element {
  const { checkpoint, ticks } = props.timeline.moment();
  const link = useLinks()(`r/${site.room}?moment=${checkpoint}.${ticks}`);
  return (
    <>
      <p class="quiet">
        For those who can enter this room, for as long as its history keeps the moment:
      </p>
      <CopyField label="Link to this moment" text={link} />
      <div class="chips">
        <IconButton
          icon={Film}
          label="Time-lapse as a GIF"
          worded
          onClick={() => saveGif("time-lapse", props.camera)}
        />
        <IconButton icon={Video} label="As a video" worded onClick={() => recordTimeLapse(props)} />
      </div>
    </>
  );
}

export function Share(props: Props): JSX.Element {
  const [work, setWork] = useState<Work>();
  const [listed, setListed] = useState(false);
  const denied = useDenials();
  const inPast = ui.inPast.value;
  const publish = async (words: object): Promise<void> => {
    const moment = inPast ? props.timeline.moment() : {};
    setWork(await apiJson<Work>(`${thisRoom}/publish`, "POST", { ...words, ...moment, listed }));
    // Withdrawing the work takes this browser's secret, so that must not be lost.
    backUpIdentity(keys.peek().owner);
  };
  const withdrawn = (): void => {
    showPanel(null);
    toast("It has been withdrawn.");
  };
  return (
    <Sheet title={work ? "Published" : "Publish this moment"} class="narrow high">
      {work ? (
        <WorkLinks work={work} size={props.camera.world} withdrawn={withdrawn} />
      ) : (
        <>
          {denied?.publish ? (
            <p>Sorry, {denied.publish}.</p>
          ) : (
            <>
              <p class="quiet">
                It gets a link that lasts. Whoever opens that gets a copy of their own, and no way
                into this room.
                {room.permissions.value.role !== "owner" && " The room’s owner can withdraw it."}
              </p>
              <WorkForm action="Publish" submit={publish}>
                <ListingChoice on={listed} set={setListed} />
              </WorkForm>
            </>
          )}
          {inPast && <OfThePast {...props} />}
        </>
      )}
    </Sheet>
  );
}
