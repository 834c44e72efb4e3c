export async function ask(path, message) {
  const sending = message && { method: "POST", body: JSON.stringify(message) };
  const response = await fetch(`api/${path}`, sending).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response
    .json()
    .catch(() => ({ error: `The server said ${response.status}.` }));
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

// Passes on each snapshot of a table, and connects again whenever the stream breaks.
// A browser has few connections to one server, so a hidden tab lets go of its own.
export function listen(token, { onSnapshot, onLost, signal }) {
  let stream;
  let waiting;
  function connect() {
    stream?.close();
    clearTimeout(waiting);
    if (document.hidden || signal.aborted) return;
    stream = new EventSource(`api/links/${token}/events`);
    stream.onmessage = (event) => onSnapshot(JSON.parse(event.data));
    stream.onerror = () => {
      stream.close();
      waiting = setTimeout(connect, 1000);
      onLost();
    };
  }
  document.addEventListener("visibilitychange", connect, { signal });
  signal.addEventListener("abort", connect);
  connect();
}
