// Starts the engine's worker, and connects the panels to it.

import { byId } from "./dom.ts";
import { Engine, failForWebGl } from "./engine.ts";
import { Controls } from "./input/controls.ts";
import { Keys } from "./input/keys.ts";
import { Mouse } from "./input/mouse.ts";
import { ToolFingers } from "./input/tool_fingers.ts";
import { ToolKeys } from "./input/tool_keys.ts";
import { Fingers, setUpTouchControls } from "./input/touch.ts";
import { ClipboardKeeper } from "./keeping/clipboard_keeper.ts";
import { Keeper } from "./keeping/keeper.ts";
import { firstWorld, Navigation } from "./keeping/navigation.ts";
import { Shelf } from "./keeping/shelf.ts";
import { pageAddress } from "./links.ts";
import { attempt, clearBanner, showBanner } from "./messages.ts";
import { Blocks } from "./panels/blocks.ts";
import { CommandLine } from "./panels/command_line.ts";
import { ExportPanel } from "./panels/export.ts";
import { setUpFiles } from "./panels/files.ts";
import { FormulaBox } from "./panels/formula_box.ts";
import { setUpHud } from "./panels/hud.ts";
import { setUpMenu } from "./panels/menu.ts";
import { PhotoPanel } from "./panels/photo.ts";
import { Share } from "./panels/share.ts";
import { Studio } from "./panels/studio.ts";
import { Worlds } from "./panels/worlds.ts";
import { setUpSound } from "./sound/volume.ts";
import { setUpKeySettings } from "./tools/key_settings.ts";
import { setUpLists } from "./tools/lists.ts";
import { ToolBar } from "./tools/tool_bar.ts";

declare global {
  interface Window {
    /** For the tests and the benchmark. */
    fieldstone: Engine;
  }
}

/** The worker draws nothing during one long job. The page says so, and after a while offers a way out. */
function watchWorker(engine: Engine): void {
  const leave = (): void => {
    history.pushState(null, "", pageAddress() + firstWorld);
    location.reload();
  };
  let wasStuck = false;
  setInterval(() => {
    if (document.hidden || engine.isWithoutGraphics) {
      engine.heardAt = performance.now();
    }
    const seconds = (performance.now() - engine.heardAt) / 1000;
    byId("working", HTMLElement).hidden = seconds < 1 && engine.state.status !== undefined;
    const isStuck = seconds > 10;
    if (isStuck && !wasStuck) {
      showBanner("stuck", "This is taking a long time.", { label: "Stop, and leave this world", action: leave }, false);
    } else if (!isStuck) {
      clearBanner("stuck");
    }
    wasStuck = isStuck;
  }, 200);
}

/** A dialog closes on a click beside it. The keys go back to the game after it, and after a click on a button. */
function returnFocusTo(canvas: HTMLCanvasElement): void {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("pointerdown", ({ target }) => {
      if (target === dialog) {
        dialog.close();
      }
    });
    dialog.querySelector(".close")?.addEventListener("click", () => {
      dialog.close();
    });
    dialog.addEventListener("close", () => {
      if (document.activeElement?.matches("button:not(:focus-visible)")) {
        canvas.focus();
      }
    });
  }
  byId("stage", HTMLElement).addEventListener("click", ({ detail }) => {
    if (detail > 0 && document.activeElement instanceof HTMLButtonElement && !document.querySelector("dialog[open]")) {
      canvas.focus();
    }
  });
}

async function start(canvas: HTMLCanvasElement): Promise<void> {
  const engine = (window.fieldstone = new Engine(canvas));
  watchWorker(engine);
  const keeper = new Keeper(engine, await Shelf.open().catch(() => undefined));
  const navigation = new Navigation(engine, keeper);
  const controls = new Controls(engine);

  const studio = new Studio(engine, controls);
  const formulaBox = new FormulaBox(engine, navigation);
  const blocks = new Blocks(engine, controls);
  const commandLine = new CommandLine(engine);
  const share = new Share(engine);
  new Worlds(engine, keeper, navigation);
  setUpHud(engine, controls);
  setUpMenu(engine, commandLine.open.bind(commandLine));
  setUpFiles(engine, navigation);
  setUpSound(engine);
  returnFocusTo(canvas);

  const mouse = new Mouse(canvas, controls);
  const freeing = (action: () => void) => (): void => {
    mouse.unlock();
    action();
  };
  const toolKeys = new ToolKeys();
  const keys = new Keys(engine, controls, toolKeys, {
    Tab: freeing(studio.toggle.bind(studio)),
    KeyT: freeing(studio.toggle.bind(studio)),
    KeyE: freeing(blocks.openPicker.bind(blocks)),
    Slash: freeing(commandLine.open.bind(commandLine)),
    KeyM: freeing(() => undefined),
    F2: () => {
      attempt(share.photograph());
    },
  });
  new PhotoPanel(engine, controls).onOpened = freeing(() => {
    if (!byId("studio", HTMLElement).hidden) {
      studio.toggle();
    }
    canvas.focus();
  });
  new ExportPanel(engine).onOpened = mouse.unlock.bind(mouse);
  new Fingers(canvas, controls);
  new ToolFingers(canvas, controls);
  setUpTouchControls(controls);

  new ClipboardKeeper(engine);
  setUpLists(engine, controls);
  const toolBar = new ToolBar(engine, controls, toolKeys);
  toolBar.onOpened = mouse.unlock.bind(mouse);
  attempt(
    engine.request("toolTable", {}).then((groups) => {
      toolKeys.load(groups, keys.isTaken.bind(keys));
      toolBar.setGroups(groups);
      setUpKeySettings(toolKeys, toolBar.showKeys.bind(toolBar));
    }),
  );

  controls.onBuilding = keeper.expectWork.bind(keeper);
  studio.onText = keeper.takeText.bind(keeper);
  navigation.onOpened = (link, draft): void => {
    studio.begin(draft);
    formulaBox.follow(link);
  };
  await navigation.followAddress();
}

if ("transferControlToOffscreen" in HTMLCanvasElement.prototype && "WebGL2RenderingContext" in window) {
  attempt(start(byId("view", HTMLCanvasElement)));
} else {
  failForWebGl();
}
