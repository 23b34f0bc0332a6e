import { LSPClient, type Transport } from "@codemirror/lsp-client";
import { signal } from "@preact/signals";
import type * as lsp from "vscode-languageserver-protocol";
import { showDiagnostics } from "../editor/diagnostics";
import { sanitize } from "../editor/sanitize";
import { remark } from "../state/notice";
import { until } from "../state/until";
import { type Launched, launch } from "./launch";
import { headerKind, type Requests } from "./protocol";
import { ExactWorkspace } from "./workspace";

type Connection = { phase: "starting" | "ready" } | { phase: "failed"; reason: string };

/** A server that leaves a request unanswered for this long is taken for dead. */
const patienceMs = 20_000;
const maxCrashesInARow = 3;

export const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
export const connection = signal<Connection>({ phase: "starting" });

export const client = new LSPClient({
  workspace: (owner) => new ExactWorkspace(owner),
  initializationOptions: { timeZone },
  // The handshake waits for the download of the module. `request` has a shorter limit of its own.
  timeout: 60 * 60_000,
  sanitizeHTML: sanitize,
  notificationHandlers: {
    "textDocument/publishDiagnostics": receiveDiagnostics,
    "window/showMessage": receiveMessage,
  },
  extensions: [
    {
      clientCapabilities: {
        textDocument: {
          publishDiagnostics: { versionSupport: true, relatedInformation: true },
          rename: { prepareSupport: true },
          completion: { completionItemKind: { valueSet: [headerKind] } },
          codeAction: {
            isPreferredSupport: true,
            codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "refactor"] } },
          },
        },
      } satisfies lsp.ClientCapabilities,
    },
  ],
});

export const workspace = client.workspace as ExactWorkspace;

let worker: Worker | undefined;
let crashes = 0;
const waiting = new Set<(error: Error) => void>();

export async function connect(launched: Launched = launch()): Promise<void> {
  connection.value = { phase: "starting" };
  // The server takes messages in order, so the files need not wait for its answer to the
  // handshake. It then checks them while the page is being drawn.
  client.initializing = Promise.resolve(null);
  client.connect(transportOver(launched.port));
  const running = await launched.started;
  if (typeof running === "string") {
    client.disconnect();
    connection.value = { phase: "failed", reason: running };
    return;
  }
  worker = running;
  worker.onerror = (event) => restart(event.message);
  connection.value = { phase: "ready" };
}

/** Resolves once the server runs, or has failed to start. */
export async function started(): Promise<void> {
  await until(() => connection.value.phase !== "starting");
}

/** Asks the server about the text as it now stands in the editors. */
export function request<Method extends keyof Requests>(
  method: Method,
  params: Requests[Method][0],
): Promise<Requests[Method][1]> {
  if (connection.peek().phase !== "ready")
    return Promise.reject(new Error("The checker is not running."));
  client.sync();
  const { promise, resolve, reject } = Promise.withResolvers<Requests[Method][1]>();
  const watchdog = setTimeout(() => restart("It stopped answering."), patienceMs);
  waiting.add(reject);
  client.request<unknown, Requests[Method][1]>(method, params).then(resolve, reject);
  return promise.finally(() => {
    clearTimeout(watchdog);
    waiting.delete(reject);
  });
}

/** Records that the server got through the current text, so that it was not the cause of a crash. */
export function markHealthy(): void {
  crashes = 0;
}

function restart(reason: string): void {
  if (!worker) return;
  worker.onerror = null;
  worker.terminate();
  worker = undefined;
  client.disconnect();
  for (const reject of waiting) reject(new Error("The checker restarted. Try again."));
  if (++crashes < maxCrashesInARow) void connect();
  else connection.value = { phase: "failed", reason };
}

function receiveDiagnostics(_: LSPClient, params: lsp.PublishDiagnosticsParams): boolean {
  if (params.diagnostics.length > 0) workspace.diagnostics.set(params.uri, params.diagnostics);
  else workspace.diagnostics.delete(params.uri);
  const file = workspace.getFile(params.uri);
  if (file && params.version === file.version && file.doc === file.view.state.doc) {
    showDiagnostics(
      file.view,
      params.diagnostics.map((diagnostic) => ({ diagnostic, fixes: [] })),
    );
  }
  return true;
}

function receiveMessage(_: LSPClient, { message }: lsp.ShowMessageParams): boolean {
  remark.value = message;
  return true;
}

function transportOver(port: MessagePort): Transport {
  return {
    send: (message) => port.postMessage(JSON.parse(message)),
    subscribe: (receive) => {
      port.onmessage = (event) => receive(JSON.stringify(event.data));
    },
    unsubscribe: () => port.close(),
  };
}
