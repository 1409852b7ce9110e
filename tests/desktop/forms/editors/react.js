// A textarea that React controls. Its document is the component's state.
import {createElement, useEffect, useState} from "react";
import {createRoot} from "react-dom/client";

function Message({onChange}) {
  const [text, setText] = useState("");
  useEffect(() => {
    onChange(text);
  }, [text]);
  return createElement("textarea", {value: text, onChange: event => setText(event.target.value), autoFocus: true});
}

export function mount(parent, _html, onChange) {
  createRoot(parent).render(createElement(Message, {onChange}));
}
