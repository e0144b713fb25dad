// Files, and folders of them, dragged onto the page.

export function acceptDrops(target, take) {
  const whenFiles = (act) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    // Left alone, the browser would leave this page to show the file.
    event.preventDefault();
    event.stopPropagation();
    act(event.dataTransfer);
  };
  target.ondragover = whenFiles(() => target.classList.add("dropping"));
  target.ondragleave = () => target.classList.remove("dropping");
  target.ondrop = whenFiles(async ({ items }) => {
    target.classList.remove("dropping");
    const dropped = [...items].filter((item) => item.kind === "file");
    const found = dropped.map((item) => (item.webkitGetAsEntry()?.isDirectory ? inside(item.webkitGetAsEntry()) : item.getAsFile()));
    const files = (await Promise.all(found)).flat();
    if (files.length) take(files);
  });
}

async function inside(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((done, fail) => entry.file(done, fail))];
  const [reader, files] = [entry.createReader(), []];
  for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    for (const inner of some) files.push(...(await inside(inner)));
  }
  return files;
}

export const tooLarge = (file, limit) =>
  file.size > limit ? { message: `${file.name} is over the limit of ${limit / 1e6} MB`, hint: "save a smaller copy" } : null;
