// Lexical's rich text, with lists, links and history. Its root has the attributes that Lexical's React component gives.
import {createEmptyHistoryState, registerHistory} from "@lexical/history";
import {$generateNodesFromDOM} from "@lexical/html";
import {$isLinkNode, LinkNode} from "@lexical/link";
import {$isListItemNode, $isListNode, ListItemNode, ListNode, registerList} from "@lexical/list";
import {registerRichText} from "@lexical/rich-text";
import {$getRoot, createEditor} from "lexical";

import {markedLine, markedRun} from "./marked.js";

// Changes that are this close in time are undone together, as with Lexical's own plug-in.
const HISTORY_DELAY_MS = 1000;

function $marked() {
  const blocks = $getRoot().getChildren().flatMap(node => ($isListNode(node) ? node.getChildren() : node));
  return blocks.map(block => markedLine(block.getAllTextNodes().map($run), $isListItemNode(block))).join("\n");
}

function $run(node) {
  const has = format => node.hasFormat(format);
  const formats = {bold: has("bold"), italic: has("italic"), code: has("code"), link: $isLinkNode(node.getParent())};
  return markedRun(node.getTextContent(), formats);
}

export function mount(parent, html, onChange) {
  const editor = createEditor({
    nodes: [LinkNode, ListItemNode, ListNode],
    theme: {text: {bold: "bold", italic: "italic"}},
    onError: reportError,
  });
  parent.contentEditable = "true";
  parent.role = "textbox";
  editor.setRootElement(parent);
  registerRichText(editor);
  registerList(editor);
  registerHistory(editor, createEmptyHistoryState(), HISTORY_DELAY_MS);
  editor.registerUpdateListener(({editorState}) => onChange(editorState.read($marked)));
  parent.focus();
  editor.update(() => {
    $getRoot().append(...$generateNodesFromDOM(editor, new DOMParser().parseFromString(html, "text/html")));
    $getRoot().selectEnd().setFormat($getRoot().getAllTextNodes().at(-1)?.getFormat() ?? 0);
  });
}
