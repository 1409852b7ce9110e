"""Finds what is not the writer's prose in Markdown, HTML, LaTeX, tables and mail.

No file name says which of these a text is, and a field's text is cut off and half typed. So all are looked for at
once, each by signs that plain prose lacks. A file here holds one format's rules, and `scanner` runs them.
"""
