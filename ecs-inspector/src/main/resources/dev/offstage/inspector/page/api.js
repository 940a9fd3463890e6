// Calls to the game.

import { useEffect, useRef, useState } from "./lib/preact.js";

/** @import { Answers, Parameters } from "./types.js" */

/** The status of a call that reached no game. */
export const GONE = 0;
export const NOT_KEPT = 410;

export class Failure extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

let inFlight = 0;

/** Whether any view is waiting for an answer. */
export function isBusy() {
  return inFlight > 0;
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Parameters} parameters those that are null or undefined are left out
 * @param {{signal?: AbortSignal, onProgress?: (share: number) => void}} [options]
 * @returns {Promise<Answers[Name]>}
 */
export async function call(name, parameters, { signal, onProgress } = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value !== null && value !== undefined);
  const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  let body;
  try {
    const response = await fetch(`api/${name}?${query}`, {
      method: name === "seek" ? "POST" : "GET",
      headers: { Accept: "application/x-ndjson" },
      signal,
    });
    const streamed = response.headers.get("Content-Type") === "application/x-ndjson";
    body = streamed ? await readLines(response, onProgress) : await response.json();
  } catch {
    throw new Failure(GONE, "The game has gone away.");
  }
  if (body.error) {
    throw new Failure(body.status, body.error);
  }
  return body;
}

/**
 * Reports each line of progress, and returns the answer or the error that follows them.
 *
 * @param {Response} response
 * @param {(share: number) => void} [onProgress]
 */
async function readLines(response, onProgress) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (text + read.value).split("\n");
    text = lines.pop() ?? "";
    for (const line of lines.map((each) => JSON.parse(each))) {
      if (!("progress" in line)) {
        return line.answer ?? line;
      }
      onProgress?.(line.progress);
    }
  }
  throw new Error("The answer was cut off.");
}

/**
 * @template T
 * @typedef {{data: T | null, failure: Failure | null, loading: boolean, progress: number | null}} Asked
 */

/**
 * Asks whenever the parameters or the key change. The last answer stays on show until the next is there.
 *
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Parameters | null} parameters null to ask nothing
 * @param {unknown} [key]
 * @returns {Asked<Answers[Name]>}
 */
export function useCall(name, parameters, key) {
  const question = parameters && JSON.stringify([name, parameters, key]);
  const [state, setState] = useState(
    /** @type {Omit<Asked<Answers[Name]>, "loading"> & {question: string | null}} */ ({
      question: null,
      data: null,
      failure: null,
      progress: null,
    }),
  );
  useEffect(() => {
    if (!parameters) {
      return undefined;
    }
    const asking = new AbortController();
    /** @param {Partial<typeof state>} news */
    const tell = (news) => asking.signal.aborted || setState((old) => ({ ...old, progress: null, ...news }));
    const weight = name === "status" ? 0 : 1;
    inFlight += weight;
    call(name, parameters, { signal: asking.signal, onProgress: (progress) => tell({ progress }) })
      .then(
        (data) => tell({ question, data, failure: null }),
        (failure) => tell({ question, failure, ...(failure.status === GONE ? {} : { data: null }) }),
      )
      .finally(() => (inFlight -= weight));
    return () => asking.abort();
  }, [question]);
  return question
    ? { ...state, loading: state.question !== question }
    : { data: null, failure: null, loading: false, progress: null };
}

/**
 * A number that goes up at an interval, while the page can be seen and the test passes.
 *
 * @param {number} milliseconds
 * @param {() => boolean} isReady
 */
export function usePulse(milliseconds, isReady) {
  const [pulse, setPulse] = useState(0);
  const ready = useRef(isReady);
  ready.current = isReady;
  useEffect(() => {
    const timer = setInterval(() => !document.hidden && ready.current() && setPulse((old) => old + 1), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds]);
  return pulse;
}
