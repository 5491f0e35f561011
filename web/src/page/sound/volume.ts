// The menu's volume, which this browser remembers, and the start of sound on the first click or key.

import { byId, setText } from "../dom.ts";
import type { Engine } from "../engine.ts";
import { withStorage } from "../keeping/settings.ts";
import { Speakers } from "./speakers.ts";

const storageKey = "fieldstone.volume";

export function setUpSound(engine: Engine): void {
  const slider = byId("volume", HTMLInputElement);
  let speakers: Speakers | undefined;
  const show = (): void => {
    setText(byId("volume-text", HTMLElement), `${slider.value}%`);
  };
  const apply = (): void => {
    if (slider.valueAsNumber > 0 && "AudioContext" in window) {
      speakers ??= new Speakers(engine);
    }
    speakers?.setVolume(slider.valueAsNumber);
  };

  withStorage((storage) => {
    const stored = storage.getItem(storageKey) ?? "";
    slider.value = /^\d+$/.test(stored) ? stored : slider.value;
  });
  show();
  slider.addEventListener("input", () => {
    show();
    apply();
    withStorage((storage) => {
      storage.setItem(storageKey, slider.value);
    });
  });
  for (const gesture of ["mousedown", "touchend", "keydown"]) {
    addEventListener(gesture, apply, { capture: true, passive: true });
  }
  engine.on("sound", (heard) => speakers?.play(heard));
}
