import { say } from "../../lib/sentences.js";
import { leaveFor, onSubmit, refusal } from "../forms.js";
import { actOnGame } from "./game-acts.js";

onSubmit("#void", async ({ link }) => {
  const gameId = link.trim().match(/(?:^|\/games\/)([a-z0-9]+)(?:$|[/?#])/)?.[1];
  if (!gameId) throw refusal(say("There is no such game."));
  if (await actOnGame("void", gameId)) await leaveFor(`/games/${gameId}`);
});
