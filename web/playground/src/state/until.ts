import { effect } from "@preact/signals";

/** Resolves to the first truthy value of `read`, which runs whenever a signal that it reads changes. */
export async function until<T>(read: () => T | false | undefined): Promise<T> {
  const { promise, resolve } = Promise.withResolvers<T>();
  const stop = effect(() => {
    const value = read();
    if (value) resolve(value);
  });
  return promise.finally(stop);
}
