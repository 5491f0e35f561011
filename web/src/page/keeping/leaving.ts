// The question before a world is left with work that could not be stored.

import { byId, onClick } from "../dom.ts";
import type { Engine } from "../engine.ts";

/** Returns a function that asks, and tells whether the user wants to leave. */
export function makeLeavingQuestion(engine: Engine): () => Promise<boolean> {
  const dialog = byId("leaving", HTMLDialogElement);
  onClick("leaving-download", () => {
    engine.tell("download", { extension: ".fsw" });
  });
  for (const answer of ["stay", "leave"]) {
    onClick(`leaving-${answer}`, () => {
      dialog.close(answer);
    });
  }
  return () =>
    new Promise((resolve) => {
      dialog.returnValue = "stay";
      dialog.onclose = (): void => {
        resolve(dialog.returnValue === "leave");
      };
      dialog.showModal();
    });
}
