/** Drop in a picture, set its scale and click out routes. Every change is handed over at once. */
import { useState } from "preact/hooks";
import { distance, Icon } from "../../look";
import type { Map as ChaseMap, Units } from "../../protocol";
import { mapOf } from "./picture";
import { RouteTool, ScaleTool } from "./tools";
import "../overlay.css";
import "./editor.css";

interface Props {
  map: ChaseMap | null | undefined;
  units: Units;
  imageUrl(id: string): string;
  /** Resolves to the image's id, or rejects with a sentence to show. */
  upload(file: File): Promise<string>;
  /** If it returns a promise, the change is shown as made until that settles. */
  onChange(map: ChaseMap | undefined): unknown;
}

export function MapEditor({ map: saved, units, imageUrl, upload, onChange }: Props) {
  // A quick second click builds on the first, though the table has not yet answered it.
  const [unanswered, setUnanswered] = useState<ChaseMap>();
  const [scaling, setScaling] = useState(false);
  const [busy, setBusy] = useState(false);
  const [trouble, refuse] = useState("");
  const map = unanswered ?? saved ?? undefined;

  async function save(next: ChaseMap | undefined) {
    refuse("");
    setUnanswered(next);
    try {
      await onChange(next);
    } finally {
      setUnanswered((latest) => (latest === next ? undefined : latest));
    }
  }

  async function take(file: File | undefined) {
    if (!file) return refuse("That is not a file. Drop a PNG, JPEG or WebP image.");
    setBusy(true);
    try {
      const next = await mapOf(file, upload, map);
      setScaling(!next.routes?.length);
      await save(next);
    } catch (error) {
      refuse(error instanceof Error ? error.message : String(error));
    }
    setBusy(false);
  }

  const chooser = (words: string, tone: string) => (
    <label class={`button ${tone}`}>
      <Icon name="upload" />
      {busy ? "Uploading…" : words}
      <input
        type="file"
        class="sr-only"
        accept="image/png,image/jpeg,image/webp"
        onChange={({ currentTarget: input }) => {
          if (input.files?.length) void take(input.files[0]);
          input.value = "";
        }}
      />
    </label>
  );

  const tool = map && { map, units, imageUrl, save, refuse };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the file button does the same by keyboard.
    <div
      class="ov-editor"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        event.stopPropagation();
        void take(event.dataTransfer?.files[0]);
      }}
    >
      {tool ? (
        <>
          <div class="ov-tools">
            <button type="button" aria-pressed={scaling} onClick={() => setScaling(true)}>
              <Icon name="ruler" /> Scale:{" "}
              {distance(tool.map.width / tool.map.pixels_per_foot, units)} across
            </button>
            <button
              type="button"
              class="ov-last"
              aria-pressed={!scaling}
              onClick={() => setScaling(false)}
            >
              <Icon name="route" /> Routes
            </button>
            {chooser("Another image", "quiet")}
            <button type="button" class="quiet" onClick={() => save(undefined)}>
              <Icon name="trash" /> Remove the map
            </button>
          </div>
          {scaling ? (
            <ScaleTool key={tool.map.image} {...tool} onDone={() => setScaling(false)} />
          ) : (
            <RouteTool key={tool.map.image} {...tool} />
          )}
        </>
      ) : (
        <div class="ov-drop">
          <Icon name="map" />
          <h3>Drop a map here</h3>
          <p class="muted">Set its scale, click out a route, and the chase runs across it.</p>
          {chooser("Choose an image", "primary")}
        </div>
      )}
      <p class="ov-trouble" role="alert">
        {trouble}
      </p>
    </div>
  );
}
