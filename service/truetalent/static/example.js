// The simulated league. It has a name and options of its own, so nothing in the form reaches it.

import { request } from "./api.js";
import { given } from "./dom.js";
import { asForm, holderOf, send } from "./submit.js";

/** Resolves to the job. Once the name is in use, that one is shown and nothing is sent. */
export async function example(kind) {
  const { file, name, cuts } = given.example;
  let job = await holderOf(kind, name);
  if (job) return job;
  const parts = [["players", new File([await request(`static/${file}`, { as: "blob" })], file)]];
  // A fit for each of several dates, so that there are moves to see.
  for (const cut of kind === "fit" ? cuts : [{ stat: "woba" }])
    job = await send(...asForm(kind, parts, { name, ...cut }));
  return job;
}
