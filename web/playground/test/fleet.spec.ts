import { example, expect, linkTo, pinLsp, printed, test, write } from "./playground";

test("a click adds or removes a provider, and the table sorts", async ({ playground, page }) => {
  await playground.visit();
  await playground.tab("Providers").click();
  const table = playground.inspector.getByRole("table", { name: "Providers" });
  const box = (name: string) => table.getByRole("checkbox", { name, exact: true });
  await expect(table.getByRole("checkbox", { checked: true })).toHaveCount(2);
  await box("together").dblclick();
  await box("fireworks").click();
  await expect(playground.line("providers   =")).toContainText('["deepinfra", "fireworks"]');
  await expect(box("fireworks")).toBeChecked();
  await expect(box("together")).not.toBeChecked();

  const prices = async () =>
    (await table.locator("td:nth-of-type(1)").allTextContents())
      .filter((text) => text !== "?")
      .map((text) => text.split("/").reduce((sum, part) => sum + Number(part.replace("$", "")), 0));
  await playground.button("Price").click();
  await expect(table.locator("[aria-sort=ascending]")).toHaveText("Price");
  const rising = await prices();
  expect(rising[0]).toBe(Math.min(...rising));
  await playground.button("Price").click();
  await expect.poll(async () => (await prices())[0]).toBe(Math.max(...rising));

  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  expect(await playground.downloaded()).toBe(example("openrouter/harness.toml"));

  await playground.menu.selectOption("example:anthropic");
  await expect(playground.inspector).toContainText("takes no providers");
});

test("Providers has the catalog's figures, and marks what the policy forbids", async ({
  playground,
}) => {
  const row = (name: string) =>
    playground.inspector.getByRole("row").filter({
      has: playground.page.getByRole("checkbox", { name, exact: true }),
    });
  await playground.visit();
  await playground.open({ "pin-lsp.toml": '[policy]\nproviders = ["deepinfra", "together"]\n' });
  await playground.tab("harness.toml").click();
  await playground.tab("Providers").click();
  await expect(row("digitalocean")).toContainText(/against policy.*\$0.1125 \/ \$0.375/);
  await expect(row("deepinfra")).not.toContainText("against policy");
  await expect(playground.inspector.locator("tbody tr").first()).toContainText("deepinfra");

  const model = "meta-llama/llama-4-scout";
  await playground.editor.fill(
    example("openrouter/harness.toml").replace("z-ai/glm-5.3-flash", model),
  );
  const [{ tools }] = pinLsp(["catalog", model]).providers;
  await expect(row("deepinfra").getByRole("cell")).toHaveText([
    "$0.10 / $0.30",
    "328k",
    tools ? "yes" : "no",
    "yes",
  ]);
});

test("Fleet counts the states, and shows a breach however late it comes", async ({
  playground,
}) => {
  const names = [...Array.from({ length: 210 }, (_, n) => `old-${n}`), "late"];
  await playground.visitText(names.map((name) => `[harness.${name}]\nharness = "pi"\n`).join(""));
  await playground.open({
    "pin-lsp.toml": '[policy]\npinned = true\nexempt."old-*" = "they are going"\n',
  });
  const tally = playground.inspector.getByRole("list", { name: "Under the policy" });
  await expect(tally.getByRole("listitem")).toHaveText(["breach: 1", "exempt: 210"]);
  await expect(playground.inspector.locator("tbody tr").first()).toContainText(/late.*breach/);
});

test("the fleet shows each pin and its state under the policy", async ({ playground }) => {
  const row = (name: string) => playground.inspector.getByRole("row", { name });
  await playground.visit("#example=fleet");
  await playground.button("All harnesses").click();
  await expect(row("reviewer")).toContainText(/z-ai\/glm-5.3-flash.*complies/);
  await expect(row("scratch-notes")).toContainText(/not pinned.*exempt.*local experiments/);

  await playground.tab("pin-lsp.toml").click();
  await playground.editor.fill('[policy]\nroutes = ["openrouter"]\n');
  await expect(row("pair")).toContainText("breach");
  await expect(playground.problems).toContainText("policy-");
  await row("pair").click();
  await expect(playground.inspector.getByRole("heading", { level: 2 })).toHaveText("pair");
});

