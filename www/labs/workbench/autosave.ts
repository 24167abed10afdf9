// Keeps the work in this browser's storage, so that a reload loses none of it. Each tab has its own copy.
import { createStore, delMany, get, getMany, keys, setMany, type UseStore } from "idb-keyval";
import type { InputFile } from "../../engine/protocol";
import { type Bench, INPUTS, resume, type Work, workOf } from "./view";

const TAB_KEY = "marginlab-workbench-tab";
/** The copies of older tabs are deleted. */
const TABS_KEPT = 4;

interface Saved {
  settings: Work["settings"];
  /** Those that the lab was opened with. Another link asks for other settings, and gets them. */
  link: string;
  time: number;
}

const autosaving = () => ({
  store: undefined as UseStore | undefined,
  /** The key of the record, and the start of the keys of its files. */
  key: "",
  link: "",
  stored: {} as Work["files"],
  failed: false,
});

/** Whether a reload would lose the files: storage is forbidden here, or full. */
export const isUnsaved = (view: Bench): boolean => view.local(autosaving).failed;

const fileKeys = (key: string) => INPUTS.map((input) => `${key}#${input}`);

function giveUp(view: Bench): void {
  view.local(autosaving).failed = true;
  view.refresh();
}

async function forgetOldTabs(store: UseStore): Promise<void> {
  const records = (await keys<string>(store)).filter((key) => !key.includes("#"));
  const times = await getMany<Saved>(records, store);
  const newestFirst = records
    .map((key, index) => ({ key, time: times[index]?.time ?? 0 }))
    .sort((a, b) => b.time - a.time);
  await delMany(
    newestFirst.slice(TABS_KEPT).flatMap(({ key }) => [key, ...fileKeys(key)]),
    store,
  );
}

async function load(view: Bench): Promise<void> {
  const state = view.local(autosaving);
  const opened = view.settings;
  state.link = JSON.stringify(opened);
  const tab = sessionStorage.getItem(TAB_KEY) ?? Math.random().toString(36).slice(2);
  sessionStorage.setItem(TAB_KEY, tab);
  state.key = `${tab}${location.pathname}`;
  const store = createStore("marginlab", "workbench");
  const [saved, lists] = await Promise.all([
    get<Saved>(state.key, store),
    getMany<InputFile[]>(fileKeys(state.key), store),
  ]);
  if (saved && INPUTS.every((input) => view.files(input).length === 0)) {
    state.stored = Object.fromEntries(INPUTS.map((input, index) => [input, lists[index] ?? []]));
    const carriesOn = view.settings === opened && [saved.link, "{}"].includes(state.link);
    resume(view, { settings: carriesOn ? saved.settings : view.settings, files: state.stored });
  }
  state.store = store;
  await forgetOldTabs(store);
}

export function restore(view: Bench): void {
  if (view.local(autosaving).key) return;
  view.task(() => load(view)).catch(() => giveUp(view));
}

export function autosave(view: Bench): void {
  const state = view.local(autosaving);
  if (!state.store) return;
  const { settings, files } = workOf(view);
  const record: Saved = { settings, link: state.link, time: Date.now() };
  const changed = Object.entries(files).filter(
    ([input, list]) => list[0] !== state.stored[input]?.[0] || list[1] !== state.stored[input]?.[1],
  );
  state.stored = files;
  const entries = changed.map(([input, list]): [string, unknown] => [`${state.key}#${input}`, list]);
  setMany([[state.key, record], ...entries], state.store).catch(() => giveUp(view));
}
