// The simulated league. It has a name and options of its own, so nothing in the form reaches it.

import { request } from "./api.js";
import { given } from "./dom.js";
import { asForm, jobsNamed, send } from "./submit.js";

/** Resolves to its last job. There is a fit for each of several dates, and only those not yet stored are sent. */
export async function example(kind, signal) {
  const { file, [`${kind}s`]: wanted } = given.example;
  const { name, stored } = await ownName(kind, wanted, signal);
  let job, blob;
  for (const each of wanted) {
    job = stored.find((one) => isStoredAs(each, one));
    if (job) continue;
    blob ??= await request(`static/${file}`, { as: "blob", signal });
    job = await send(...asForm(kind, [["players", new File([blob], file)]], { name, ...each.options }), {}, signal);
  }
  return job;
}

/** The first name under which nothing else is stored, and what is stored under it. */
async function ownName(kind, wanted, signal) {
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${given.example.name} ${number}` : given.example.name;
    const stored = (await jobsNamed(kind, name, signal)).filter(({ status }) => status !== "failed");
    if (stored.every((job) => wanted.some((each) => isStoredAs(each, job)))) return { name, stored };
  }
}

function isStoredAs({ options, submitted }, job) {
  const asked = { ...job.options, ...job.model, ...job.file_options, as_of: job.as_of };
  return job.submitted === submitted && Object.entries(options).every(([name, value]) => asked[name] === value);
}
