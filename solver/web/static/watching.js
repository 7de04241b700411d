// The page that follows a problem file.

import { call } from "./api.js";
import { bindDownloads } from "./downloads.js";
import { startPreview } from "./preview.js";

const POLL_MS = 400;
const noForm = () => ({});
const { refresh } = startPreview(noForm);

async function follow(shown) {
  // Losing the server counts as a change too, so that the preview reports it.
  const { version } = await call("version").then(
    (response) => response.json(),
    () => ({ version: "lost" }),
  );
  if (version !== shown) refresh();
  setTimeout(follow, POLL_MS, version);
}

bindDownloads(noForm);
follow();
