/** Runs an update on request. A burst of requests makes one, and none overtakes another. */
export class Refresher {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private updates = Promise.resolve();

  constructor(
    private readonly update: () => Promise<void>,
    private readonly report: (error: unknown) => void,
    private readonly settleMilliseconds = 50,
  ) {}

  soon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.now(), this.settleMilliseconds);
  }

  now(): Promise<void> {
    this.updates = this.updates.then(this.update).catch(this.report);
    return this.updates;
  }

  dispose(): void {
    clearTimeout(this.timer);
  }
}
