import { type ExecFileException, type ExecFileOptions, execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { type ExtensionContext, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { activateOn } from "./extension";
import { section } from "./server";

export { deactivate } from "./extension";

// Never the workspace: Windows looks for a program in the working directory before PATH.
const cwd = homedir();

export function activate(context: ExtensionContext): void {
  const bundled = context.asAbsolutePath(
    join("server", process.platform === "win32" ? "pin-lsp.exe" : "pin-lsp"),
  );
  const program = () => configuredProgram() || bundled;
  activateOn(
    {
      async createClient(options) {
        const command = program();
        await probe(command).catch((error: Error) => {
          const remedy =
            command === bundled
              ? `Install the extension's ${process.platform}-${process.arch} package again, or set ${section}.serverPath.`
              : `Correct ${section}.serverPath, or clear it to use the bundled server.`;
          throw new Error(`${error.message}. ${remedy}`);
        });
        const server = { command, args: ["--stdio"], options: { cwd } };
        return new LanguageClient(section, section, server, options);
      },
      async updateCatalog(signal) {
        const summary = await run(program(), ["catalog", "update"], { signal });
        return summary.split("\n", 2).join(" ");
      },
    },
    context,
  );
}

function configuredProgram(): string {
  const path = workspace.getConfiguration(section).get("serverPath", "").trim();
  return /^~[\\/]/.test(path) ? join(homedir(), path.slice(2)) : path;
}

/** The language client reports any bad program as a closed connection; this finds the cause. */
async function probe(program: string): Promise<void> {
  const version = await run(program, ["--version"], { timeout: 20_000 });
  if (!version.startsWith("pin-lsp")) throw new Error(`${program} is not a pin-lsp program`);
}

async function run(program: string, args: string[], options: ExecFileOptions): Promise<string> {
  try {
    const { stdout } = await promisify(execFile)(program, args, {
      ...options,
      cwd,
      encoding: "utf8",
    });
    return stdout.trim();
  } catch (error) {
    throw new Error(explain(program, error as ExecFileException));
  }
}

function explain(program: string, error: ExecFileException): string {
  if (error.code === "ENOENT") return `${program} was not found`;
  if (error.code === "EACCES") return `${program} is not executable`;
  if (error.killed) return `${program} did not answer`;
  return error.stderr?.trim() || `${program} failed (${error.signal ?? error.code})`;
}
