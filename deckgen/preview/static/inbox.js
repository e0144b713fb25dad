// Sending many photos, and perhaps a list of people, for deckgen to make cards of.

import { tooLarge } from "./drops.js";
import { get, post, query } from "./requests.js";

export const PEOPLE_TYPES = "image/*,.heic,.heif,.csv,.tsv,.xlsx,.zip";
export const NEWS = "people added"; // where the start page leaves its news for the deck's page
const PROGRESS_MS = 400;

export const isList = (file) => /\.(csv|tsv|xlsx?|ods|numbers|zip)$/i.test(file.name);

// `use` is given the batch's name, and its answer is returned. Files too large to send are added to its problems.
export async function sendAll(files, say, use) {
  const [batch, { upload_bytes }, left] = [crypto.randomUUID(), await get("inbox"), []];
  for (const [at, file] of files.entries()) {
    say(`Copying file ${at + 1} of ${files.length}…`);
    const refusal = tooLarge(file, upload_bytes);
    if (refusal) left.push({ ...refusal, severity: "warning", where: file.name, fixes: [] });
    else await post(`inbox${query({ batch, name: file.name })}`, file);
  }
  const answer = await withProgress(say, () => use(batch));
  answer.people.problems.push(...left);
  return answer;
}

export async function withProgress(say, work) {
  say("Making the cards…");
  let isDone = false;
  const report = ({ doing }) => doing && !isDone && say(`${doing}…`);
  const timer = setInterval(() => get("inbox").then(report, () => {}), PROGRESS_MS);
  try {
    return await work();
  } finally {
    isDone = true;
    clearInterval(timer);
  }
}
