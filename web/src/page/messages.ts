// What the page tells the user: short notices, lasting warnings, and the reason why it cannot run at all.

import { byId, make, messageOf, setText } from "./dom.ts";

export interface Offer {
  label: string;
  action: () => void;
}

const notice = byId("notice", HTMLElement);
const banners = byId("banners", HTMLElement);
let noticeTimer: number | undefined;

export function notify(text: string, seconds = 4): void {
  clearTimeout(noticeTimer);
  setText(notice, text);
  noticeTimer = window.setTimeout(() => {
    setText(notice, "");
  }, 1000 * seconds);
}

/** Shows a message until it is dismissed or cleared. It replaces the last one of the same topic. */
export function showBanner(topic: string, text: string, offer?: Offer, isFault = true): void {
  clearBanner(topic);
  const banner = make("div", { id: `banner-${topic}`, className: isFault ? "banner fault" : "banner" });
  const dismiss = (): void => {
    banner.remove();
  };
  banner.append(make("p", { role: isFault ? "alert" : "status" }, text));
  if (offer) {
    banner.append(make("button", { className: "main", onclick: offer.action }, offer.label));
  }
  banner.append(make("button", { className: "close", ariaLabel: "Dismiss", onclick: dismiss }, "×"));
  banners.append(banner);
}

export function clearBanner(topic: string): void {
  document.getElementById(`banner-${topic}`)?.remove();
}

export function reportError(error: unknown): void {
  showBanner("error", messageOf(error));
}

/** Starts something that nobody waits for, and reports its failure. */
export function attempt(work: Promise<unknown>): void {
  work.catch(reportError);
}

/** Replaces the whole interface. */
export function showFailure(title: string, text: string): void {
  document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
  byId("game", HTMLElement).hidden = true;
  byId("failure", HTMLElement).hidden = false;
  setText(byId("failure-title", HTMLElement), title);
  setText(byId("failure-text", HTMLElement), text);
}
