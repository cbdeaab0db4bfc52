// Share links in the address bar and on the clipboard. Rust packs and unpacks them.

/** Calls back with each fragment that is a link, and not an anchor. */
export function listen(onLink: (fragment: string) => void): void {
  const look = (): void => {
    if (location.hash.startsWith("#share=")) onLink(location.hash.slice(1));
  };
  addEventListener("hashchange", look);
  look();
}

/** Once a link is a draft, a reload has to open that draft, with the edits made since. */
export function forget(): void {
  history.replaceState(null, "", location.pathname + location.search);
}

export function address(fragment: string): string {
  return `${location.origin}${location.pathname}#${fragment}`;
}

export async function copy(link: string, onOutcome: (sentence: string) => void): Promise<void> {
  onOutcome("");
  try {
    await navigator.clipboard.writeText(link);
    onOutcome("Copied to the clipboard.");
  } catch {
    onOutcome("The browser did not let the page copy it. Copy it from the field.");
  }
  requestAnimationFrame(() => {
    const field = document.querySelector<HTMLInputElement>(".share-link");
    field?.focus();
    field?.setSelectionRange(0, link.length, "backward");
  });
}
