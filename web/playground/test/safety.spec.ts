import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import { expect, linkTo, test } from "./playground";

async function crashWorker(page: Page) {
  const successor = page.waitForEvent("worker");
  await page
    .workers()
    .at(-1)
    ?.evaluate(() => {
      setTimeout(() => {
        throw new Error("staged crash");
      });
    });
  await successor;
}

test("neither the page nor its worker can reach another origin", async ({ playground, page }) => {
  const requests: unknown[] = [];
  const server = createServer((request, response) =>
    response.end(String(requests.push(request.url))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const elsewhere = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const reach = (url: string) =>
    fetch(url, { mode: "no-cors" }).then(
      () => "reached",
      () => "blocked",
    );
  try {
    // A page of the same site with no policy does get through.
    const control = await page.context().newPage();
    await control.goto("licenses.txt");
    expect(await control.evaluate(reach, elsewhere)).toBe("reached");
    await playground.visit();
    requests.length = 0;
    expect(await page.evaluate(reach, elsewhere)).toBe("blocked");
    expect(await page.workers()[0]?.evaluate(reach, elsewhere)).toBe("blocked");
    expect(requests).toEqual([]);
  } finally {
    server.close();
  }
});

test("markup in a config stays text everywhere", async ({ playground, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const markdown = "![i](x) [l](x) `<b>b</b>`";
  const text = `[harness."${markup}"]\nharness = "pi"\ndescription = "${markup} ${markdown}"\n"${markup}" = 1\n
[harness."${markup}".model_pin]\nroute = "openrouter"\nmodel = "${markup}"\nproviders = ["${markdown}"]\n
[profile.p]\nharnesses = ["${markup}"]\n`;
  await playground.visit(linkTo({ "harness.toml": text, [`${markup}.toml`]: "" }));
  const injected = page.locator("main img:not(.cm-widgetBuffer), main b, main a[href=x]");

  await expect(playground.inspector.getByRole("heading", { level: 2 })).toHaveText(markup);
  await expect(playground.problems).toContainText(markup);
  for (const tab of ["Providers", "Try a call", "JSON", "Form", "Pin"]) {
    await playground.inspector.getByRole("tab", { name: tab }).click();
    await expect(injected).toHaveCount(0);
  }
  for (const line of ["[harness.", "harnesses ="]) {
    await playground.line(line).hover({ position: { x: 160, y: 10 } });
    await expect(playground.tooltip.locator(".cm-lsp-documentation")).toContainText(markup);
    await expect(injected).toHaveCount(0);
    await page.mouse.move(0, 0);
    await expect(playground.tooltip).toHaveCount(0);
  }
});

test("a hover is sanitised even if the server escapes nothing", async ({ playground, page }) => {
  await playground.visit();
  await page.workers()[0]?.evaluate(() => {
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (message) {
      if (message.result?.contents) {
        message.result.contents.value =
          '**kept** <img src=x> <a href="javascript:1" onclick="1" style="top:0">link</a><form>';
      }
      post.call(this, message);
    };
  });
  await playground.editor.getByText("route", { exact: true }).hover();
  await expect(playground.tooltip.locator("strong")).toHaveText("kept");
  await expect(
    playground.tooltip
      .locator(".cm-lsp-documentation")
      .locator("img, form, [href], [onclick], [style]"),
  ).toHaveCount(0);
});

test("a worker that dies is replaced, and the text and scope are kept", async ({
  playground,
  page,
}) => {
  await playground.visitText('[harness.a]\nharness = "codex"\n');
  await page.getByLabel("Scope").selectOption("project");
  await playground.append("# mine\n");
  await crashWorker(page);
  await playground.append("[telemetry]\n");
  await expect(playground.verdict).toHaveText("1 error");
  await expect(playground.editor).toContainText("# mine");
});

test("a worker that dies every time is given up on", async ({ playground, page }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, transfer) {
      this.addEventListener("message", () =>
        setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message: "staged crash" }))),
      );
      post.call(this, message, transfer as StructuredSerializeOptions);
    };
  });
  await page.goto("");
  await expect(playground.alert).toContainText("staged crash");
  expect(await playground.downloaded()).toContain("[harness.reviewer]");
});

test("a worker that falls silent is replaced", async ({ playground, page }) => {
  await page.clock.install();
  await playground.visit();
  await expect(playground.inspector).toContainText("reviewer");
  await page.workers()[0]?.evaluate(() => {
    MessagePort.prototype.postMessage = () => {};
  });
  await playground.append("allow_fallbacks = true");
  await page.clock.fastForward(21_000);
  await expect(playground.problems).toContainText("a pin that allows fallbacks is not a pin");
});

test("the editor works while the module loads, and a failure is explained", async ({
  playground,
  page,
  context,
}) => {
  const download = new Promise<() => Promise<void>>((resolve) => {
    void context.route("**/*.wasm", (route) => resolve(() => route.fulfill({ status: 404 })), {
      times: 1,
    });
  });
  await page.goto("");
  await expect(playground.verdict).toHaveText("Starting the checker…");
  await playground.append("allow_fallbacks = true");

  await (await download)();
  await expect(playground.alert).toContainText("The checker cannot run");
  await expect(playground.verdict).toHaveText("Not checked");
  await playground.button("Share").click();
  await expect(playground.dialog).toContainText("has not looked for credentials");
  await playground.button("Cancel").click();

  await playground.button("Try again").click();
  await expect(playground.verdict).toHaveText("1 error");
});
