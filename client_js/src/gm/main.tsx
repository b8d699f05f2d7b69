import "../look/page.css";
import "./forms/forms.css";
import "./forms/surfaces.css";
import "./setup/setup.css";
import "./running/roster.css";
import "./console.css";
import "./running/next.css";
import "./dialogs/dialogs.css";
import { computed } from "@preact/signals";
import { render } from "preact";
import { connect, linkOf } from "../connection";
import { ConnectionBadge } from "../look";
import { tableApi } from "./api";
import { Console } from "./console";

const link = linkOf(location.href);
const table = connect({ ...link, onToken: (token) => history.replaceState(null, "", `#${token}`) });
const api = tableApi(table);

const barred = computed(() => {
  if (table.state.value === "gone") return "There is no such table. It may have been deleted.";
  if (table.state.value === "revoked") return "This link is wrong, or has been replaced.";
  const role = table.you.value?.role ?? "gm";
  return role === "gm" ? "" : "This link is not the GM's, so it does not open the console.";
});

function Page() {
  const view = table.view.value;
  if (view?.gm && !barred.value)
    return <Console table={table} api={api} view={view} gm={view.gm} />;
  return (
    <main class="panel stack closed-door">
      <h1>Hotfoot</h1>
      {barred.value ? (
        <>
          <p role="alert">{barred.value}</p>
          <a href="../../">The first page lists your tables</a>
        </>
      ) : (
        <ConnectionBadge state={table.state.value} />
      )}
    </main>
  );
}

// A link that is pasted over this one differs only in its fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());
render(<Page />, document.getElementById("app") ?? document.body);
