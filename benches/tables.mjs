// How reading a table grows with its rows, and how it compares with pandas.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { duration, execute, figure, ifPresent, race, scratchFile } from "./harness.mjs";

const COLUMNS = 100;
const PANDAS = `import sys, time, pandas
start = time.process_time()
pandas.read_csv(sys.argv[1])
print(time.process_time() - start)`;

/** Measurements, with a category in every tenth column. */
function writeTable(rows) {
  const cell = (row, col) => {
    const scrambled = Math.imul(row * COLUMNS + col, 2654435761) >>> 0;
    return col % 10 === 9 ? `kind ${scrambled % 3}` : (scrambled % 10_000) / 100;
  };
  const line = (make) => Array.from({ length: COLUMNS }, (_, col) => make(col)).join();
  const lines = Array.from({ length: rows }, (_, row) => line((col) => cell(row, col)));
  const path = scratchFile(`${rows}.csv`);
  writeFileSync(path, [line((col) => `x${col}`), ...lines].join("\n"));
  return path;
}

const readAlone = (path) =>
  JSON.parse(execute(process.execPath, [fileURLToPath(new URL("table-alone.mjs", import.meta.url)), path]));

export const benchmarks = {
  async *table() {
    const paths = [20_000, 200_000].map(writeTable);
    const [small, large] = paths.map(readAlone);
    const growth = (what, key, write) => ({
      work: `${what} to read 200,000 rows of CSV, against 20,000`,
      target: "about 10×",
      ours: write(large[key]),
      peer: `20,000 rows: ${write(small[key])}`,
      ratio: `${figure(large[key] / small[key])}×`,
      met: large[key] / small[key] <= 13,
    });
    yield growth("time", "seconds", duration);
    yield growth("memory", "bytes", (bytes) => `${figure(bytes / 2 ** 20)} MB`);
    const peer = await ifPresent(() => Number(execute("python3", ["-c", PANDAS, paths[1]])));
    yield race({
      work: `read 200,000 × ${COLUMNS} cells of CSV`,
      ours: large.seconds,
      peerName: "pandas",
      peer,
    });
  },
};
