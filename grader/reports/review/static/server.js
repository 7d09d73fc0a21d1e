import { $ } from "./dom.js";

const KEPT = "What you typed is kept in this tab.";

async function request(address, options = {}) {
  const headers = { Accept: "application/json", "Content-Type": "application/json" };
  const response = await fetch(address, { ...options, headers }).catch(() => {
    throw new Error(`grader review does not answer: start it again. ${KEPT}`);
  });
  const data = await response.json().catch(() => ({ error: "grader review failed: see its terminal." }));
  if (response.ok) return data;
  const text = response.status === 403 ? `${data.error} ${KEPT}` : data.error;
  throw Object.assign(new Error(text), { status: response.status });
}

export const get = (route, query = {}) => request(`${route}?${new URLSearchParams(query)}`);

export const post = (route, body) =>
  request(route, { method: "POST", body: JSON.stringify({ who: $("who").value, ...body }) });

export const getAnswer = (question, student) =>
  get("answer", { question, student, hide: $("hide").checked ? "yes" : "" });
