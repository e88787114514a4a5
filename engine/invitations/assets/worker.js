// Python runs here, beside the page, so that the lesson answers while it loads.

let host;

async function start({ runtime, engine, setup }) {
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  const python = await loadPyodide({ indexURL: runtime });
  python.FS.writeFile("/engine.zip", Uint8Array.from(atob(engine), (letter) => letter.charCodeAt(0)));
  python.runPython("import sys; sys.path.insert(0, '/engine.zip')");
  return python.pyimport("engine.invitations.visiting").Host(JSON.stringify(setup));
}

onmessage = async ({ data: { id, method, request } }) => {
  try {
    host ??= start(request);
    const ready = await host;
    postMessage({ id, answer: method ? JSON.parse(ready[method](JSON.stringify(request))) : null });
  } catch (error) {
    postMessage({ id, error: String(error) });
  }
};
