// A place in a game's tree is the `path` of branch indexes from the main line, and the moves `at`.

export const lineAt = (tree, path) => path.reduce((line, index) => line.branches[index], tree);
export const isSame = (one, other) => String([one.path, one.at]) === String([other.path, other.at]);
export const onMainLine = (at) => ({ path: [], at });

// How many moves of the main line come before a place.
export const mainAt = (tree, { path, at }) => (path.length ? tree.branches[path[0]].at : at);

export const noteAt = (tree, { path, at }) =>
  lineAt(tree, path).notes[at] ?? { comments: [], marks: "" };

// Forward within a line, or back, also out of it.
export function step(tree, place, moves) {
  let { path } = place;
  let at = Math.min(place.at + moves, lineAt(tree, path).moves.length);
  while (path.length && at <= 0) [at, path] = [at + lineAt(tree, path).at, path.slice(0, -1)];
  return { path, at: Math.max(at, 0) };
}

// The place after the first move of each branch that starts here.
export const branchesAt = (tree, { path, at }) =>
  lineAt(tree, path).branches.flatMap((branch, index) =>
    branch.at === at ? continuations(tree, { path: [...path, index], at: 0 }) : [],
  );

export function continuations(tree, { path, at }) {
  const own = at < lineAt(tree, path).moves.length ? [{ path, at: at + 1 }] : [];
  return [...own, ...branchesAt(tree, { path, at })];
}

// The move that leads to a place, with its number if the game has such.
export function moveAt(tree, place) {
  const [text, words, numbering] = lineAt(tree, place.path).moves[place.at - 1];
  const number = numbering && `${numbering[0]}${numbering[1] ? "…" : "."}`;
  return { text, words, number, isSecond: numbering?.[1], marks: noteAt(tree, place).marks };
}
