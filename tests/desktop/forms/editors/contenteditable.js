// The browser's own editor, for markup that the libraries do not keep. Its document is its HTML.

// HTML that has an editable element of its own at the top is not put into another.
export function mount(parent, html, onChange) {
  parent.innerHTML = html;
  const root = parent.querySelector(":scope > [contenteditable]") ?? parent;
  const report = () => onChange(root.innerHTML.replaceAll("&nbsp;", " "));
  root.contentEditable = "true";
  root.oninput = report;
  root.focus();
  getSelection().selectAllChildren(root.lastElementChild ?? root);
  getSelection().collapseToEnd();
  report();
}
