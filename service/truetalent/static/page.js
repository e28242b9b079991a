// The page's script: shows the view that the address names. #/fits/ID and #/backtests/ID also take a name.

import { address } from "./address.js";
import { el, fill, problem, progress } from "./dom.js";
import { releaseFigures } from "./figures.js";
import { showJob } from "./job.js";
import { showStored } from "./stored.js";
import { showTrade } from "./trade.js";
import { setUpForm } from "./upload.js";

const start = document.getElementById("start");
const result = document.getElementById("result");
let visit;

async function route() {
  const { path } = address();
  if (path === visit?.path) return;
  const arriving = !visit;
  visit?.abort();
  visit = Object.assign(new AbortController(), { path });
  const left = visit.signal;
  const [, kind, reference] = path.match(/^\/(fit|backtest)s\/(.+)$/) ?? [];
  const isTrade = path === "/trade";
  start.hidden = Boolean(kind) || isTrade;
  document.title = "truetalent";
  scrollTo(0, 0);
  releaseFigures(result);
  fill(result, start.hidden && progress("Loading…"));
  if (isTrade) return showTrade(result, left).catch((error) => left.aborted || fill(result, problem(error)));
  if (!kind) {
    showStored(document.getElementById("stored"), left);
    if (!arriving) start.querySelector("h1").focus();
    return;
  }
  try {
    // Encoded whole, so that a link can name nothing but a fit or a backtest.
    await showJob(result, kind, encodeURIComponent(decodeURIComponent(reference)), left);
  } catch (error) {
    if (left.aborted) return;
    const missing = new Error(`There is no such ${kind}. It may have been deleted, or the link may be cut short.`);
    fill(result, problem(error.status === 404 ? missing : error), el("a", { href: "#/" }, "See what is stored"));
  }
}

addEventListener("hashchange", route);
setUpForm();
route();
