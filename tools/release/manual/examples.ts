// Runs the examples of a page. CONTRIBUTING.md describes how they are written.

const BLOCK = /^( *)```(\w+)([^\n]*)\n(.*?)^ *```$/gms;
/** A command after its prompt, with the lines that continue it, and then its output. */
const EXCHANGE = /^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/gm;

/** What differs between two runs of a command: random ids, ports, dates and durations, and so the columns' widths. */
const VARYING = [
  [/\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{8,}\b(?<!\.\d+)/g, "ID"],
  [/\b(127\.0\.0\.1|localhost):\d+(\/?[?#]\S+)?/g, "ADDRESS"],
  [/\b\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:[\d.]+)?Z?)?|\b\d\d:\d\d:\d\d\b/g, "DATE"],
  [/\b(\d+m ?)?\d[\d.]*(e-\d+)? ?m?s\b/g, "TIME"],
  [/ +/g, " "],
];
const steady = (output) => VARYING.reduce((text, [pattern, mask]) => text.replace(pattern, mask), output);

/** The lines of a shell block, each with those that continue it. */
const linesOf = (script) => script.match(/(?:.*\\\n)*.+/g) ?? [];
const usesDemo = (line) => line.includes("episodekit-out/demo") && !/^(#|vf-eval)/.test(line);

/** The blocks that take part in a run of the page. */
export function examplesOf(page) {
  return [...page.matchAll(BLOCK)]
    .map(({ 0: text, 1: indent, 2: language, 3: info, 4: indented, index }) => {
      const settings = Object.fromEntries(info.split(" ").map((word) => [...word.split("="), true]));
      const body = indented.replace(new RegExp(`^${indent}`, "gm"), "");
      return { index, text, indent, language, info, body, settings };
    })
    .filter(({ language, body, settings }) => {
      if (settings.skip) return false;
      return settings.file || language === "console" || (language === "sh" && linesOf(body).some(usesDemo));
    });
}

/** Runs a page's examples in order, and gives the page with their real output. Output that still holds is kept as it is. */
export async function withRealOutput(page, sandbox) {
  let [result, end] = ["", 0];
  for (const { index, text, indent, language, info, body, settings } of examplesOf(page)) {
    if (settings.file) sandbox.write(settings.file, body);
    else if (language === "sh") for (const line of linesOf(body).filter(usesDemo)) await sandbox.run(line);
    else {
      const session = await replay(body, settings.lines, sandbox);
      result += page.slice(end, index) + `\`\`\`console${info}\n${session}\`\`\``.replace(/^(?=.)/gm, indent);
      end = index + text.length;
    }
  }
  return result + page.slice(end);
}

async function replay(session, ranges, sandbox) {
  if (!session.startsWith("$ ")) throw new Error(`A console block must start with "$ ":\n${session}`);
  const exchanges = [...session.matchAll(EXCHANGE)];
  let result = "";
  for (const exchange of exchanges) {
    const [, command, shown] = exchange;
    const lines = (await sandbox.run(command))
      .trimEnd()
      .match(/^.*$/gm)
      .map((line) => line.trimEnd());
    const kept = ranges && exchange === exchanges.at(-1) ? excerpt(lines, ranges) : lines;
    const output = `${kept.join("\n")}\n`.replace(/^\n$/, "");
    result += `$ ${command}\n${steady(output) === steady(shown) ? shown : output}`;
  }
  return result;
}

/** Keeps the lines in ranges such as `1-4,9,12-`, with `...` for each stretch that is left out. */
function excerpt(lines, ranges) {
  const bounds = ranges.split(",").map((range) => range.split("-"));
  const isKept = (number) => bounds.some(([first, last = first]) => number >= first && number <= (last || number));
  return lines.flatMap((line, index) => (isKept(index + 1) ? line : index === 0 || isKept(index) ? "..." : []));
}
