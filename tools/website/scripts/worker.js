// Loads Python, NumPy and the package from the site itself, and marks answers.
const here = (name) => new URL(`python/${name}`, import.meta.url).href;
let loading;

// Pyodide reports no progress, so we count the bytes of what it fetches.
function countBytes(total) {
  const plainFetch = self.fetch;
  let loaded = 0;
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (!response.ok) {
      postMessage({ fault: "python_failed" }); // Pyodide would wait for ever
      throw new Error(response.statusText);
    }
    const counter = new TransformStream({
      transform(chunk, next) {
        postMessage({ share: (loaded += chunk.length) / total });
        next.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter), response);
  };
}

async function load() {
  const { bytes, archives } = await (await fetch(here("files.json"))).json();
  countBytes(bytes);
  const packed = Promise.all(archives.map(async (name) => (await fetch(here(name))).arrayBuffer()));
  const { loadPyodide } = await import(here("pyodide.mjs"));
  const [python, buffers] = await Promise.all([loadPyodide({ indexURL: here("") }), packed]);
  python.setStdin({ stdin: () => null }); // a worker has no prompt, so input() meets the end
  const folder = python.runPython("import site; site.getsitepackages()[0]");
  for (const buffer of buffers) python.unpackArchive(buffer, "zip", { extractDir: folder });
  return python.runPython("from mlcourse.book.browser import prepare; prepare()");
}

self.addEventListener("unhandledrejection", () => postMessage({ fault: "python_failed" }));
self.onmessage = async ({ data }) => {
  const markAnswer = await (loading ??= load());
  postMessage({ running: true });
  try {
    postMessage({ verdict: JSON.parse(markAnswer(JSON.stringify(data))) });
  } catch {
    postMessage({ fault: "python_crashed" });
  }
};
