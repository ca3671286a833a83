// The page Check my program. The pupil's code runs in a worker, checker.js, which is thrown away afterwards.

import { host } from "../../web/static/host.js";
import { onNewContent } from "../../web/static/live.js";
import { announce } from "../../web/static/messages.js";
import { language, languagePacks } from "./language.js";
import { attempt as ifAllowed, obtain, RUNTIME, STORE } from "./packs.js";
import { unzipped } from "../workers/python.js";

// The worker is started by a sandboxed frame. So it belongs to no origin, and the browser gives it no
// storage. It also inherits this policy, which allows it no network.
const FRAME = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:">
<script>onmessage = ({ data, ports }) => {
  self.worker = new Worker("data:text/javascript," + encodeURIComponent(data.script), { type: "module" });
  worker.onerror = () => parent.postMessage("failed", "*");
  worker.postMessage(data, ports);
}</${"script"}>`;
const LOOK_MS = 200; // How often the page looks whether a job has taken too long.
// The pasted program is kept for this tab alone, so that the next pupil at a shared computer does not find it.
const DRAFT = `${STORE} program`;

const { limits } = BUILD;
const part = (id) => document.getElementById(id);

// Marks the program in a new worker, and returns the report. A job is one run of the program, and
// `work.past` records how each has ended. If a job is stuck, the worker is thrown away and nothing is
// returned. The next worker then takes the results in `past` as known, and goes on with the job after.
// Time is counted in ticks of a timer, so none passes while the tab is frozen or the phone sleeps.
function attempt(work, isWanted) {
  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", srcdoc: FRAME, hidden: true });
  const { port1, port2 } = new MessageChannel();
  let line = "";
  let silence = null; // While a job runs, the seconds since it last gave news.
  let timer, onFrameMessage;
  return new Promise((resolve, reject) => {
    const giveUp = (reason) => resolve(void Object.assign(work, { given_up: reason, seconds: 0 }));
    const cutShort = (wasLate) => {
      work.past.push({ line, was_late: wasLate });
      work.past.filter((end) => end.was_late).length < limits.silences ? resolve() : giveUp("slow");
    };
    const heard = {
      step: () => ((silence = 0), (line = "")),
      line: (text) => (line = text),
      done: (result) => ((silence = null), work.past.push({ result })),
      overfull: () => giveUp("overfull"),
      failed: (error) => (silence !== null ? cutShort(false) : reject(new Error(error))),
      report: (text) => resolve(JSON.parse(text)),
    };
    port1.onmessage = ({ data: [kind, text] }) => heard[kind]?.(text);
    onFrameMessage = ({ source }) => source === frame.contentWindow && heard.failed("The worker did not start.");
    addEventListener("message", onFrameMessage);
    timer = setInterval(() => {
      work.seconds += LOOK_MS / 1000;
      if (silence !== null) silence += LOOK_MS / 1000;
      if (!isWanted()) resolve();
      else if (silence > limits.patience) cutShort(true);
      else if (work.seconds > limits.seconds) work.given_up ? reject(new Error("No report.")) : giveUp("slow");
    }, LOOK_MS);
    frame.onload = () => frame.contentWindow.postMessage(work, "*", [port2]);
    document.body.append(frame);
  }).finally(() => {
    clearInterval(timer);
    removeEventListener("message", onFrameMessage);
    port1.close();
    frame.remove();
  });
}

// The picked files or the pasted text, as pairs of a name and bytes. One byte past the limit is enough to refuse a file.
async function filesOf(form) {
  const picked = [...part("files").files];
  const name = form.querySelector("[name=assignment]:checked").dataset.file;
  const files = picked.length ? picked : [new File([part("source").value], name)];
  return Promise.all(files.map(async (file) => [file.name, await file.slice(0, limits.bytes + 1).arrayBuffer()]));
}

// The report comes from where the pupil's code ran, so it is only ever shown as text.
function filled(template, values) {
  const copy = part(template).content.firstElementChild.cloneNode(true);
  for (const field of copy.querySelectorAll("[data-field]")) field.append(String(values[field.dataset.field]));
  for (const each of copy.querySelectorAll("[data-if]")) if (!values[each.dataset.if]) each.remove();
  return copy;
}

function showReport({ rows, conclusion }) {
  const items = rows.map((row) => {
    const item = filled("row", row);
    item.dataset.verdict = row.verdict;
    item.append(...row.findings.map((finding) => filled("finding", finding)));
    return item;
  });
  part("findings").replaceChildren(...items);
  part("conclusion").replaceChildren(...conclusion.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  part("report").hidden = false;
  part("report").firstElementChild.focus({ preventScroll: true });
  part("report").scrollIntoView();
  announce(conclusion.join(" "));
}

async function check(form, isWanted) {
  const say = (name) => {
    for (const each of form.querySelectorAll("[data-says]")) each.hidden = each.dataset.says !== name;
    announce(form.querySelector("[data-says]:not([hidden])")?.textContent ?? "");
  };
  part("report").hidden = true;
  if (!part("files").files.length && !part("source").value.trim()) return say("nothing");
  const files = await filesOf(form).catch(() => null);
  if (!files) return (part("files").value = ""), say("unreadable");
  say("working");
  const assignment = form.elements.assignment.value;
  const packs = await obtain([...RUNTIME, ...languagePacks(), "rest", "checker"], "no-checker");
  const work = { assignment, files, packs, language: language(), script: new TextDecoder().decode(await unzipped(packs.checker)), past: [], seconds: 0 };
  try {
    let report = null;
    while (!report && isWanted()) report = await attempt(work, isWanted);
    if (isWanted()) say(null), showReport(report);
  } catch (error) {
    console.error(error);
    say("failed");
  }
}

let latest; // A new check ends the one before, and so does leaving the page.

document.addEventListener("submit", (event) => {
  if (event.target.id !== "check") return;
  event.preventDefault();
  latest = event;
  const form = event.target;
  check(form, () => latest === event && form.isConnected);
});

// The program is either picked or pasted, whichever was done last.
document.addEventListener("input", ({ target }) => {
  if (target.matches("#check #files")) part("source").value = "";
  if (target.matches("#check #source")) part("files").value = "";
  if (target.form?.id !== "check") return;
  const assignment = target.form.elements.assignment.value;
  ifAllowed(() => (sessionStorage[DRAFT] = JSON.stringify({ assignment, source: part("source").value })));
  if (target.name === "assignment") host.setAddress(`/check?assignment=${assignment}`);
});

// Restores the pasted program and the chosen assignment, unless the address names an assignment.
onNewContent(() => {
  const [form, draft] = [part("check"), ifAllowed(() => JSON.parse(sessionStorage[DRAFT]))];
  if (!form || !draft) return;
  part("source").value = draft.source;
  if (!("chosen" in form.dataset)) form.elements.assignment.value = draft.assignment;
});
