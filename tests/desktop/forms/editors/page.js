// Shows the editor that the test asks for, and reports what it holds.
//
// Each editor's module exports mount(parent, html, onChange). That makes the editor with the caret at its end, and
// calls onChange with its document, written as in marked.js, at the start and after each change.
import * as contenteditable from "./contenteditable.js";
import * as lexical from "./lexical.js";
import * as prosemirror from "./prosemirror.js";
import * as quill from "./quill.js";
import * as react from "./react.js";

const editors = {contenteditable, lexical, prosemirror, quill, react};
const state = {text: "", resets: 0, number: 0};
document.title = location.search.slice(1);

function report(text) {
  state.text = text.replaceAll("\u00a0", " ");
  state.number++;
  fetch("/", {method: "POST", body: JSON.stringify(state)});
}

async function reset() {
  const {editor, html} = await (await fetch("/wanted")).json();
  const parent = document.createElement("div");
  document.querySelector("main").replaceChildren(parent);
  const resets = ++state.resets;
  editors[editor].mount(parent, html, text => resets === state.resets && report(text));
}

addEventListener("keydown", event => {
  if (event.key !== "F9") return;
  event.preventDefault();
  reset();
});
report("");
