// Requests to the server.

export const SECONDS_TO_CREATE = 30;
const REFUSALS = { 503: "The server is full." };

// Its message is for the player. It has a `status` if the server answered.
export class RequestError extends Error {
  name = "RequestError";

  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function request(path, options) {
  const response = await fetch(path, { cache: "no-store", ...options }).catch(() => {
    throw new RequestError("The server cannot be reached.");
  });
  if (response.ok) return response;
  const { status } = response;
  const { error } = await response.json().catch(() => ({}));
  throw new RequestError(error ?? REFUSALS[status] ?? `The server said ${status}.`, status);
}

export async function ask(path, message, seconds = 10) {
  const signal = AbortSignal.timeout(1000 * seconds);
  const sending = message && { method: "POST", body: JSON.stringify(message) };
  try {
    return await (await request(`api/${path}`, { ...sending, signal })).json();
  } catch (error) {
    if (error.status) throw error;
    throw new RequestError(
      `The server ${signal.aborted ? "does not answer" : "cannot be reached"}.`,
    );
  }
}
