import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

const program = (name) => resolve(import.meta.dirname, "../../../bin", name);

/** A user's folder, in which the real programs run. */
export class Folder {
  dir = mkdtempSync(join(tmpdir(), "workbench-"));
  options = { cwd: this.dir, env: { PATH: process.env.PATH, HOME: this.dir, TEST_KEY: "test-key-0000" } };
  children = [];

  path = (...names) => join(this.dir, ...names);

  write(name, text) {
    writeFileSync(this.path(name), text);
    return name;
  }

  async run(name, ...args) {
    return (await promisify(execFile)(program(name), args, this.options)).stdout;
  }

  ask = (id, question, ...flags) => this.run("grid-agent", "run", "--offline", "--question-id", id, question, ...flags);

  /** Holds a conversation and returns its run's id. */
  async converse(questions, ...flags) {
    const file = this.write("instructions.txt", questions.join("\n"));
    return JSON.parse(await this.run("grid-agent", "analysis", "--offline", "--instructions", file, ...flags))
      .question_id;
  }

  start(name, ...args) {
    const child = spawn(program(name), args, this.options);
    this.children.push(child);
    return child;
  }

  /** Starts the workbench and returns its address. */
  async serve() {
    const [line] = await once(this.start("capstone", "workbench", "--port", "0").stdout, "data");
    return String(line).match(/http:\S+/)[0];
  }

  remove() {
    for (const child of this.children) child.kill();
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }
}
