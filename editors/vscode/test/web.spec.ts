import { example, expect, test } from "./fixtures";

test("with no folder, only the open files are in sight", async ({ vscode }) => {
  const files = example("drop-ins");
  const pair = files["harness.d/pair.toml"] ?? "";
  await vscode.start({ "harness.d/pair.toml": pair, ...files }, { withFolder: false });
  await expect(vscode.status).toContainText("drop-in");
  await expect(vscode.status).toContainText("partly checked");
  await vscode.goTo(1, 12);
  await vscode.rename("duo");
  await vscode.expectNotification("main file");
  await expect(vscode.text).toContainText("[harness.pair]");

  await vscode.command("pin-lsp: Update the Model Catalog");
  await vscode.expectNotification("The web build carries its own catalog");
});
