// Writes an editor's document as one string, the same for every editor.

export const IMAGE = "[image]";
// From the innermost to the outermost.
const MARKS = {code: ["`", "`"], italic: ["_", "_"], bold: ["**", "**"], link: ["<", ">"]};

// `formats` says which of the marks the text has, as in {bold: true}.
export function markedRun(text, formats) {
  for (const [name, [opener, closer]] of Object.entries(MARKS)) {
    if (formats[name]) text = opener + text + closer;
  }
  return text;
}

export function markedLine(runs, isListItem) {
  return (isListItem ? "- " : "") + runs.join("");
}
