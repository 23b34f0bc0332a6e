import wasmUrl from "@bin/pinwasm.wasm?url";
// An inline worker inherits the page's content security policy; one loaded by URL would not.
import ServerWorker from "./worker?worker&inline";

export interface Launched {
  /** It takes messages at once, and answers them when the module has started. */
  port: MessagePort;
  /** The running worker, or the reason why it could not start. */
  started: Promise<Worker | string>;
}

export function launch(): Launched {
  const { port1, port2 } = new MessageChannel();
  const started = new Promise<Worker>((resolve, reject) => {
    const worker = new ServerWorker();
    const fail = (reason: string) => {
      worker.terminate();
      reject(reason);
    };
    worker.onerror = (event) => fail(event.message || "The worker did not load.");
    worker.onmessage = ({ data: failure }: MessageEvent<string | null>) =>
      failure === null ? resolve(worker) : fail(failure);
    worker.postMessage({ wasmUrl: new URL(wasmUrl, location.href).href, port: port2 }, [port2]);
  });
  return { port: port1, started: started.catch(String) };
}
