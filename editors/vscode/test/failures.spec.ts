// No failure of the server is silent.
import { chmodSync, rmSync } from "node:fs";
import { expect, opening, program, test } from "./fixtures";

test("a failed start says why, only on a config, and a corrected setting recovers", async ({
  vscode,
  page,
  codeServer,
}) => {
  codeServer.setMachineSettings({ "pin-lsp.serverPath": "~/absent/pin-lsp" });
  await vscode.start({ "Cargo.toml": '[package]\nname = "demo"\n', "agents.toml": opening });
  await vscode.showLog();
  await expect(vscode.log).toContainText("could not start");
  await expect(vscode.status).toBeHidden();
  await expect(page.locator(".notification-toast", { hasText: "pin-lsp" })).toHaveCount(0);

  await vscode.open("agents.toml");
  await expect(vscode.status).toContainText("not running");
  await vscode.answerNotification(
    `pin-lsp could not start: ${codeServer.home}/absent/pin-lsp was not found. Correct pin-lsp.serverPath`,
    "Open Settings",
  );
  const setting = page.locator(".settings-editor").getByRole("textbox", { name: "serverPath" });
  await expect(setting).toHaveValue("~/absent/pin-lsp");
  await setting.clear();
  await vscode.expectProblems(1);
});

test("a server that faults, hangs, keeps dying or is not found says so, with no config in front", async ({
  vscode,
  codeServer,
}) => {
  // The real server, which notes its process id. What is written to `more` joins its output.
  const script = [
    "#!/bin/sh",
    'cd "$(dirname "$0")"',
    "test -e dies && exit 1",
    "echo $$ >pid",
    '[ "$1" = --stdio ] && mkfifo more && cat more &',
    `exec '${program}' "$@"`,
  ];
  vscode.write({ "../server": script.join("\n") });
  chmodSync(vscode.path("../server"), 0o755);
  codeServer.setMachineSettings({ "pin-lsp.serverPath": vscode.path("../server") });
  await vscode.start({ "notes.txt": "Notes\n", "harness.toml": opening, "Cargo.toml": "" });
  await vscode.expectProblems(1);

  const params = { type: 1, message: "check: internal error: on purpose" };
  const fault = JSON.stringify({ jsonrpc: "2.0", method: "window/logMessage", params });
  vscode.write({ "../more": `Content-Length: ${fault.length}\r\n\r\n${fault}` });
  await vscode.answerNotification("pin-lsp met a fault", "Show Log");
  await expect(vscode.log).toContainText(/on\spurpose/);

  const pid = () => Number(vscode.saved("../pid"));
  process.kill(pid(), "SIGSTOP");
  await vscode.open("Cargo.toml");
  await expect(vscode.status).toContainText("does not answer");
  process.kill(pid(), "SIGCONT");
  await expect(vscode.status).toBeHidden();

  // The language client starts it again a few times, and then gives up.
  vscode.write({ "../dies": "" });
  process.kill(pid(), "SIGKILL");
  await expect(vscode.status).toContainText("not running");
  await vscode.expectProblems(0);
  rmSync(vscode.path("../dies"));
  await vscode.status.click();
  await vscode.expectProblems(1);
  await expect(vscode.status).toBeHidden();

  await expect(async () => {
    codeServer.setMachineSettings({ "pin-lsp.serverPath": "/absent/pin-lsp" });
    await expect(vscode.status).toContainText("not running", { timeout: 3000 });
  }).toPass({ timeout: 30_000 });
  await vscode.expectNotification("/absent/pin-lsp was not found");
});
