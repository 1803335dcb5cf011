// Calling the server.
"use strict";

async function call(method, path, body) {
  const token = sessionStorage.getItem("token");
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const reply = await fetch(`v1/${path}`, { method, headers, body: body instanceof Blob ? body : body && JSON.stringify(body) }).catch(() => {
    throw new Error("The server cannot be reached. Your work is kept in this browser.");
  });
  if (reply.status === 401) {
    const given = token !== sessionStorage.getItem("token") ? sessionStorage.getItem("token") : prompt("This server needs its token:");
    if (given) return sessionStorage.setItem("token", given), call(method, path, body);
  }
  if (!reply.ok) throw new Error((await reply.json().catch(() => ({}))).error ?? `The server answered ${reply.status}.`);
  return reply;
}

const get = async (path) => (await call("GET", path)).json();
const ask = async (path, body) => (await call("POST", path, body)).json();
const askText = async (path, body) => (await call("POST", path, body)).text();

// For an event's handler, whose failure the user must hear of.
const telling = (work) => async (...given) => {
  try {
    await work(...given);
  } catch (error) {
    notify(error.message);
  }
};

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
