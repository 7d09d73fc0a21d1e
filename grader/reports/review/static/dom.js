// Whatever a student or a marker typed is set as text. Only the server's own HTML is set as markup.
export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const scoreText = (points) => String(Math.round(points * 1e4) / 1e4);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** A decimal with a point or a comma; null for a blank; NaN for anything else. */
export function number(text) {
  const plain = text.trim().replace(",", ".").replace("−", "-");
  if (!plain) return null;
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : Number.NaN;
}

export function say(text, failed = false) {
  $("message").textContent = text;
  $("message").className = failed ? "failed" : "";
}

export function alertWith(id, text) {
  $(id).textContent = text;
  $(id).hidden = !text;
}
