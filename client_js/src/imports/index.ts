import "./imports.css";

export { BestiarySearch } from "./bestiary";
export { DropZone, openImport } from "./drop-zone";
export { saveFile, TableImport } from "./files";
export type { Use, Uses } from "./uses";
