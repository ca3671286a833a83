// Downloads into a cache any of these files that it lacks. `files` gives each address its digest, or "" for none.
export async function keep(cache, files) {
  for (const [url, integrity] of Object.entries(files)) {
    if (!(await cache.match(url))) await cache.add(new Request(url, { integrity, cache: "no-cache" }));
  }
}
