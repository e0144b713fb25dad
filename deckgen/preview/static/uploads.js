// What both pages need to take in photos: dropping files, sending them, and getting the portrait models.

import { asRefusal, get, post, query } from "./connection.js";
import { element, explanation, fill } from "./dom.js";

export const PEOPLE_TYPES = "image/*,.heic,.heif,.csv,.tsv,.xlsx,.zip";
export const PICTURE_TYPES = "image/*,.heic,.heif,.pdf";
const PROGRESS_MS = 400;

/** @param {File} file */
export const isList = (file) => /\.(csv|tsv|xlsx?|ods|numbers|zip)$/i.test(file.name);

/** @param {File} file @param {number} limit */
export function tooLarge(file, limit) {
  const message = `${file.name} is over the limit of ${limit / 1e6} MB`;
  return file.size > limit ? { message, hint: "save a smaller copy" } : null;
}

/** @param {HTMLElement} target @param {(files: File[]) => void} onDropped */
export function acceptDrops(target, onDropped) {
  /** @type {(act: (transfer: DataTransfer) => void) => (event: DragEvent) => void} */
  const whenFiles = (act) => (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // By default, the browser would leave this page to show the file.
    event.preventDefault();
    event.stopPropagation();
    act(event.dataTransfer);
  };
  target.ondragover = whenFiles(() => target.classList.add("dropping"));
  target.ondragleave = () => target.classList.remove("dropping");
  target.ondrop = whenFiles(async ({ items }) => {
    target.classList.remove("dropping");
    const found = [...items].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
    });
    const files = (await Promise.all(found)).flat();
    if (files.length) onDropped(files);
  });
}

/** @param {FileSystemEntry} entry @returns {entry is FileSystemFileEntry} */
const isFile = (entry) => entry.isFile;
/** @param {FileSystemEntry} entry @returns {entry is FileSystemDirectoryEntry} */
const isFolder = (entry) => entry.isDirectory;

/** @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (isFile(entry)) return [await new Promise((done, fail) => entry.file(done, fail))];
  if (!isFolder(entry)) return [];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!some.length) return files;
    for (const inner of some) files.push(...(await filesIn(inner)));
  }
}

/**
 * Adds the files to a batch. It returns why any were left out.
 * @param {string} batch @param {File[]} files @param {ShowStatus} show
 */
export async function sendAll(batch, files, show) {
  const { upload_bytes, zip_bytes } = await get("inbox");
  /** @type {Reason[]} */
  const skipped = [];
  for (const [at, file] of files.entries()) {
    show(`Copying file ${at + 1} of ${files.length}…`);
    const refusal = tooLarge(file, /\.zip$/i.test(file.name) ? zip_bytes : upload_bytes);
    if (refusal) skipped.push(refusal);
    else {
      await post(`inbox?${query({ batch, name: file.name })}`, file).catch((error) => {
        const { message, hint } = asRefusal(error);
        skipped.push({ message: `${file.name}: ${message}`, hint });
      });
    }
  }
  show("Matching photos to people…");
  return skipped;
}

/** @template T @param {ShowStatus} show @param {() => Promise<T>} work */
export async function withProgress(show, work) {
  show("Making the cards…");
  let isDone = false;
  const timer = setInterval(async () => {
    const progress = await get("inbox").catch(() => null);
    if (progress?.doing && !isDone) show(`${progress.doing}…`);
  }, PROGRESS_MS);
  try {
    return await work();
  } finally {
    isDone = true;
    clearInterval(timer);
  }
}

/** It shows only while the models are missing. */
export function modelsOffer(onInstalled = () => {}) {
  const [about, status] = [element("p.quiet"), element("div", { role: "status" })];
  const button = element("button", { type: "button", onclick: download }, "Get the models");
  const node = element("div.models", { hidden: true }, button, about, status);

  async function download() {
    button.disabled = true;
    fill(status, "Downloading…");
    try {
      await post("models");
      fill(node, element("p.quiet", { role: "status" }, "The models are here, so people can be cut out."));
      onInstalled();
    } catch (error) {
      button.disabled = false;
      fill(status, element("div.refused", {}, explanation(asRefusal(error))));
    }
  }

  get("models").then(
    (models) => {
      node.hidden = models.installed;
      about.textContent = `To cut people out of their backgrounds, this downloads ${models.about}. Your photos stay on this computer.`;
    },
    () => {},
  );
  return node;
}
