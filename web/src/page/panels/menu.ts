// The dialog with the time, the season, the weather, the quality and the controls.

import { byId, onClick, setText } from "../dom.ts";
import type { Engine } from "../engine.ts";
import { attempt } from "../messages.ts";

function timeText(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

function setUpClock(engine: Engine): void {
  const time = byId("time", HTMLInputElement);
  const season = byId("season", HTMLSelectElement);
  const runs = byId("time-runs", HTMLInputElement);
  for (const control of [time, season, runs]) {
    control.addEventListener("input", () => {
      engine.tell("setClock", { minutes: time.valueAsNumber, season: season.value, isRunning: runs.checked });
    });
  }
  engine.on("clock", (clock) => {
    if (!time.matches(":active")) {
      time.valueAsNumber = clock.minutes;
    }
    time.ariaValueText = timeText(clock.minutes);
    setText(byId("time-text", HTMLElement), timeText(clock.minutes));
    if (season.value !== clock.season) {
      season.value = clock.season;
    }
    runs.checked = clock.isRunning;
  });
}

function setUpWeather(engine: Engine): void {
  const weather = byId("weather", HTMLSelectElement);
  weather.addEventListener("change", () => {
    engine.tell("setWeather", { name: weather.value });
  });
  engine.on("weather", (name) => (weather.value = name));
}

export function setUpMenu(engine: Engine, openCommandLine: () => void): void {
  const dialog = byId("menu", HTMLDialogElement);
  const closing = (id: string, action: () => void): HTMLButtonElement =>
    onClick(id, () => {
      dialog.close();
      action();
    });
  onClick("open-menu", () => {
    dialog.showModal();
  });
  closing("return-to-start", () => {
    engine.tell("returnToStart", {});
  });
  closing("open-console", openCommandLine);
  closing("full-screen", () => {
    attempt(document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  }).hidden = !document.fullscreenEnabled;
  const quality = byId("quality", HTMLSelectElement);
  quality.addEventListener("change", () => {
    engine.tell("chooseQuality", { name: quality.value });
  });
  setUpClock(engine);
  setUpWeather(engine);
}
