// Keeps a page up to date with its table, whatever the network does.
import { ask, request, RequestError } from "./api.js";

const HEARTBEAT_SECONDS = 5;
const POLL_SECONDS = 3;
const LONGEST_BACKOFF_SECONDS = 8;
const SECONDS_AFTER_REFUSAL = 15;

const aborted = (signal) =>
  new Promise((_, fail) => signal.addEventListener("abort", fail, { once: true }));

async function pause(seconds, signal) {
  await new Promise((done) => setTimeout(done, 1000 * seconds));
  signal.throwIfAborted();
}

// Unlike EventSource, fetch tells why a stream was refused.
async function* chunks(path, signal) {
  const { body } = await request(`api/${path}/events?presence`, { signal });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) throw new RequestError("Connection lost.");
    yield value;
  }
}

// A stream can seem open long after it has died, so a heartbeat checks it.
function stream(path, onSnapshot, signal) {
  let [revision, isQuiet, isBehind] = [null, true, false];
  async function read() {
    let rest = "";
    for await (const chunk of chunks(path, signal)) {
      const lines = (rest + chunk).split("\n");
      [rest, isQuiet, isBehind] = [lines.pop(), false, false];
      for (const line of lines.filter((one) => one.startsWith("data:"))) {
        const snapshot = JSON.parse(line.slice(5));
        revision = snapshot.revision;
        onSnapshot(snapshot);
      }
    }
  }
  async function beat() {
    for (;;) {
      await pause(HEARTBEAT_SECONDS, signal);
      if (isBehind) throw new RequestError("Connection lost.");
      isQuiet = true;
      const answer = await ask(`${path}/ping`, {}, HEARTBEAT_SECONDS);
      isBehind = isQuiet && answer.revision !== revision;
    }
  }
  return Promise.race([read(), beat()]);
}

// A browser has few connections to one server, so a hidden tab holds no stream.
async function poll(path, onSnapshot, signal) {
  for (let revision; ; await pause(POLL_SECONDS, signal)) {
    if ((await ask(`${path}/ping`, { hidden: true })).revision === revision) continue;
    const snapshot = await ask(path);
    signal.throwIfAborted();
    revision = snapshot.revision;
    onSnapshot(snapshot);
  }
}

// Passes on each snapshot until `signal` is aborted. Returns a function that connects afresh.
export function connect(path, { onSnapshot, onTrouble, signal }) {
  let attempt;
  let failures = 0;
  const reconnect = () => attempt.abort();
  const receive = (snapshot) => ((failures = 0), onSnapshot(snapshot));

  // Returns the error that ended the work, unless it was ended by `reconnect`.
  async function run(work) {
    const { signal: own } = (attempt = new AbortController());
    const error = await Promise.race([work(own), aborted(own)]).catch((thrown) => thrown);
    const isFailure = !own.aborted;
    reconnect();
    return isFailure && error;
  }

  (async () => {
    while (!signal.aborted) {
      const error = await run((own) => (document.hidden ? poll : stream)(path, receive, own));
      if (!error) continue;
      if (!(error instanceof RequestError)) reportError(error); // Such as a fault in a script.
      onTrouble(error);
      const backoff = Math.min(2 ** failures++, LONGEST_BACKOFF_SECONDS);
      const isRefused = [429, 503].includes(error.status);
      await run((own) => pause(isRefused ? SECONDS_AFTER_REFUSAL : backoff, own));
    }
  })();
  document.addEventListener("visibilitychange", reconnect, { signal });
  addEventListener("online", reconnect, { signal });
  signal.addEventListener("abort", reconnect);
  return reconnect;
}
