// Python, in a Worker. The page hands it every file, so it never asks the network for anything.

const HOME = "https://pyodide.invalid/";
const load = (file) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(file))}`);
let run;

async function start(files) {
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files[String(url).slice(HOME.length)], { headers });
  // Pyodide only logs that it could not compile itself, and then waits for ever.
  console.warn = (why) => why instanceof Error && postMessage({ broken: String(why) });
  const { loadPyodide } = await load(files["pyodide.mjs"]);
  const pyodide = await loadPyodide({
    indexURL: HOME,
    createPyodideModule: (await load(files["pyodide.asm.mjs"])).default,
    lockFileContents: new TextDecoder().decode(files["pyodide-lock.json"]),
  });
  pyodide.unpackArchive(files["library.zip"], "zip", { extractDir: pyodide.pyimport("site").getsitepackages()[0] });
  run = pyodide.pyimport("puzzlelib.publish.in_page").run;
}

onmessage = async ({ data }) => {
  try {
    postMessage({ result: data.files ? await start(data.files) : JSON.parse(run(JSON.stringify(data))) });
  } catch (error) {
    postMessage({ broken: String(error) });
  }
};
