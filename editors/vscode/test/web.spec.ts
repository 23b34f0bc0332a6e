import { expect, opening, test } from "./fixtures";

test("a drop-in joins its config once the main file is open", async ({ vscode }) => {
  await vscode.start({
    "harness.toml": '# pin-lsp: scope=global\n[server]\nharness_d = "agents"\n',
    "agents/implementer.toml": opening,
  });
  await expect(vscode.status).toContainText("global");
  await vscode.command("View: Keep Editor");
  await vscode.open("agents/implementer.toml");
  await expect(vscode.status).toContainText("drop-in");
  await vscode.expectProblems(1);

  await vscode.command("pin-lsp: Update the Model Catalog");
  await vscode.expectNotification("The web build carries its own catalog");
});
