/** The canvas, on real PIXI. It paints only when asked to, since a test has no graphics card. */
import { placeables, scenes, users } from "./documents.js";
import { strict } from "./strict.js";
import { call, listeners, userId, world } from "./wire.js";

const stage = new PIXI.Container();
const ground = stage.addChild(new PIXI.Graphics());
export const state = {
  ready: false,
  scene: null,
  stage,
  interface: stage.addChild(new PIXI.Container()),
  tokens: { controlled: [] },
  drawings: { controlled: [] },
};
export const canvas = strict("canvas", state);
/** The tokens that are in this user's fog. */
export const fogged = new Set();

function placeable(document) {
  return strict("Token", {
    document,
    w: document.width * document.parent.grid.size,
    get center() {
      return document.getCenterPoint();
    },
    get visible() {
      return !fogged.has(document.id) && (!document.hidden || users.get(userId).isGM);
    },
  });
}

export function view(sceneId) {
  if (state.scene) call("canvasTearDown", canvas);
  for (const child of state.interface.removeChildren()) child.destroy({ children: true });
  placeables.clear();
  state.scene = scenes.get(sceneId);
  for (const one of state.scene.tokens.map(placeable)) placeables.set(one.document.uuid, one);
  state.ready = true;
  call("canvasReady", canvas);
}

export function pan(x, y, scale) {
  stage.pivot.set(x, y);
  stage.position.set(innerWidth / 2, innerHeight / 2);
  stage.scale.set(scale);
  call("canvasPan", canvas, { scale });
}

listeners.changed.push(({ op, path: [kind, sceneId, part, tokenId, more], changes, key }) => {
  if (kind !== "scenes") return;
  const scene = scenes.get(sceneId);
  if (!part) return call("updateScene", scene, changes, {}, "gm");
  if (op === "delete") {
    placeables.delete(`Scene.${sceneId}.Token.${key}`);
    return call("deleteToken", null, {}, "gm");
  }
  const token = scene.tokens.get(tokenId);
  call("updateToken", token, more ? { delta: changes } : changes, {}, "gm");
  if (token.object) call("refreshToken", token.object);
});

let renderer;

export function paint() {
  const { width, height } = { width: innerWidth, height: innerHeight };
  const view = document.querySelector("#board");
  renderer ??= new PIXI.Renderer({ view, width, height, preserveDrawingBuffer: true });
  const { x, y, right, bottom } = state.scene.dimensions.sceneRect;
  const { size } = state.scene.grid;
  ground.clear().beginFill(0x55604a).drawShape(state.scene.dimensions.sceneRect).endFill();
  ground.lineStyle(2, 0, 0.2);
  for (let at = x; at <= right; at += size) ground.moveTo(at, y).lineTo(at, bottom);
  for (let at = y; at <= bottom; at += size) ground.moveTo(x, at).lineTo(right, at);
  for (const { visible, center, w, document } of placeables.values()) {
    const colour = world.scenes[state.scene.id].tokens[document.id].delta ? 0x8a4a2a : 0x2a4a7a;
    if (!visible) continue;
    ground.beginFill(colour, document.hidden ? 0.4 : 1).drawCircle(center.x, center.y, w * 0.42);
  }
  renderer.render(stage);
}
