import { once } from "node:events";
import { createServer } from "node:http";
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
  available = true;
  private readonly server = createServer(({ url = "" }, response) => {
    if (this.available) response.end(JSON.stringify({ data: replies[url] }));
    else response.writeHead(404).end();
  });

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
