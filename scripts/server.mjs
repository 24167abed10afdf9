import { createServer } from "node:http";
import sirv from "sirv";

/** Serves a folder on this machine only. Port 0 takes any free one. */
export function serve(folder, port = 0) {
  const server = createServer(sirv(folder, { dev: true }));
  return new Promise((resolve, reject) => {
    server.once("error", reject);
    server.listen(port, "127.0.0.1", () => {
      const close = () => server.close().closeAllConnections();
      resolve({ url: `http://localhost:${server.address().port}/`, close });
    });
  });
}
