// What lies over the world: its title, notices, the buttons for playing, and the bars for the relief and for a model.

import type { ModelStep, State } from "../../protocol.ts";
import { byId, onClick, setText } from "../dom.ts";
import type { Engine } from "../engine.ts";
import type { Controls } from "../input/controls.ts";

function setUpRelief(engine: Engine): void {
  const sliders = (["snow", "rock", "water"] as const).map((name) => ({ name, input: byId(name, HTMLInputElement) }));
  const switches = (["isPainted", "isBlended", "showsTrees", "isRotating"] as const).map((name) => ({
    name,
    input: byId(name, HTMLInputElement),
  }));
  for (const { name, input } of [...sliders, ...switches]) {
    input.addEventListener("input", () => {
      engine.tell("setRelief", { [name]: input.type === "range" ? input.valueAsNumber : input.checked });
    });
  }
  engine.on("relief", (relief) => {
    setText(byId("relief-fault", HTMLElement), relief?.fault ?? "");
    if (!relief) {
      return;
    }
    for (const { name, input } of sliders.filter((slider) => !slider.input.matches(":active"))) {
      [input.min, input.max, input.value] = [String(relief.range[0]), String(relief.range[1]), String(relief[name])];
    }
    for (const { name, input } of switches) {
      input.checked = relief[name];
    }
  });
}

function showStatus({ isFlying, isRelief, isPlacing, clearsAir, selection }: State["status"]): void {
  const { classList } = document.body;
  classList.toggle("flying", isFlying);
  classList.toggle("relief", isRelief);
  classList.toggle("placing", isPlacing);
  byId("fly", HTMLButtonElement).ariaPressed = String(isFlying);
  byId("with-air", HTMLButtonElement).ariaPressed = String(clearsAir);
  byId("rise", HTMLButtonElement).ariaLabel = isFlying ? "Rise" : "Jump";
  byId("open-relief", HTMLButtonElement).ariaPressed = String(isRelief);
  setText(byId("selection", HTMLElement), selection && `Selected: ${selection}`);
}

export function setUpHud(engine: Engine, controls: Controls): void {
  const acts = { undo: "undo", redo: "redo", fly: "fly", "open-relief": "relief" } as const;
  for (const [id, kind] of Object.entries(acts)) {
    onClick(id, () => {
      controls.act({ kind });
    });
  }
  for (const button of document.querySelectorAll<HTMLElement>("[data-step]")) {
    button.addEventListener("click", () => {
      engine.tell("steerModel", { step: button.dataset["step"] as ModelStep });
    });
  }
  engine.on("recipe", ({ title }) => {
    setText(byId("title", HTMLElement), title);
    document.title = `${title} – Fieldstone`;
    byId("view", HTMLCanvasElement).ariaLabel = `The world: ${title}`;
  });
  engine.on("status", (status) => {
    showStatus(status);
    setText(byId("game-notice", HTMLElement), status.notice);
  });
  setUpRelief(engine);
}
