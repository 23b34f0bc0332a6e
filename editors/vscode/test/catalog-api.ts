import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

/** A model that only the stand-in API knows. */
export const newModel = "acme/newest";

const endpoint = { model_id: newModel, provider_name: "DeepInfra", tag: "deepinfra" };
const replies: Record<string, unknown> = {
  "/providers": [{ slug: "deepinfra", name: "DeepInfra" }],
  "/models": [{ id: newModel, name: "Newest" }],
  "/endpoints/zdr": [endpoint],
  [`/models/${newModel}/endpoints`]: { id: newModel, endpoints: [endpoint] },
};

/** Stands in for OpenRouter's API, on loopback. */
export class CatalogApi {
  state: "available" | "failing" | "silent" = "available";
  /** The requests that it has left unanswered, and whose sender still waits. */
  readonly waiting = new Set<ServerResponse>();
  private readonly server = createServer(({ url = "" }, response) => {
    if (this.state === "available") response.end(JSON.stringify({ data: replies[url] }));
    else if (this.state === "failing") response.writeHead(404).end();
    else {
      this.waiting.add(response);
      response.on("close", () => this.waiting.delete(response));
    }
  });

  reset(): void {
    this.state = "available";
    this.server.closeAllConnections();
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async start(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
  }

  stop(): void {
    this.server.close();
  }
}
