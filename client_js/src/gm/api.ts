/** The HTTP routes that the first page and the console use. `base` is the server's root. */
import type { Link } from "../connection";
import type {
  Catalog,
  Deck,
  Invitation,
  Library,
  MadeTable,
  Problem,
  Scenario,
  TableSummary,
  Uploaded,
} from "../protocol";

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The token is read at each call, since a GM's link can be replaced meanwhile. */
function caller(link: Omit<Link, "table">) {
  return async <Reply = undefined>(method: string, path: string, body?: BodyInit) => {
    const headers = { Authorization: `Bearer ${link.token}` };
    const response = await fetch(`${link.base}/api/${path}`, { method, headers, body }).catch(
      () => {
        throw new HttpError(0, "Hotfoot's server does not answer. Is it still running?");
      },
    );
    if (response.ok) return (response.status === 204 ? undefined : await response.json()) as Reply;
    // A proxy in front of the server words its errors in its own way.
    const problem: Partial<Problem> = await response.json().catch(() => ({}));
    throw new HttpError(
      response.status,
      problem.message ?? `The server answered ${response.status}.`,
    );
  };
}

const query = (fields: Record<string, string>) => `?${new URLSearchParams(fields)}`;

export function hostApi(base: string, key: string) {
  const call = caller({ base, token: key });
  return {
    catalog: () => call<Catalog>("GET", "catalog"),
    tables: () => call<TableSummary[]>("GET", "tables"),
    makeTable: () => call<MadeTable>("POST", "tables"),
    readScenario: (file: File) =>
      call<Scenario>("POST", `scenario${query({ name: file.name })}`, file),
  };
}

export function tableApi(link: Link) {
  const { base, table } = link;
  const call = caller(link);
  const here = `tables/${table}`;
  return {
    catalog: () => call<Catalog>("GET", "catalog"),
    library: () => call<Library>("GET", `${here}/library`),
    invitation: () => call<Invitation>("GET", `${here}/invitation${query({ base })}`),
    keep: (kind: "scenarios" | "decks", key: string, item: Scenario | Deck) =>
      call("PUT", `${here}/library/${kind}/${key}`, JSON.stringify(item)),
    discard: (kind: keyof Library, key: string) => call("DELETE", `${here}/library/${kind}/${key}`),
    deleteTable: () => call("DELETE", here),
    readScenario: (file: File) =>
      call<Scenario>("POST", `scenario${query({ name: file.name, table })}`, file),
    upload: async (image: Blob) => (await call<Uploaded>("POST", `${here}/images`, image)).id,
    imageUrl: (image: string) => `${base}/api/${here}/images/${encodeURIComponent(image)}`,
  };
}

export type HostApi = ReturnType<typeof hostApi>;
export type TableApi = ReturnType<typeof tableApi>;
