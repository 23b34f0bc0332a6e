import { launch } from "./server/launch";

// The module downloads and compiles while the rest of the page's code loads.
const server = launch();
const { start } = await import("./start");
await start(server);
