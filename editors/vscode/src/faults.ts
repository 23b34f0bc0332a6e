import { commands, type LogOutputChannel, window } from "vscode";
import {
  type BaseLanguageClient,
  ErrorCodes,
  LogMessageNotification,
  MessageType,
  type Middleware,
  ResponseError,
} from "vscode-languageclient";

const patienceMilliseconds = 10_000;

/** Notices the faults of a running server, which the language client would only log. */
export class Faults {
  private overdue = 0;
  private hasTold = false;

  constructor(
    private readonly log: LogOutputChannel,
    private readonly changed: () => void,
  ) {}

  get isUnanswered(): boolean {
    return this.overdue > 0;
  }

  follow(client: BaseLanguageClient): void {
    this.hasTold = false;
    client.onNotification(LogMessageNotification.type, ({ type, message }) => {
      if (type === MessageType.Error) void this.tell(message);
      else this.log.warn(message);
    });
  }

  readonly sendRequest: Middleware["sendRequest"] = async (type, params, token, next) => {
    let isOverdue = false;
    const timer = setTimeout(() => {
      isOverdue = true;
      this.countOverdue(1);
    }, patienceMilliseconds);
    try {
      return await next(type, params, token);
    } catch (error) {
      const isFault = error instanceof ResponseError && error.code === ErrorCodes.InternalError;
      if (isFault) void this.tell(error.message);
      throw error;
    } finally {
      clearTimeout(timer);
      if (isOverdue) this.countOverdue(-1);
    }
  };

  private countOverdue(change: number): void {
    this.overdue += change;
    this.changed();
  }

  /** Only a server's first fault gets a message, since each keystroke may repeat it. */
  private async tell(fault: string): Promise<void> {
    this.log.error(fault);
    if (this.hasTold) return;
    this.hasTold = true;
    const message = "pin-lsp met a fault, so problems may be missing. Its log has the cause.";
    const choice = await window.showErrorMessage(message, "Show Log", "Restart");
    if (choice === "Show Log") this.log.show();
    if (choice === "Restart") await commands.executeCommand("pin-lsp.restart");
  }
}
