// Under `cargo xtask serve`, reloads the page once the build has written it again.
const version = async (): Promise<string | null | undefined> =>
  (await fetch(location.href, { method: "HEAD" }).catch(() => undefined))?.headers.get("etag");

const first = await version();
setInterval(async () => {
  if (((await version()) ?? first) !== first) location.reload();
}, 500);
