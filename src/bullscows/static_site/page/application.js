// Starts the worker in which the application runs, and gives it tasks. worker.js is the other end.

import { language, languagePacks } from "./language.js";
import { notice, retried, showProgress } from "./notices.js";
import { keepForOffline } from "./offline.js";
import { fetchPack, obtain, RUNTIME } from "./packs.js";

let running; // The function that gives the worker a task, once Python has started.
let spoken; // The language in which the worker answers.

// Shows the notice about trouble with storage, or hides it now that the games are stored again.
function showStorage(trouble) {
  for (const id of ["not-stored", "cut-off"]) notice(id).hidden = id !== trouble;
  if (trouble) return;
  navigator.storage?.persist?.().catch(() => {});
  dispatchEvent(new Event("stored"));
}

// Returns the function that gives a new worker a task. A worker that fails is ended.
function newWorker() {
  const worker = new Worker(`${BUILD.name}/worker.js`, { type: "module" });
  const heard = { storage: showStorage };
  const failure = new Promise((resolve) => (worker.onerror = heard.failed = resolve));
  failure.then(() => worker.terminate());
  worker.onmessage = ({ data: [kind, detail] }) => heard[kind](detail);
  return (task, given) =>
    new Promise((resolve, reject) => {
      heard.done = resolve;
      failure.then(reject);
      worker.postMessage([task, given]);
    });
}

// Fetches the solver in the background, and then keeps the whole site for use offline.
const completeOffline = () => fetchPack("solver").then(keepForOffline, () => {});

async function start() {
  const give = newWorker();
  const packs = await obtain([...RUNTIME, ...languagePacks()], "broken");
  spoken = "en";
  completeOffline();
  showProgress(1);
  await give("start", packs).finally(() => showProgress(null));
  return give;
}

// Gives the worker a language's pack, and has it answer in that language.
async function teach(code) {
  await running("speak", [code, await obtain(languagePacks(code), "broken")]);
  spoken = code;
  completeOffline();
}

// Has the worker do a task, and starts it first if need be. With no task, it only starts it.
// After a failure a notice offers to try again, with a new worker.
export async function perform(task, given) {
  for (;;) {
    try {
      running ??= await start();
      if (spoken !== language()) await teach(language());
      return task && (await running(task, given));
    } catch (error) {
      console.error(error);
      running = null;
      await retried("broken");
    }
  }
}

// The answer to a request. If that must wait for a download, `wait` is called, and gives a promise
// that is rejected if the answer is no longer wanted. Afterwards the request is made afresh, since
// another tab may have moved meanwhile.
export async function answerTo(request, wait) {
  for (;;) {
    const answer = await perform("answer", request);
    if (!answer.needs) return answer;
    await perform("add", await obtain([answer.needs], "no-solver", wait()));
    keepForOffline();
  }
}
