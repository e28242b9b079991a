// The simulated league. It has a name and options of its own, so nothing in the form reaches it.

import { request } from "./api.js";
import { asForm, jobsNamed, send } from "./submit.js";

/** Resolves to its last job. There is a fit for each of several dates, and only those not yet stored are sent. */
export async function sendExample(example, signal) {
  const { kind, file, jobs } = example;
  const { name, stored } = await ownName(example, signal);
  let job, blob;
  for (const options of jobs) {
    job = stored.find((one) => isStoredAs(example, options, one));
    if (job) continue;
    blob ??= await request(`static/${file}`, { as: "blob", signal });
    job = await send(...asForm(kind, [["players", new File([blob], file)]], { name, ...options }), {}, signal);
  }
  return job;
}

/** The first name under which nothing else is stored, and what is stored under it. */
async function ownName(example, signal) {
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${example.name} ${number}` : example.name;
    const stored = (await jobsNamed(example.kind, name, signal)).filter(({ status }) => status !== "failed");
    if (stored.every((job) => example.jobs.some((options) => isStoredAs(example, options, job))))
      return { name, stored };
  }
}

function isStoredAs({ submitted }, options, job) {
  const asked = { ...job.options, ...job.model, ...job.file_options, as_of: job.as_of };
  return job.submitted === submitted && Object.entries(options).every(([name, value]) => asked[name] === value);
}
