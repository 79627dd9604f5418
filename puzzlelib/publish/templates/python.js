// Fetching Python, starting it and stopping it. `setting` is from runnable.py.

let files = null;
let worker = null;

function carriedBy(name) {
  return new Promise((resolve, reject) => {
    const script = make("script", { src: name });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.carried) return resolve(Object.entries(script.carried).map(([file, text]) => [file, bytes(text)]));
      reject(new Error(`This page needs the file ${name} beside it. Copy the whole folder, unzip it if it is a zip, and open the page from there.`));
    };
    document.head.append(script);
  });
}

function bytes(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

async function download(name, signal) {
  const response = await fetch(setting.cdn + name, { signal, referrerPolicy: "no-referrer" });
  if (!response.ok || response.headers.get("Content-Type")?.includes("html")) throw new Error(name);
  return [name, new Uint8Array(await response.arrayBuffer())];
}

async function gather(say, signal) {
  const found = (await Promise.all(setting.scripts.map(carriedBy))).flat();
  if (!setting.cdn) return Object.fromEntries(found);
  const host = new URL(setting.cdn).host;
  signal.throwIfAborted();
  say(`Downloading Python (13 MB) from ${host}. Your code stays on this computer.`);
  const fetched = await Promise.all(setting.files.map((name) => download(name, signal))).catch(() => {
    throw new Error(`Python could not be downloaded from ${host}. Connect to the internet and try again, or ask your teacher for a folder made with “puzzlelib handouts --runnable --runtime”, which needs no network.`);
  });
  return Object.fromEntries([...found, ...fetched]);
}

function ask(message, failure) {
  return new Promise((resolve, reject) => {
    worker.onmessage = worker.onerror = ({ data, message: why = "no Worker" }) => {
      if (data && !data.broken) resolve(data.result);
      else reject(new Error(`${failure} (${(data?.broken ?? why).slice(-200)})`));
    };
    worker.postMessage(message);
  });
}

// What in_page.py makes of a cell. An abort ends the Worker, whatever it is doing; the next run starts another.
async function runPython(request, say, signal) {
  const aborted = new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const unlessAborted = (promise) => Promise.race([aborted, promise]);
  try {
    if (!worker) {
      say("Starting Python…");
      files ??= await unlessAborted(gather(say, signal));
      say("Starting Python…");
      worker = new Worker(`data:text/javascript,${encodeURIComponent(setting.worker)}`, { type: "module" });
      await unlessAborted(ask({ files }, "Python could not start. Try a newer Chrome, Edge or Firefox."));
    }
    say("Running…");
    return await unlessAborted(ask(request, "Your code made Python fail. Does it recurse or grow without end?"));
  } catch (error) {
    worker?.terminate();
    worker = null;
    throw error;
  }
}
