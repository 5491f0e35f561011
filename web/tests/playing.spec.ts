// Formulas, the Studio, the relief, the keys and the mouse.

import { ask, desktop, pageUrl, stateOf } from "./browser.ts";
import {
  command,
  count,
  desktopPicture,
  difference,
  expect,
  lawn,
  open,
  pictureOf,
  placeOf,
  test,
  untilComplete,
  untilSaved,
} from "./fixtures.ts";

test("a pasted formula shows, and Back and Forward pass between the worlds", async ({ page, context }) => {
  const formula = "x² + y² + z² < 1";
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, lawn);
  const before = await pictureOf(page);
  await page.locator("#view").focus();
  await page.evaluate((text) => navigator.clipboard.writeText(text), formula);
  await page.keyboard.press("Control+V");

  await expect(page).toHaveURL(`${pageUrl}#formula=${encodeURIComponent(formula)}`);
  await untilComplete(page);
  const expected = await desktopPicture(page, (file) =>
    desktop("shot", "--formula", formula, "--size=800x450", "--view=4096", "-o", file),
  );
  expect(difference(before, expected)).toBeGreaterThan(20);
  await expect.poll(async () => difference(await pictureOf(page), expected)).toBeLessThan(5);

  await page.goBack();
  await untilComplete(page, "Flat");
  await page.goForward();
  await expect(page.getByLabel("A formula or a link")).toHaveValue(formula);
});

test("a formula with a fault says why, and the world stays", async ({ page }) => {
  await open(page, lawn);
  await page.getByLabel("A formula or a link").fill("y < sine(x)");
  await page.getByRole("button", { name: "Play" }).click();
  await expect(page.locator("#formula-fault")).toContainText("sine");
  expect(page.url()).toBe(pageUrl + lawn);
  expect(await count(page, "grass")).toBe(25 * 25);
});

test("a recipe's key and its slider change the world, and a reload keeps that", async ({ page }) => {
  await page.goto(`${pageUrl}#world=planet`);
  const radius = async (): Promise<unknown> => (await stateOf(page)).recipe?.parameters[0]?.value;
  await expect.poll(radius).toBe(64);
  await page.locator("#view").press("[");
  await expect.poll(radius).toBe(62);
  await page.getByRole("button", { name: "Studio", exact: true }).click();
  await page.getByRole("slider", { name: "radius" }).fill("40");
  await expect(page.getByLabel("The recipe")).toHaveValue(/radius = \{ value = 40,/);
  await expect(page).toHaveURL(/set=radius=40/);
  await page.reload();
  await expect.poll(radius).toBe(40);
});

test("the Studio's text changes the world; a fault is named, and the text outlasts the tab", async ({
  page,
  context,
}) => {
  await open(page, lawn);
  await page.keyboard.press("t");
  const editor = page.getByLabel("The recipe");
  const text = 'version = 2\nname = "<b>Mine</b>"\nterrain.solid = "y < 0"\npaint = [{ block = "gold" }]\n';
  await editor.fill(text);
  await expect.poll(() => count(page, "gold")).toBe(25 * 25 * 4);
  await expect(page.locator("#title")).toHaveText("<b>Mine</b>");
  await expect(page.locator("#colours .coordinate")).toHaveText("y");

  const faulty = text.replace("y < 0", "y < nothing");
  await editor.fill(faulty);
  await expect(page.locator("#recipe-fault")).toContainText(/Line 3.*nothing/);
  await editor.blur();
  await ask(page, "readSave", { keeps: false, endsGesture: true, knownWork: undefined });
  await expect.poll(async () => (await stateOf(page)).save?.work).toBeGreaterThan(1);
  await untilSaved(page);
  await page.close();

  const later = await context.newPage();
  await open(later, "");
  await expect(later.getByLabel("The recipe")).toHaveValue(faulty);
  await expect(later.locator("#recipe-fault")).toContainText("nothing");
  expect(await count(later, "gold")).toBe(25 * 25 * 4);
});

test("with the pointer locked, the buttons build, the keys walk, and Ctrl+Z undoes", async ({ page }) => {
  await open(page, lawn);
  await page.mouse.click(400, 225);
  await expect(page.locator("body")).toHaveClass(/locked/);
  await page.keyboard.press("7");
  await page.mouse.down({ button: "right" });
  await page.mouse.up({ button: "right" });
  await expect.poll(() => count(page, "bricks")).toBeGreaterThan(0);
  await expect
    .poll(async () => {
      await page.keyboard.press("Control+Z");
      return count(page, "bricks");
    })
    .toBe(0);

  await page.mouse.down();
  await expect.poll(() => count(page, "grass")).toBeLessThan(25 * 25);
  await page.mouse.down({ button: "right" });
  await expect.poll(() => count(page, "bricks")).toBeGreaterThan(0);
  await page.mouse.up();
  await page.mouse.up({ button: "right" });
  await command(page, "tp 30,0,0");

  const start = await placeOf(page);
  await page.keyboard.down("w");
  await expect.poll(async () => (await placeOf(page)).feet[2]).not.toBeCloseTo(start.feet[2], 0);
  await page.keyboard.up("w");
  await page.keyboard.press("f");
  await page.keyboard.down("Space");
  await expect.poll(async () => (await placeOf(page)).feet[1]).toBeGreaterThan(5);
});

test("where the pointer may not be locked, dragging and the arrows look, and a click builds", async ({ page }) => {
  await page.addInitScript(() => {
    Element.prototype.requestPointerLock = (): Promise<void> => Promise.reject(new Error("not allowed"));
  });
  await open(page, lawn);
  await page.mouse.click(400, 225);
  await expect(page.locator("#notice")).toContainText("Drag");
  await page.mouse.click(560, 240, { button: "right" });
  await expect.poll(async () => (await ask(page, "probe", { box: "1,0,-8:8,0,0" })).blocks["grass"]).toBe(1);

  await page.mouse.move(300, 200);
  await page.mouse.down();
  await page.mouse.move(400, 200, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await placeOf(page)).yaw).toBeCloseTo(12, 0);
  await page.keyboard.down("ArrowUp");
  await expect.poll(async () => (await placeOf(page)).pitch).toBeGreaterThan(-25);
});

