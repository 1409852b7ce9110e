"""The scanner that finds what is not the writer's prose in Markdown, HTML, LaTeX, tables and mail.

No file name says which of these a text is, and a field's text is cut off and half typed. So all are looked for at
once, each by signs that plain prose lacks. A file here lists one format's constructs, such as a fence or a tag, and
`scanner` tries them. `window` and `scrolling` deal with a text of which only the end can be read.
"""
