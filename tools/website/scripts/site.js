// What the build tells the scripts: `site` is written into each edition's site.js.
export const site = window.mlcourse;
export const edition = new URL(site.up || ".", location.href);
export const assets = new URL("../assets/", edition);
export const openedAsFiles = location.protocol === "file:";

export function say(key, values = {}) {
  return site.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// Children that are strings become text, never markup.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A script, unlike fetch, also loads from a folder that is opened as files.
export function loadScript(url) {
  return new Promise((onload, onerror) => {
    const src = String(url);
    document.head.append(element("script", { src, onload, onerror }));
  });
}
