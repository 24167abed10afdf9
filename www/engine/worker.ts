import type { Bindings } from "./engine";
import { Host } from "./host";

/** Put before this script by `connect`. */
declare const createBindings: () => Bindings;

const host = new Host(createBindings(), (message) => self.postMessage(message));
self.onmessage = ({ data }) => host.receive(data);
