import { signal } from "@preact/signals";
import { randomId } from "../../connection";
import type { Scenario } from "../../protocol";
import { close, playersOf, useDesk } from "../desk";
import { Modal, tell } from "../forms/notice";
import { SetupForm } from "../setup/form";
import { launch } from "../setup/launch";

// So that a stray Escape loses no typing.
const memory = signal<Scenario | undefined>(undefined);

function finish() {
  memory.value = undefined;
  close();
}

export function NewChaseDialog({ scenario }: { scenario?: Scenario }) {
  const { view, table, api, shelve, library } = useDesk();
  const save = async (saved: Scenario) => {
    // Saving one that came from the library, under the same title, replaces it.
    const [key = randomId()] =
      Object.entries(library.scenarios).find(
        ([, kept]) => kept.title === saved.title && kept.title === scenario?.title,
      ) ?? [];
    if (!(await shelve(() => api.keep("scenarios", key, saved)))) return;
    finish();
    tell("Saved in the library.");
  };
  return (
    <Modal title="New chase" size="vast" onClose={close}>
      {view.status === "running" && (
        <small class="entry-hint">
          The chase under way goes on the shelf, in the library, where you can resume it.
        </small>
      )}
      <SetupForm
        initial={scenario}
        regulars={playersOf(view)}
        memory={memory}
        onSave={save}
        onLaunch={(plan) => launch(table, plan).then(finish)}
      />
    </Modal>
  );
}
