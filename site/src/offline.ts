/** Starts the service worker, which fetches the whole site. A development build has none. */
export function keepForOffline(): void {
  const link = document.querySelector<HTMLMetaElement>("meta[name='service-worker']");
  // Browsers offer none over plain HTTP or with storage blocked, and the site works without.
  if (link) navigator.serviceWorker?.register(link.content).catch(console.warn);
}
