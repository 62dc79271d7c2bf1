// Making elements. A child that is a string becomes text, and never markup.

const byId = (id) => document.getElementById(id);

const element = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
