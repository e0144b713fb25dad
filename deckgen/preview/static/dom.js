// Building the page. Strings only ever become text nodes, so nothing in a deck can be taken for markup.

export const byId = (id) => document.getElementById(id);

// `name` is a tag with any classes, as in "p.quiet". Names with a hyphen, and `role`, are attributes.
export function element(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") made.setAttribute(key, value);
    else if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else made[key] = value;
  }
  made.append(...children.filter(Boolean));
  return made;
}

// Redraws only when `data` has changed, which leaves the focus and any open section alone.
export function redrawer(holder, draw) {
  let drawn;
  return (data) => {
    const wanted = JSON.stringify(data);
    if (wanted !== drawn) holder.replaceChildren(...draw(data).filter(Boolean));
    drawn = wanted;
  };
}

export function setShares(target, numbers) {
  for (const [name, number] of Object.entries(numbers)) target.style.setProperty(`--${name}`, number);
}

export const plural = (count, noun, many = `${noun}s`) => `${count.toLocaleString("en")} ${count === 1 ? noun : many}`;

// A first word with a dot in it is a file's name, which keeps its spelling.
export const capitalised = (text) => (/^\S+\.\w/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));

// A button that opens the file chooser.
export function fileButton(label, properties, take) {
  const chooser = element("input", { type: "file", hidden: true, ...properties });
  chooser.onchange = () => {
    if (chooser.files.length) take([...chooser.files]);
    chooser.value = "";
  };
  return element("span", {}, element("button", { type: "button", onclick: () => chooser.click() }, label), chooser);
}
