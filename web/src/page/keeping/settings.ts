/** A browser may deny a page its storage, and a setting then lasts for the visit. */
export function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    return;
  }
}
