import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export type Files = Record<string, string>;

export function writeFiles(directory: string, files: Files): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
}

export function onPath(program: string): string {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

const quietWorkbench = {
  "chat.disableAIFeatures": true,
  "editor.cursorBlinking": "solid",
  // A worker would colour the lines later.
  "editor.experimental.asyncTokenization": false,
  "editor.minimap.enabled": false,
  "editor.scrollBeyondLastLine": false,
  // As Emmet starts, it would have a list of proposals that is open asked for again.
  "emmet.showExpandedAbbreviation": "never",
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "remote.autoForwardPorts": false,
  "telemetry.telemetryLevel": "off",
  "window.dialogStyle": "custom",
  "workbench.colorTheme": "Default Light Modern",
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** Real VS Code on a loopback port. All that it stores is in `home`. */
export class CodeServer {
  private process: ChildProcess | undefined;
  url = "";

  constructor(
    readonly home: string,
    private readonly extraEnv: Record<string, string>,
  ) {
    writeFiles(home, { "data/User/settings.json": JSON.stringify(quietWorkbench) });
    this.setMachineSettings({});
  }

  setMachineSettings(settings: object): void {
    writeFiles(this.home, { "data/Machine/settings.json": JSON.stringify(settings) });
  }

  install(vsix: string): void {
    execFileSync(
      "code-server",
      [...this.directories(), "--install-extension", vsix],
      this.options(),
    );
  }

  async start(): Promise<void> {
    const args = [
      ...this.directories(),
      ...["--bind-addr", "127.0.0.1:0", "--auth", "none", "--ignore-last-opened"],
      ...["--disable-telemetry", "--disable-update-check", "--disable-proxy"],
      "--disable-workspace-trust",
    ];
    // A process group of its own lets stop() end the extension hosts and language servers too.
    const child = spawn("code-server", args, { ...this.options(), detached: true });
    this.process = child;
    this.url = await new Promise((resolve, reject) => {
      let log = "";
      child.stderr.on("data", (text) => (log += text));
      child.stdout.on("data", (text) => {
        log += text;
        const address = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(log)?.[1];
        if (address) resolve(address);
      });
      child.on("error", reject);
      child.on("exit", () => reject(new Error(`code-server ended:\n${log}`)));
    });
  }

  async stop(): Promise<void> {
    if (!this.process?.pid || this.process.exitCode !== null) return;
    const exited = once(this.process, "exit");
    process.kill(-this.process.pid, "SIGKILL");
    await exited;
  }

  private directories(): string[] {
    const { home } = this;
    return ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
  }

  private options() {
    const { home } = this;
    // conda-forge's launcher runs the first node on PATH, and needs the one installed beside it.
    const PATH = `${dirname(onPath("code-server"))}:${process.env.PATH}`;
    const env = { PATH, HOME: home, TMPDIR: home, HISTFILE: "", EXTENSIONS_GALLERY: "{}" };
    // Each window starts an extension host, which then need not be compiled again.
    const NODE_COMPILE_CACHE = join(home, "compiled");
    return { cwd: home, env: { ...env, NODE_COMPILE_CACHE, ...this.extraEnv } };
  }
}
