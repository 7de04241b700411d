// The form's state, kept across reloads. `entries` is the whole problem file, so keys with no field ride along.

const STORAGE_KEY = "worked-solver.form";
const listeners = [];

export const blank = () => ({ entries: {}, source: "data", table: {} });
export let state = blank();

export const onChange = (listener) => listeners.push(listener);
export const asList = (value) => (value === undefined ? [] : [value].flat());
export const read = (path) => path.split(".").reduce((table, key) => table?.[key], state);

/** Writing undefined removes the key, and any table of entries that this leaves empty. */
export function write(path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  const table = keys.reduce(
    (outer, key) => (typeof outer[key] === "object" ? outer[key] : (outer[key] = {})),
    state,
  );
  if (value === undefined) delete table[last];
  else table[last] = value;
  if (keys.length > 1 && !Object.keys(table).length) write(keys.join("."), undefined);
  else changed(path);
}

export function replaceState(next) {
  state = next;
  changed("");
}

/** This tab's own work comes first, so that two tabs do not swap problems on a reload. */
export function savedState() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? localStorage.getItem(STORAGE_KEY));
  } catch {
    return null;
  }
}

function changed(path) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(STORAGE_KEY, JSON.stringify(state));
  } catch {
    // Storage is full or switched off; the form works without it.
  }
  for (const listener of listeners) listener(path);
}