test("Fleet has the command line's states, and offers its audit record", async ({ playground }) => {
  const script = '[harness.backup]\nharness = "command"\nargv = ["/opt/backup.sh"]\n';
  const folder = write(
    {
      "harness.toml": `${example("fleet/harness.toml")}${script}[harness.loose]\nharness = "pi"\n`,
      "pin-lsp.toml": example("fleet/pin-lsp.toml"),
    },
    "harness",
  );
  await playground.visit();
  await playground.drop(folder);
  await expect(playground.tab("pin-lsp.toml")).toBeVisible();
  await playground.button("All harnesses").click();
  const described: { policy: { state: string } }[] = pinLsp(["describe", "."], folder);
  const states = described.map(({ policy }) => policy.state.replace("-", " "));
  await expect(playground.inspector.locator("td.policy")).toContainText(states);
  const backup = playground.inspector.getByRole("row", { name: "backup" });
  await expect(backup).toContainText(/not assessed.*\/opt\/backup.sh/);
  await expect(playground.inspector.getByRole("listitem")).toHaveText([
    "breach: 1",
    "not assessed: 1",
    "exempt: 1",
    "complies: 4",
  ]);

  // The page knows of no commit, and its build has another version.
  const withoutOrigin = (page = "") => page.replace(/^Made on .*/m, "");
  const downloaded = await playground.downloadedFiles("utf8", "Audit record");
  expect(withoutOrigin(downloaded["audit.md"])).toBe(
    withoutOrigin(printed(["audit", "."], folder)),
  );
});

test("a config can be given the example policy, which is itself checked", async ({
  playground,
}) => {
  await playground.visitText('[harness.loose]\nharness = "pi"\n');
  await playground.button("All harnesses").click();
  await playground.button("Add a policy").click();
  await expect(playground.editor).toContainText("[policy]");
  await expect(playground.verdict).toHaveText("1 error");
  await playground.editor.fill("[policy]\npinnned = true\n");
  await expect(playground.problems).toContainText("pin-lsp.toml:2");
  await playground.reload();
  await playground.tab("pin-lsp.toml").click();
  await playground.button("Remove").click();
  await playground.dialog.getByRole("button", { name: "Remove" }).click();
  await expect(playground.verdict).toHaveText("No problems");
});

test.describe("in Berlin", () => {
  test.use({ timezoneId: "Europe/Berlin" });

  test("the week shows firings, hours and collisions in the browser's zone", async ({
    playground,
  }) => {
    const fired = (name: string, schedule: string) =>
      `[harness.${name}]\nharness = "pi"\nprompt = "go"\nschedule = "${schedule}"\n`;
    await playground.visitText(
      fired("a", "0 6 * * mon-fri") +
        fired("b", "TZ=Europe/Berlin 0 6 * * tue") +
        fired("c", "@every 1h") +
        '[harness.d]\nharness = "pi"\noperating_hours = "09:00-17:00"\n',
    );
    await playground.button("All harnesses").click();
    await playground.tab("Week").click();
    const { inspector } = playground;
    const collisions = inspector.getByRole("list", { name: "Collisions" });
    await expect(collisions).toHaveText("a, b fire together on Tue 06:00");
    await expect(inspector.getByRole("img")).toHaveCount(3);
    await expect(inspector.getByRole("img").first()).toHaveAccessibleName(
      "5 firings in the week, with collisions",
    );
    await expect(inspector).toContainText("when the daemon starts");
    await playground.button("Tue").click();
    await expect(inspector.getByText("18:00")).toBeVisible();
  });
});

test("Week gives its tick only if it has compared every schedule", async ({ playground }) => {
  const { inspector } = playground;
  const fired = (...schedules: string[]) =>
    schedules
      .map(
        (schedule, n) =>
          `[harness.h${n}]\nharness = "pi"\nprompt = "go"\nschedule = "${schedule}"\n`,
      )
      .join("");
  await playground.visitText(fired("0 1 * * *", "0 2 * * *"));
  await playground.button("All harnesses").click();
  await playground.tab("Week").click();
  await expect(inspector).toContainText("No two harnesses");
  for (const [schedules, said] of [
    [["0 0 1 * *", "@monthly"], "h0, h1 fire together"],
    [["@every 1h", "@every 1h"], "h0, h1 fire together each time"],
    [["@every 1h", "@daily"], "do not show the firings of h0."],
  ] as const) {
    await playground.editor.fill(`${fired(...schedules)}[server]`);
    await expect(inspector).toContainText(said);
    await expect(inspector).not.toContainText("No two harnesses");
  }
});

test("a harness in two branches does not collide with itself", async ({ playground }) => {
  const fired = '[harness.a]\nharness = "pi"\nprompt = "go"\nschedule = "@daily"\n';
  const text = `{{ if .work }}\n${fired}{{ else }}\n${fired}{{ end }}\n`;
  await playground.visit(linkTo({ "harness.toml.tmpl": text }));
  await playground.button("All harnesses").click();
  await playground.tab("Week").click();
  await expect(playground.inspector).toContainText("No two harnesses");
});

