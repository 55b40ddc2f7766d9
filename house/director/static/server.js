// The console's line to the program.

export class Refusal extends Error {
  constructor(status, answer) {
    const { error, may_override } = answer;
    super(error[0].toUpperCase() + error.slice(1) + (/[.?]$/.test(error) ? "" : "."));
    this.status = status;
    this.answer = answer;
    this.mayOverride = Boolean(may_override);
  }
}

/** The key comes in the printed address. It is kept here, and taken out of sight. */
function key() {
  const given = new URLSearchParams(location.hash.slice(1)).get("key");
  if (given) {
    localStorage.setItem("director-key", given);
    history.replaceState(null, "", location.pathname);
  }
  return encodeURIComponent(localStorage.getItem("director-key") ?? "");
}

export async function call(path, { json, body } = {}) {
  const headers = { Authorization: `Bearer ${key()}` };
  if (json) headers["Content-Type"] = "application/json";
  let response;
  try {
    response = await fetch(path, {
      method: json || body ? "POST" : "GET",
      body: json ? JSON.stringify(json) : body,
      headers,
      signal: AbortSignal.timeout(30_000),
    });
  } catch {
    throw new Error("The program did not answer. Try again when it is back: nothing will count twice.");
  }
  if (response.ok) return response;
  throw new Refusal(response.status, await response.json().catch(() => ({ error: response.statusText })));
}

export async function download(name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await call(`/api/${name}`)).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The server carries out each of these once, however often it is sent. */
export const newRequestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
