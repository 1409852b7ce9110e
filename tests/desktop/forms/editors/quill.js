// Quill as it comes, with no toolbar.
import Quill from "quill";
import "quill/dist/quill.core.css";

import {IMAGE, markedLine, markedRun} from "./marked.js";

function marked(delta) {
  const lines = [];
  delta.eachLine((line, formats) => {
    lines.push(markedLine(line.map(run), formats.list));
  });
  return lines.join("\n");
}

function run({insert, attributes}) {
  return markedRun(insert.image ? IMAGE : insert, attributes ?? {});
}

export function mount(parent, html, onChange) {
  const quill = new Quill(parent);
  const report = () => onChange(marked(quill.getContents()));
  quill.setContents(quill.clipboard.convert({html}));
  quill.history.clear();
  quill.setSelection(quill.getLength() - 1);
  quill.on("text-change", report);
  report();
}
