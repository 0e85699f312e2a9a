// Talking to the host: single requests, and a stream of views that mends itself.

import { t } from "./text.js";

const API = "/api/v1";
const PATIENCE_MS = 4000;
const SILENCE_MS = 8000; // The host sends something every 3 seconds.
const HEARTBEAT_MS = 3000;
const RETRY_MS = 1000;

export class Problem extends Error {
  constructor(status, { error, message }) {
    super(message);
    this.status = status;
    this.code = error;
  }
}

const unreachable = () => new Problem(0, { error: "offline", message: t("unreachable") });
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** `pass` is {token} for a seat, or {code} for someone who only watches. */
async function open(path, pass, signal, body) {
  const url = new URL(API + path, location);
  if (pass.code && !pass.token) url.searchParams.set("code", pass.code);
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    headers: pass.token ? { Authorization: `Bearer ${pass.token}` } : {},
    body: body instanceof Blob ? body : body && JSON.stringify(body),
    signal,
  });
  if (!response.ok) throw new Problem(response.status, await response.json());
  return response;
}

/** Give `retries` only where a repeat changes nothing. */
export async function request(path, pass, body, retries = 0, patience = PATIENCE_MS) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    return await (await open(path, pass, abort.signal, body)).json();
  } catch (error) {
    if (error instanceof Problem) throw error;
    if (!retries) throw unreachable();
  } finally {
    clearTimeout(timer);
  }
  await sleep(RETRY_MS);
  return request(path, pass, body, retries - 1, patience);
}

/** Follows the party until it is stopped, or the host refuses the pass. */
export class Link {
  constructor(pass, { onView, onOnline, onRefused }) {
    Object.assign(this, { pass, onView, onOnline, onRefused });
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    // A locked phone lets go at once, so the host calls its owner by voice.
    document.addEventListener("visibilitychange", () => this.connect(), { signal });
    for (const change of ["online", "offline", "pageshow"]) {
      addEventListener(change, () => this.connect(), { signal });
    }
    this.connect();
  }

  stop() {
    this.listeners.abort();
    this.hangUp();
  }

  hangUp() {
    this.attempt?.abort();
    clearTimeout(this.watchdog);
    clearInterval(this.heartbeat);
  }

  reconnectIn(ms) {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => {
      this.onOnline(false);
      this.connect();
    }, ms);
  }

  async connect() {
    const { endedOn } = this;
    this.endedOn = null;
    this.hangUp();
    if (document.hidden) return;
    const { signal } = (this.attempt = new AbortController());
    this.reconnectIn(PATIENCE_MS);
    try {
      this.endedOn = await this.follow(await open("/events?heartbeat", this.pass, signal));
      // The host ends a stream when its token is void. Asking again tells us why.
      if (!signal.aborted) this.reconnectIn(RETRY_MS / 10);
    } catch (error) {
      if (signal.aborted) return;
      if (error.status === 401 || error.status === 403) {
        this.stop();
        this.onRefused(Object.assign(error, { endedOn }));
      } else {
        this.hangUp();
        this.onOnline(false);
        this.reconnectIn(RETRY_MS);
      }
    }
  }

  /** Resolves to the last view, if the host ends the stream. */
  async follow(response) {
    if (this.pass.token) {
      const beat = () => request("/heartbeat", this.pass).catch(() => {});
      this.heartbeat = setInterval(beat, HEARTBEAT_MS);
    }
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    let unfinished = "";
    let view;
    for (let chunk; !(chunk = await reader.read()).done; ) {
      this.reconnectIn(SILENCE_MS);
      const events = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      unfinished = events.pop();
      const newest = events.filter((event) => event.startsWith("data: ")).pop();
      if (!newest) continue;
      this.onOnline(true);
      // Outside this call, so that a fault in drawing is reported and not taken for the network's.
      queueMicrotask(() => this.onView((view = JSON.parse(newest.slice("data: ".length)))));
    }
    return view;
  }
}
