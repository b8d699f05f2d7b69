/** Files that leave a table, and whole tables that arrive. */
import { useState } from "preact/hooks";
import { attempt } from "../gm/forms/notice";
import { FileButton } from "../gm/forms/parts";

const KEPT_MS = 60_000;

/** Fetches an export and hands it to the browser. A failure is shown. */
export function saveFile(name: string, fetch: () => Promise<Blob>) {
  return attempt(async () => {
    const file = await fetch();
    const stem = name.replace(/[^\p{L}\p{M}\p{N}'-]+/gu, " ").trim();
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `${stem.slice(0, 80) || "Hotfoot"}.${file.type.endsWith("zip") ? "zip" : "json"}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
  });
}

export function TableImport({ onFile }: { onFile(file: File): Promise<unknown> }) {
  const [busy, setBusy] = useState(false);
  const take = async (file: File) => {
    if (busy) return;
    setBusy(true);
    await attempt(() => onFile(file));
    setBusy(false);
  };
  return (
    <p class="import-table">
      <FileButton accept=".zip" onFile={take}>
        {busy ? "Importing…" : "Import a table"}
      </FileButton>
      <small>One that was exported from its Table settings. It gets new links.</small>
    </p>
  );
}
