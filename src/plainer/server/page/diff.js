// Which words of a long edit really change.

const tokensOf = (text) => text.match(/[\p{L}\p{N}\p{M}'’-]+\s*|\S\s*/gu) ?? [];

/** Each text as runs of { text, differs }. What does not differ is their longest common sequence of words. */
export function differences(before, after) {
  const tokens = [before, after].map(tokensOf);
  const [a, b] = tokens.map((side) => side.map((token) => token.trim().toLowerCase()));
  const longest = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      longest[i][j] = a[i] === b[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  const common = [new Set(), new Set()];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) {
      common[0].add(i++);
      common[1].add(j++);
    } else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return tokens.map((side, index) => runsOf(side, common[index]));
}

function runsOf(tokens, common) {
  const runs = [];
  for (const [index, token] of tokens.entries()) {
    const differs = !common.has(index);
    if (runs.at(-1)?.differs === differs) runs.at(-1).text += token;
    else runs.push({ text: token, differs });
  }
  return runs;
}
