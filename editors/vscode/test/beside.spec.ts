import { expect, opening, test } from "./fixtures";

test("a config is checked, and stays in the general extension's language", async ({ vscode }) => {
  await vscode.start({ "harness.toml": opening, "Cargo.toml": '[package]\nname = "demo"\n' });
  await vscode.expectProblems(1);
  await expect(vscode.status).toContainText("global");
  await vscode.goTo(10, 17);
  await vscode.showHover("evidences only the model");
  await expect(vscode.language).toHaveText("TOML");

  await expect(vscode.text).toContainText("model=z-ai/glm-5.3-flash");

  await vscode.open("Cargo.toml");
  await expect(vscode.status).toBeHidden();
  // A second formatter on offer would keep the general extension's from running.
  await vscode.page.keyboard.press("Control+Shift+i");
  await expect(vscode.page.getByRole("dialog").filter({ hasText: "no formatter" })).toBeVisible();
});
