/** The contents of a page's fenced blocks in one language, those inside a list too. */
export const codeBlocks = (markdown: string, language: string) =>
  [...markdown.matchAll(new RegExp(`^ *\`\`\`${language}(?: [^\n]*)?\n(.*?)^ *\`\`\``, "gms"))].map(
    ([, block]) => block,
  );
