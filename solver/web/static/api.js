// Talks to the server. A refusal becomes an Error that holds the server's own words.

const UNREACHABLE = "The solver is not answering. Start it again with “solver serve”; your work is kept.";

export async function call(path, body) {
  const { mostBytes, tooLarge } = document.body.dataset;
  if (body?.size > Number(mostBytes)) throw new Error(tooLarge);
  const response = await fetch(`/api/${path}`, body && { method: "POST", body }).catch(() => {
    throw Object.assign(new Error(UNREACHABLE), { isUnreachable: true });
  });
  if (!response.ok) throw new Error((await response.json()).message);
  return response;
}

export const post = (path, fields) =>
  call(path, new Blob([JSON.stringify(fields)], { type: "application/json" }));
