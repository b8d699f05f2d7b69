export { Avatar } from "./avatar";
export { ConnectionBadge, GmOnly } from "./badges";
export { Dialog } from "./dialog";
export { CREATURE_ICONS, Emblem } from "./emblem";
export { Icon, type IconName } from "./icon";
export { Log } from "./log";
export { distance, measure } from "./units";