test("the relief shows the land, zooms, and takes the player where they double-click", async ({ page }) => {
  await open(page, "#world=flat");
  await page.getByRole("button", { name: "Relief" }).click();
  await expect(page.getByLabel("Rotate")).toBeChecked();
  await page.getByLabel("Rotate").uncheck();
  await untilComplete(page);
  const distance = async (): Promise<number> => (await stateOf(page)).relief?.distance ?? 0;
  const before = await distance();
  await page.mouse.move(400, 225);
  await page.mouse.wheel(0, -300);
  await expect.poll(distance).toBeLessThan(0.9 * before);
  await page.mouse.dblclick(600, 260);
  await expect(page.getByRole("button", { name: "Relief" })).toHaveAttribute("aria-pressed", "false");
  const { feet } = await placeOf(page);
  expect(Math.hypot(feet[0], feet[2])).toBeGreaterThan(10);
});

test("the relief has the recipe's paint at first, and height bands on request", async ({ page }) => {
  await open(page, "#world=flat");
  await page.getByRole("button", { name: "Relief" }).click();
  const panel = page.getByRole("region", { name: "Relief" });
  await expect(panel.getByLabel("Paint")).toBeChecked();
  await expect(panel.getByLabel("Sea")).toBeVisible();
  await expect(panel.getByLabel("Rock")).toBeHidden();
  await panel.getByLabel("Paint").uncheck();
  await expect.poll(async () => (await stateOf(page)).relief?.isPainted).toBe(false);
  await expect(panel.getByLabel("Rock")).toBeVisible();
});

test("the picker finds a block and puts it in the hotbar", async ({ page }) => {
  await open(page, lawn);
  await page.keyboard.press("e");
  await page.keyboard.type("gold");
  await page.keyboard.press("Enter");
  await expect(page.locator("#hotbar").getByRole("button", { name: "gold", pressed: true })).toBeVisible();
});

test("every control has a name for a screen reader", async ({ page }) => {
  await page.setViewportSize({ width: 800, height: 500 });
  await open(page, "#world=planet");
  const unnamed = /- (button|textbox|slider|checkbox|combobox|searchbox|spinbutton|dialog|application)(?! ")/;
  for (const name of ["Studio", "Relief", "Worlds", "Share", "Menu"]) {
    await page.getByRole("button", { name, exact: true }).click();
    const tree = await page.locator("body").ariaSnapshot();
    expect(tree).toContain("- button");
    expect(tree).not.toMatch(unnamed);
    await page.evaluate(() => document.querySelector<HTMLDialogElement>("dialog[open]")?.close());
  }
});
