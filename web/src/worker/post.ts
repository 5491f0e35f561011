import type { FromWorker } from "../protocol.ts";

/** Sends a message to the page. */
export function post(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}
