// ProseMirror with its basic schema, lists and history.
import {baseKeymap} from "prosemirror-commands";
import {history, undo} from "prosemirror-history";
import {keymap} from "prosemirror-keymap";
import {DOMParser, Schema} from "prosemirror-model";
import {schema as basic} from "prosemirror-schema-basic";
import {addListNodes, splitListItem} from "prosemirror-schema-list";
import {EditorState, Selection} from "prosemirror-state";
import {EditorView} from "prosemirror-view";
import "prosemirror-view/style/prosemirror.css";

import {IMAGE, markedLine, markedRun} from "./marked.js";

const schema = new Schema({nodes: addListNodes(basic.spec.nodes, "paragraph block*", "block"), marks: basic.spec.marks});

function marked(doc) {
  const lines = [];
  doc.descendants((block, _position, parent) => {
    if (block.isTextblock) lines.push(markedLine(block.children.map(run), parent.type === schema.nodes.list_item));
  });
  return lines.join("\n");
}

function run(node) {
  const has = name => schema.marks[name].isInSet(node.marks);
  return markedRun(node.text ?? IMAGE, {bold: has("strong"), italic: has("em"), link: has("link"), code: has("code")});
}

export function mount(parent, html, onChange) {
  const source = document.createElement("div");
  source.innerHTML = html;
  const doc = DOMParser.fromSchema(schema).parse(source, {preserveWhitespace: true});
  const keys = keymap({"Mod-z": undo, Enter: splitListItem(schema.nodes.list_item)});
  const view = new EditorView(parent, {
    state: EditorState.create({doc, selection: Selection.atEnd(doc), plugins: [history(), keys, keymap(baseKeymap)]}),
    dispatchTransaction(transaction) {
      view.updateState(view.state.apply(transaction));
      onChange(marked(view.state.doc));
    },
  });
  view.focus();
  onChange(marked(doc));
}
