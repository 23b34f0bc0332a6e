import { expect, opening, test } from "./fixtures";

test("a config is checked, and stays in the general extension's language", async ({ vscode }) => {
  await vscode.start({ "harness.toml": opening, "Cargo.toml": '[package]\nname = "demo"\n' });
  await vscode.expectProblems(1);
  await expect(vscode.status).toContainText("global");
  await vscode.goTo(10, 17);
  await vscode.showHover("evidences only the model");
  await expect(vscode.language).toHaveText("TOML");

  await vscode.open("Cargo.toml");
  await expect(vscode.status).toBeHidden();
});
