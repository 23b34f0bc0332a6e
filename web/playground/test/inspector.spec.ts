import { example, expect, test } from "./playground";

test("it shows the effective pin, with defaults marked, and the pin's cell", async ({
  playground,
}) => {
  const { inspector } = playground;
  await playground.visit();
  const pin = inspector.getByRole("table", { name: "Effective pin" });
  await expect(pin.getByRole("row", { name: "data_policy" }).getByRole("cell")).toHaveText("zdr");
  await expect(pin.getByRole("row", { name: "attest" }).getByRole("cell")).toHaveText(
    /^full\s*default$/,
  );

  const ownCell = (client: RegExp, column: number) =>
    inspector
      .getByRole("table", { name: "Evidence" })
      .getByRole("row", { name: client })
      .getByRole("cell")
      .nth(column);
  await expect(inspector.locator("[aria-current]")).toHaveCount(1);
  await expect(ownCell(/^omp/, 0)).toHaveAttribute("aria-current");
  await expect(ownCell(/^omp/, 0)).toHaveText("model+provider");

  await playground.menu.selectOption("example:litellm");
  await expect(ownCell(/^crush/, 2)).toHaveAttribute("aria-current");
  await playground.menu.selectOption("example:command");
  await expect(ownCell(/^pi /, 0)).toHaveAttribute("aria-current");
});

test("it follows the cursor, and lists the harnesses when the cursor is in none", async ({
  playground,
}) => {
  const title = playground.inspector.getByRole("heading", { level: 2 });
  await playground.visit("#example=drop-ins");
  await playground.inspector.getByRole("button", { name: "fixer" }).click();
  await expect(title).toHaveText("fixer");
  await playground.append('\n[harness.plain]\nharness = "pi"');
  await expect(title).toHaveText("plain");
  await expect(playground.inspector).toContainText("no model pin");
  await playground.line("route").click();
  await expect(title).toHaveText("fixer");
});

test("a harness with no pin can be given one", async ({ playground }) => {
  await playground.visitText('[harness.plain]\nharness = "claude-code"\n');
  await playground.inspector.getByRole("button", { name: /pin/ }).first().click();
  await expect(playground.editor).toContainText("[harness.plain.model_pin]");
});

test("it gives the pin and the routing object as JSON", async ({ playground }) => {
  await playground.visit();
  await playground.tab("JSON").click();
  const json = async (name: string) =>
    JSON.parse(
      (await playground.inspector.getByRole("region", { name }).locator("pre").textContent()) ?? "",
    );
  const providers = ["deepinfra", "together"];
  expect(await json("Pin")).toMatchObject({ route: "openrouter", providers, on_mismatch: "hold" });
  expect(await json("Routing object")).toEqual({
    only: providers,
    order: providers,
    allow_fallbacks: false,
    data_collection: "deny",
    zdr: true,
  });
});

test("a served call gets its outcome and what follows", async ({ playground, page }) => {
  const outcome = playground.inspector.getByRole("status");
  await playground.visit();
  await playground.tab("Try a call").click();
  await expect(outcome).toContainText("success");
  await page.getByLabel("Served provider").fill("");
  await expect(outcome).toContainText("model_unattested");
  await page.getByLabel("Served model").fill("other/model");
  await expect(outcome).toContainText("model_mismatch");
  await expect(outcome).toContainText("model_hold");

  await playground.append('on_mismatch = "fail-run"');
  await expect(outcome).toContainText("only this run fails");
  await playground.append("\nallow_fallbacks = true");
  await expect(outcome).toContainText("error");
});

test("the form saves its fields and leaves the pin byte for byte", async ({ playground, page }) => {
  const pin =
    "[harness.a.model_pin]  # odd\n  route='anthropic'\t\nmodel   =\"claude-opus-5-5\" # keep";
  await playground.visitText(
    `[harness.a]\nharness = "claude-code"\ndescription = "old"\nprompt = "go"\n\n${pin}`,
  );
  await playground.tab("Form").click();
  await expect(page.getByLabel("Description")).toHaveValue("old");
  await page.getByLabel("Description").fill('say "hi" \\ there');
  await page.getByLabel("Working directory").fill("/srv/app");
  await page.getByLabel("Prompt").fill("");
  await page.getByLabel("Enabled").check();
  await playground.button("Save").click();
  await expect(playground.inspector.getByRole("status")).toHaveText("Saved to the file.");

  const saved = await playground.downloaded();
  expect(saved.slice(-pin.length - 1)).toBe(`\n${pin}`);
  expect(saved).toMatch(/workdir += "\/srv\/app"/);
  expect(saved).toMatch(/enabled += true/);
  expect(saved).not.toContain("prompt");
  await expect(playground.verdict).toHaveText("No problems");
  await expect(page.getByLabel("Description")).toHaveValue('say "hi" \\ there');
});

test("the form refuses a model beside a pin with the checker's message", async ({
  playground,
  page,
}) => {
  await playground.visit();
  await playground.tab("Form").click();
  const model = playground.inspector.getByLabel("Model");
  await expect(model).toHaveAccessibleDescription(
    /^pinned by model_pin: route=openrouter model=z-ai\/glm-5.3-flash .*read-only/,
  );
  await page.getByLabel("Description").fill("must not be saved alone");
  await model.fill("other");
  await playground.button("Save").click();
  const refusal = await playground.alert.textContent();
  await playground.button("Revert").click();
  expect(await playground.downloaded()).toBe(example("openrouter/harness.toml"));

  await playground.line("workdir").click();
  await page.keyboard.press("End");
  await page.keyboard.insertText('\nmodel = "other"');
  expect(refusal).toContain(await playground.problems.locator(".problem-message").textContent());
});

test("the form sets the model of a harness with no pin", async ({ playground }) => {
  await playground.visitText('[harness.a]\nharness = "claude-code"\nprompt = "go"\n');
  await playground.tab("Form").click();
  await playground.inspector.getByLabel("Model").fill("opus");
  await playground.button("Save").click();
  await expect(playground.line("model")).toHaveText(/model += "opus"/);
});
