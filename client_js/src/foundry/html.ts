const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/**
 * Text that stays text in Foundry. Besides HTML, Foundry acts on `[[1d20]]`, `@UUID[…]` and the
 * like wherever they stand unbroken in a text node, so each bracket gets a node of its own.
 */
export const asHtml = (text: string) =>
  text.replace(/[&<>"[]/g, (mark) => ENTITIES[mark] ?? "<span>[</span>");
