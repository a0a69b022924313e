// The page's side of the worker that runs Python. It starts when it is first needed.
import { assets } from "./site.js";

// The grader stops a loop after 5 seconds. This is for what it cannot see, outside the function.
export const PATIENCE = 15;
let worker = null;
let abandon = () => {};

export function stop(reason = "stopped") {
  worker?.terminate();
  worker = null;
  abandon(reason);
}

// Resolves to the verdict, or to { fault }, the key of the words that explain why there is none.
export function mark(request, onProgress) {
  return new Promise((resolve) => {
    let timer;
    const finish = (answer) => {
      clearTimeout(timer);
      resolve(answer);
    };
    abandon = (fault) => finish({ fault });
    worker ??= new Worker(new URL("worker.js", assets), { type: "module" });
    worker.onerror = () => stop("python_failed");
    worker.onmessage = ({ data }) => {
      if (data.fault) stop(data.fault);
      else if (data.verdict) finish(data.verdict);
      else onProgress(data);
      if (data.running) timer = setTimeout(() => stop("timed_out"), 1000 * PATIENCE);
    };
    worker.postMessage(request);
  });
}