test("Changes rates an edit of a gateway's config as the command line does", async ({
  playground,
}) => {
  const harnesses = example("litellm/harness.toml");
  const [, url] = /gateway_url += (".*")/.exec(harnesses) ?? [];
  const files = {
    "harness.toml": harnesses,
    "pin-lsp.toml": `[gateways]\n${url} = "litellm.yaml"\n`,
  };
  const gateway = printed(["describe", "--format=litellm", "."], write(files, "plain"));
  const moved = gateway.replace(/^( +)model: .*$/m, "$&\n$1api_base: https://elsewhere.example/v1");
  const before = write({ ...files, "litellm.yaml": gateway }, "before");
  const after = write({ ...files, "litellm.yaml": moved }, "after");
  const changes: { reason: string }[] = pinLsp(["diff", before, after]);

  await playground.visit();
  await playground.drop(before);
  await playground.tab("litellm.yaml").click();
  await playground.editor.fill(moved);
  await playground.tab("Changes").click();
  const weaker = playground.inspector.getByRole("region", { name: "Weaker" });
  await expect(weaker).toContainText("elsewhere.example");
  await expect(weaker.getByRole("listitem")).toContainText(changes.map(({ reason }) => reason));
});

test("Changes says what the edits did to the pins", async ({ playground }) => {
  await playground.visit("#example=drop-ins");
  await playground.tab("Changes").click();
  await expect(playground.inspector).toContainText("No pin has changed");
  await playground.tab("fixer.toml").click();
  const text = example("drop-ins/harness.d/fixer.toml").replace("deny-collection", "zdr");
  await playground.editor.fill(`${text}attest = "model"\n`);
  await playground.button("All harnesses").click();
  const changes = (name: string) => playground.inspector.getByRole("region", { name });
  await expect(changes("Weaker")).toContainText("attest: full → model");
  await expect(changes("Stronger")).toContainText("data_policy: deny-collection → zdr");
});

test("Changes keeps its starting point, which the user can move", async ({ playground, page }) => {
  const showChanges = async () => {
    await playground.button("All harnesses").click();
    await playground.tab("Changes").click();
  };
  const weaker = playground.inspector.getByRole("region", { name: "Weaker" });
  await playground.visit();
  await playground.append('attest = "model"\n');
  await playground.menu.selectOption("example:anthropic");
  await page.goBack();
  await expect(playground.line("attest")).toBeVisible();
  await showChanges();
  await expect(weaker).toContainText("full → model");
  await playground.reload();
  await showChanges();
  await expect(weaker).toContainText("full → model");

  const text = example("openrouter/harness.toml");
  await playground.visitText(`${text}attest = \n`);
  await playground.editor.fill(text);
  await showChanges();
  await expect(playground.inspector).toContainText("cannot be compared");
  await playground.button("Compare from here on").click();
  await expect(playground.inspector).toContainText("No pin has changed since");
});

test("Changes covers a drop-in that is checked alone, and says what it leaves out", async ({
  playground,
}) => {
  const text = example("drop-ins/harness.d/fixer.toml");
  await playground.visit(
    linkTo({ "harness.toml": '[harness.a]\nharness = "pi"\n', "fixer.toml": text }),
  );
  await playground.tab("fixer.toml").click();
  await playground.append('attest = "model"\n');
  await playground.button("All harnesses").click();
  await playground.tab("Changes").click();
  await expect(playground.inspector).toContainText("full → model");
  await playground.tab("harness.toml").click();
  await playground.button("All harnesses").click();
  await expect(playground.inspector).toContainText("covers harness.toml, but not fixer.toml");
});

test("what is out of sight is named", async ({ playground }) => {
  const skipped = playground.problems.getByRole("list", { name: "Skipped" });
  await playground.visit(linkTo({ "harness.toml": '[harness.a]\nharness = "pi"\n' }));
  await expect(playground.verdict).toHaveText("No problems");
  await expect(skipped).toHaveCount(0);
  await playground.append('prompt_file = "job.md"\n');
  await expect(skipped).toContainText("skipped");
});

test("Format changes the layout in one step, or says why not", async ({ playground, page }) => {
  const text = '[harness.a]\nharness="pi"\n';
  await playground.visitText(text);
  await playground.button("Format").click();
  await expect(playground.editor).toContainText('harness = "pi"');
  await playground.button("Undo").click();
  expect(await playground.downloaded()).toBe(text);
  await playground.append("= 1");
  await page.keyboard.press("Shift+Alt+F");
  await expect(page.getByText("was not formatted")).toBeVisible();
});
