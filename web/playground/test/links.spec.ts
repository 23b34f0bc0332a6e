import { randomBytes } from "node:crypto";
import { expect, fixture, linkTo, Playground, pack, test } from "./playground";

const withCredential =
  '[channel.ci]\nurl = "https://robot:hunter2hunter2@ci.example/mcp"\n\n[harness.a]\nharness = "codex"\n';

test("a link carries every file and the scope to another browser", async ({
  playground,
  page,
  browser,
}) => {
  await playground.visit("#example=drop-ins");
  await page.getByLabel("Scope").selectOption("global");
  await playground.tab("pair.toml").click();
  await playground.append("# shared 🙂");
  const link = await playground.sharedLink();
  expect(new URL(link).hash).toMatch(/^#v3\.[\w-]+$/);

  const other = new Playground(await browser.newPage());
  await other.visit(link);
  await expect(other.page.getByLabel("Scope")).toHaveValue("global");
  await other.tab("pair.toml").click();
  expect(await other.downloaded()).toBe(await playground.downloaded());
  await other.page.close();
});

test("a version 1 link still opens", async ({ playground, page }) => {
  const { files } = JSON.parse(fixture("draft-v1.json"));
  await playground.visit(fixture("link-v1.txt").trim());
  await expect(page.getByLabel("Scope")).toHaveValue("global");
  expect(await playground.downloaded()).toBe(files[0].text);
  await playground.tab("night.toml").click();
  expect(await playground.downloaded()).toBe(files[1].text);
});

test("a link that cannot be opened says why, and the draft stays on show", async ({
  playground,
  page,
}) => {
  await playground.visit();
  await playground.append("# mine");
  const good = linkTo({ "harness.toml": "# some text that is long enough to be cut short\n" });
  const refusals = {
    damaged: [
      good.slice(0, -6),
      "#v1.!!",
      "#v1.",
      pack("null"),
      pack('{"scope":"auto","files":[]}'),
      linkTo({ "../up.toml": "" }),
      pack('{"scope":"auto","files":[{"path":"a/../../up.toml","text":""}]}', 3),
    ],
    "too large": [linkTo({ "harness.toml": "#".repeat(40 << 20) }), `#v1.${"A".repeat(100_001)}`],
    "newer playground": [good.replace("v1", "v4")],
  };
  for (const [reason, links] of Object.entries(refusals)) {
    for (const link of links) {
      await page.goto(link);
      await expect(playground.alert).toContainText(reason);
      await playground.button("Dismiss").click();
    }
  }
  await page.goto("about:blank");
  await playground.visit(good.slice(0, -6));
  await expect(playground.alert).toContainText("damaged");
  await expect(playground.editor).toContainText("# mine");
});

test("a config that no link could hold is not shared", async ({ playground }) => {
  await playground.visit();
  await playground.open({
    "noise.toml": randomBytes(90_000)
      .toString("base64")
      .replace(/.{1,76}/g, "# $&\n"),
  });
  await expect(playground.tab("noise.toml")).toBeVisible();
  await playground.button("Share").click();
  await expect(playground.alert).toContainText("too large for a link");
});

for (const [place, files] of Object.entries<Record<string, string>>({
  "harness.toml": { "harness.toml": withCredential },
  "ci.toml": {
    "harness.toml": '[server]\nharness_d = "harness.d"\n',
    "ci.toml": withCredential,
  },
})) {
  test(`sharing a credential in ${place} asks first`, async ({ playground }) => {
    await playground.visit(linkTo(files));
    await playground.button("Share").click();
    await expect(playground.dialog).toContainText(`a credential in ${place}`);
    await expect(playground.dialog).not.toContainText("hunter2");
    await playground.button("Cancel").click();
    await expect(playground.dialog).toHaveCount(0);

    await playground.button("Share").click();
    await playground.button("Share anyway").click();
    await expect(playground.dialog.getByLabel("Link")).toHaveValue(/#v3\./);
  });
}

test("Share says who can read the files", async ({ playground }) => {
  await playground.visit();
  await playground.button("Share").click();
  await expect(playground.dialog).toContainText("anyone who has it can read them");
});
