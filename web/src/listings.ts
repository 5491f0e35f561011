import type { Listing } from "./protocol.ts";

/** The files of a listing that another lacks, or has from another time. */
export function differing(listing: Listing, other: Listing): string[] {
  return Object.keys(listing).filter((name) => listing[name] !== other[name]);
}
