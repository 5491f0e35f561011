// A row of the list of places or of clipboards: it can be used, renamed and removed.

import type { ListChange } from "../../protocol.ts";
import { byId, icon, make, messageOf } from "../dom.ts";
import { attempt, notify } from "../messages.ts";

export interface NamedRow {
  name: string;
  /** What its button shows. */
  face: Node[];
  /** The words for using it and for removing it. */
  verbs: { use: string; remove: string };
  change: (change: ListChange) => Promise<unknown>;
}

/** Removing takes two clicks in different places, so that a double click removes nothing. */
export function namedRow({ name, face, verbs, change }: NamedRow): HTMLElement {
  const row = make("li");
  const field = make("input", { ariaLabel: `The name of ${name}`, autocomplete: "off", enterKeyHint: "done" });
  const close = (): void => {
    row.replaceChildren(use, edit);
    byId("view", HTMLCanvasElement).focus();
  };
  const finish = (wanted: ListChange): void => {
    change(wanted).then(close, (error: unknown) => {
      notify(messageOf(error));
    });
  };
  const rename = (): void => {
    if (field.value === name) {
      close();
    } else {
      finish({ verb: "rename", name, newName: field.value });
    }
  };
  const remove = (): void => {
    finish({ verb: "remove", name });
  };
  const open = (): void => {
    field.value = name;
    const buttons = [
      make("button", { className: "main", onclick: rename }, "Rename"),
      make("button", { className: "fault", onclick: remove }, verbs.remove),
      make("button", { onclick: close }, "Cancel"),
    ];
    row.replaceChildren(make("div", { className: "editing" }, field, ...buttons));
    field.focus();
    field.select();
  };
  const use = make("button", { ariaLabel: `${verbs.use} ${name}`, title: name }, ...face);
  const edit = make("button", { ariaLabel: `Edit ${name}`, onclick: open }, icon("m4 20 1-5L16 4l4 4L9 19zM13 7l4 4"));
  use.onclick = (): void => {
    attempt(change({ verb: "use", name }));
  };
  field.onkeydown = ({ key, isComposing }): void => {
    if (key === "Enter" && !isComposing) {
      rename();
    } else if (key === "Escape") {
      close();
    }
  };
  row.append(use, edit);
  return row;
}
