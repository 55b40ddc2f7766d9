// The JSON API of docs/api.md.

const POLL_MS = 120;
const UNSOLVED = 409;

export class Refusal extends Error {
  constructor({ error, ...details }) {
    super(error);
    Object.assign(this, details);
  }
}

async function send(path, { body, ...rest } = {}) {
  const json = body?.constructor === Object;
  let response;
  try {
    response = await fetch(`api/${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: json ? { "Content-Type": "application/json" } : {},
      body: json ? JSON.stringify(body) : body,
      ...rest,
    });
  } catch {
    rest.signal?.throwIfAborted();
    throw new Refusal({ error: "The dashboard is not answering. Is it still running?" });
  }
  if (response.ok) return response;
  const unread = { error: `The dashboard refused this (${response.status} ${response.statusText}).` };
  throw new Refusal({ ...(await response.json().catch(() => unread)), status: response.status });
}

/** Never returns once `signal` is aborted, so an overtaken answer cannot be shown. */
export async function ask(path, body, signal) {
  const answer = await (await send(path, { body, signal })).json();
  signal?.throwIfAborted();
  if (answer.field) throw new Refusal(answer);
  return answer;
}

function save(name, blob) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Save the file that a route answers with. */
export async function download(path, body) {
  const response = await send(path, { body });
  const [, name] = response.headers.get("Content-Disposition").match(/filename="?([^";]+)/);
  save(name, await response.blob());
}

/** Save the file that a job made. */
export function saveResult({ name, media_type, content }) {
  save(name, new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], { type: media_type }));
}

export const upload = (path, file, signal) => ask(`${path}?${new URLSearchParams({ name: file.name })}`, withinLimit(file), signal);

export function withinLimit(file) {
  const limit = Number(document.body.dataset.uploadLimit);
  if (file.size <= limit) return file;
  throw new Refusal({ error: `That is larger than the limit of ${limit.toLocaleString("en-US")} bytes.` });
}

export function pause(ms, signal) {
  return new Promise((resolve) => setTimeout(resolve, ms)).then(() => signal.throwIfAborted());
}

// Another site can open this page with any design in its address. Then nothing is solved until
// the visitor has touched the page.
export const fromElsewhere = "fromElsewhere" in document.body.dataset;
export const consent = new Promise((resolve) => {
  if (!fromElsewhere) resolve();
  for (const event of ["click", "input"]) addEventListener(event, resolve, { once: true, capture: true });
});

const unfinished = new Set();
const cancel = (id) => send(`jobs/${id}`, { method: "DELETE", keepalive: true }).catch(() => {});
addEventListener("pagehide", () => unfinished.forEach(cancel));

/** Start a job and follow it to its result. Aborting `signal` cancels it on the server. */
export async function runJob(path, body, signal, onProgress) {
  await consent;
  signal.throwIfAborted();
  let job = await ask(path, body); // not aborted: its id is needed to cancel it
  unfinished.add(job.id);
  try {
    while (job.state === "queued" || job.state === "running") {
      signal.throwIfAborted();
      onProgress(job);
      await pause(POLL_MS, signal);
      job = await ask(`jobs/${job.id}`, undefined, signal);
    }
  } catch (error) {
    cancel(job.id);
    throw error;
  } finally {
    unfinished.delete(job.id);
  }
  signal.throwIfAborted();
  if (job.state !== "done") throw new Refusal({ error: job.error ?? "The solve was cancelled." });
  return job.result;
}

/** Do `work`, which needs `game` solved. A server that was restarted is made to solve it again. */
export async function onceSolved(game, signal, onProgress, work) {
  try {
    return await work();
  } catch (error) {
    if (error.status !== UNSOLVED) throw error;
    await runJob("solve", { game }, signal, onProgress);
    return work();
  }
}
