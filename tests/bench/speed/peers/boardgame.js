/** boardgame.io in memory, with a real chase as its state and a view for each player. */
import { readFileSync } from "node:fs";
import framework from "boardgame.io/dist/cjs/server.js";

const { port, views } = JSON.parse(readFileSync(process.argv[2], "utf8"));

const chase = {
  name: "chase",
  disableUndo: true,
  setup: () => views.gm,
  moves: {
    dash: ({ G }) => {
      for (const group of Object.values(G.groups)) group.gap += 1;
    },
  },
  playerView: ({ G, playerID }) => {
    if (playerID === "0") return G;
    const creatures = Object.entries(G.creatures).map(([id, { sheet, ...seen }]) => [id, seen]);
    return { ...G, gm: undefined, creatures: Object.fromEntries(creatures) };
  },
};

framework.Server({ games: [chase], origins: [] }).run(port);
