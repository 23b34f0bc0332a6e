import wasmUrl from "@bin/pinwasm.wasm?url";
// An inline worker inherits the page's content security policy; one loaded by URL would not.
import ServerWorker from "./worker?worker&inline";

export interface Server {
  worker: Worker;
  port: MessagePort;
}

/** A server that is ready for messages, or the reason why it could not start. */
export type Launched = Promise<Server | string>;

export function launch(): Launched {
  return new Promise<Server>((resolve, reject) => {
    const worker = new ServerWorker();
    const { port1, port2 } = new MessageChannel();
    const fail = (reason: string) => {
      worker.terminate();
      reject(reason);
    };
    worker.onerror = (event) => fail(event.message || "The worker did not load.");
    worker.onmessage = ({ data: failure }: MessageEvent<string | null>) =>
      failure === null ? resolve({ worker, port: port1 }) : fail(failure);
    worker.postMessage({ wasmUrl: new URL(wasmUrl, location.href).href, port: port2 }, [port2]);
  }).catch(String);
}
