import "./prompts.css";

export { OwnOptions, PromptCard } from "./card";
export { Memory } from "./memory";
export { isFor, isTurnOf } from "./whose";
