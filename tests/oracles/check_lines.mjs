// node check_lines.mjs MODULE: for each line {record, answers} of its input, prints the faults of each answer.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const { check } = await import(pathToFileURL(process.argv[2]).href);

for await (const line of createInterface({ input: process.stdin })) {
  const { record, answers } = JSON.parse(line);
  console.log(JSON.stringify(answers.map((answer) => check(record, answer))));
}
