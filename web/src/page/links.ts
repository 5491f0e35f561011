// What the page itself needs to know of links. The engine reads and makes them.

export function pageAddress(): string {
  return location.href.split("#")[0] ?? "";
}

export function fragmentOf(link: string): string {
  return link.slice(link.indexOf("#"));
}

export function linkToFormula(text: string, isZUp: boolean): string {
  return `#formula=${encodeURIComponent(text.toWellFormed())}${isZUp ? "&up=z" : ""}`;
}

/** The formula of a fragment, to show to the user; an empty text for any other world. */
export function formulaIn(fragment: string): { text: string; isZUp: boolean } {
  const fields = new URLSearchParams(fragment.slice(1).replaceAll("+", "%2B").replaceAll("&&", "%26%26"));
  return { text: fields.get("formula") ?? "", isZUp: fields.get("up") === "z" };
}
